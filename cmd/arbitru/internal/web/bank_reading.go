package web

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/formats/importer"
)

// A reading is one import of an upload. It outlasts its request, as a jury's sources may run for minutes.
type reading struct {
	// fields have no Name, which changes nothing that is read.
	fields bank.Upload
	status atomic.Value
	forget context.CancelFunc

	done chan struct{} // closed once the rest is set
	err  error
	// inUse guards problem, which is nil again once it is forgotten.
	inUse   sync.Mutex
	problem *importer.Temporary
}

// readingOf returns an upload's last reading, unless these fields ask for another.
func (s *Server) readingOf(u *problemUpload, wanted bank.Upload) *reading {
	u.mu.Lock()
	defer u.mu.Unlock()
	wanted.Name = ""
	if u.last != nil && u.last.fields == wanted {
		return u.last
	} else if u.last != nil {
		u.last.forget()
	}
	ctx, forget := context.WithCancel(u.life)
	u.last = &reading{fields: wanted, forget: forget, done: make(chan struct{})}
	go s.read(ctx, u.last)
	return u.last
}

// read keeps what it made until ctx ends, so that what is saved is what the teacher was shown.
func (s *Server) read(ctx context.Context, r *reading) {
	folder, err := s.scratch()
	r.err = err
	if err == nil {
		defer os.RemoveAll(folder)
		tell := func(format string, args ...any) { r.status.Store(fmt.Sprintf(format, args...)) }
		r.problem, r.err = r.fields.Read(ctx, s.school.Judge.Local, folder, tell)
	}
	if r.err != nil && ctx.Err() != nil {
		r.err = errExpired
	}
	close(r.done)
	if r.err != nil {
		return
	}
	<-ctx.Done()
	r.inUse.Lock()
	defer r.inUse.Unlock()
	r.problem.Close()
	r.problem = nil
}

// use waits a little, which is enough for most archives. It reports whether the reading has ended.
func (r *reading) use(with func(*importer.Temporary) error) (hasEnded bool, _ error) {
	const patience = 5 * time.Second
	select {
	case <-r.done:
	case <-time.After(patience):
		return false, nil
	}
	r.inUse.Lock()
	defer r.inUse.Unlock()
	if r.err != nil {
		return true, r.err
	} else if r.problem == nil {
		return true, errExpired
	}
	return true, with(r.problem)
}
