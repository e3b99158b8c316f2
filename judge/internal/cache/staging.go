package cache

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"arbitru/judge/scratch"
)

// A staging folder holds files until they are whole.
type staging struct{ *scratch.Folder }

func (c *Cache) stagingRoot() string { return c.path("drafts", "") }

func (c *Cache) newStaging() (staging, error) {
	if err := os.MkdirAll(c.stagingRoot(), 0o700); err != nil {
		return staging{}, cacheError(err)
	}
	folder, err := scratch.New(c.stagingRoot(), "")
	return staging{folder}, cacheError(err)
}

func (c *Cache) sweep() { scratch.Sweep(c.stagingRoot(), func(fs.DirEntry) bool { return true }) }

func (d staging) path(name string) string { return filepath.Join(d.Path, name) }

func (d staging) create(name string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(d.path(name)), 0o700); err != nil {
		return nil, cacheError(err)
	}
	file, err := os.OpenFile(d.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o400)
	return file, cacheError(err)
}

// copyFile is for a file that will be synced. The disk takes each piece while the next is copied, so that little is
// left to wait for.
func (d staging) copyFile(name string, content io.Reader) error {
	file, err := d.create(name)
	if err != nil {
		return err
	}
	defer file.Close()
	// The kernel keeps large writes in large pages, which are quicker to read back.
	piece := make([]byte, 1<<20)
	for {
		size, readErr := io.ReadFull(content, piece)
		if _, err := file.Write(piece[:size]); err != nil {
			return cacheError(err)
		}
		if errors.Is(readErr, io.EOF) || errors.Is(readErr, io.ErrUnexpectedEOF) {
			return cacheError(file.Close())
		}
		if readErr != nil {
			return readErr
		}
		_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE) // it only saves time
	}
}

func (d staging) writeFile(name string, fill func(io.Writer) error) error {
	file, err := d.create(name)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	fillErr := fill(buffered)
	// Flush repeats any error of writing, which is the cache's fault and not fill's.
	if err := errors.Join(buffered.Flush(), file.Close()); err != nil {
		return cacheError(err)
	}
	return fillErr
}

func (c *Cache) publish(d staging, name, path string) error {
	info, err := os.Stat(d.path(name))
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return cacheError(err)
	}
	size := diskUse(d.path(name), info)
	touch(d.path(name))
	if err := os.Rename(d.path(name), path); err != nil {
		return cacheError(err)
	}
	c.grew(size)
	return nil
}

// WriteError is a failure to write to the cache: the machine's fault, not that of the work.
type WriteError struct{ cause error }

func (e *WriteError) Unwrap() error { return e.cause }

func (e *WriteError) Error() string {
	if errors.Is(e.cause, unix.ENOSPC) || errors.Is(e.cause, unix.EDQUOT) {
		return "the disk that holds the cache is full; free some space or set ARBITRU_CACHE"
	}
	return "write to the cache: " + e.cause.Error()
}

func cacheError(err error) error {
	if err == nil {
		return nil
	}
	return &WriteError{err}
}
