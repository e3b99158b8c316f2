package testgen

import (
	"errors"
	"io"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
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
		if s.kind != numberStep {
			subject = namePart("length", "item", s.name)
		}
		add := func(what message.Text, bound *formula, reached bool) {
			bounds = append(bounds, Bound{s.line, namePart("equals", "what", what, "value", bound.text), reached})
		}
		isEndless := s.freeLength && s.pattern.Longest == pattern.Unbounded
		if s.lo != nil && s.lo.text != s.hi.text && s.words == nil && !isEndless {
			add(subject, s.lo, state.reachedLo)
			add(subject, s.hi, state.reachedHi)
		}
		if s.sumHi != nil {
			add(namePart("sum", "items", subject), s.sumHi, state.reachedSum)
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
	kept := v.kept[i]
	state.seen = 0
	if s.sumHi != nil {
		v.startSum(s, state)
	}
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
	if s.sumHi != nil {
		return v.endSum(s, state)
	}
	return nil
}

func (v *validator) value(s *step, state *stepState, kept *keptValues, e *extent) (value int64, err error) {
	var ok bool
	if s.words == nil {
		value, ok = v.number(s.decimals)
	} else {
		value, ok = v.oneOf(s.words)
	}
	if !ok {
		return 0, v.fail("validate.expected_value",
			"what", label(s, state, e), "spelling", spelling(s), "found", v.found())
	}
	if value <= e.lo || value >= e.hi {
		if value < e.lo || value > e.hi {
			return 0, v.fail("validate.outside",
				"what", label(s, state, e), "value", s.show(value), "lo", s.show(e.lo), "hi", s.show(e.hi))
		}
		state.reachedLo = state.reachedLo || value == e.lo
		state.reachedHi = state.reachedHi || value == e.hi
	}
	if s.shape.Distinct || s.shape.Order != draw.Unsorted {
		err = v.checkShape(s, state, e, value)
	}
	if s.sumHi != nil && err == nil {
		err = v.addUp(s, state, value)
	}
	if v.strict && err == nil {
		err = v.checkFill(s, state, e, value)
	}
	kept.add(value)
	v.note(value)
	state.previous = value
	state.seen++
	v.count++
	return value, err
}

func (v *validator) checkShape(s *step, state *stepState, e *extent, value int64) error {
	var order message.Text
	switch {
	case s.shape.Order == draw.Unsorted:
		if state.seen == 0 {
			state.least = e.lo
			state.twins.start(e.count(s, v.values), draw.Span(e.lo, e.hi))
		}
		if twin, line, found := state.twins.add(uint64(value-e.lo), v.line); found {
			return repeatedValue(s, state, twin, line)
		}
		return nil
	case state.seen == 0:
		return nil
	case value == state.previous && s.shape.Distinct:
		order = message.With("validate.distinct")
	case breaksOrder(s.shape.Order, state.previous, value):
		order = message.With("validate.ascending")
		if s.shape.Order == draw.Descending {
			order = message.With("validate.descending")
		}
	default:
		return nil
	}
	return v.fail("validate.out_of_order",
		"what", label(s, state, e), "value", s.show(value), "previous", s.show(state.previous), "order", order)
}

func repeatedValue(s *step, state *stepState, twin uint64, line int) error {
	return errorAt(line, "validate.repeated_value", "value", s.show(state.least+int64(twin)), "name", s.name)
}

// label names the value being read, counting from 1.
func label(s *step, state *stepState, e *extent) message.Text {
	switch {
	case s.isScalar():
		return verbatim(s.name)
	case s.rows == nil:
		return message.With("validate.in_array", "place", state.seen+1, "length", e.length, "name", s.name)
	default:
		return message.With("validate.in_matrix",
			"place", state.seen%e.length+1, "row", state.seen/e.length+1, "name", s.name)
	}
}

func spelling(s *step) message.Text {
	switch {
	case s.words != nil:
		return message.With("validate.one_of", "choices", s.choices())
	case s.decimals > 0:
		return message.With("validate.real", "count", s.decimals)
	}
	return message.With("validate.integer")
}
