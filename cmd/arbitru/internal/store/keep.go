package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/problems/units"
)

// ErrNoRoom says that a file would leave too little of the database's disk free.
var ErrNoRoom = errors.New("the disk has no room for a backup")

// spareRoom is what backups leave free, besides room for the database to be rewritten.
const spareRoom = 128 * units.MiB

// freeIn is replaced by tests, which can fill no disk.
var freeIn = disk.Free

// KeepBackup adds a backup to the shelf, and then deletes all but the latest count. It adds none if the database has
// no people, or holds the same as the latest backup. It reports whether it had to keep fewer, for want of room.
func (s *Store) KeepBackup(ctx context.Context, now time.Time, count int) (crowded bool, err error) {
	if used, err := s.HasPeople(ctx); err != nil || !used {
		return false, s.describe(err)
	}
	if err := os.Mkdir(s.ShelfFolder(), 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return false, roomError(err)
	}
	disk.SyncFolder(s.Folder())
	unlock, err := s.lockShelf(ctx, patience)
	if err != nil {
		return false, err
	}
	defer unlock()
	sh, err := s.Shelf(ctx)
	if err != nil {
		return false, err
	}
	if latest := sh.Latest().Path; latest != "" && s.holdsSameAs(ctx, latest) && checkFile(ctx, latest) == nil {
		return false, sh.trim(count)
	}
	if err := s.shelve(ctx, sh, now); err != nil {
		return false, err
	}
	return sh.crowded && len(sh.Kept) < count, sh.trim(count)
}

// renewShelf puts one new backup in the place of all that are kept. An erased person cannot be taken out of those:
// there they may have been two records that were later merged, or their id may be someone else's.
func (s *Store) renewShelf(ctx context.Context) error {
	sh, err := s.Shelf(ctx)
	if err != nil || len(sh.Kept) == 0 {
		return err
	}
	if err := s.shelve(ctx, sh, time.Now()); err != nil {
		return err
	}
	return sh.trim(1)
}

// shelve gives a new backup its name only once it has been checked.
func (s *Store) shelve(ctx context.Context, sh *Shelf, now time.Time) error {
	staging, err := disk.NewStaging(sh.Folder)
	if err != nil {
		return roomError(err)
	}
	defer staging.Remove()
	if err := s.makeRoom(ctx, sh); err != nil {
		return err
	}
	draft := filepath.Join(staging.Path, "backup")
	if err := s.copyTo(ctx, draft); err != nil {
		return roomError(err)
	}
	// The copy has no traces of these, and restoring it must not renew the shelf once more.
	forget := func(q *Queries) error { return q.ForgetRewrittenErasures(ctx) }
	if err := errors.Join(amend(draft, forget), checkFile(ctx, draft)); err != nil {
		return s.describe(roomError(err))
	}
	kept := Kept{Number: sh.Latest().Number + 1, MadeAt: now}
	kept.Path = sh.pathOf(now.Local().Format(keptTime), kept.Number)
	protect(draft, sh.Folder)
	if err := os.Rename(draft, kept.Path); err != nil {
		return roomError(err)
	}
	disk.SyncFolder(sh.Folder)
	sh.Kept = append(sh.Kept, kept)
	return nil
}

// makeRoom deletes older backups if the new one fits only then, and only if the latest and the database are sound.
func (s *Store) makeRoom(ctx context.Context, sh *Shelf) error {
	size, _, err := s.pages(ctx)
	if err != nil {
		return err
	}
	free, known := freeIn(sh.Folder)
	lacking := 2*size + spareRoom - free
	if !known || lacking <= 0 {
		return nil
	}
	left := &Shelf{Kept: slices.Clone(sh.Kept)}
	for lacking > 0 && len(left.Kept) > 1 {
		i := left.leastNeeded()
		lacking -= units.Bytes(sizeOf(left.Kept[i].Path))
		left.Kept = slices.Delete(left.Kept, i, i+1)
	}
	if lacking > 0 || checkFile(ctx, sh.Latest().Path) != nil {
		return ErrNoRoom
	}
	if err := checkPages(ctx, s.db, "quick_check"); err != nil {
		return s.describe(err)
	}
	sh.crowded = true
	return sh.trim(len(left.Kept))
}

// protect makes a backup read-only, so that looking into it changes nothing. One that root made for an erase is given
// to the server's user.
func protect(file, folder string) {
	if info, err := os.Stat(folder); err == nil && os.Geteuid() == 0 {
		owner := info.Sys().(*syscall.Stat_t)
		_ = os.Chown(file, int(owner.Uid), int(owner.Gid)) // some filesystems have no owners
	}
	_ = os.Chmod(file, 0o400) // nor modes
}

func roomError(err error) error {
	if isFull(err) {
		return ErrNoRoom
	}
	return err
}
