package testgen

import (
	"bytes"
	"strings"
)

// An array or a repeat with until has no count in the input: an end mark follows its last value.
// It is held as a counted one, after a step for its length that is neither written nor read. So all that
// plans, narrows and shrinks a size works on that length too.

// An ending is the end mark of an array or a repeat.
type ending struct {
	text  string
	first *formula // its first number
}

// longestEnding lets the scanner see a whole end mark at once.
const longestEnding = longestNumber - 8

// ending reads the numbers after the word until.
func (p formulaParser) ending() *ending {
	var end ending
	var numbers []string
	for isNumber(p.peek()) || p.peek() == "-" {
		f := p.signed()
		if f.op != constant {
			break
		}
		if end.first == nil {
			end.first = f
		}
		numbers = append(numbers, string(appendNumber(nil, f.value, f.decimals)))
	}
	end.text = strings.Join(numbers, " ")
	if end.first == nil || len(end.text) > longestEnding {
		p.fail("describe.until_without_value")
		end.first = fixed(0)
	}
	return &end
}

func lengthName(item string) string { return "len(" + item + ")" }

// addLength adds the step that holds the length of s, which is added next, and returns a formula for it.
func (d *Description) addLength(s *step, lo, hi *formula) *formula {
	at := len(d.steps)
	d.steps = append(d.steps, step{
		name: lengthName(s.name), lengthOf: s.name, line: s.line, parent: s.parent, loop: s.loop, next: at + 1,
		lo: lo, hi: hi,
	})
	s.next++
	return &formula{op: variable, value: int64(at), text: lengthName(s.name)}
}

// isLength reports whether s is the length of the step after it.
func (s *step) isLength() bool { return s.lengthOf != "" }

// endArray makes s an array that ends with a mark.
func (p formulaParser) endArray(s *step, dimensions [][2]*formula) {
	if len(dimensions) != 1 || s.isPlaced() {
		p.fail("describe.misplaced_until", "name", s.name, "end", s.ending.text)
		return
	}
	s.length = p.description.addLength(s, dimensions[0][0], dimensions[0][1])
	p.keepOffEnd(s, s.ending)
}

// keepOffEnd makes sure that no value of s can be taken for the end mark.
func (p formulaParser) keepOffEnd(s *step, end *ending) {
	mark := *end.first
	mark.text = end.text
	s.hole = p.bound(&mark, s).value
	isAbove := s.lo.op == constant && s.lo.value > s.hole
	isBelow := s.hi.op == constant && s.hi.value < s.hole
	s.hasHole = !isAbove && !isBelow
}

// finishEndedRepeat ties the repeat at index i, whose body has been read, to its first item.
func (d *Description) finishEndedRepeat(t *tokens, i int) {
	first := &d.steps[i+1]
	if !first.isScalar() || first.words != nil || first.isLength() || first.permutation {
		t.fail("describe.until_needs_number")
		return
	}
	length := &d.steps[i-1]
	length.name, length.lengthOf = lengthName(first.name), first.name
	d.steps[i].hi.text = length.name
	d.parserAt(t, i+1, i).keepOffEnd(first, d.steps[i].ending)
	checkSparse(t, first)
}

// joinLengthName makes one word of the len(a) that comes next, which is how a narrowing names a length.
func (t *tokens) joinLengthName() {
	if len(t.words) > 3 && t.words[0] == "len" && t.words[1] == "(" && t.words[3] == ")" {
		t.words = append([]string{lengthName(t.words[2])}, t.words[4:]...)
	}
}

// takeEnding reads the end mark, if it comes next.
func (s *scanner) takeEnding(end *ending) bool {
	s.fill()
	rest, found := s.unread, true
	if s.midLine {
		rest, found = bytes.CutPrefix(rest, []byte(" "))
	}
	if found {
		rest, found = bytes.CutPrefix(rest, []byte(end.text))
	}
	if !found || len(rest) > 0 && rest[0] > ' ' {
		return false
	}
	s.unread = rest
	s.midLine = true
	return true
}

// ends reports whether the array or repeat at index i ends after count values or turns. If so, its length is checked.
func (v *validator) ends(i int, count int64) (bool, error) {
	end := v.steps[i].ending
	length, state := &v.steps[i-1], &v.states[i-1]
	allowed := &state.allowed
	switch {
	case v.takeEnding(end):
	case v.peek() == -1 || v.peek() == '\n' || v.peek() == '\r':
		return true, v.fail("validate.no_ending", "end", end.text, "name", length.lengthOf, "found", v.found())
	case count == allowed.hi:
		return true, v.fail("validate.long_sequence", "name", length.lengthOf, "count", count, "end", end.text)
	default:
		return false, nil
	}
	if count < allowed.lo {
		return true, v.fail("validate.short_sequence",
			"name", length.lengthOf, "count", count, "end", end.text, "least", allowed.lo)
	}
	return true, v.accept(length, state, v.kept[i-1], allowed, count)
}

// endedArray reads values up to their end mark.
func (v *validator) endedArray(i int, e *extent) error {
	s, state := &v.steps[i], &v.states[i]
	for {
		if ended, err := v.ends(i, state.seen); err != nil {
			return err
		} else if ended {
			break
		}
		if _, err := v.value(s, state, v.kept[i], e); err != nil {
			return err
		}
	}
	v.kept[i].endRow(state.seen)
	if twin, line, found := state.twins.flush(); found {
		return repeatedValue(s, state, twin, line)
	}
	return nil
}
