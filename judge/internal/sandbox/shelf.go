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

// A shelf is a launcher's cache of the files that it is given again and again, which are a problem's tests. A program
// can change none of them, and can reach only those of its own run.
type shelf map[label]shelved

type label struct {
	digest string
	// inBox is set for a copy in the launcher's store, which is linked into boxes. Any other copy is a sealed file in
	// memory, for standard input.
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

// A knownFile can give its digest without being read.
type knownFile interface {
	Identity() (digest string, size int64)
}

// digestOf gives the digest under which content is kept on the shelf. It is empty if content cannot be kept: it is not
// the whole of a knownFile, or it is too large.
func digestOf(content *io.SectionReader) string {
	outer, offset, size := content.Outer()
	if known, ok := outer.(knownFile); ok && offset == 0 && units.Bytes(size) <= shelfSize/2 {
		if digest, whole := known.Identity(); whole == size {
			return digest
		}
	}
	return ""
}

// makeRoom drops copies until a new one fits. It drops them at random: tests are run in a cycle, so the oldest copy is
// the one that will be needed next.
func (l *lease) makeRoom(needed units.Bytes) {
	for _, kept := range l.shelf {
		needed += kept.size
	}
	for name, kept := range l.shelf {
		if needed <= shelfSize && len(l.shelf) < shelfFiles {
			return
		}
		if name.inBox {
			_ = unix.Unlinkat(l.StoreFD, name.digest, 0) // if this fails, the file is removed when the launcher ends
		}
		kept.sealed.Close()
		delete(l.shelf, name)
		needed -= kept.size
	}
}

// standardInput opens content for one run. Runs may share the file, but each has its own position in it.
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

// linkFile links the shelf's copy of a file into the box, which is quicker than addFile. That is safe for a program,
// which cannot change a file's mode or name, but not for a compiler. It reports whether it worked.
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
			_ = unix.Unlinkat(l.StoreFD, name.digest, 0) // the caller tries addFile next, which reports the cause
			return false
		}
		l.shelf[name] = shelved{size: size}
	}
	return forgetReads(l.StoreFD, name.digest) == nil &&
		unix.Linkat(l.StoreFD, name.digest, l.StoreFD, path.Join(jail.YardInStore, inYard), 0) == nil
}

// forgetReads resets a copy's access time. Otherwise one run could signal to the next by reading the file or not.
func forgetReads(folder int, name string) error { return unix.UtimesNanoAt(folder, name, nil, 0) }

// Close ends the launcher, whose store goes with it.
func (l *lease) Close() {
	for _, kept := range l.shelf {
		kept.sealed.Close()
	}
	l.Launcher.Close()
}
