package testgen

import (
	"errors"
	"hash/fnv"
	"slices"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// Redrawing is bounded by effort and never by the clock, so a seed means the same on every machine.
const (
	fullPatience  = 20_000_000 // values that may be thrown away
	creditOfValue = 500        // and this many more for each that is kept
	costOfRedraw  = 20
	turnAttempts  = 200
	inputAttempts = 20_000
)

type redrawing struct {
	patience int64
	attempts int // at the whole input
	// refused counts the draws of this turn that were turned down. After one, leaning to the bounds is of no use.
	refused int
}

// hurry makes a draw give up sooner. It is for a case that has a looser one to fall back on.
func (r *redrawing) hurry() { r.patience, r.attempts = r.patience/8, r.attempts/100 }

// A rejection turns down a turn or a whole input, which is then drawn again.
type rejection struct {
	line int
	// rule words what the draw does not meet. It is a function because few rejections are ever shown.
	rule func() message.Text
}

func (r rejection) Error() string { return r.rule().Clauses() }

// errTooFew lets Draw tell a case that is too strict from a failure.
var errTooFew = errors.New("too few inputs")

type tooFew struct{ located *Error }

func (e tooFew) Error() string   { return e.located.Error() }
func (e tooFew) Unwrap() []error { return []error{e.located, errTooFew} }

// settle draws the first part of the input, which a require may still turn down, until it is accepted. It holds
// that text back meanwhile.
func (g *generator) settle() error {
	g.held = true
	defer func() { g.held = false }()
	for attempt := 1; ; attempt++ {
		err := g.block(0, g.settled)
		rejected, is := errors.AsType[rejection](err)
		if !is {
			return err
		}
		g.patience -= int64(g.effort.spent)
		if !g.discard(printer{}, 0) || attempt == g.attempts {
			fault := errorAt(rejected.line, "impossible.too_few_inputs", "rule", rejected.rule(), "count", attempt)
			return tooFew{fault}
		}
		clear(g.states)
		g.memory = g.newMemory()
		g.loosen(attempt)
	}
}

// discard goes back to an earlier state of the text, and reports whether to try again.
func (g *generator) discard(earlier printer, count int64) bool {
	g.patience -= g.count - count + costOfRedraw
	g.buffer = g.buffer[:len(earlier.buffer)]
	g.midLine = earlier.midLine
	g.count = count
	return g.patience+creditOfValue*count > 0
}

// acceptedTurn draws a turn of repeat i until it meets its requirements, and is not among those seen.
func (g *generator) acceptedTurn(i int, seen set) error {
	s := &g.steps[i]
	start := g.printer
	count := g.count
	sums := make([]draw.Parts, 0, 4)
	for _, j := range s.summed {
		sums = append(sums, g.states[j].parts)
	}
	attempts := int64(turnAttempts)
	if seen != nil {
		attempts += 20 * g.values[i] // the last of all possible turns is hard to hit
	}
	defer func(before int) { g.refused = before }(g.refused)
	for g.refused = 0; ; g.refused++ {
		err := g.block(i+1, s.next)
		if err == nil && seen != nil && !seen.add(digestOf(g.buffer[len(start.buffer):])) {
			err = rejection{s.line, func() message.Text { return message.With("impossible.rule_distinct") }}
		}
		if _, rejected := errors.AsType[rejection](err); !rejected {
			return err
		}
		attempts--
		if !g.discard(start, count) || attempts == 0 {
			return err
		}
		for k, j := range s.summed {
			g.states[j].parts = sums[k]
		}
		for _, j := range s.watched {
			g.kept[j].forgetTurn(g.depth(i))
		}
		g.startTurn(i, g.values[positionSlots+i])
	}
}

func digestOf(text []byte) uint64 {
	hash := fnv.New64a()
	hash.Write(text)
	return hash.Sum64() >> 1
}

func (g *generator) checkRequires(s *step) error {
	r, err := g.unmet(s, false)
	if r == nil || err != nil {
		return err
	}
	return rejection{r.line, func() message.Text {
		return message.With("impossible.rule_require", "condition", r.text)
	}}
}

// deadEnd is the error for values that leave step i impossible.
func (g *generator) deadEnd(i int, reason error) error {
	if !g.held {
		return g.fault(i, g.values, reason)
	}
	values := slices.Clone(g.values)
	return rejection{g.steps[i].line, func() message.Text {
		return message.With("impossible.rule_bounds", "why", g.fault(i, values, reason).Reason)
	}}
}

// nearest is for a scalar whose shape is min or max. It searches for the value closest to that bound which the
// requirements allow, in strides that first grow and then halve.
func (g *generator) nearest(i int, e extent) int64 {
	s := &g.steps[i]
	span := draw.Span(e.lo, e.hi) - 1
	allowed := func(distance uint64) bool {
		g.values[i] = e.lo + int64(distance)
		if s.shape.Fill == draw.Max {
			g.values[i] = e.hi - int64(distance)
		}
		g.values[i] = s.nearest(g.values[i], e)
		g.patience -= costOfRedraw
		return g.allows(s)
	}
	var refused, distance uint64
	for !allowed(distance) {
		if distance == span {
			return g.values[i]
		}
		refused = distance
		distance += min(max(distance/4, 1), span-distance)
	}
	for distance-refused > 1 {
		if middle := refused + (distance-refused)/2; allowed(middle) {
			distance = middle
		} else {
			refused = middle
		}
	}
	allowed(distance)
	return g.values[i]
}
