package judging

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"arbitru/judge"
)

// Entry is a submission to judge.
type Entry struct {
	ID int64
	// Lane is the id of the person whose turn the entry takes. All rejudges share lane 0, so together they hold up the
	// class no more than one pupil does.
	Lane int64
}

type lane struct {
	waiting []Entry
	// running counts the lane's entries that are being judged, and promised those that are still being stored.
	running, promised int
	lastTurn          int64
}

// Queue serves lanes in turn: first whoever has the fewest being judged, then whoever was served longest ago.
type Queue struct {
	capacity func() int

	mu      sync.Mutex
	lanes   map[int64]*lane
	waiting map[int64]bool
	// running holds the verdicts of the tests so far.
	running map[int64][]judge.Verdict
	turns   int64
	wake    chan struct{}
}

// NewQueue returns an empty queue. It calls capacity each time it needs it, since workers come and go.
func NewQueue(capacity func() int) *Queue {
	return &Queue{
		capacity: capacity, wake: make(chan struct{}, 1),
		lanes: map[int64]*lane{}, waiting: map[int64]bool{}, running: map[int64][]judge.Verdict{},
	}
}

// change calls a function under the lock, and then wakes Run to look at the queue again.
func (q *Queue) change(name int64, do func(*lane)) {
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

// Add queues a submission, unless it is waiting already.
func (q *Queue) Add(e Entry) {
	q.change(e.Lane, func(l *lane) {
		if !q.waiting[e.ID] {
			l.waiting, q.waiting[e.ID] = append(l.waiting, e), true
		}
	})
}

// Promise reserves a place in a lane until release is called, unless the lane already has most entries.
func (q *Queue) Promise(name int64, most int) (release func(), granted bool) {
	q.change(name, func(l *lane) {
		if granted = len(l.waiting)+l.running+l.promised < most; granted {
			l.promised++
		}
	})
	return func() { q.change(name, func(l *lane) { l.promised-- }) }, granted
}

func (q *Queue) take(capacity int) (e Entry, found bool) {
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
		if _, busy := q.running[l.waiting[0].ID]; !busy && (next == nil || l.precedes(next)) {
			next = l
		}
	}
	if next == nil {
		return e, false
	}
	q.turns++
	e, next.waiting, next.running, next.lastTurn = next.waiting[0], next.waiting[1:], next.running+1, q.turns
	delete(q.waiting, e.ID)
	q.running[e.ID] = nil
	return e, true
}

func (l *lane) precedes(other *lane) bool {
	return cmp.Or(
		cmp.Compare(l.running, other.running),
		cmp.Compare(l.lastTurn, other.lastTurn),
		cmp.Compare(l.waiting[0].ID, other.waiting[0].ID),
	) < 0
}

func (q *Queue) finish(e Entry) {
	q.change(e.Lane, func(l *lane) {
		l.running--
		delete(q.running, e.ID)
	})
}

// Run returns once ctx has ended and all work has returned.
func (q *Queue) Run(ctx context.Context, work func(context.Context, Entry, func(judge.Progress))) {
	var working sync.WaitGroup
	defer working.Wait()
	for ctx.Err() == nil {
		if e, found := q.take(q.capacity()); found {
			working.Go(func() {
				defer q.finish(e)
				work(ctx, e, func(p judge.Progress) { q.note(e.ID, p) })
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

func (q *Queue) note(id int64, p judge.Progress) {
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

// Place tells where a submission stands.
func (q *Queue) Place(id int64) Place {
	slots := q.capacity()
	q.mu.Lock()
	defer q.mu.Unlock()
	tests, running := q.running[id]
	if running && slots == 0 {
		// Its worker has gone, and no other is there.
		return Place{Waiting: true}
	}
	return Place{q.waiting[id] && !running, running, slices.Clone(tests)}
}

// Holds counts how many of the given submissions are waiting or being judged.
func (q *Queue) Holds(ids []int64) (count int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, id := range ids {
		if _, running := q.running[id]; running || q.waiting[id] {
			count++
		}
	}
	return count
}

// Load is the size of the queue, and how many can be judged at once.
type Load struct{ Waiting, Running, Slots int }

// Load tells how busy the judge is.
func (q *Queue) Load() Load {
	slots := q.capacity()
	q.mu.Lock()
	defer q.mu.Unlock()
	return Load{len(q.waiting), len(q.running), slots}
}
