package testgen

import (
	"errors"
	"io"
	"slices"

	"arbitru/judge/message"
)

// Case is a kind of input. The same With, Size and seed always give the same input.
type Case struct {
	Name message.Text // for people, such as "largest, a ascending"
	With string       // a narrowing
	// Size, unless it is 0, caps every length and count whose lower bound allows it. From seed to seed the shapes
	// then vary, and values are either crowded together, which makes ties, or spread over their whole range.
	// The size grows if no input within it meets the requirements.
	Size int

	// Random is set for a test of a plan that aims at no edge case.
	Random bool

	// looser are the cases to fall back on, in order, if too few inputs of this one are accepted.
	looser []Case
	wishes []wish
}

// attemptsPerCase is how many inputs of a case a validator may refuse before a looser one is drawn.
const attemptsPerCase = 20

// Draw writes the valid input that a case and a seed name. The zero Case is any input of d.
// Attempts count from 0, and each gives another input, for a caller whose own validator has refused those before.
// It streams from the point where no draw can be turned down any more, and stops soon after w fails.
func (d *Description) Draw(w io.Writer, c Case, seed int64, attempt int) (err error) {
	ladder := append([]Case{c}, c.looser...)
	ladder = ladder[min(attempt/attemptsPerCase, len(ladder)-1):]
	for i, rung := range ladder {
		narrowed, refusal := d.With(rung.With)
		if refusal != nil {
			return refusal
		}
		g := narrowed.newGenerator(w, seed+int64(attempt)<<32)
		if rung.Size > 0 {
			g.sample(rung.Size)
		}
		if i < len(ladder)-1 {
			g.hurry()
		}
		if err = g.run(); !errors.Is(err, errTooFew) {
			break
		}
	}
	return err
}

// Cases lists the structured inputs of d, those that catch most first. A require
// may leave one of them without inputs, and then Draw says so.
func (d *Description) Cases() []Case {
	cases := newPlanner(d).structured(maxCases)
	for i := range cases {
		cases[i].looser = nil
	}
	return cases
}

const maxCases = 200

// Cover lays out count tests: the first of Cases, and at least a fifth of random
// ones. Where too few inputs of a case are accepted, Draw loosens it.
func (d *Description) Cover(count int) []Case {
	p := newPlanner(d)
	cases := p.structured(min(count-count/5, maxCases))
	for random := p.random(); len(cases) < count; random = slices.Concat(random[1:], random[:1]) {
		cases = append(cases, random[0])
	}
	return cases
}

// CoverFrom lays out count tests, starting with those of Cover(planned). Unlike in Cover,
// each test keeps its place whatever count is.
func (d *Description) CoverFrom(planned, count int) []Case {
	cases := d.Cover(planned)
	if count <= planned {
		return cases[:count]
	}
	p := newPlanner(d)
	unused := slices.DeleteFunc(p.structured(maxCases), func(c Case) bool {
		return slices.ContainsFunc(cases, func(used Case) bool { return used.With == c.With && used.Size == c.Size })
	})
	random := p.random()
	for turn := 0; len(cases) < count; {
		if isFifth := (len(cases)+1)%5 == 0; isFifth || len(unused) == 0 {
			cases = append(cases, random[turn%len(random)])
			turn++
		} else {
			cases = append(cases, unused[0])
			unused = unused[1:]
		}
	}
	return cases
}
