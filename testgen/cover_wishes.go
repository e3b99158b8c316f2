package testgen

import (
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
		}
		return wish{span: s.hi.text}
	}
}

func nextToLeast(s *step) wish {
	if sizeAt("min")(s) == (wish{}) || s.permutation {
		return wish{}
	}
	return wish{span: s.lo.text + "+1"}
}

// valueAt leaves the variants of a repeat mixed, so that each meets the bound.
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
		// Of two letters or values, each is at a bound anyway.
		if !s.isList() || isAlready || shape == "extremes" && (len(s.alphabet) == 2 || len(s.words) == 2) {
			return wish{}
		}
		return wish{shape: shape}
	}
}

func treeShape(shape string) wisher {
	return func(s *step) wish {
		if s.kind == edgeStep && s.backbone == draw.RandomTree || s.isPlaced() && s.hi.op == position && shape != "path" {
			return wish{shape: shape}
		}
		return wish{}
	}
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
	return wish{span: s.lo.text + ".." + s.lo.text + "+2"}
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

// variants writes values of s that between them take every way through the conditions on it.
func (s *step) variants() (written []string) {
	const few = 8
	for _, word := range s.words {
		written = append(written, quoted(word))
	}
	if s.words != nil || s.permutation {
		return written
	}
	values := slices.Clone(s.pivots)
	for _, pivot := range s.pivots {
		values = append(values, draw.Add(pivot, -1), draw.Add(pivot, 1))
	}
	if s.lo.op == constant && s.hi.op == constant && draw.Span(s.lo.value, s.hi.value) <= few {
		values = values[:0]
		for offset := range s.hi.value - s.lo.value + 1 {
			values = append(values, s.lo.value+offset)
		}
	}
	return convert(values, s.show)
}

func quoted(text string) string {
	if strings.Contains(text, `"`) {
		return "'" + text + "'"
	}
	return `"` + text + `"`
}
