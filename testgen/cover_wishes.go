package testgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbitru/testgen/internal/draw"
)

// A wisher says how a step is narrowed in some case. The zero wish leaves it alone.
type wisher func(s *step) wish

// isSize reports whether s says how large the input is, or how far its values reach.
func (s *step) isSize() bool {
	return s.isScalar() && (s.sizes || s.scales && s.loop == outermost) || s.isOpen()
}

func (s *step) isFixed() bool {
	return s.kind == numberStep && !s.permutation && s.lo.text == s.hi.text
}

func (s *step) isValue() bool {
	return (s.kind == numberStep || s.kind == textStep) && !s.isSize() && !s.isFixed()
}

func (s *step) isSingle() bool { return s.isScalar() && s.loop == outermost && !s.selects }

// isList reports whether s gives several values, whose order may matter.
func (s *step) isList() bool {
	return s.isValue() && !s.selects && s.pattern == nil && (!s.isScalar() || s.loop != outermost) && !s.isLetter()
}

func sizeAt(bound string) wisher {
	return func(s *step) wish {
		switch {
		case s.isSize() && !s.isFixed():
			return wish{shape: bound}
		case s.kind != textStep || s.lo.text == s.hi.text:
			return wish{}
		case bound == "min":
			return wish{span: s.lo.text}
		case s.sumHi != nil:
			return wish{span: "sum " + s.sumHi.text}
		}
		return wish{span: s.hi.text}
	}
}

func (s *step) isStretchy() bool { return sizeAt("min")(s) != wish{} && !s.permutation }

func nextToLeast(s *step) wish {
	if !s.isStretchy() {
		return wish{}
	}
	return wish{span: s.plus(s.lo, 1)}
}

func sizeUpTo(size int64) wisher {
	return func(s *step) wish {
		switch {
		case !s.isStretchy() || s.lo.op != constant || s.lo.value > size:
			return wish{}
		case s.hi.op == constant:
			top := min(s.hi.value, size)
			return wish{span: fmt.Sprint(max(s.lo.value, (top+2)/3), "..", top)}
		}
		return wish{span: fmt.Sprintf("min(%s, %d)..%d", s.hi.text, max(s.lo.value, (size+2)/3), size)}
	}
}

// plus writes a bound of s, moved by a whole number.
func (s *step) plus(bound *formula, more int64) string {
	if bound.op == constant {
		return s.show(draw.Add(bound.value, more*tenTo(s.decimals)))
	}
	return fmt.Sprint(bound.text, "+", more)
}

// within writes the value of s that is nearest to a formula.
func (s *step) within(formula string) string {
	if s.lo.op == constant && s.lo.value <= 0 || s.lo.text == formula {
		return fmt.Sprintf("min(%s, %s)", s.hi.text, formula)
	}
	return fmt.Sprintf("max(%s, min(%s, %s))", s.lo.text, s.hi.text, formula)
}

// valueAt wishes every value at a bound, min or max. It leaves free a value that chooses a variant within a repeat,
// so that every variant still occurs.
func valueAt(bound string) wisher {
	return func(s *step) wish {
		if !s.isValue() || s.selects && s.loop != outermost || s.permutation {
			return wish{}
		}
		return wish{shape: bound}
	}
}

func listShape(shape string) wisher {
	return func(s *step) wish {
		isAlready := s.shape.Order != draw.Unsorted && s.shape.Order == orders[shape] ||
			s.shape.Distinct && shape == "distinct"
		// With two letters or values, these shapes give what random, min and max do.
		isPair := len(s.alphabet) == 2 || s.kind == numberStep && s.lo != nil && s.plus(s.lo, 1) == s.hi.text
		if !s.isList() || s.opens || isAlready || isPair && (shape == "extremes" || shape == "equal") {
			return wish{}
		}
		return wish{shape: shape}
	}
}

func treeShape(shape string) wisher {
	return func(s *step) wish {
		switch {
		case s.kind == edgeStep && s.backbone == draw.RandomTree:
			return wish{shape: shape}
		case s.isPlaced() && s.hi.usesPosition() && !s.lo.usesPosition() && shape != "path":
			// Say min or max where that means the same, so that add sees when another case is equal to this one.
			return wish{shape: cmp.Or(map[string]string{"deep": "max", "star": "min"}[shape], shape)}
		}
		return wish{}
	}
}

// isWideNumber is true of whole numbers whose range is wide and their own, so not of places in a list.
func (s *step) isWideNumber() bool {
	const wide = 100
	return s.kind == numberStep && s.isValue() && !s.selects && !s.permutation && s.decimals == 0 &&
		s.hi.op == constant && s.hi.value >= wide && !s.crossesZero()
}

func numberShape(shape string) wisher {
	return func(s *step) wish {
		if !s.isWideNumber() || s.prime && shape != "magnitudes" {
			return wish{}
		}
		return wish{shape: shape}
	}
}

func inLayers(s *step) wish {
	if s.kind != edgeStep || s.graph == treeGraph || s.graph == intervals || s.backbone != draw.RandomTree {
		return wish{}
	}
	return wish{shape: "layers"}
}

// widest stretches l: 1..n, r: l..n over all of 1..n.
func (p *planner) widest(s *step) (w wish) {
	if !s.isScalar() || !s.isValue() || s.selects {
		return w
	}
	s.lo.eachSlot(func(slot int) {
		if p.steps[slot].isValue() {
			w.shape = "max"
		}
	})
	if w.shape == "" && s.opens {
		w.shape = "min"
	}
	return w
}

// ties crowds a list into three values, or two letters.
func ties(s *step) wish {
	switch {
	case !s.isList() || s.shape.Distinct || s.words != nil:
		return wish{}
	case s.kind == textStep && len(s.alphabet) > 2:
		return wish{span: quoted(s.alphabet[:2])}
	case s.kind == textStep:
		return wish{}
	case s.crossesZero():
		return wish{span: "-1..1"}
	}
	return wish{span: s.lo.text + ".." + s.plus(s.lo, 2)}
}

func negative(s *step) wish {
	if s.isList() && s.crossesZero() {
		return wish{span: s.lo.text + "..-1"}
	}
	return wish{}
}

func (s *step) crossesZero() bool {
	return s.kind == numberStep && !s.permutation && strings.HasPrefix(s.lo.text, "-") &&
		(s.hi.op != constant || s.hi.value > 0)
}

// variants returns values of s that between them take every way through the conditions on it.
func (s *step) variants() (values []int64) {
	const few = 8
	isBounded := !s.permutation && s.lo.op == constant && s.hi.op == constant
	if s.words != nil || isBounded && draw.Span(s.lo.value, s.hi.value) <= few {
		for offset := range s.hi.value - s.lo.value + 1 {
			values = append(values, s.lo.value+offset)
		}
		return values
	}
	values = slices.Clone(s.pivots)
	for _, pivot := range s.pivots {
		values = append(values, draw.Add(pivot, -1), draw.Add(pivot, 1))
	}
	return values
}
