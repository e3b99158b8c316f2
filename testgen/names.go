package testgen

import "arbitru/judge/message"

// The name of a case is built from messages, so that it can be shown in any language.

// namePart is one entry of the catalogue's test_name table.
func namePart(entry string, pairs ...any) message.Text {
	return message.With("test_name."+entry, pairs...)
}

// joinNames puts two names one after the other. Either may be empty.
func joinNames(first, second message.Text) message.Text {
	if first == "" || second == "" {
		return first + second
	}
	return namePart("both", "first", first, "second", second)
}

// A namer names a case, once it is known which items the case narrows.
type namer func(items []string) message.Text

// called gives a case the same name whichever items it narrows.
func called(entry string, pairs ...any) namer {
	return func([]string) message.Text { return namePart(entry, pairs...) }
}

// shapeName names a case that gives its items a shape, as in "a and b ascending".
func shapeName(shape string) namer {
	if _, isTree := backbones[shape]; isTree {
		return called(shape)
	}
	return func(items []string) message.Text {
		switch len(items) {
		case 1:
			return namePart(shape, "items", items[0])
		case 2:
			return namePart(shape, "items", namePart("two_items", "item", items[0], "items", items[1]))
		}
		return namePart(shape, "items", namePart("values"))
	}
}

// sizeName names the size that s gives the input.
func (s *step) sizeName() message.Text {
	switch {
	case s.kind == repeatStep:
		return namePart("lines")
	case s.kind == textStep:
		return namePart("length", "item", s.name)
	case s.isLength():
		return namePart("length", "item", s.lengthOf)
	}
	return verbatim(s.name)
}

// verbatim is a name or a formula from the description, which no language changes.
func verbatim(written string) message.Text { return message.With("quote", "words", written) }

// allOf joins words with "and". It nests by halves, as each level of a message doubles the escapes of those inside.
func allOf(words []string) message.Text {
	if half := len(words) / 2; half > 0 {
		return message.With("describe.both", "first", allOf(words[:half]), "second", allOf(words[half:]))
	}
	return verbatim(words[0])
}

// anyOf joins words with "or", as allOf does with "and".
func anyOf(words []string) message.Text {
	if half := len(words) / 2; half > 0 {
		return message.With("describe.either", "first", anyOf(words[:half]), "second", anyOf(words[half:]))
	}
	return verbatim(words[0])
}
