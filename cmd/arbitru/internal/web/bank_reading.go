package web

import (
	"context"
	"os"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/judge/message"
)

// mostReadings is how many uploads are read at once.
const mostReadings = 4

// A reading is one import of an upload. It outlasts its request, as a jury's sources may run for minutes.
// What it made is kept until it is forgotten, so that what is saved is what the teacher was shown.
type reading struct {
	// fields are those that the upload was read with. The name is left out, as it does not change how anything is read.
	fields bank.Upload
	job    *background.Job[message.Text, readUpload]

	// inUse keeps the result from being removed while a request has it.
	inUse     sync.Mutex
	forgotten bool
}

// A readUpload is one problem in its folder, or else the list of several.
type readUpload struct {
	problem *importer.Temporary
	folder  string
	several *importer.List
}

// readingOf returns an upload's last reading, unless these fields ask for another.
func (s *Server) readingOf(u *problemUpload, wanted bank.Upload) *reading {
	u.mu.Lock()
	defer u.mu.Unlock()
	wanted.Name = ""
	if u.last != nil && u.last.fields == wanted {
		return u.last
	}
	go u.last.forget()
	work := func(ctx context.Context, tell func(message.Text)) (readUpload, error) {
		return s.read(ctx, wanted, u.mayHoldSeveral(wanted), tell)
	}
	u.last = &reading{fields: wanted, job: background.Start(s.readings, work)}
	return u.last
}

// mayHoldSeveral is false once the teacher has said anything that is of one problem.
func (u *problemUpload) mayHoldSeveral(fields bank.Upload) bool {
	return u.replaces.Name == "" && fields == bank.Upload{Archive: fields.Archive}
}

func (s *Server) read(ctx context.Context, fields bank.Upload, mayList bool, tell func(message.Text)) (readUpload, error) {
	folder, err := s.scratch()
	if err != nil {
		return readUpload{}, err
	}
	read := readUpload{folder: folder}
	if mayList {
		read.problem, read.several, err = fields.ReadOrList(ctx, s.school.Judge.Local, folder, tell)
	} else {
		read.problem, err = fields.Read(ctx, s.school.Judge.Local, folder, tell)
	}
	if err == nil {
		return read, nil
	}
	os.RemoveAll(folder)
	if ctx.Err() != nil {
		err = errExpired
	}
	return readUpload{}, err
}

// forget stops a reading, which may be nil, and removes what it made.
func (r *reading) forget() {
	if r == nil {
		return
	}
	last := r.job.Stop()
	r.inUse.Lock()
	defer r.inUse.Unlock()
	if last.Err == nil && !r.forgotten {
		if last.Result.problem != nil {
			last.Result.problem.Close()
		}
		os.RemoveAll(last.Result.folder)
	}
	r.forgotten = true
}

// use waits a little for the reading, which is enough for most archives. It reports whether the reading has ended.
func (r *reading) use(with func(readUpload) error) (hasEnded bool, _ error) {
	const patience = 5 * time.Second
	state := r.job.Await(patience)
	r.inUse.Lock()
	defer r.inUse.Unlock()
	switch {
	case !state.Done:
		return false, nil
	case r.forgotten:
		return true, errExpired
	case state.Err != nil:
		return true, state.Err
	default:
		return true, with(state.Result)
	}
}
