package school

import (
	"context"
	"slices"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// An entry is a submission to judge.
type entry struct {
	id      int64
	problem string
	// lane is the user, or empty for a rejudge: all of those together take one pupil's turn.
	lane   string
	afresh bool
}

func entryFor(r store.Result) entry {
	e := entry{id: r.ID, problem: r.Problem}
	if r.Judgement.Verdict == judge.Pending {
		e.lane = r.User
	}
	return e
}

type lane struct {
	waiting []entry
	// running counts those being judged, and promised those being stored.
	running, promised int
	lastTurn          int64
}

// A queue serves lanes in turn: first whoever has the fewest being judged, then whoever was served longest ago.
type queue struct {
	mu      sync.Mutex
	lanes   map[string]*lane
	waiting map[int64]bool
	// running holds the verdicts of the tests so far.
	running map[int64][]judge.Verdict
	turns   int64
	wake    chan struct{}
}

func newQueue() *queue {
	return &queue{lanes: map[string]*lane{}, waiting: map[int64]bool{}, running: map[int64][]judge.Verdict{}, wake: make(chan struct{}, 1)}
}

// change runs under the lock, and has the queue looked at again.
func (q *queue) change(name string, do func(*lane)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lanes[name] == nil {
		q.lanes[name] = &lane{}
	}
	do(q.lanes[name])
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *queue) add(e entry) {
	q.change(e.lane, func(l *lane) {
		if !q.waiting[e.id] {
			l.waiting, q.waiting[e.id] = append(l.waiting, e), true
		} else if at := slices.IndexFunc(l.waiting, func(other entry) bool { return other.id == e.id }); at >= 0 && e.afresh {
			l.waiting[at].afresh = true
		}
	})
}

// promise holds a place in a lane that has fewer than most, until release is called.
func (q *queue) promise(name string, most int) (release func(), granted bool) {
	q.change(name, func(l *lane) {
		if granted = len(l.waiting)+l.running+l.promised < most; granted {
			l.promised++
		}
	})
	return func() { q.change(name, func(l *lane) { l.promised-- }) }, granted
}

func (q *queue) take(capacity int) (e entry, found bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.running) >= capacity {
		return e, false
	}
	var next *lane
	for _, l := range q.lanes {
		if len(l.waiting) == 0 {
			continue
		}
		if _, busy := q.running[l.waiting[0].id]; !busy && (next == nil || l.precedes(next)) {
			next = l
		}
	}
	if next == nil {
		return e, false
	}
	q.turns++
	e, next.waiting, next.running, next.lastTurn = next.waiting[0], next.waiting[1:], next.running+1, q.turns
	delete(q.waiting, e.id)
	q.running[e.id] = nil
	return e, true
}

func (l *lane) precedes(other *lane) bool {
	return slices.Compare([]int64{int64(l.running), l.lastTurn, l.waiting[0].id}, []int64{int64(other.running), other.lastTurn, other.waiting[0].id}) < 0
}

func (q *queue) finish(e entry) {
	q.change(e.lane, func(l *lane) {
		l.running--
		delete(q.running, e.id)
	})
}

// run returns once ctx has ended and all work has returned.
func (q *queue) run(ctx context.Context, capacity func() int, work func(context.Context, entry, func(judge.Progress))) {
	var working sync.WaitGroup
	defer working.Wait()
	for ctx.Err() == nil {
		if e, found := q.take(capacity()); found {
			working.Go(func() {
				defer q.finish(e)
				work(ctx, e, func(p judge.Progress) { q.note(e.id, p) })
			})
			continue
		}
		select {
		case <-ctx.Done():
		case <-q.wake:
		case <-time.After(200 * time.Millisecond): // a worker may have joined
		}
	}
}

func (q *queue) note(id int64, p judge.Progress) {
	q.mu.Lock()
	defer q.mu.Unlock()
	verdicts, running := q.running[id]
	if !running {
		return
	}
	if len(verdicts) != p.Total {
		verdicts = slices.Repeat([]judge.Verdict{judge.Pending}, p.Total)
	}
	verdicts[p.Position], q.running[id] = p.Result.Verdict, verdicts
}

// Place is where a submission stands in the queue.
type Place struct {
	Waiting, Running bool
	// Tests holds each test's verdict so far, once the first has finished.
	Tests []judge.Verdict
}

func (q *queue) place(id int64) Place {
	q.mu.Lock()
	defer q.mu.Unlock()
	tests, running := q.running[id]
	return Place{q.waiting[id] && !running, running, slices.Clone(tests)}
}

// Load is the size of the queue, and how many can be judged at once.
type Load struct{ Waiting, Running, Slots int }

// Load tells how busy the judge is.
func (c *Contest) Load() Load {
	slots := c.grader.Judge.Jobs()
	c.queue.mu.Lock()
	defer c.queue.mu.Unlock()
	return Load{len(c.queue.waiting), len(c.queue.running), slots}
}
