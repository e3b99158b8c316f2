package testgen

import (
	"bytes"
	"slices"
	"strings"
)

// text reads a word, or rows of them.
func (v *validator) text(i int, e *extent) error {
	s, state := &v.steps[i], &v.states[i]
	state.onceSeen = state.onceSeen[:0]
	for row := int64(0); row < e.rows && v.count <= maxValues; row++ {
		if row == 0 || e.lo < e.hi {
			state.seen = 0 // a word of free length has its own shape
		}
		var length int64
		var err error
		if s.pattern != nil {
			length, err = v.match(i, e)
		} else {
			length, err = v.word(i, e)
		}
		if err == nil {
			err = v.endWord(i, e, length)
		}
		if err != nil {
			return err
		}
	}
	if missing := without(s.once, string(state.onceSeen)); missing != "" {
		return v.failBehind("%s has no %c, which it must have once", s.name, missing[0])
	}
	return nil
}

func (v *validator) endWord(i int, e *extent, length int64) error {
	s, state := &v.steps[i], &v.states[i]
	if length < e.lo {
		return v.fail("%s has %d letters, fewer than %d", s.name, length, e.lo)
	}
	state.reachedLo = state.reachedLo || length == e.lo
	state.reachedHi = state.reachedHi || length == e.hi
	v.kept[i].endRow(length)
	v.count += length
	v.note(-length - 1)
	if s.sumHi != nil {
		return v.addUp(s, state, length)
	}
	if s.rows != nil {
		return v.endLine("a row of " + s.name)
	}
	return nil
}

func (v *validator) word(i int, e *extent) (length int64, err error) {
	s, state, kept := &v.steps[i], &v.states[i], v.kept[i]
	if e.hi == 0 || e.lo == 0 && v.peek() == '\n' {
		return 0, nil
	}
	if !v.separator() || v.peek() <= ' ' {
		return 0, v.fail("expected the word %s but found %s", s.name, v.found())
	}
	for ; v.peek() > ' '; v.skip() {
		letter := strings.IndexByte(s.alphabet, v.unread[0])
		length++
		if letter < 0 {
			letter, err = v.onceLetter(s, state, length)
		} else if v.strict {
			err = v.checkLetter(s, state, int64(letter))
		}
		if err != nil {
			return 0, err
		}
		if length > e.hi {
			return 0, v.fail("%s has more than %d letters", s.name, e.hi)
		}
		kept.add(int64(letter))
		v.note(int64(letter))
	}
	return length, nil
}

func (v *validator) onceLetter(s *step, state *stepState, place int64) (int, error) {
	letter := v.unread[0]
	at := strings.IndexByte(s.once, letter)
	switch {
	case at < 0:
		return 0, v.fail("letter %d of %s is %q, which is not in its alphabet", place, s.name, v.unread[:1])
	case slices.Contains(state.onceSeen, letter):
		return 0, v.fail("letter %d of %s is a second %c; it must stand only once", place, s.name, letter)
	}
	state.onceSeen = append(state.onceSeen, letter)
	return len(s.alphabet) + at, nil
}

// match reads as many words as the pattern has, or the rest of the line if their number varies.
func (v *validator) match(i int, e *extent) (int64, error) {
	s, text, longest := &v.steps[i], v.matched[:0], e.hi
	if s.freeLength {
		longest = maxValues
	}
	if e.hi > 0 && v.peek() != '\n' && !v.separator() {
		return 0, v.fail("expected %s but found %s", s.name, v.found())
	}
	for spaces := s.pattern.Spaces; e.hi > 0 && (v.peek() > ' ' || v.peek() == ' ' && spaces != 0); v.skip() {
		if int64(len(text)) == longest {
			return 0, v.fail("%s has more than %d letters", s.name, longest)
		}
		text = append(text, v.unread[0])
		if v.unread[0] == ' ' {
			spaces--
		}
	}
	v.matched = text
	matches, err := v.matcher.Match(s.pattern, text)
	switch at := v.matcher.Reached; {
	case err != nil:
		return 0, v.fail("%s cannot be checked: %v", s.name, err)
	case !matches && len(text) == 0:
		return 0, v.fail("expected %s but found %s", s.name, v.found())
	case !matches && at == len(text):
		return 0, v.fail("%s ends too soon for its pattern, after %q", s.name, text[max(at-12, 0):])
	case !matches:
		return 0, v.fail("%s leaves its pattern at letter %d, with %.12q", s.name, at+1, text[at:])
	}
	for k := 0; k < len(text) && (v.kept[i] != nil || v.comparing > 0); k++ {
		v.kept[i].add(int64(strings.IndexByte(s.alphabet, text[k])))
		v.note(int64(text[k]))
	}
	return int64(len(text)), nil
}

// oneOf reads a word of a choice. If it fails, it leaves the offending text unread.
func (s *scanner) oneOf(words []string) (place int64, ok bool) {
	if !s.separator() {
		return 0, false
	}
	s.fill()
	for place, word := range words {
		if rest, found := bytes.CutPrefix(s.unread, []byte(word)); found && (len(rest) == 0 || rest[0] <= ' ') {
			s.unread = rest
			return int64(place), true
		}
	}
	return 0, false
}
