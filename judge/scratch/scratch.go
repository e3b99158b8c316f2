// Package scratch makes temporary folders that outlast no process for long, even one that is killed.
// Each is locked while its maker lives, so one that can be locked was left behind. It knows nothing of what they hold.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Folder is a temporary folder that this process holds.
type Folder struct {
	Path string
	lock *os.File
}

// New makes a folder in parent, whose name starts with prefix.
func New(parent, prefix string) (*Folder, error) {
	for {
		path, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			return nil, err
		}
		// Another process may sweep the folder before it is locked. Where locks do not work, none can sweep it.
		lock, err := tryLock(path)
		_, gone := os.Stat(path)
		if !errors.Is(gone, os.ErrNotExist) && !errors.Is(err, unix.EWOULDBLOCK) {
			return &Folder{path, lock}, nil
		}
		lock.Close()
	}
}

// Remove removes the folder and whatever is still in it.
func (f *Folder) Remove() {
	os.RemoveAll(f.Path)
	f.lock.Close()
}

// Sweep removes the folders in parent that no process holds, among those that mayGo returns true for.
func Sweep(parent string, mayGo func(fs.DirEntry) bool) {
	entries, _ := os.ReadDir(parent) // what cannot be listed cannot be swept
	for _, entry := range entries {
		if !mayGo(entry) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		lock, err := tryLock(path)
		if err == nil {
			os.RemoveAll(path)
		}
		lock.Close()
	}
}

func tryLock(path string) (*os.File, error) {
	folder, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	return folder, unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB)
}
