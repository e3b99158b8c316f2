package main

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/problems/units"
)

// openInput is readFile for what is too large to hold: a file is used where it is, and a pipe goes to a temporary one.
func (a *app) openInput(path string, largest units.Bytes) (*io.SectionReader, error) {
	file, err := openOrStdin(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	a.closers = append(a.closers, func() { file.Close() })
	// Files in /proc and /sys misstate their size, and are small.
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > int64(units.MiB) {
		start, _ := file.Seek(0, io.SeekCurrent) // a regular file has a position
		size := max(0, info.Size()-start)
		if size > int64(largest) {
			return nil, tooLarge(path, largest)
		}
		return io.NewSectionReader(file, start, size), nil
	}
	spool, err := disk.Scratch(os.TempDir())
	if err != nil {
		return nil, cannotWrite(os.TempDir(), err)
	}
	a.closers = append(a.closers, func() { spool.Close() })
	// The file's ReadFrom is hidden, as it would report a failed read of the pipe as a failed write of the file.
	size, err := io.Copy(struct{ io.Writer }{spool}, io.LimitReader(file, int64(largest)+1))
	switch failure, _ := errors.AsType[*fs.PathError](err); {
	case failure != nil && failure.Op == "write":
		return nil, cannotWrite(os.TempDir(), err)
	case err != nil:
		return nil, cannotRead(path, err)
	case size > int64(largest):
		return nil, tooLarge(path, largest)
	default:
		return io.NewSectionReader(spool, 0, size), nil
	}
}
