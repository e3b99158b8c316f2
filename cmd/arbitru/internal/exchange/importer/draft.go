package importer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

const draftPrefix = ".arbitru-import-"

// ErrNotEmpty is the answer for a destination that already holds something.
var ErrNotEmpty = errors.New("it exists and is not an empty folder")

// A draft is a hidden folder in which a problem is written. Its process holds a
// lock on it, so one that can be locked was left by a process that was killed.
type draft struct {
	dir    string
	lock   *os.File
	inside bool // of its destination
}

func (d *draft) problemDir() string { return filepath.Join(d.dir, "problem") }

func (d *draft) remove() {
	os.RemoveAll(d.dir)
	d.lock.Close()
}

func lockFolder(dir string) (*os.File, error) {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	return folder, syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

// Sweep removes the drafts that killed processes left in parent.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent) // what cannot be listed cannot be swept
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), draftPrefix) {
			lock, err := lockFolder(dir)
			if err == nil {
				os.RemoveAll(dir)
			}
			lock.Close()
		}
	}
}

func newDraft(parent string) (*draft, error) {
	for {
		dir, err := os.MkdirTemp(parent, draftPrefix)
		if err != nil {
			return nil, err
		}
		// Another process may sweep the folder before it is locked. Where there are no locks, none does.
		lock, err := lockFolder(dir)
		if _, gone := os.Stat(dir); gone == nil && !errors.Is(err, syscall.EWOULDBLOCK) {
			return &draft{dir: dir, lock: lock}, nil
		}
		lock.Close()
	}
}

func scratchDraft(scratch string) (*draft, error) {
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return nil, err
	}
	Sweep(scratch)
	return newDraft(scratch)
}

// draftFor starts in the nearest folder that exists, so that the draft is on the destination's disk.
func draftFor(destination string) (*draft, error) {
	destination, err := filepath.Abs(destination)
	if err != nil {
		return nil, err
	}
	parent := destination
	for _, err := os.Lstat(parent); errors.Is(err, fs.ErrNotExist); _, err = os.Lstat(parent) {
		parent = filepath.Dir(parent)
	}
	Sweep(parent)
	if entries, err := os.ReadDir(parent); parent == destination && (err != nil || len(entries) > 0) {
		return nil, ErrNotEmpty
	}
	d, err := newDraft(parent)
	if err == nil {
		d.inside = parent == destination
	}
	return d, err
}

// publish renames the problem into place. An empty folder that is there stays,
// as it may be a shell's own, and receives problem.toml last.
func (d *draft) publish(destination string) error {
	if !d.inside {
		destination = filepath.Clean(destination)
		if err := os.MkdirAll(filepath.Dir(destination), 0o777); err != nil {
			return err
		}
		return os.Rename(d.problemDir(), destination)
	}
	entries, err := os.ReadDir(d.problemDir())
	var names []string
	for _, entry := range entries {
		if entry.Name() != manifestName {
			names = append(names, entry.Name())
		}
	}
	for i, name := range append(slices.Clone(names), manifestName) {
		if err == nil {
			err = os.Rename(filepath.Join(d.problemDir(), name), filepath.Join(destination, name))
		}
		if err != nil {
			for _, moved := range names[:i] {
				os.RemoveAll(filepath.Join(destination, moved))
			}
			return err
		}
	}
	return nil
}
