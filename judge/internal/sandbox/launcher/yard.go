package launcher

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/jail"
)

func hostYardPrefix() string { return "arbitru-" + strconv.Itoa(os.Geteuid()) + "-yard-" }

func hostYardParent() string {
	parent, err := filepath.Abs(os.TempDir())
	// Root's own temporary folder may be closed to the user that programs run as.
	if err != nil || os.Geteuid() == 0 && !jail.OpenToNobody(parent) {
		return "/tmp"
	}
	return parent
}

// makeHostYard returns a new folder, locked for as long as this process lives.
func makeHostYard() (*os.File, error) {
	for {
		path, err := os.MkdirTemp(hostYardParent(), hostYardPrefix())
		if err != nil {
			return nil, fmt.Errorf("make a temporary folder: %w", err)
		}
		yard, err := lock(path, unix.LOCK_EX)
		if _, statErr := os.Stat(path); statErr == nil {
			return yard, err
		}
		// Another judge's Sweep removed the folder before it was locked.
		yard.Close()
	}
}

func lock(path string, how int) (*os.File, error) {
	folder, err := os.OpenFile(path, unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(folder.Fd()), how); err != nil {
		folder.Close()
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return folder, nil
}

// Sweep removes the yards of this user's judges that were killed together with their launchers.
func Sweep() {
	parent := hostYardParent()
	entries, _ := os.ReadDir(parent) // what cannot be listed cannot be swept
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), hostYardPrefix()) {
			continue
		}
		if yard, err := lock(filepath.Join(parent, entry.Name()), unix.LOCK_EX|unix.LOCK_NB); err == nil {
			removeTree(yard.Name())
			yard.Close()
		}
	}
}

// removeTree also removes folders that are closed to their owner, as a yard is.
// Whatever it cannot remove is left for a later Sweep.
func removeTree(path string) {
	if os.RemoveAll(path) == nil {
		return
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = root.Chmod(name, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(path)
}
