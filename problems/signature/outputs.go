package signature

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// findOutputs decides which parameters are checked after the call, and how long each array then is.
func (f *function) findOutputs() error {
	for _, p := range f.parameters {
		p.checked = p.isWritable() && (p.isSingle() || p.item == nil)
	}
	for _, p := range those(f.parameters, (*parameter).isArray) {
		p.checked = p.checked || p.isWritable() && slices.ContainsFunc(p.before, size.varies)
	}
	if f.Changes == nil && f.result == nil {
		f.assumeChanges()
	}
	for _, written := range f.Changes {
		if err := f.addChange(written); err != nil {
			return err
		}
	}
	return f.sizeOutputs()
}

// varies reports whether the function decides the size.
func (s size) varies() bool { return s.of != nil && s.of.checked }

// assumeChanges is for a void function. If it has no other output, it must work on what it is given. If it has one,
// a pupil is free to sort an array on the way to that.
func (f *function) assumeChanges() {
	hasOutput := slices.ContainsFunc(f.parameters, func(p *parameter) bool { return p.checked })
	for _, p := range those(f.parameters, f.canChange) {
		isStringReference := p.kind == text && p.rank == 0 && p.reference
		if !hasOutput || isStringReference {
			p.checked, p.reference, f.assumesChanges = true, !p.raw, !hasOutput
		}
	}
}

func (f *function) canChange(p *parameter) bool { return p.isWritable() || f.inPython && p.rank > 0 }

// addChange reads one entry of the key changes: a name, with any sizes in brackets.
func (f *function) addChange(written string) error {
	t := tokensOf(written)
	p := find(f.parameters, t.take())
	if p == nil {
		return errorAt(changesKey, "signature.unknown_change", "written", quoted(written))
	}
	if !f.canChange(p) {
		return errorAt(changesKey, "signature.cannot_change", "name", p.name)
	}
	p.checked, p.reference, p.after = true, !p.raw, nil
	badSize := errorAt(changesKey, "signature.bad_change", "written", quoted(written))
	for t.accept("[") {
		s, known := f.sizeNamed(t.take())
		if !known || !t.accept("]") {
			return badSize
		}
		p.after = append(p.after, s)
	}
	if len(t) > 0 || p.after != nil && (!p.isArray() || len(p.after) != p.rank) {
		return badSize
	}
	return nil
}

func (f *function) sizeNamed(word string) (s size, known bool) {
	if fixed, err := strconv.ParseInt(word, 10, 32); err == nil {
		return size{fixed: fixed}, fixed > 0 && fixed <= mostDeclared
	}
	s.of = find(f.parameters, word)
	if s.of == nil && word == resultName {
		s.of = f.result
	}
	return s, s.of != nil && s.of.isInteger()
}

// sizeOutputs gives an array that was read the sizes that it had. Those that are outputs only get the integers that
// are outputs only, if there are just enough of them.
func (f *function) sizeOutputs() error {
	for _, p := range f.parameters {
		if p.isArray() && p.checked && p.after == nil {
			p.after = p.before
		}
	}
	unsized := those(f.parameters, func(p *parameter) bool { return p.isArray() && p.checked && p.after == nil })
	lengths := those(f.parameters, func(p *parameter) bool { return p.isInteger() && p.item == nil && !f.sizesOutput(p) })
	sizes := shareOut(lengths, unsized)
	for i, p := range unsized {
		if sizes == nil && p.declared == nil {
			return fail("signature.unsized_pointer", "name", p.name, "type", p.cpp)
		}
		if sizes == nil {
			example := p.name + [...]string{1: "[n]", 2: "[m][n]"}[p.rank]
			return errorAt(changesKey, "signature.unsized_output", "name", p.name, "example", example)
		}
		p.after = sizes[i]
	}
	return nil
}

// sizesOutput reports whether a parameter is the length of an array after the call.
func (f *function) sizesOutput(p *parameter) bool {
	return slices.ContainsFunc(f.parameters, func(array *parameter) bool { return hasSize(array.after, p) })
}

// outputs lists what the answer holds, in order: the result, then the checked parameters. A length that the function
// decides stands just before its array.
func (f *function) outputs() (outputs []*parameter) {
	if f.result != nil {
		outputs = append(outputs, f.result)
	}
	for _, p := range f.parameters {
		for _, s := range p.after {
			if s.varies() && !slices.Contains(outputs, s.of) {
				outputs = append(outputs, s.of)
			}
		}
		if p.checked && !f.sizesOutput(p) {
			outputs = append(outputs, p)
		}
	}
	return outputs
}

// rowsBeside gives the rows of the matrix whose columns a parameter counts after the call, if it counts nothing else.
// A matrix with no rows has no columns in Python, so the answer must give it none in C++ either.
func (f *function) rowsBeside(p *parameter) (rows size, found bool) {
	array := f.sizedBy(p)
	if array == nil || array.after[0].of == p {
		return size{}, false
	}
	return array.after[0], true
}

// sizedBy gives the first array whose size after the call a parameter gives, or nil.
func (f *function) sizedBy(p *parameter) *parameter {
	at := slices.IndexFunc(f.parameters, func(array *parameter) bool { return hasSize(array.after, p) })
	if at < 0 {
		return nil
	}
	return f.parameters[at]
}

// marksEverySpace reports whether an answer has several texts. Plain spaces would not show where each of them ends.
func (f *function) marksEverySpace() bool {
	texts := those(f.outputs(), func(p *parameter) bool { return p.kind == text })
	return len(texts) > 1 || len(texts) == 1 && texts[0].rank > 0
}

func isFloat(p *parameter) bool { return p.cpp == "float" }

// tolerance is wide where C++ has a float, whose sums drift far from those of Python.
func (f *function) tolerance() float64 {
	switch outputs := f.outputs(); {
	case !slices.ContainsFunc(outputs, func(p *parameter) bool { return p.kind == fractional }):
		return 0
	case slices.ContainsFunc(slices.Concat(outputs, f.parameters), isFloat):
		return 1e-3
	default:
		return 1e-6
	}
}

// decimals is how many a real number is printed with. Rounding to them takes a hundredth of the tolerance at most.
func (f *function) decimals() int {
	const most = 17
	tolerance := cmp.Or(f.Tolerance, f.tolerance(), 1)
	return min(most, 2+int(math.Ceil(-math.Log10(tolerance)-1e-9)))
}
