package sandbox

import (
	"errors"
	"io"
	"os"
	"path"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/jail"
	"arbitru/problems/units"
)

// A shelf keeps a launcher's copies of the files that it is given again and again: a problem's tests.
// A program can change none of them, and reach only those of its own run.
type shelf map[label]shelved

type label struct {
	digest string
	// inBox is set for a file in the launcher's store, and not for a sealed one in memory.
	inBox bool
}

type shelved struct {
	sealed *os.File
	size   units.Bytes
}

const (
	shelfSize  = 48 * units.MiB
	shelfFiles = 48
)

// A knownFile can say what it holds without being read.
type knownFile interface {
	Identity() (digest string, size int64)
}

// digestOf is empty unless content is the whole of a known file that is small enough to keep.
func digestOf(content *io.SectionReader) string {
	outer, offset, size := content.Outer()
	if known, ok := outer.(knownFile); ok && offset == 0 && units.Bytes(size) <= shelfSize/2 {
		if digest, whole := known.Identity(); whole == size {
			return digest
		}
	}
	return ""
}

// makeRoom drops copies at random: tests come round in a cycle, so the oldest is the next to be needed.
func (l *lease) makeRoom(needed units.Bytes) {
	for _, kept := range l.shelf {
		needed += kept.size
	}
	for name, kept := range l.shelf {
		if needed <= shelfSize && len(l.shelf) < shelfFiles {
			return
		}
		if name.inBox {
			_ = unix.Unlinkat(l.StoreFD, name.digest, 0) // at worst it goes with the launcher
		}
		kept.sealed.Close()
		delete(l.shelf, name)
		needed -= kept.size
	}
}

// standardInput gives each run its own position in the file.
func (l *lease) standardInput(content *io.SectionReader) (*os.File, error) {
	if content == nil {
		fd, err := unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0)
		return os.NewFile(uintptr(fd), os.DevNull), err
	}
	name, size := label{digest: digestOf(content)}, units.Bytes(content.Size())
	if name.digest == "" {
		return sealedCopy(content, 0o444)
	}
	if _, kept := l.shelf[name]; !kept {
		l.makeRoom(size)
		sealed, err := sealedCopy(content, 0o444)
		if err != nil {
			return nil, err
		}
		l.shelf[name] = shelved{sealed, size}
	}
	sealed := l.shelf[name].sealed
	if err := forgetReads(unix.AT_FDCWD, pathOf(sealed)); err != nil {
		return nil, err
	}
	return reopen(sealed, unix.O_RDONLY)
}

// linkFile is addFile for a program, which may not change a file's mode or its name. It reports false if it cannot.
func (l *lease) linkFile(inYard string, content *io.SectionReader) bool {
	name, size := label{digestOf(content), true}, units.Bytes(content.Size())
	if l.StoreFD < 0 || name.digest == "" {
		return false
	}
	if _, kept := l.shelf[name]; !kept {
		l.makeRoom(size)
		fd, err := unix.Openat(l.StoreFD, name.digest, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o400)
		if err != nil {
			return false
		}
		file := os.NewFile(uintptr(fd), name.digest)
		if errors.Join(copyWhole(file, content), file.Chmod(0o444), file.Close()) != nil {
			_ = unix.Unlinkat(l.StoreFD, name.digest, 0) // a copy in the box will find the cause
			return false
		}
		l.shelf[name] = shelved{size: size}
	}
	return forgetReads(l.StoreFD, name.digest) == nil &&
		unix.Linkat(l.StoreFD, name.digest, l.StoreFD, path.Join(jail.YardInStore, inYard), 0) == nil
}

// forgetReads resets a copy's times, by which one run could tell the next whether it read the file.
func forgetReads(folder int, name string) error { return unix.UtimesNanoAt(folder, name, nil, 0) }

// Close ends the launcher, whose store goes with it.
func (l *lease) Close() {
	for _, kept := range l.shelf {
		kept.sealed.Close()
	}
	l.Launcher.Close()
}
