// Package disk tells what kind of filesystem a folder is on and whether it has room, and writes files
// whole. It knows nothing of what they hold.
package disk

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/scratch"
)

// Staging is a folder that NewStaging made.
type Staging = scratch.Folder

const stagingPrefix = ".arbitru-draft-"

// NewStaging makes a hidden folder in parent, for files that are not yet whole.
// It first removes those that killed processes left there.
func NewStaging(parent string) (*Staging, error) {
	Sweep(parent)
	return scratch.New(parent, ownPrefix())
}

func ownPrefix() string {
	host, _ := os.Hostname() // with no name, this machine is like any other that has none
	return fmt.Sprintf("%s%08x-", stagingPrefix, crc32.ChecksumIEEE([]byte(host)))
}

// Sweep removes the staging folders that killed processes left in parent.
func Sweep(parent string) {
	scratch.Sweep(parent, func(entry fs.DirEntry) bool {
		if !strings.HasPrefix(entry.Name(), stagingPrefix) {
			return false
		}
		if strings.HasPrefix(entry.Name(), ownPrefix()) {
			return true
		}
		// A lock on a folder does not reach other machines, so their staging folders get a day.
		info, err := entry.Info()
		return err == nil && time.Since(info.ModTime()) >= 24*time.Hour
	})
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
