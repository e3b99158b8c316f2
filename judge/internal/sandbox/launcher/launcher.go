// Package launcher owns the helper process that starts sandboxed programs. A
// launcher pays for namespaces and a Landlock ruleset once, then runs one job
// at a time. It kills its program and exits when the judge goes, however it goes.
package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/jail"
	"arbitru/judge/internal/sandbox/trace"
)

// Namespaces says how a launcher gets its private root.
type Namespaces int

// The ways, in order of preference.
const (
	Privileged Namespaces = iota // as root
	ViaUser                      // inside a user namespace
	None
)

// BoxName is the folder of the yard in which programs run.
const BoxName = "box"

// Launcher is the judge's handle on one launcher process.
type Launcher struct {
	// Yard is the writable folder that holds the box.
	Yard *os.Root
	// YardFD is the same folder, for the calls made on every run, which os.Root makes slowly.
	YardFD int
	// StoreFD is a folder that no program can reach, whose files can be linked into the yard; -1 without namespaces.
	StoreFD int
	// BoxPath is the box as programs see it.
	BoxPath string
	// Root is set if programs keep root's user id, though none of its capabilities.
	Root bool

	process *exec.Cmd
	channel *channel
	// hostYard is the yard when there are no namespaces. It is a locked folder on the host.
	hostYard *os.File
}

// Start makes a launcher whose programs can read only paths. landlock is the
// Landlock version to use, or 0.
func Start(namespaces Namespaces, landlock int, paths []string) (_ *Launcher, err error) {
	if namespaces == None && landlock == 0 {
		return nil, errors.New("neither namespaces nor Landlock can confine files")
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("connect to a launcher: %w", err)
	}
	l := &Launcher{channel: polledChannel(pair[0]), YardFD: -1, StoreFD: -1}
	defer func() {
		if err != nil {
			l.Close()
		}
	}()
	if err := l.startProcess(namespaces, os.NewFile(uintptr(pair[1]), "channel")); err != nil {
		return nil, err
	}
	s := setup{Paths: paths, Namespaces: namespaces != None, Landlock: landlock, Yard: jail.Yard}
	if !s.Namespaces {
		if l.hostYard, err = makeHostYard(); err != nil {
			return nil, err
		}
		s.Yard = l.hostYard.Name()
	}
	hello, fds, err := l.ask(s)
	if err != nil {
		return nil, err
	}
	if s.Namespaces && len(fds) == 2 {
		l.StoreFD = fds[1]
	} else if s.Namespaces || len(fds) != 1 {
		return nil, errors.New("the judge ran out of file descriptors")
	}
	l.YardFD, l.Root, l.BoxPath = fds[0], hello.Root, filepath.Join(s.Yard, BoxName)
	l.Yard, err = os.OpenRoot("/proc/self/fd/" + strconv.Itoa(fds[0]))
	return l, err
}

func (l *Launcher) startProcess(namespaces Namespaces, channel *os.File) error {
	defer channel.Close()
	process := &exec.Cmd{
		Path:        "/proc/self/exe",
		Args:        []string{processName},
		Env:         []string{"GOMAXPROCS=2"},
		Dir:         "/",
		ExtraFiles:  []*os.File{channel},
		SysProcAttr: attributes(namespaces),
	}
	if err := startDrowsy(process); err != nil {
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("start a launcher: %w", err)
	}
	l.process = process
	return nil
}

// While a launcher waits for a program, the Go runtime's monitor thread wakes every few microseconds, which can take a
// third of the judge's CPU time. Timer slack lets the kernel wake it less often.
const (
	drowsySlack = 20 * time.Millisecond
	usualSlack  = 50 * time.Microsecond
)

// startDrowsy starts a process whose threads inherit drowsySlack.
func startDrowsy(process *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if before, err := unix.PrctlRetInt(unix.PR_GET_TIMERSLACK, 0, 0, 0, 0); err == nil {
		_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(drowsySlack), 0, 0, 0) // it only saves time
		defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(before), 0, 0, 0) }()
	}
	return process.Start()
}

func attributes(namespaces Namespaces) *syscall.SysProcAttr {
	// The launcher has its own session, so that Ctrl-C reaches only the judge, which decides what to do.
	attr := &syscall.SysProcAttr{Setsid: true}
	if namespaces == None {
		return attr
	}
	attr.Cloneflags = unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	if namespaces == Privileged {
		return attr
	}
	attr.Cloneflags |= unix.CLONE_NEWUSER
	if os.Geteuid() == 0 {
		attr.UidMappings = []syscall.SysProcIDMap{{Size: 1}, {ContainerID: jail.Nobody, HostID: jail.Nobody, Size: 1}}
		attr.GidMappings, attr.GidMappingsEnableSetgroups = attr.UidMappings, true
		return attr
	}
	attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: jail.Nobody, HostID: os.Geteuid(), Size: 1}}
	attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: jail.Nobody, HostID: os.Getegid(), Size: 1}}
	// The launcher is not root in the namespace, so it would otherwise lose these capabilities at exec.
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SETPCAP}
	return attr
}

// ErrDied is the error of a launcher that something else has ended.
var ErrDied = errors.New("the launcher died; something outside the judge may have killed it")

func (l *Launcher) ask(message any, fds ...int) (answer reply, received []int, err error) {
	if err := l.channel.send(message, fds...); err != nil {
		return reply{}, nil, explainGone(err)
	}
	return l.await()
}

func (l *Launcher) await() (answer reply, received []int, err error) {
	received, err = l.channel.receive(&answer)
	if answer.Error != "" {
		err = errors.New(answer.Error)
	}
	return answer, received, explainGone(err)
}

func explainGone(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, unix.EPIPE) || errors.Is(err, unix.ECONNRESET) {
		return ErrDied
	}
	return err
}

// Run runs a job in the box, with its three streams and, if there is one, its executable. If a Conversing program
// closes its output, Run closes the judge's handle on it too. After an error, the launcher can only be closed.
func (l *Launcher) Run(ctx context.Context, job trace.Job, files ...*os.File) (trace.Report, error) {
	fds := make([]int, len(files))
	for i, file := range files {
		fds[i] = int(file.Fd())
	}
	hungUp := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		l.hangUp()
		close(hungUp)
	})
	answer, _, err := l.ask(job, fds...)
	if err == nil && answer.OutputClosed {
		files[1].Close()
		answer, _, err = l.await()
	}
	if !stop() {
		<-hungUp
		return trace.Report{}, ctx.Err()
	}
	return answer.Report, err
}

// Alive reports whether the process is still there to take a job.
func (l *Launcher) Alive() bool { return !l.channel.hungUp() }

func (l *Launcher) hangUp() { _ = unix.Shutdown(l.channel.fd, unix.SHUT_RDWR) }

// Close returns once the launcher, its program and its files are gone.
func (l *Launcher) Close() {
	l.hangUp()
	if l.process != nil {
		_ = l.process.Wait() // how it ended no longer matters
	}
	l.channel.polled.Close()
	unix.Close(l.StoreFD)
	unix.Close(l.YardFD)
	if l.Yard != nil {
		l.Yard.Close()
	}
	if l.hostYard != nil {
		removeTree(l.hostYard.Name())
		l.hostYard.Close()
	}
}
