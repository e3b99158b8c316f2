package school

import (
	"context"
	"sync"
	"time"
)

// A bell wakes the pages of the pupils for whom a teacher has something new. It keeps nothing but when it last rang for
// each, and the pages then read the news from the database.
type bell struct {
	mu     sync.Mutex
	rungAt map[int64]time.Time
	// next is closed by the next ring.
	next chan struct{}
}

// ring must come after the news is stored.
func (b *bell) ring(now func() time.Time, people ...int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rungAt == nil {
		b.rungAt = map[int64]time.Time{}
	}
	for _, person := range people {
		b.rungAt[person] = now()
	}
	if b.next != nil {
		close(b.next)
		b.next = nil
	}
}

func (b *bell) listen(person int64) (rungAt time.Time, next <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.next == nil {
		b.next = make(chan struct{})
	}
	return b.rungAt[person], b.next
}

// AwaitNews reports whether a teacher has had something new for the viewer since a time. It waits for that until ctx
// ends.
func (v View) AwaitNews(ctx context.Context, since time.Time) bool {
	for {
		rungAt, next := v.school.bell.listen(v.Who.ID)
		if rungAt.After(since) {
			return true
		}
		select {
		case <-next:
		case <-ctx.Done():
			return false
		}
	}
}
