// Package sandbox runs untrusted programs, each in a fresh box, and reports how they ended and what they used. It
// knows nothing of problems, languages or verdicts, and it never runs anything unconfined.
//
// A box is the folder in which one run works. A launcher is a helper process that starts programs, one at a time. Its
// yard is the one folder that they can write in, and holds the box. Its store is a folder beside the yard that they
// cannot reach, where copies of tests are kept from one run to the next.
package sandbox

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/jail"
	"arbitru/judge/internal/sandbox/launcher"
)

// Sandbox is a pool of launchers. It is safe for concurrent use.
type Sandbox struct {
	namespaces  launcher.Namespaces
	confinement Confinement
	maxIdle     int

	mu   sync.Mutex
	idle []*lease // least recently used first
}

// A lease is a launcher with the paths that its programs can read.
type lease struct {
	*launcher.Launcher
	view  []shown
	shelf shelf
}

// A shown is a path that a launcher's programs can read. The inode is kept too: if the path is deleted and made again,
// the launcher still sees the old file, and must not be reused.
type shown struct {
	path  string
	inode uint64
}

// Confinement tells which of the optional mechanisms are in force. The seccomp
// filter and the resource limits always are.
type Confinement struct {
	Namespaces bool
	// NoNamespaces says why namespaces cannot be used, if they cannot.
	NoNamespaces error
	// Landlock is the version of Landlock's ABI, or 0 if it is not in force.
	Landlock int
}

func (c Confinement) String() string {
	parts := []string{"seccomp"}
	if c.Namespaces {
		parts = append(parts, "namespaces")
	}
	if c.Landlock > 0 {
		parts = append(parts, fmt.Sprintf("Landlock %d", c.Landlock))
	}
	return strings.Join(parts, ", ")
}

// Open finds the strongest confinement that works here, and fails if none does.
// parallel is how many programs the caller expects to run at once.
func Open(parallel int) (*Sandbox, error) {
	launcher.Sweep()
	// Compilers, programs and interactors each see different files, so each parallel run needs several launchers.
	s := &Sandbox{maxIdle: 4*parallel + 2, confinement: Confinement{Landlock: jail.LandlockVersion()}}
	ways := []launcher.Namespaces{launcher.ViaUser, launcher.None}
	if os.Geteuid() == 0 {
		ways = slices.Insert(ways, 0, launcher.Privileged)
	}
	var err error
	for _, s.namespaces = range ways {
		s.confinement.Namespaces = s.namespaces != launcher.None
		if !s.confinement.Namespaces {
			s.confinement.NoNamespaces = err
			if s.confinement.Landlock == 0 {
				return nil, fmt.Errorf(unconfinable, err)
			}
		}
		var first *lease
		if first, err = s.acquire(nil); err == nil {
			s.release(first)
			return s, nil
		}
	}
	return nil, fmt.Errorf("set up the sandbox: %w", err)
}

const unconfinable = `this machine cannot confine programs, so arbitru will not run any: ` +
	`Landlock is missing and user namespaces are forbidden (%w). Turn on either one: ` +
	`boot Linux 5.13 or newer with "landlock" in its lsm= list, or allow user namespaces ` +
	`(sysctl user.max_user_namespaces=10000; on Ubuntu also kernel.apparmor_restrict_unprivileged_userns=0; ` +
	`in a container, a seccomp profile that permits them)`

// Confinement tells how programs are confined.
func (s *Sandbox) Confinement() Confinement { return s.confinement }

// KeepsRoot reports whether programs that read paths run under root's user id,
// without its capabilities, because no other user could read them.
func (s *Sandbox) KeepsRoot(paths []string) (bool, error) {
	if os.Geteuid() != 0 {
		return false, nil
	}
	l, err := s.acquire(paths)
	if err != nil {
		return false, err
	}
	defer s.release(l)
	return l.Root, nil
}

// Close ends the launchers. Every Result must have been closed.
func (s *Sandbox) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var closing sync.WaitGroup
	for _, l := range s.idle {
		closing.Go(l.Close)
	}
	closing.Wait()
	s.idle, s.maxIdle = nil, 0
}

func (s *Sandbox) acquire(paths []string) (*lease, error) {
	view := make([]shown, len(paths))
	for i, path := range paths {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		view[i] = shown{path, stat.Ino}
	}
	for l := s.takeIdle(view); l != nil; l = s.takeIdle(view) {
		if l.Alive() {
			return l, nil
		}
		l.Close()
	}
	if slices.Contains(paths, "/") {
		return nil, errors.New("a toolchain may not need the whole file system")
	}
	started, err := launcher.Start(s.namespaces, s.confinement.Landlock, paths)
	if err != nil {
		return nil, err
	}
	return &lease{started, view, shelf{}}, nil
}

func (s *Sandbox) takeIdle(view []shown) *lease {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, l := range slices.Backward(s.idle) {
		if slices.Equal(l.view, view) {
			s.idle = slices.Delete(s.idle, i, i+1)
			return l
		}
	}
	return nil
}

func (s *Sandbox) release(l *lease) {
	s.mu.Lock()
	s.idle = append(s.idle, l)
	var surplus *lease
	if len(s.idle) > s.maxIdle {
		surplus = s.idle[0]
		s.idle = slices.Delete(s.idle, 0, 1)
	}
	s.mu.Unlock()
	if surplus != nil {
		surplus.Close()
	}
}
