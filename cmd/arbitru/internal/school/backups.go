package school

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/store"
)

const (
	// These are not read from the wall clock, so a clock that jumps brings neither a flood of backups nor a drought.
	backupRetry       = 15 * time.Minute
	shortestBackupGap = 4 * time.Hour
	longestBackupGap  = 25 * time.Hour
	// A computer with a flat battery starts at the same time each day, so a backup that seems this fresh proves nothing.
	doubtfulAge = 5 * time.Minute
)

// An attempt is the server's latest go at a nightly backup.
type attempt struct {
	at      time.Time
	uptime  time.Duration
	err     error
	crowded bool
}

// nightly is what the server remembers of its backups. The backups themselves tell the rest.
type nightly struct {
	sync.Mutex
	last attempt
}

func (n *nightly) latest() attempt {
	n.Lock()
	defer n.Unlock()
	return n.last
}

// isBackupDue is given how much time has passed since the attempt, if there was one.
func isBackupDue(now, lastMade time.Time, last attempt, since time.Duration) bool {
	if last.at.IsZero() {
		return store.DayOf(now) != store.DayOf(lastMade) || now.Sub(lastMade) < doubtfulAge
	}
	if last.err != nil || lastMade.IsZero() {
		return since >= backupRetry
	}
	isNewDay := store.DayOf(now) != store.DayOf(last.at)
	return isNewDay && since >= shortestBackupGap || since >= longestBackupGap
}

// uptime cannot be set, and goes on while the computer sleeps.
func uptime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &t) // every kernel that can run the sandbox has it
	return time.Duration(t.Nano())
}

// keepBackups makes a backup each night, and one at once if that was missed. It runs until ctx ends.
func (s *School) keepBackups(ctx context.Context) {
	if s.KeptBackups == 0 {
		return
	}
	// Linux gives each thread a priority of its own. This one is never unlocked, so it ends with the goroutine.
	runtime.LockOSThread()
	const lowest = 19
	_ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), lowest) // the backup is made all the same
	for tick := time.Tick(time.Minute); ctx.Err() == nil; {
		s.backUpIfDue(ctx)
		select {
		case <-ctx.Done():
		case <-tick:
		}
	}
}

func (s *School) backUpIfDue(ctx context.Context) {
	// A folder that cannot be read seems empty, and the attempt then tells why.
	shelf, _ := s.Store.Shelf(ctx)
	last := s.nightly.latest()
	if !isBackupDue(s.Now(), shelf.Latest().MadeAt, last, uptime()-last.uptime) {
		return
	}
	s.awaitLull(ctx)
	next := attempt{at: s.Now(), uptime: uptime()}
	next.crowded, next.err = s.Store.KeepBackup(ctx, next.at, s.KeptBackups)
	if ctx.Err() != nil {
		return
	}
	if next.err != nil && (last.err == nil || last.err.Error() != next.err.Error()) {
		s.Logf("warning: the nightly backup failed, and will be tried again: %v", next.err)
	}
	s.nightly.Lock()
	defer s.nightly.Unlock()
	s.nightly.last = next
}

// awaitLull waits until nothing is being judged, but not for so long that a busy day goes without a backup.
func (s *School) awaitLull(ctx context.Context) {
	for deadline := time.Now().Add(time.Hour); ctx.Err() == nil && time.Now().Before(deadline); {
		if load := s.Load(); load.Running == 0 && (load.Waiting == 0 || load.Slots == 0) {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// Backups is what a teacher is told of them.
type Backups struct {
	*store.Shelf
	// Count is how many are to be kept. With 0, none are made.
	Count        int
	DownloadedAt store.Time
	// UnchangedAt is when a backup was last found needless, if that was after the latest was made.
	UnchangedAt time.Time
	// Crowded is set if fewer than Count are kept, for want of room.
	Crowded bool
	// Err is why the latest attempt failed.
	Err error
}

// LacksRoom reports whether that is why the latest attempt failed.
func (b Backups) LacksRoom() bool { return errors.Is(b.Err, store.ErrNoRoom) }

// FoundDamage reports whether the latest attempt failed because the database is damaged.
func (b Backups) FoundDamage() bool { return errors.Is(b.Err, store.ErrDamaged) }

// Backups tells how the backups stand.
func (s *School) Backups(ctx context.Context) (b Backups, err error) {
	last := s.nightly.latest()
	shelf, unreadable := s.Store.Shelf(ctx)
	b = Backups{Shelf: shelf, Count: s.KeptBackups, Crowded: last.crowded, Err: cmp.Or(last.err, unreadable)}
	// A backup's time is rounded down to the minute.
	if last.err == nil && last.at.Sub(shelf.Latest().MadeAt) >= time.Minute {
		b.UnchangedAt = last.at
	}
	b.DownloadedAt, err = s.Store.LastDownload(ctx)
	return b, err
}

// BackupFailed reports whether the latest attempt at a nightly backup failed.
func (s *School) BackupFailed() bool { return s.nightly.latest().err != nil }
