package lexical

import "strings"

// An f-string is read by hand, since from Python 3.12 its expressions may hold strings with its own quotes.
// Each function takes a place in the text, and returns the place after what it has read.

// deepestField is more than Python allows. Deeper fields are read as text.
const deepestField = 200

// formatted reads an f-string from its opening quote.
func (r *nameReader) formatted(at, depth int) int {
	quote := r.quoteAt(at)
	for at += len(quote); at < len(r.text); {
		switch rest := r.text[at:]; {
		case strings.HasPrefix(rest, quote):
			return at + len(quote)
		case strings.HasPrefix(rest, `\N{`):
			at += len(`\N{`)
		case strings.HasPrefix(rest, "{{"), rest[0] == '\\' && !strings.HasPrefix(rest, `\{`):
			at += 2
		case rest[0] == '{' && depth < deepestField:
			at = r.field(at+1, depth+1)
		default:
			at++
		}
	}
	return len(r.text)
}

func (r *nameReader) quoteAt(at int) string {
	quote := r.text[at : at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(r.text[at:], triple) {
		return triple
	}
	return quote
}

// field reads an expression, then its conversion and format, up to the closing brace.
func (r *nameReader) field(at, depth int) int {
	start, brackets := at, 0
	for at < len(r.text) {
		letter := r.text[at]
		isConversion := letter == '!' && !strings.HasPrefix(r.text[at:], "!=")
		switch {
		case brackets == 0 && (letter == '}' || letter == ':' || isConversion):
			r.code(start, at)
			return r.format(at, depth)
		case letter == '"' || letter == '\'':
			prefix := r.prefixOf(Span{Kind: Literal, Start: at})
			r.code(start, at-len(prefix))
			if strings.ContainsAny(prefix, "fFtT") {
				at = r.formatted(at, depth)
			} else {
				at = r.plain(at)
			}
			start = at
			continue
		case strings.IndexByte("([{", letter) >= 0:
			brackets++
		case strings.IndexByte(")]}", letter) >= 0:
			brackets--
		}
		at++
	}
	return len(r.text)
}

// plain passes over a string that has no expressions.
func (r *nameReader) plain(at int) int {
	quote := r.quoteAt(at)
	for at += len(quote); at < len(r.text); at++ {
		if strings.HasPrefix(r.text[at:], quote) {
			return at + len(quote)
		}
		if r.text[at] == '\\' {
			at++
		}
	}
	return len(r.text)
}

// format reads what follows an expression, such as "!r:>{width}}".
func (r *nameReader) format(at, depth int) int {
	for at < len(r.text) && r.text[at] != '}' {
		if r.text[at] == '{' && depth < deepestField {
			at = r.field(at+1, depth+1)
		} else {
			at++
		}
	}
	return min(at+1, len(r.text))
}
