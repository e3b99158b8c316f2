package testgen

import (
	"cmp"
	"errors"
	"io"

	"arbitru/judge/message"
	"arbitru/testgen/internal/pattern"
)

// Report is what Validate learned of a valid input.
type Report struct {
	// Bounds lists the description's bounds, in the same order for every input.
	Bounds []Bound
	// Holds says, for each claim given, whether it is true of the input.
	Holds []bool
}

// Bound is one end of a range in a description.
type Bound struct {
	Line    int          // of the description
	Name    message.Text // such as "n = 10^5" or "length of s = 1"
	Reached bool         // some value of the input equals it
}

// Validate reads an input to its end and returns an *Error, with the input's
// line, unless it matches d exactly: single spaces, a line feed after every
// line, no leading zeros. It streams, keeping only the values that a claim or a
// require mentions. The claims must come from this description or one it was narrowed from.
func (d *Description) Validate(r io.Reader, claims ...*Claim) (Report, error) {
	v := d.newValidator(r)
	for _, claim := range claims {
		for _, name := range claim.names {
			if i, found := d.find(name); found && v.kept[i] == nil {
				v.kept[i] = &keptValues{}
			}
		}
	}
	if err := v.run(); err != nil {
		return Report{}, err
	}
	report := Report{Bounds: v.bounds()}
	if len(claims) == 0 {
		return report, nil
	}
	environment := d.environment(func(i int) *keptValues { return v.kept[i] })
	for _, claim := range claims {
		holds, err := claim.holds(environment)
		if err != nil {
			return Report{}, err
		}
		report.Holds = append(report.Holds, holds)
	}
	return report, nil
}

type validator struct {
	memory
	scanner
	states []stepState
	strict bool // shapes are checked too

	comparing int    // how many distinct repeats are under way
	turn      uint64 // a digest of the innermost one's turn

	matcher pattern.Matcher
	matched []byte
}

// stepState is what a validator remembers of one step.
type stepState struct {
	reachedLo, reachedHi, reachedSum bool

	// The sequence being read.
	seen                   int64
	previous               int64
	twins                  twinFinder
	least                  int64 // the value that twins knows as 0
	sum, leastSum, mostSum int64
	onceSeen               []byte
	allowed                extent // the range of a length that is known only at its end mark
	low, high              int64  // how far from the bounds the shapes min and max reach

	// The graph being read.
	vertices, joined int64
	parts            forest
	edges            [][2]int32
}

func (d *Description) newValidator(r io.Reader) *validator {
	return &validator{memory: d.newMemory(), scanner: newScanner(r), states: make([]stepState, len(d.steps))}
}

func (v *validator) run() error {
	if err := v.block(0, len(v.steps)); err != nil {
		return err
	}
	return v.end()
}

func (v *validator) bounds() []Bound {
	var bounds []Bound
	for i := range v.steps {
		s := &v.steps[i]
		state := &v.states[i]
		subject := verbatim(s.name)
		if s.kind != numberStep || s.isLength() {
			subject = namePart("length", "item", cmp.Or(s.lengthOf, s.name))
		}
		add := func(what message.Text, bound string, reached bool) {
			bounds = append(bounds, Bound{s.line, namePart("equals", "what", what, "value", bound), reached})
		}
		isEndless := s.freeLength && s.pattern.Longest == pattern.Unbounded
		if s.lo != nil && s.lo.text != s.hi.text && s.words == nil && !isEndless {
			lo, hi := s.boundsAsReached()
			add(subject, lo, state.reachedLo)
			add(subject, hi, state.reachedHi)
		}
		if s.sumHi != nil {
			add(namePart("sum", "items", subject), s.sumHi.text, state.reachedSum)
		}
	}
	return bounds
}

func (v *validator) block(from, to int) error {
	for i := from; i < to; i = v.steps[i].next {
		s := &v.steps[i]
		e, err := s.resolve(v.values)
		switch {
		case err != nil:
			return v.fail("quote", "words", err)
		case s.kind == repeatStep:
			err = v.repeat(i, e)
		case s.kind == edgeStep:
			err = v.edge(i, e.hi)
		case s.kind == textStep:
			err = v.text(i, &e)
		case s.isLength():
			// Until the end mark comes, the sequence has its greatest length.
			v.states[i].allowed, v.values[i] = e, e.hi
		case s.length == nil:
			v.values[i], err = v.value(s, &v.states[i], v.kept[i], &e)
		default:
			err = v.table(i, &e)
		}
		if err == nil && s.requires != nil {
			err = v.checkRequires(s)
		}
		if err == nil && s.endsLine && s.rows == nil && (v.midLine || !s.mayLackLine) {
			err = v.endLine(s.lastRead)
		}
		if err != nil {
			return err
		}
		if v.count > maxValues {
			return v.fail("validate.too_many_values", "count", maxValues)
		}
	}
	return nil
}

// lastRead names what was read last when s ends a line.
func (s *step) lastRead() message.Text {
	if s.variant {
		return message.With("validate.items_that_apply")
	}
	if s.ending != nil {
		return verbatim(s.ending.text)
	}
	return verbatim(s.name)
}

func (s *step) rowName() message.Text { return message.With("validate.row", "name", s.name) }

func (v *validator) checkRequires(s *step) error {
	r, err := v.unmet(s, false)
	if located, is := errors.AsType[*Error](err); is {
		return v.failBehind("quote", "words", located.Reason)
	} else if r != nil {
		return v.failBehind("validate.require", "condition", r.text)
	}
	return nil
}

func (v *validator) table(i int, e *extent) error {
	s := &v.steps[i]
	state := &v.states[i]
	state.seen = 0
	if s.sumHi != nil {
		v.startSum(s, state)
	}
	read := v.rows
	if s.ending != nil {
		read = v.endedArray
	}
	if err := read(i, e); err != nil || s.sumHi == nil {
		return err
	}
	return v.endSum(s, state)
}

func (v *validator) rows(i int, e *extent) error {
	s, state, kept := &v.steps[i], &v.states[i], v.kept[i]
	for row := int64(0); row < e.rows && v.count <= maxValues; row++ {
		for column := range e.length {
			if s.positional {
				if err := s.boundsAt(column+1, v.values, e); err != nil {
					return v.fail("quote", "words", err)
				}
			}
			if _, err := v.value(s, state, kept, e); err != nil {
				return err
			}
		}
		kept.endRow(e.length)
		if s.rows != nil {
			if err := v.endLine(s.rowName); err != nil {
				return err
			}
		}
	}
	return nil
}
