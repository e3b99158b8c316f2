package testgen

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// text reads a word, or rows of them.
func (v *validator) text(i int, e *extent) error {
	s := &v.steps[i]
	state := &v.states[i]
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
		return v.failBehind("validate.missing_letter", "name", s.name, "letter", string(rune(missing[0])))
	}
	return nil
}

func (v *validator) endWord(i int, e *extent, length int64) error {
	s := &v.steps[i]
	state := &v.states[i]
	if length < e.lo {
		return v.fail("validate.short_word", "name", s.name, "count", length, "least", e.lo)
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
		return v.endLine(s.rowName)
	}
	return nil
}

func (v *validator) word(i int, e *extent) (length int64, err error) {
	s := &v.steps[i]
	state := &v.states[i]
	kept := v.kept[i]
	if e.hi == 0 || e.lo == 0 && v.peek() == '\n' {
		return 0, nil
	}
	if !v.separator() || v.peek() <= ' ' {
		return 0, v.fail("validate.expected_word", "name", s.name, "found", v.found())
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
			return 0, v.fail("validate.long_word", "name", s.name, "count", e.hi)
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
		return 0, v.fail("validate.foreign_letter",
			"place", place, "name", s.name, "letter", fmt.Sprintf("%q", v.unread[:1]))
	case slices.Contains(state.onceSeen, letter):
		return 0, v.fail("validate.second_letter", "place", place, "name", s.name, "letter", string(rune(letter)))
	}
	state.onceSeen = append(state.onceSeen, letter)
	return len(s.alphabet) + at, nil
}

// match reads as many words as the pattern has, or the rest of the line if their number varies.
func (v *validator) match(i int, e *extent) (int64, error) {
	s := &v.steps[i]
	text := v.matched[:0]
	longest := e.hi
	if s.freeLength {
		longest = maxValues
	}
	if e.hi > 0 && v.peek() != '\n' && !v.separator() {
		return 0, v.fail("validate.expected", "name", s.name, "found", v.found())
	}
	for spaces := s.pattern.Spaces; e.hi > 0 && (v.peek() > ' ' || v.peek() == ' ' && spaces != 0); v.skip() {
		if int64(len(text)) == longest {
			return 0, v.fail("validate.long_word", "name", s.name, "count", longest)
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
		return 0, v.fail("validate.unchecked", "name", s.name, "why", err)
	case !matches && len(text) == 0:
		return 0, v.fail("validate.expected", "name", s.name, "found", v.found())
	case !matches && at == len(text):
		return 0, v.fail("validate.ends_too_soon", "name", s.name, "end", fmt.Sprintf("%q", text[max(at-12, 0):]))
	case !matches:
		return 0, v.fail("validate.leaves_pattern",
			"name", s.name, "place", at+1, "rest", fmt.Sprintf("%.12q", text[at:]))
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
