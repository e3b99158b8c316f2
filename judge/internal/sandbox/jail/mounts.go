// Package jail confines the files that a launcher's programs can reach, by a
// private root folder and by Landlock, and takes away their privileges. Either
// mechanism is enough alone. It knows nothing of limits or tracing.
package jail

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Yard is the one writable folder of the private root. Boxes are made in it.
const Yard = "/yard"

var devices = []string{"/dev/null", "/dev/random", "/dev/urandom"}

// While the new root is built, the old one is mounted beside it.
const (
	newRoot = "/new"
	oldRoot = "/old"
	store   = "/store"
)

// YardInStore is the name of the Yard inside the store. The store is the file system that holds the Yard; the rest of
// it has no path in the private root.
const YardInStore = "yard"

// EnterPrivateRoot replaces the root folder with one that holds only the given
// paths (read-only), a few devices, the caller's /proc and an empty Yard. The
// caller must be alone in new mount and process namespaces. It returns the only handle on the store.
func EnterPrivateRoot(paths []string) (storeFD int, err error) {
	layout, err := plan(append(slices.Clone(paths), devices...))
	if err != nil {
		return -1, err
	}
	layout.links["/dev/fd"] = "/proc/self/fd"
	for fd, name := range []string{"stdin", "stdout", "stderr"} {
		layout.links["/dev/"+name] = fmt.Sprintf("/proc/self/fd/%d", fd)
	}
	// Folders made on the way to a path must be open to the unprivileged user.
	unix.Umask(0)
	steps := []struct {
		name string
		do   func() error
	}{
		{"make mounts private", func() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") }},
		{"set the old root aside", stage},
		{"mount the new root", func() error { return mountTemp(newRoot) }},
		{"mount /proc", mountProc},
		{"show the toolchain", layout.build},
		{"make the root read-only", sealRoot},
		{"mount the yard", func() (err error) { storeFD, err = mountYard(); return err }},
		{"enter the new root", enter},
		{"set the host name", func() error { return unix.Sethostname([]byte("box")) }},
	}
	for _, step := range steps {
		if err := step.do(); err != nil {
			return -1, fmt.Errorf("%s: %w", step.name, err)
		}
	}
	return storeFD, nil
}

func mountYard() (storeFD int, err error) {
	yard := filepath.Join(store, YardInStore)
	if err := errors.Join(mountTemp(store), os.Mkdir(yard, 0o755)); err != nil {
		return -1, err
	}
	if err := unix.Mount(yard, newRoot+Yard, "", unix.MS_BIND, ""); err != nil {
		return -1, err
	}
	return unix.Open(store, unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
}

func mountTemp(path string) error {
	if err := os.MkdirAll(path, 0o755); err != nil {
		return err
	}
	return unix.Mount("tmpfs", path, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=755")
}

// stage makes an empty file system the root, with the old root in a folder of it. It must be mounted somewhere first:
// any folder will do, as pivoting uncovers that folder again.
func stage() error {
	const anchor = "/dev"
	if err := mountTemp(anchor); err != nil {
		return err
	}
	if err := os.Mkdir(anchor+oldRoot, 0o755); err != nil {
		return err
	}
	return unix.PivotRoot(anchor, anchor+oldRoot)
}

func mountProc() error {
	if err := os.Mkdir(newRoot+"/proc", 0o755); err != nil {
		return err
	}
	// A program sees only its own processes: not the launcher, nor anything about the machine.
	return unix.Mount("proc", newRoot+"/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC,
		"subset=pid,hidepid=ptraceable")
}

func sealRoot() error {
	if err := os.Mkdir(newRoot+Yard, 0o755); err != nil {
		return err
	}
	attributes := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID}
	return unix.MountSetattr(unix.AT_FDCWD, newRoot, unix.AT_RECURSIVE, &attributes)
}

// enter makes the new root the root, and drops the old one. pivot_root(2) describes this way, which needs no folder
// for the old root.
func enter() error {
	if err := unix.Chdir(newRoot); err != nil {
		return err
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return err
	}
	return errors.Join(unix.Unmount(".", unix.MNT_DETACH), unix.Chdir("/"))
}

// A layout holds the real paths to bind and the links that lead to them.
// Toolchains find their parts by relative paths, so links must stay links.
type layout struct {
	binds []string
	links map[string]string
}

func plan(paths []string) (layout, error) {
	l := layout{links: map[string]string{}}
	for _, path := range paths {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return layout{}, err
		}
		l.recordLinks(path)
		l.binds = append(l.binds, target)
	}
	slices.Sort(l.binds)
	l.binds = slices.Compact(l.binds)
	return l, nil
}

// recordLinks notes every link on the way to path, which is known to resolve.
func (l layout) recordLinks(path string) {
	at := "/"
	for parts := strings.Split(path, "/"); len(parts) > 0; {
		step := filepath.Join(at, parts[0])
		parts = parts[1:]
		target, err := os.Readlink(step)
		if err != nil {
			at = step
			continue
		}
		l.links[step] = target
		parts = append(strings.Split(target, "/"), parts...)
		if filepath.IsAbs(target) {
			at = "/"
		}
	}
}

func (l layout) covers(path string) bool {
	return slices.ContainsFunc(l.binds, func(bind string) bool { return strings.HasPrefix(path, bind+"/") })
}

func (l layout) build() error {
	for link, target := range l.links {
		if l.covers(link) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(newRoot+link), 0o755); err != nil {
			return err
		}
		if err := os.Symlink(target, newRoot+link); err != nil {
			return err
		}
	}
	for _, path := range l.binds {
		if l.covers(path) {
			continue
		}
		if err := bind(oldRoot+path, newRoot+path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func bind(source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.MkdirAll(target, 0o755)
	} else if err = os.MkdirAll(filepath.Dir(target), 0o755); err == nil {
		err = os.WriteFile(target, nil, 0o444)
	}
	if err != nil {
		return err
	}
	return unix.Mount(source, target, "", unix.MS_BIND|unix.MS_REC, "")
}
