package signature

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/testgen"
)

// findInputs decides what is read, in which order, and how long each array is.
func (f *function) findInputs() error {
	if f.Description == nil {
		return f.inputsInOrder()
	}
	for _, item := range f.Description.Items() {
		if err := f.addInput(&item); err != nil {
			return err
		}
	}
	for _, p := range f.parameters {
		if p.item == nil && !p.isWritable() {
			return fail("signature.undescribed", "name", p.name)
		}
	}
	for _, p := range those(f.inputs, (*parameter).isArray) {
		for _, s := range p.before {
			if s.of != nil && !slices.Contains(f.parameters, s.of) {
				return fail("signature.length_not_passed", "name", p.name, "length", s.of.name)
			}
		}
	}
	return nil
}

// addInput ties an item of the description to the parameter of its name.
func (f *function) addInput(item *testgen.Item) error {
	if item.Kind == testgen.Structure || item.Spaced && !item.EndsLine {
		return fail("signature.structure", "line", item.Line)
	}
	p := find(f.parameters, item.Name)
	if p == nil && item.Used && item.Kind == testgen.Integer {
		// It is read only for the sake of later items, as a vector's length is.
		p = unpassed(item.Name)
	} else if p == nil {
		return fail("signature.unused_item", "name", item.Name, "parameters", strings.Join(namesOf(f.parameters), ", "))
	}
	p.item = item
	if err := p.checkItem(); err != nil {
		return err
	}
	for _, written := range item.Sizes {
		s := size{of: find(f.inputs, written.Item), fixed: written.Fixed}
		if s.fixed == 0 && (s.of == nil || !s.of.isInteger()) {
			return fail("signature.length_formula", "name", p.name)
		}
		p.before = append(p.before, s)
	}
	f.inputs = append(f.inputs, p)
	return f.checkWidth(p)
}

func unpassed(name string) *parameter {
	wide, _ := basicNamed("long long")
	return &parameter{basic: wide, name: name}
}

// itemKinds lists, for each kind of value, the items that can give it.
var itemKinds = map[kind][]testgen.ItemKind{
	integer: {testgen.Integer}, fractional: {testgen.Integer, testgen.Real}, truth: {testgen.Integer},
	letter: {testgen.Letter}, text: {testgen.Letter, testgen.Word},
}

// checkItem refuses an item whose values the parameter cannot hold.
func (p *parameter) checkItem() error {
	item := p.item
	switch {
	case p.rank == 1 && p.raw && p.declared == nil && len(item.Sizes) == 0:
		return fail("signature.pointer_to_one", "name", p.name, "type", p.cpp)
	case len(item.Sizes) != p.rank, !slices.Contains(itemKinds[p.kind], item.Kind):
		return fail("signature.other_item", "name", p.name, "example", p.exampleItem())
	case p.kind != integer && p.kind != truth:
		return nil
	case item.Least < p.least:
		return fail("signature.out_of_range", "name", p.name, "type", p.cpp, "value", item.Least)
	case item.Most > 0 && uint64(item.Most) > p.most:
		return fail("signature.out_of_range", "name", p.name, "type", p.cpp, "value", item.Most)
	}
	return nil
}

// exampleItem is a line of a description that would suit the parameter.
func (p *parameter) exampleItem() string {
	values := map[kind]string{
		integer: ": 1..100", fractional: ": 0..100 decimals 2", truth: ": 0..1", letter: `: "a-z"`, text: `[1..100]: "a-z"`,
	}
	return p.name + [...]string{"", "[n]", "[n][m]"}[p.rank] + values[p.kind]
}

// checkWidth refuses a matrix whose rows can be longer than the signature declares them.
func (f *function) checkWidth(p *parameter) error {
	if !p.isArray() || p.rank < 2 {
		return nil
	}
	widest := p.before[1].fixed
	if columns := p.before[1].of; columns != nil {
		widest = columns.item.Most
	}
	if needed := widest + int64(f.firstIndex()); needed > p.columns() {
		return fail("signature.narrow_matrix", "name", p.name, "widest", widest, "needed", needed)
	}
	return nil
}

// inputsInOrder is for a problem with no description. The parameters are read as they are written, except that a length
// comes no later than its array. A reference to one value is an output only, unless it is a length, or there is no
// other input.
func (f *function) inputsInOrder() error {
	if err := f.pairLengths(); err != nil {
		return err
	}
	inputs := those(f.parameters, func(p *parameter) bool {
		isResult := f.inPython && p.reference
		isLength := slices.ContainsFunc(f.parameters, func(array *parameter) bool { return hasSize(array.before, p) })
		return !isResult && (isLength || !p.isSingle() || !p.isWritable())
	})
	if len(inputs) == 0 && !f.inPython {
		inputs = f.parameters
	}
	for _, p := range inputs {
		for !p.raw && len(p.before) < p.rank {
			p.before = append(p.before, size{of: unpassed("len(" + p.name + strings.Repeat("[0]", len(p.before)) + ")")})
		}
		for _, s := range p.before {
			f.readNext(s.of)
		}
		f.readNext(p)
	}
	return nil
}

func (f *function) readNext(p *parameter) {
	if p.item == nil {
		p.item = &testgen.Item{Spaced: p.kind == text, StartsLine: true}
		f.inputs = append(f.inputs, p)
	}
}

var usualLength = regexp.MustCompile(`(?i)^(?:n[\dabcruvxy]?|m\d?|lg|(?:len|size|dim|lung|rows|col|lin)\w*)$`)

// pairLengths finds the lengths of the arrays of C++ among the integer parameters, where that leaves no doubt.
func (f *function) pairLengths() error {
	arrays, lengths := those(f.parameters, (*parameter).isArray), those(f.parameters, (*parameter).isInteger)
	if usual := those(lengths, func(p *parameter) bool { return usualLength.MatchString(p.name) }); len(usual) > 0 {
		lengths = usual
	}
	sizes := shareOut(lengths, arrays)
	isShared := len(lengths) == 1 || len(lengths) == 2 && dimensionsOf(arrays) == 2*len(arrays)
	for i, array := range arrays {
		switch {
		case sizes != nil:
			array.before = sizes[i]
		case isShared:
			array.before = []size{{of: lengths[0]}, {of: lengths[len(lengths)-1]}}[:array.rank]
		default:
			return fail("signature.unknown_length", "name", array.name, "example", array.exampleItem())
		}
	}
	return nil
}

func dimensionsOf(arrays []*parameter) (count int) {
	for _, array := range arrays {
		count += array.rank
	}
	return count
}

// shareOut gives each array its own lengths, in order. It gives nil unless there are just enough of them.
func shareOut(lengths, arrays []*parameter) (sizes [][]size) {
	if len(lengths) != dimensionsOf(arrays) {
		return nil
	}
	for _, array := range arrays {
		var own []size
		for _, length := range lengths[:array.rank] {
			own = append(own, size{of: length})
		}
		sizes, lengths = append(sizes, own), lengths[array.rank:]
	}
	return sizes
}
