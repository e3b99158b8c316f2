package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/problems/units"
)

// Incoming is a backup that has been checked and upgraded, and waits beside the database. It must be discarded.
type Incoming struct {
	// Name is the backup's, as the user knows it.
	Name string

	staging *disk.Staging
	// copied is to take the place of database.
	copied, database string
}

// Receive reads a backup of at most that size from a stream. The database stays as it is, and may be in use.
func (s *Store) Receive(ctx context.Context, name string, content io.Reader, size units.Bytes) (*Incoming, error) {
	// An upgrade may rewrite all of it.
	if free, known := freeIn(s.Folder()); known && free < 2*size+spareRoom {
		return nil, ErrNoRoom
	}
	in, err := stage(ctx, followLinks(s.path), name, func(to string) error {
		if err := writeFile(to, content); err != nil {
			return err
		}
		if !readHeader(to).isSQLite() {
			return refusal(name, ErrNotDatabase)
		}
		return nil
	})
	return in, roomError(err)
}

func stage(ctx context.Context, database, name string, write func(to string) error) (*Incoming, error) {
	staging, err := disk.NewStaging(filepath.Dir(database))
	if err != nil {
		return nil, err
	}
	in := &Incoming{Name: name, staging: staging, copied: filepath.Join(staging.Path, "incoming"), database: database}
	if err = write(in.copied); err == nil {
		err = in.check(ctx)
	}
	if err != nil {
		in.Discard()
		return nil, err
	}
	return in, nil
}

func (in *Incoming) check(ctx context.Context) error {
	err := makeReady(ctx, in.copied)
	failure, _ := errors.AsType[sqlite3.Error](err)
	switch {
	case err == nil:
		return nil
	case isFull(err):
		return unix.ENOSPC
	case failure.Code == sqlite3.ErrCorrupt, failure.Code == sqlite3.ErrNotADB:
		err = ErrDamaged
	}
	if errors.Is(err, ErrDamaged) {
		err = fmt.Errorf("%w; try another backup", err)
	}
	return refusal(in.Name, err)
}

// Discard removes what is left of it.
func (in *Incoming) Discard() { in.staging.Remove() }

// Install puts it in the place of the database, which no one may have open, and returns the files in which it keeps
// what was there.
func (in *Incoming) Install(ctx context.Context) (kept []string, err error) {
	file, outgoing := in.database, filepath.Join(in.staging.Path, "outgoing")
	unlock, err := lockFolder(ctx, filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := checkTarget(file); err != nil {
		return nil, refusal(in.Name, err)
	}
	rollBack(ctx, file)
	// A copy and not a link: after a kill, a link would be a second name of the database in use.
	if err := errors.Join(copyDatabase(outgoing, file), ctx.Err()); err != nil {
		return nil, err
	}
	// The folder's lock keeps out neither other machines nor other programs.
	if err := checkTarget(file); err != nil {
		return nil, refusal(in.Name, err)
	}
	if kept, err = keepAs(freeName(file+".before-restore"), outgoing); err != nil {
		return nil, err
	}
	return kept, replace(file, in.copied)
}
