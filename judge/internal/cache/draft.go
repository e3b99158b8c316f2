package cache

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// A draft is a folder of unfinished work, locked for as long as its maker lives.
type draft struct{ lock *os.File }

func (c *Cache) newDraft() (draft, error) {
	for {
		if err := os.MkdirAll(c.path("drafts", ""), 0o700); err != nil {
			return draft{}, cacheError(err)
		}
		path, err := os.MkdirTemp(c.path("drafts", ""), "")
		if err != nil {
			return draft{}, cacheError(err)
		}
		lock, err := os.Open(path)
		if err == nil {
			// Where locks do not work, neither does the sweep.
			_ = unix.Flock(int(lock.Fd()), unix.LOCK_EX)
		}
		if _, statErr := os.Stat(path); statErr == nil {
			return draft{lock}, cacheError(err)
		}
		// Another process swept it before it was locked.
		lock.Close()
	}
}

func (c *Cache) sweep() {
	drafts, _ := os.ReadDir(c.path("drafts", "")) // a new cache has none
	for _, entry := range drafts {
		lock, err := os.Open(c.path("drafts", entry.Name()))
		if err == nil && unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
			os.RemoveAll(lock.Name())
		}
		lock.Close()
	}
}

func (d draft) path(name string) string { return filepath.Join(d.lock.Name(), name) }

func (d draft) writeFile(name string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(d.path(name)), 0o700); err != nil {
		return cacheError(err)
	}
	file, err := os.OpenFile(d.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o400)
	if err != nil {
		return cacheError(err)
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	fillErr := fill(buffered)
	// Flush repeats any error of writing, which is the cache's fault and not fill's.
	if err := errors.Join(buffered.Flush(), file.Close()); err != nil {
		return cacheError(err)
	}
	return fillErr
}

func (c *Cache) publish(d draft, name, path string) error {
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

func (d draft) discard() {
	os.RemoveAll(d.lock.Name())
	d.lock.Close()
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
