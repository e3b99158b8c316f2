package web

import (
	"context"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// mostTakings is how many archives have their problems imported at once.
const mostTakings = 2

// several is an uploaded archive's list of problems, and what has become of those that were ticked.
type several struct {
	*importer.List
	// taking is the latest import of ticked problems. Its progress is a step of the one in hand.
	taking atomic.Pointer[background.Job[message.Text, struct{}]]

	mu sync.Mutex
	// taken is by the problem's place in the list.
	taken map[int]taken
}

// taken is a problem that was ticked. With no version and no error, it has not had its turn, or is in hand.
type taken struct {
	bank.Choice
	InHand  bool
	Version int64
	Report  importer.Report
	Err     error
}

func (u *problemUpload) isBeingTaken() bool {
	list := u.several.Load()
	if list == nil {
		return false
	}
	job := list.taking.Load()
	return job != nil && !job.State().Done
}

func (l *several) set(place int, t taken) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.taken[place] = t
}

func (l *several) soFar() map[int]taken {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.taken)
}

// startTaking imports some problems of an upload in the background. It must be called under startingTaking.
func (s *Server) startTaking(teacher int64, u *problemUpload, chosen map[int]bank.Choice) error {
	for _, other := range s.archives.all(teacher) {
		if other.isBeingTaken() {
			return i18n.Refuse(i18n.Conflict, "bank.taking_another", "file", other.FileName())
		}
	}
	list := u.several.Load()
	list.mu.Lock()
	// Those that an earlier import never reached are no longer wanted.
	maps.DeleteFunc(list.taken, func(_ int, t taken) bool { return t.Version == 0 && t.Err == nil })
	for place, choice := range chosen {
		list.taken[place] = taken{Choice: choice}
	}
	list.mu.Unlock()
	list.taking.Store(background.Start(s.takings, func(ctx context.Context, tell func(message.Text)) (struct{}, error) {
		defer s.archives.renew(teacher, u.key)
		return struct{}{}, s.take(ctx, teacher, u, chosen, tell)
	}))
	return nil
}

// take fails only if the archive cannot be opened. What became of each problem is in the list.
func (s *Server) take(
	ctx context.Context, teacher int64, u *problemUpload, chosen map[int]bank.Choice, tell func(message.Text),
) error {
	scratch, err := s.scratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	archive, err := s.school.Bank.OpenSeveral(ctx, u.archive.path, teacher, scratch, tell)
	if err != nil {
		return err
	}
	defer archive.Close()
	list := u.several.Load()
	for _, place := range slices.Sorted(maps.Keys(chosen)) {
		choice := chosen[place]
		tell("")
		list.set(place, taken{Choice: choice, InHand: true})
		saved, report, err := archive.Save(ctx, choice)
		if err != nil && ctx.Err() != nil {
			list.set(place, taken{Choice: choice})
			return nil
		}
		list.set(place, taken{Choice: choice, Version: saved.VersionID, Report: report, Err: err})
	}
	return nil
}
