package jail

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// Nobody is the user and group that programs run as when the judge is root,
// and that they appear to be inside a user namespace.
const Nobody = 65534

// OpenToNobody reports whether a user who owns nothing can reach and read path.
func OpenToNobody(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	othersMay := func(path string, mode os.FileMode) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode()&mode != 0
	}
	for _, at := range []string{path, target} {
		for at != "/" {
			if at = filepath.Dir(at); !othersMay(at, 0o001) {
				return false
			}
		}
	}
	return othersMay(target, 0o004)
}

// DropPrivileges leaves the calling thread, and all that it starts, without capabilities and unable to gain any. If it
// is root, it also becomes Nobody and gives Nobody the yard, unless Nobody could not read paths or the machine has no
// such user.
func DropPrivileges(paths []string, yard string) error {
	for capability := uintptr(0); ; capability++ {
		// The loop ends after the last capability, or at once for a user who has none.
		if unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0) != nil {
			break
		}
	}
	if os.Getuid() == 0 && nobodyCanUse(paths, yard) {
		if err := becomeNobody(); err != nil {
			return fmt.Errorf("change from root to user %d: %w", Nobody, err)
		}
	}
	var none [2]unix.CapUserData
	err := errors.Join(
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]),
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		// Programs run as the same user as the launcher. This keeps them out of its memory and its descriptors.
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
	)
	if err != nil {
		return fmt.Errorf("drop privileges: %w", err)
	}
	return nil
}

func nobodyCanUse(paths []string, yard string) bool {
	for _, path := range append([]string{filepath.Dir(yard)}, paths...) {
		if !OpenToNobody(path) {
			return false
		}
	}
	// This fails for a root without capabilities, and in a container with one user id.
	return os.Chown(yard, Nobody, Nobody) == nil
}

// becomeNobody changes the user of every thread, which is why it uses package syscall.
func becomeNobody() error {
	if err := syscall.Setgroups(nil); err != nil {
		return err
	}
	if err := syscall.Setresgid(Nobody, Nobody, Nobody); err != nil {
		return err
	}
	return syscall.Setresuid(Nobody, Nobody, Nobody)
}
