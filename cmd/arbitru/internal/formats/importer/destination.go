package importer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"arbitru/cmd/arbitru/internal/disk"
)

// ErrNotEmpty is the answer for a destination that already holds something.
var ErrNotEmpty = errors.New("it exists and is not an empty folder")

// A destination receives a problem whole or not at all.
type destination struct {
	path   string
	exists bool
	folder *disk.Staging
}

func problemIn(folder *disk.Staging) string { return filepath.Join(folder.Path, "problem") }

// openDestination works in the nearest folder that exists, which is on the destination's disk.
func openDestination(path string) (d destination, err error) {
	if d.path, err = filepath.Abs(path); err != nil {
		return d, err
	}
	parent := d.path
	for _, err := os.Lstat(parent); errors.Is(err, fs.ErrNotExist); _, err = os.Lstat(parent) {
		parent = filepath.Dir(parent)
	}
	if d.exists = parent == d.path; d.exists {
		disk.Sweep(parent)
		if entries, err := os.ReadDir(parent); err != nil || len(entries) > 0 {
			return d, ErrNotEmpty
		}
	}
	d.folder, err = disk.NewStaging(parent)
	return d, err
}

// publish renames the problem into place. An empty folder that is there stays,
// as it may be a shell's own, and receives problem.toml last.
func (d destination) publish() error {
	if !d.exists {
		if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
			return err
		}
		return os.Rename(problemIn(d.folder), d.path)
	}
	entries, err := os.ReadDir(problemIn(d.folder))
	var names []string
	for _, entry := range entries {
		if entry.Name() != manifestName {
			names = append(names, entry.Name())
		}
	}
	for i, name := range append(slices.Clone(names), manifestName) {
		if err == nil {
			err = os.Rename(filepath.Join(problemIn(d.folder), name), filepath.Join(d.path, name))
		}
		if err != nil {
			for _, moved := range names[:i] {
				os.RemoveAll(filepath.Join(d.path, moved))
			}
			return err
		}
	}
	return nil
}
