package background

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// napping tells that it has started, and gives 7 after a minute.
func napping(ctx context.Context, tell func(string)) (int, error) {
	tell("started")
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(time.Minute):
		return 7, nil
	}
}

func TestJobsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line := NewLine(1)
		defer line.Close()
		first := Start(line, napping)
		synctest.Wait()
		second := Start(line, napping)
		if one, two := first.Await(time.Second), second.State(); one.Done || one.Progress != "started" || two.Progress != "" {
			t.Errorf("after a second: %+v and %+v", one, two)
		}
		if got := second.Await(time.Hour); got.Result != 7 || !first.State().Done {
			t.Errorf("in the end: %+v", got)
		}
	})
}

func TestStoppingAndClosing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line := NewLine(1)
		stopped, cutShort := Start(line, napping), Start(line, napping)
		states := []State[string, int]{stopped.Stop()}
		line.Close()
		states = append(states, cutShort.State(), Start(line, napping).Await(time.Second))
		for i, state := range states {
			if !state.Done || !errors.Is(state.Err, context.Canceled) {
				t.Errorf("job %d: %+v", i, state)
			}
		}
	})
}
