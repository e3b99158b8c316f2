package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// Streams and executables are files in memory. They have no path for another
// run to find, a full disk cannot cut them short, and they vanish with the judge.

// Executable is a compiled program, ready to run any number of times.
type Executable struct{ file *os.File }

// Load copies a compiled program into memory, where it runs even if it came
// from a folder that is private or mounted without the right to execute.
func Load(program *io.SectionReader) (*Executable, error) {
	file, err := sealedCopy(program, 0o555)
	if err != nil {
		return nil, fmt.Errorf("load the program: %w", err)
	}
	return &Executable{file}, nil
}

// Close frees the program's memory.
func (e *Executable) Close() { e.file.Close() }

func memoryFile(mode os.FileMode) (*os.File, error) {
	const usual = unix.MFD_CLOEXEC | unix.MFD_ALLOW_SEALING
	// Under vm.memfd_noexec, a file must say from the start whether it will be executed.
	purpose := unix.MFD_NOEXEC_SEAL
	if mode&0o111 != 0 {
		purpose = unix.MFD_EXEC
	}
	fd, err := unix.MemfdCreate("arbitru", usual|purpose)
	if errors.Is(err, unix.EINVAL) { // Linux knows these flags from 6.3
		fd, err = unix.MemfdCreate("arbitru", usual)
	}
	if errors.Is(err, unix.EACCES) && purpose == unix.MFD_EXEC {
		return nil, errors.New("this machine forbids running a program from memory (vm.memfd_noexec=2), " +
			"as arbitru runs every compiled one; allow it with: sudo sysctl vm.memfd_noexec=1")
	} else if err != nil {
		return nil, fmt.Errorf("make a file in memory: %w", err)
	}
	file := os.NewFile(uintptr(fd), "a file in memory")
	if err := file.Chmod(mode); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

func pathOf(file *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(file.Fd())) }

// reopen opens a file that has no path a second time, with other flags, such as read-only.
func reopen(file *os.File, access int) (*os.File, error) {
	fd, err := unix.Open(pathOf(file), access|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("reopen a file in memory: %w", err)
	}
	return os.NewFile(uintptr(fd), file.Name()), nil
}

// sealedCopy returns a read-only copy of content that no one can change.
func sealedCopy(content *io.SectionReader, mode os.FileMode) (*os.File, error) {
	file, err := memoryFile(mode)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := copyWhole(file, content); err != nil {
		return nil, err
	}
	if _, err := unix.FcntlInt(file.Fd(), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK); err != nil {
		return nil, err
	}
	return reopen(file, unix.O_RDONLY)
}

// capture makes a file for an output stream. It returns the judge's handle, and a write-only one for the program.
func capture() (judge, program *os.File, err error) {
	if judge, err = memoryFile(0o222); err != nil {
		return nil, nil, err
	}
	program, err = reopen(judge, unix.O_WRONLY)
	return judge, program, err
}

// copyWhole copies content without moving its position, so that runs can share it.
func copyWhole(to *os.File, content *io.SectionReader) error {
	outer, offset, left := content.Outer()
	// A copy inside the kernel is quicker than one through a buffer. If it fails, the buffered copy does the rest, or
	// reports the error.
	for file, isFile := outer.(interface{ Fd() uintptr }); isFile && left > 0; {
		sent, err := unix.Sendfile(int(to.Fd()), int(file.Fd()), &offset, int(left))
		if err != nil || sent == 0 {
			break
		}
		left -= int64(sent)
	}
	_, err := io.CopyN(to, io.NewSectionReader(outer, offset, left), left)
	return err
}

func whole(file *os.File) *io.SectionReader {
	var stat unix.Stat_t
	_ = unix.Fstat(int(file.Fd()), &stat) // cannot fail on an open descriptor
	return io.NewSectionReader(file, 0, stat.Size)
}
