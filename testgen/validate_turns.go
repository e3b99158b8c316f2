package testgen

import (
	"math"

	"arbitru/testgen/internal/draw"
)

func (v *validator) repeat(i int, e extent) error {
	s := &v.steps[i]
	state := &v.states[i]
	// An open repeat has its greatest count until the input ends.
	if _, err := v.enterRepeat(i, e.hi, v.values); err != nil {
		return v.fail("quote", "words", err)
	}
	if !s.variant {
		v.startRepeat(i, e.hi)
	}
	turns := int64(0)
	for ; ; turns++ {
		ended, err := v.repeatEnds(i, turns, e)
		if err != nil {
			return err
		} else if ended {
			break
		}
		v.startTurn(i, turns+1)
		if s.shape.Distinct {
			err = v.distinctTurn(i)
		} else {
			err = v.block(i+1, s.next)
		}
		if err != nil {
			return err
		}
	}
	v.kept[i].add(turns)
	if s.variant {
		return nil
	}
	state.reachedLo, state.reachedHi = turns == e.lo, turns == e.hi
	return v.endRepeat(i, turns)
}

func (v *validator) repeatEnds(i int, turns int64, e extent) (bool, error) {
	s := &v.steps[i]
	if s.ending != nil {
		return v.ends(i, turns)
	}
	return turns >= e.hi || s.isOpen() && turns >= e.lo && v.peek() == -1, nil
}

func (v *validator) startRepeat(i int, count int64) {
	s := &v.steps[i]
	for j := i + 1; j < s.next; j++ {
		v.states[j].seen = 0
	}
	for _, j := range s.summed {
		v.startSum(&v.steps[j], &v.states[j])
	}
	if s.shape.Distinct {
		v.states[i].twins.start(count, math.MaxUint64)
	}
}

func (v *validator) endRepeat(i int, turns int64) error {
	if _, line, found := v.states[i].twins.flush(); found {
		return repeatedTurn(line)
	}
	for j := i + 1; j < v.steps[i].next; j++ {
		s := &v.steps[j]
		state := &v.states[j]
		var err error
		switch twin, line, found := state.twins.flush(); {
		case found:
			err = repeatedValue(s, state, twin, line)
		case s.loop != i:
		case s.sumsOverTurns():
			err = v.endSum(s, state)
		case s.kind == edgeStep && turns > 0:
			err = v.endGraph(s, state)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// distinctTurn compares turns by 63-bit digests, so it holds none of them.
func (v *validator) distinctTurn(i int) error {
	outer := v.turn
	line := v.line
	v.turn = 0
	v.comparing++
	if err := v.block(i+1, v.steps[i].next); err != nil {
		return err
	}
	digest := v.turn >> 1
	v.turn = outer
	v.comparing--
	v.note(int64(digest))
	if _, line, found := v.states[i].twins.add(digest, line); found {
		return repeatedTurn(line)
	}
	return nil
}

// note adds a value to the digest of the turn.
func (v *validator) note(value int64) {
	if v.comparing > 0 {
		v.turn = draw.Fold(v.turn, uint64(value))
	}
}

func repeatedTurn(line int) error {
	return errorAt(line, "validate.repeated_turn")
}
