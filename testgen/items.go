package testgen

import (
	"slices"
	"strings"
)

// ItemKind says what the values of an Item are.
type ItemKind int

// The kinds of item.
const (
	// Structure is what is no plain value: a repeat, a variant, an edge, or a list that ends with a mark.
	Structure ItemKind = iota
	Integer
	Real
	// Letter is a text that always has one letter.
	Letter
	// Word is a text, or a choice of words.
	Word
)

// Item is what a program must know of one part of the input in order to read it.
type Item struct {
	Name string
	Line int
	Kind ItemKind
	// Sizes is empty for one value. It has the length of an array, or the rows and the columns of a matrix.
	// The length of a text is not among them.
	Sizes []Size
	// Least and Most are values that an Integer can take, as far out as its bounds plainly show. Otherwise they are 0.
	Least, Most int64
	// Spaced is set for a text that may have spaces or be empty, so that only its line's end tells where it ends.
	Spaced bool
	// StartsLine and EndsLine tell of its place among the items of its line.
	StartsLine, EndsLine bool
	// Used is set if a later item's bounds, or a requirement, use its value.
	Used bool
}

// Size is an item's length in one dimension. Neither field is set if that is a longer formula.
type Size struct {
	// Item names the earlier item that gives the length.
	Item string
	// Fixed is the length if it is a positive number.
	Fixed int64
}

// Items lists the outermost items, in the order of the input.
func (d *Description) Items() (items []Item) {
	startsLine := true
	for i := 0; i < len(d.steps); i = d.steps[i].next {
		s := &d.steps[i]
		item := Item{
			Name: s.name, Line: s.line, Kind: s.itemKind(),
			StartsLine: startsLine, EndsLine: s.endsLine, Used: s.controls,
		}
		for _, f := range []*formula{s.rows, s.length} {
			if f != nil {
				item.Sizes = append(item.Sizes, d.sizeOf(f))
			}
		}
		if item.Kind == Integer {
			item.Least, item.Most = d.plainBound(s.lo, lowerBound), d.plainBound(s.hi, upperBound)
		}
		if s.kind == textStep {
			mayBeEmpty := (s.lo.op == constant || s.lo.op == variable) && d.plainBound(s.lo, lowerBound) == 0
			item.Spaced = mayBeEmpty || strings.Contains(s.alphabet, " ")
		}
		items, startsLine = append(items, item), s.endsLine
	}
	return items
}

func (s *step) itemKind() ItemKind {
	isOne := func(f *formula) bool { return f.op == constant && f.value == 1 }
	isLonger := func(word string) bool { return len(word) != 1 }
	switch {
	case s.kind == repeatStep, s.kind == edgeStep, s.isLength(), s.ending != nil:
		return Structure
	case s.kind == textStep && isOne(s.lo) && isOne(s.hi), s.words != nil && !slices.ContainsFunc(s.words, isLonger):
		return Letter
	case s.kind == textStep, s.words != nil:
		return Word
	case s.decimals > 0:
		return Real
	default:
		return Integer
	}
}

func (d *Description) sizeOf(f *formula) Size {
	switch f.op {
	case constant:
		return Size{Fixed: f.value}
	case variable:
		return Size{Item: d.steps[f.value].name}
	default:
		return Size{}
	}
}

func lowerBound(s *step) *formula { return s.lo }
func upperBound(s *step) *formula { return s.hi }

// plainBound gives a bound that is a number, or an item with such a bound on the same side. For any other it gives 0.
func (d *Description) plainBound(f *formula, side func(*step) *formula) int64 {
	switch {
	case f != nil && f.op == constant:
		return f.value
	case f != nil && f.op == variable:
		return d.plainBound(side(&d.steps[f.value]), side)
	default:
		return 0
	}
}
