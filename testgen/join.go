package testgen

import "slices"

// HasCases reports whether an input is nothing but several cases, with or without their count before them.
func (d *Description) HasCases() bool {
	first := &d.steps[0]
	if first.isOpen() {
		return true
	}
	if !first.isScalar() || len(d.steps) < 3 {
		return false
	}
	repeat := &d.steps[1]
	isCounted := repeat.kind == repeatStep && !repeat.variant && repeat.next == len(d.steps) && repeat.hi.op == variable
	return isCounted && !d.usesFirstFrom(2)
}

// usesFirstFrom reports whether a formula of some step or a later one uses the input's first number.
func (d *Description) usesFirstFrom(from int) (uses bool) {
	for _, s := range d.steps[from:] {
		for _, f := range s.formulas() {
			f.eachSlot(func(slot int) { uses = uses || slot == 0 })
		}
	}
	return uses
}

// Join puts the cases of the first few of some valid inputs into one input, of up to some size in bytes.
// It also gives the inputs that it had no room for. It gives nil if d has no cases, or if no two inputs can be joined.
func (d *Description) Join(inputs [][]byte, size int) (joined []byte, rest [][]byte) {
	if !d.HasCases() {
		return nil, inputs
	}
	var cases []node
	for _, input := range inputs {
		root, err := d.readTree(input)
		if err != nil {
			continue
		}
		repeat := &root.kids[len(root.kids)-1]
		repeat.kids = slices.Concat(cases, repeat.kids)
		if len(root.kids) > 1 {
			root.kids[0].value = int64(len(repeat.kids))
		}
		written := d.written(&root)
		if written == nil || len(written) > size {
			rest = append(rest, input)
			continue
		}
		if len(cases) > 0 {
			joined = written
		}
		cases = repeat.kids
	}
	return joined, rest
}
