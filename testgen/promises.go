package testgen

import (
	"cmp"
	"slices"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// Promises words a narrowing of d as a statement would, such as "1 ≤ n ≤ 100" and "a ascending".
// It leaves out the sequences and kinds of number, which are only ways to draw.
func (d *Description) Promises(narrowing string) (promises []message.Text) {
	lines, err := splitLines(narrowing)
	narrowed := d.unanalysed()
	if err != nil || narrowed.narrowSteps(lines) != nil {
		return nil
	}
	for i := range d.steps {
		wide, narrow := &d.steps[i], &narrowed.steps[i]
		promises = append(promises, slices.Concat(narrow.boundsWithin(wide), narrow.shapesWithin(wide))...)
	}
	return promises
}

func (s *step) boundsWithin(wide *step) (promises []message.Text) {
	subject := verbatim(s.name)
	if s.kind != numberStep || s.isLength() {
		subject = s.sizeName()
	}
	switch {
	case s.words != nil && len(s.words) < len(wide.words):
		promises = append(promises, namePart("equals", "what", subject, "value", anyOf(s.words)))
	case s.words != nil || s.lo == nil:
	case s.isAtOneBound():
		bound := map[draw.Fill]*formula{draw.Min: s.lo, draw.Max: s.hi}[s.shape.Fill]
		promises = append(promises, between(subject, bound, bound))
	case s.lo != wide.lo || s.hi != wide.hi:
		promises = append(promises, between(subject, s.lo, s.hi))
	}
	if s.alphabet != wide.alphabet {
		promises = append(promises, message.With("promise.letters", "name", s.name, "letters", s.alphabet))
	}
	if s.sumHi != wide.sumHi {
		promises = append(promises, between(namePart("sum", "items", subject), s.sumLo, s.sumHi))
	}
	return promises
}

// isAtOneBound reports whether every value of s is its least, or every one its greatest.
func (s *step) isAtOneBound() bool {
	isKeptOff := s.shape.Distinct || s.sumHi != nil || s.requires != nil || s.isSparse() || s.kind == textStep
	return !isKeptOff && (s.shape.Fill == draw.Min || s.shape.Fill == draw.Max)
}

// between words a range, which may lack its lower end.
func between(subject message.Text, lo, hi *formula) message.Text {
	switch {
	case lo == nil:
		return message.With("promise.at_most", "what", subject, "hi", hi.text)
	case lo.text == hi.text:
		return namePart("equals", "what", subject, "value", hi.text)
	}
	return message.With("promise.between", "lo", lo.text, "what", subject, "hi", hi.text)
}

func (s *step) shapesWithin(wide *step) (promises []message.Text) {
	var shapes []string
	if s.shape.Order != wide.shape.Order {
		shapes = append(shapes, nameOf(orders, s.shape.Order))
	}
	if s.shape.Distinct != wide.shape.Distinct {
		shapes = append(shapes, "distinct")
	}
	if s.shape.Fill != wide.shape.Fill && !s.isAtOneBound() {
		shapes = append(shapes, nameOf(fills, s.shape.Fill))
	}
	if s.backbone != wide.backbone && s.backbone != draw.Layers {
		shapes = append(shapes, nameOf(backbones, s.backbone))
	}
	for _, shape := range shapes {
		promises = append(promises, shapeName(shape)([]string{cmp.Or(s.lengthOf, s.name)}))
	}
	return promises
}
