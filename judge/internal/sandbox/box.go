package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/launcher"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems/units"
)

// inYard opens the yard to writing for one change, and closes it again. Programs may run as its owner, and must not be
// able to leave anything there for the next run.
func (l *lease) inYard(change func() error) error {
	if err := unix.Fchmod(l.YardFD, 0o700); err != nil {
		return err
	}
	return errors.Join(change(), unix.Fchmod(l.YardFD, 0o500))
}

func (l *lease) makeBox(c Command) (given trace.Usage, err error) {
	if err := l.inYard(func() error { return unix.Mkdirat(l.YardFD, launcher.BoxName, 0o700) }); err != nil {
		return given, err
	}
	// The box is open to all, as programs may run as another user. The yard round it keeps everyone else out.
	if err := unix.Fchmodat(l.YardFD, launcher.BoxName, 0o777, 0); err != nil {
		return given, err
	}
	folderMode := fs.FileMode(0o755)
	if c.Build {
		// A compiler writes each object file beside its source, so it must be able to write in the folders.
		folderMode = 0o777
	}
	for name, content := range c.Files {
		inYard := path.Join(launcher.BoxName, name)
		if linked := !c.Build && path.Dir(inYard) == launcher.BoxName && l.linkFile(inYard, content); !linked {
			if err := l.addFile(inYard, content, folderMode); err != nil {
				return given, err
			}
		}
		given.Files++
		given.Size += units.Bytes(content.Size())
	}
	return given, nil
}

// addFile copies a file into the yard. It sets the modes explicitly, as the judge's umask may be strict.
func (l *lease) addFile(name string, content *io.SectionReader, folderMode fs.FileMode) error {
	for folder := path.Dir(name); strings.Contains(folder, "/"); folder = path.Dir(folder) {
		if err := errors.Join(l.Yard.MkdirAll(folder, 0o700), l.Yard.Chmod(folder, folderMode)); err != nil {
			return err
		}
	}
	file, err := l.Yard.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o400)
	if err != nil {
		return err
	}
	return errors.Join(copyWhole(file, content), file.Chmod(0o444), file.Close())
}

func (l *lease) removeBox() error {
	return l.inYard(func() error {
		if unix.Unlinkat(l.YardFD, launcher.BoxName, unix.AT_REMOVEDIR) == nil {
			return nil
		}
		return l.Yard.RemoveAll(launcher.BoxName)
	})
}

// checkRoom fails if the disk under the box filled up, so that a cut-off output is not blamed on the program.
func (r *Result) checkRoom(c Command) error {
	var disk unix.Statfs_t
	if err := unix.Fstatfs(r.lease.YardFD, &disk); err != nil {
		return err
	}
	free := units.Bytes(disk.Bavail) * units.Bytes(disk.Bsize)
	full := free < units.MiB || disk.Files > 0 && disk.Ffree == 0
	if c.Build && r.ExitCode != 0 && free < c.Limits.Output {
		// A compiler deletes its files when it fails, so the disk may have room again. Its log still tells.
		log, _ := io.ReadAll(io.LimitReader(r.Stdout(), int64(units.MiB)))
		full = full || bytes.Contains(bytes.ToLower(log), []byte(unix.ENOSPC.Error()))
	}
	if full {
		return fmt.Errorf("the disk that holds %s is full; free some space or set TMPDIR", r.lease.BoxPath)
	}
	return nil
}

// Files lists the regular files left in the box, those in folders too.
func (r *Result) Files() ([]string, error) {
	var names []string
	err := fs.WalkDir(r.lease.Yard.FS(), launcher.BoxName, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, strings.TrimPrefix(name, launcher.BoxName+"/"))
		}
		return err
	})
	return names, err
}

// Open opens a file left in the box. Anything but a regular file is
// fs.ErrNotExist. No process is left that could swap it after the check.
func (r *Result) Open(name string) (*os.File, error) {
	inBox := path.Join(launcher.BoxName, name)
	info, err := r.lease.Yard.Lstat(inBox)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file: %w", name, fs.ErrNotExist)
	}
	// A file that was given to the run is readable already. It may be a link to the shelf's copy, whose mode must not
	// change.
	if info.Mode()&0o400 == 0 {
		if err := r.lease.Yard.Chmod(inBox, 0o400); err != nil {
			return nil, err
		}
	}
	return r.lease.Yard.Open(inBox)
}
