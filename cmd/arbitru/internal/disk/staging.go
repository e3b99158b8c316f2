// Package disk tells what kind of filesystem a folder is on and whether it has room, and writes files
// whole. It knows nothing of what they hold.
package disk

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const stagingPrefix = ".arbitru-draft-"

// A Staging folder is a hidden folder for files that are not yet whole. Its process
// holds a lock on it, so one that can be locked was left by a kill.
type Staging struct {
	Path string
	lock *os.File
}

// NewStaging makes a staging folder in parent, and removes those that killed processes left there.
func NewStaging(parent string) (*Staging, error) {
	Sweep(parent)
	for {
		path, err := os.MkdirTemp(parent, ownPrefix())
		if err != nil {
			return nil, err
		}
		// Another process may sweep the folder before it is locked. Where there are no locks, none does.
		lock, err := tryLock(path)
		_, gone := os.Stat(path)
		if !errors.Is(gone, os.ErrNotExist) && !errors.Is(err, unix.EWOULDBLOCK) {
			return &Staging{path, lock}, nil
		}
		lock.Close()
	}
}

// Remove removes the folder and whatever is still in it.
func (d *Staging) Remove() {
	os.RemoveAll(d.Path)
	d.lock.Close()
}

func tryLock(path string) (*os.File, error) {
	folder, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	return folder, unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB)
}

func ownPrefix() string {
	host, _ := os.Hostname() // with no name, this machine is like any other that has none
	return fmt.Sprintf("%s%08x-", stagingPrefix, crc32.ChecksumIEEE([]byte(host)))
}

// Sweep removes the staging folders that killed processes left in parent.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent) // what cannot be listed cannot be swept
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), stagingPrefix) {
			continue
		}
		// A lock on a folder does not reach other machines, so their staging folders get a day.
		if !strings.HasPrefix(entry.Name(), ownPrefix()) {
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < 24*time.Hour {
				continue
			}
		}
		path := filepath.Join(parent, entry.Name())
		lock, err := tryLock(path)
		if err == nil {
			os.RemoveAll(path)
		}
		lock.Close()
	}
}

// Scratch returns a file in folder that has no name, and so goes when it is closed.
func Scratch(folder string) (*os.File, error) {
	if file, err := Unnamed(folder); err == nil {
		return file, nil
	}
	file, err := os.CreateTemp(folder, ".arbitru-scratch-")
	if err == nil {
		os.Remove(file.Name())
	}
	return file, err
}

// Unnamed returns a file in folder that goes when it is closed, unless it is given a Name.
// FAT and most network filesystems have no such files.
func Unnamed(folder string) (*os.File, error) {
	return os.OpenFile(folder, os.O_RDWR|unix.O_TMPFILE, 0o600)
}

// Name puts an Unnamed file at path, which must not exist.
func Name(file *os.File, path string) error {
	descriptor := fmt.Sprint("/proc/self/fd/", file.Fd())
	return unix.Linkat(unix.AT_FDCWD, descriptor, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

// SyncFolder makes the names in a folder survive a power cut, where the filesystem can.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync() // some filesystems refuse, and offer nothing else
		folder.Close()
	}
}
