package testgen

import (
	"cmp"
	"slices"

	"arbitru/judge/message"
)

var reserved = map[string]bool{
	"repeat": true, "permutation": true, "tree": true, "graph": true, "connected": true, "decimals": true,
	"distinct": true, "ascending": true, "descending": true,
	"random": true, "equal": true, "min": true, "max": true, "extremes": true, "path": true, "star": true,
}

// Parse reads a description. It refuses, with an *Error, one that is malformed,
// that is impossible for some value of an earlier item, or that allows an
// oversized input.
func Parse(text string) (*Description, error) {
	d := &Description{}
	if err := d.parse(text); err != nil {
		return nil, respellDescription(text, err)
	}
	if err := d.analyse(); err != nil {
		return nil, err
	}
	d.described = d.steps
	return d, nil
}

// parse adds the steps of a text. After an error, d has those that were read before it.
func (d *Description) parse(text string) *Error {
	lines, err := splitLines(text)
	if err != nil {
		return err
	}
	if len(lines) == 0 {
		return errorAt(1, "describe.empty")
	}
	if lines, err = d.parseBlock(lines, outermost); err != nil {
		return err
	}
	if len(lines) > 0 {
		return errorAt(lines[0].line, "describe.indented_less")
	}
	return nil
}

// parseBlock takes the lines indented like the first and returns the others.
func (d *Description) parseBlock(lines []*tokens, parent int) ([]*tokens, *Error) {
	indent := lines[0].indent
	for len(lines) > 0 && lines[0].indent >= indent {
		t := lines[0]
		lines = lines[1:]
		hasBody := len(lines) > 0 && lines[0].indent > indent
		// Items in brackets have a colon before the end of the line.
		opens := t.peek() == "repeat" || t.atVariant() && !slices.Contains(t.words[:len(t.words)-1], ":")
		switch {
		case t.indent > indent:
			t.fail("describe.indented_unlike")
		case t.condition != "":
			d.parseRequire(t, parent)
		case parent == outermost && d.endsOpen():
			t.fail("describe.after_open_repeat")
		case opens:
			d.parseHead(t, parent, hasBody)
		default:
			d.parseLine(t, parent)
		}
		if t.err != nil {
			return nil, t.err
		}
		if opens {
			var err *Error
			if lines, err = d.parseBody(t, lines); err != nil {
				return nil, err
			}
		}
	}
	return lines, nil
}

// parseBody takes the lines of the repeat or variant that was just opened, and returns the others.
func (d *Description) parseBody(opening *tokens, lines []*tokens) ([]*tokens, *Error) {
	head := len(d.steps) - 1
	lines, err := d.parseBlock(lines, head)
	if err != nil {
		return nil, err
	}
	d.steps[head].next = len(d.steps)
	if d.steps[head].ending != nil {
		d.finishEndedRepeat(opening, head)
	}
	return lines, opening.err
}

func (d *Description) endsOpen() bool {
	return slices.ContainsFunc(d.steps, func(s step) bool { return s.isOpen() })
}

// parseHead reads the line that opens a repeat or a variant.
func (d *Description) parseHead(t *tokens, parent int, hasBody bool) {
	s := d.open(t, parent)
	t.accept(":")
	switch {
	case t.peek() != "" && s.variant:
		t.fail("describe.after_condition", "found", t.found())
	case t.peek() != "":
		t.fail("describe.after_count", "found", t.found())
	case !hasBody && s.variant:
		t.fail("describe.empty_when")
	case !hasBody:
		t.fail("describe.empty_repeat")
	}
}

// open adds the step of a repeat or a variant.
func (d *Description) open(t *tokens, parent int) *step {
	p := d.parserAt(t, len(d.steps), parent)
	s := step{kind: repeatStep, name: t.take(), line: t.line, parent: parent, loop: p.loop()}
	if s.variant = s.name == "when"; s.variant {
		s.hi = p.condition()
	} else {
		s.hi = p.whole(message.With("describe.repeat_count"))
		if t.accept("..") {
			s.lo, s.hi = s.hi, p.whole(message.With("describe.repeat_count"))
		}
		s.shape.Distinct = t.accept("distinct")
		if t.accept("until") {
			s.ending = p.ending()
			s.endsLine = true
			s.lo, s.hi = nil, d.addLength(&s, cmp.Or(s.lo, s.hi), s.hi)
		}
	}
	if s.isOpen() && parent != outermost {
		t.fail("describe.inner_open_repeat")
	}
	if d.depth(parent) == maxNesting {
		t.fail("describe.too_deep", "count", maxNesting)
	}
	d.steps = append(d.steps, s)
	return &d.steps[len(d.steps)-1]
}

func (d *Description) parseLine(t *tokens, parent int) {
	first := len(d.steps)
	last := d.parseItems(t, parent)
	if t.peek() != "" {
		t.fail("describe.unexpected", "found", t.found())
	}
	if t.err != nil {
		return
	}
	d.steps[last].endsLine = true
	d.steps[last].mayLackLine = true
	for i := first; i < len(d.steps); i++ {
		s := &d.steps[i]
		if s.parent == parent && !s.variant {
			d.steps[last].mayLackLine = false
		}
		switch {
		case len(d.steps)-first == 1:
		case s.rows != nil:
			t.fail("describe.several_lines", "name", s.name)
		case s.kind != textStep || i == len(d.steps)-1:
		case s.pattern != nil && s.pattern.Spaces < 0:
			t.fail("describe.spaces_hide_next", "name", s.name)
		case s.lo != s.hi && (s.lo.op != constant || s.lo.value < 1):
			t.fail("describe.may_be_empty", "name", s.name)
		}
	}
}

// parseItems reads items and variants in brackets, and returns the index of the last.
func (d *Description) parseItems(t *tokens, parent int) (last int) {
	for more := true; more && t.err == nil; more = t.accept(",") {
		if last = len(d.steps); last >= maxSteps {
			t.fail("describe.too_many_items", "count", maxSteps)
		}
		if !t.atVariant() {
			item := d.parserAt(t, last, parent).item() // it may add a step for its length
			last = len(d.steps)
			d.steps = append(d.steps, item)
			continue
		}
		const example = "when c == 1 (l: 1..n, r: l..n)"
		d.open(t, parent)
		t.expect("(", example)
		d.parseItems(t, last)
		t.expect(")", example)
		d.steps[last].next = len(d.steps)
	}
	return last
}
