package testgen

import "slices"

var reserved = map[string]bool{
	"repeat": true, "permutation": true, "tree": true, "graph": true, "connected": true, "decimals": true,
	"distinct": true, "ascending": true, "descending": true,
	"random": true, "equal": true, "min": true, "max": true, "extremes": true, "path": true, "star": true,
}

// Parse reads a description. It refuses, with an *Error, one that is malformed,
// that is impossible for some value of an earlier item, or that allows an
// oversized input.
func Parse(text string) (*Description, error) {
	lines, err := splitLines(text)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, errorAt(1, "the description is empty; write one line for each line of input, like n: 1..100")
	}
	d := &Description{}
	if lines, err = d.parseBlock(lines, outermost); err != nil {
		return nil, err
	}
	if len(lines) > 0 {
		return nil, errorAt(lines[0].line, "this line is indented less than the first; line them up")
	}
	if err := d.analyse(); err != nil {
		return nil, err
	}
	d.described = d.steps
	return d, nil
}

// parseBlock takes the lines indented like the first and returns the others.
func (d *Description) parseBlock(lines []*tokens, parent int) ([]*tokens, *Error) {
	indent := lines[0].indent
	for len(lines) > 0 && lines[0].indent >= indent {
		t, head := lines[0], len(d.steps)
		lines = lines[1:]
		hasBody := len(lines) > 0 && lines[0].indent > indent
		// Items in brackets have a colon before the end of the line.
		opens := t.peek() == "repeat" || t.atVariant() && !slices.Contains(t.words[:len(t.words)-1], ":")
		switch {
		case t.indent > indent:
			t.fail("this line is indented unlike the others of its block; " +
				"indent only the lines under a repeat or a when, all alike")
		case t.condition != "":
			d.parseRequire(t, parent)
		case head > 0 && parent == outermost && d.endsOpen():
			t.fail("the repeat above runs to the end of the input, so nothing can follow it; describe its count first")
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
			if lines, err = d.parseBlock(lines, head); err != nil {
				return nil, err
			}
			d.steps[head].next = len(d.steps)
		}
	}
	return lines, nil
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
		t.fail("found %s after the condition; put the items in brackets, or on the next line, indented", t.found())
	case t.peek() != "":
		t.fail("found %s after the count; put the repeated items on the next line, indented", t.found())
	case !hasBody && s.variant:
		t.fail("nothing depends on this condition; indent the lines that belong to it")
	case !hasBody:
		t.fail("nothing is repeated; indent the lines that belong to this repeat")
	}
}

// open adds the step of a repeat or a variant.
func (d *Description) open(t *tokens, parent int) *step {
	p := d.parserAt(t, len(d.steps), parent)
	s := step{kind: repeatStep, name: t.take(), line: t.line, parent: parent, loop: p.loop()}
	if s.variant = s.name == "when"; s.variant {
		s.hi = p.condition()
	} else {
		s.hi = p.whole("the count of a repeat")
		if t.accept("..") {
			s.lo, s.hi = s.hi, p.whole("the count of a repeat")
		}
		s.shape.Distinct = t.accept("distinct")
	}
	if s.isOpen() && parent != outermost {
		t.fail("only the last lines of the input can repeat an unstated number of times; describe the count first")
	}
	if d.depth(parent) == maxNesting {
		t.fail("repeats and whens nest more than %d deep; write a generator program instead", maxNesting)
	}
	d.steps = append(d.steps, s)
	return &d.steps[p.position]
}

func (d *Description) parseLine(t *tokens, parent int) {
	first := len(d.steps)
	last := d.parseItems(t, parent)
	if t.peek() != "" {
		t.fail("did not expect %s; put a comma between items, and close only the brackets that are open", t.found())
	}
	if t.err != nil {
		return
	}
	d.steps[last].endsLine, d.steps[last].mayLackLine = true, true
	for i := first; i < len(d.steps); i++ {
		s := &d.steps[i]
		if s.parent == parent && !s.variant {
			d.steps[last].mayLackLine = false
		}
		switch {
		case len(d.steps)-first == 1:
		case s.rows != nil:
			t.fail("%s takes several lines of input; describe it on a line of its own", s.name)
		case s.kind != textStep || i == len(d.steps)-1:
		case s.pattern != nil && s.pattern.Spaces < 0:
			t.fail("the spaces in %s would hide where the next item starts; put it last on its line", s.name)
		case s.lo != s.hi && (s.lo.op != constant || s.lo.value < 1):
			t.fail("%s could be empty, which would hide where the next item starts; give it a least length like 1",
				s.name)
		}
	}
}

// parseItems reads items and variants in brackets, and returns the index of the last.
func (d *Description) parseItems(t *tokens, parent int) (last int) {
	for more := true; more && t.err == nil; more = t.accept(",") {
		if last = len(d.steps); last >= maxSteps {
			t.fail("the description has more than %d items; use an array or a repeat", maxSteps)
		}
		if !t.atVariant() {
			d.steps = append(d.steps, d.parserAt(t, last, parent).item())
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
