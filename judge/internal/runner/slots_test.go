package runner

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"golang.org/x/sync/semaphore"
)

func TestBackgroundWorkLeavesHalfTheSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs = 4
		background := semaphore.NewWeighted(backgroundShare(jobs))
		r := &Runner{Jobs: jobs, Slots: semaphore.NewWeighted(jobs), background: background}
		var served atomic.Int64
		done := make(chan struct{})
		for _, slots := range []int64{jobs, 1, 1, 1, 1} {
			go func() {
				release, _ := r.take(InBackground(t.Context()), slots)
				served.Add(1)
				<-done
				release()
			}()
			synctest.Wait()
		}
		if served.Load() != 1 || !r.Slots.TryAcquire(jobs/2) {
			t.Errorf("%d background runs began, and left under half of the slots", served.Load())
		}
		close(done)
		synctest.Wait()
		if served.Load() != 5 {
			t.Errorf("only %d background runs had their turn", served.Load())
		}
	})
}
