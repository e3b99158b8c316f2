package launcher

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/jail"
	"arbitru/judge/internal/sandbox/trace"
)

const (
	processName = "arbitru-launcher"
	channelFD   = 3
)

// A launcher is the judge's own executable under another name. Taking over in
// init means that programs and tests which import the judge need no hook in main.
func init() {
	if len(os.Args) != 1 || os.Args[0] != processName {
		return
	}
	runtime.LockOSThread()
	// Programs inherit this thread's timer slack, so it is reset. If that fails, they only sleep a little longer.
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(usualSlack), 0, 0, 0)
	judge := newChannel(channelFD)
	if err := serve(judge); err != nil {
		_ = judge.send(reply{Error: err.Error()}) // the judge may have gone
	}
	// os.Exit would run hooks, such as coverage, that expect the judge's files.
	unix.Exit(0)
}

func serve(judge *channel) error {
	var s setup
	if _, err := judge.receive(&s); err != nil {
		return err
	}
	if !s.Namespaces {
		// The judge removes the yard too, but not if the judge was killed.
		defer removeTree(s.Yard)
	}
	tracer, folders, err := confine(s, judge)
	if err != nil {
		return err
	}
	if err := judge.send(reply{Root: os.Getuid() == 0}, folders...); err != nil {
		return err
	}
	for _, fd := range folders {
		unix.Close(fd)
	}
	for {
		var job trace.Job
		fds, err := judge.receive(&job)
		if err != nil {
			return err
		}
		if len(fds) < 3 {
			return errors.New("the launcher ran out of file descriptors")
		}
		files := trace.Files{Stdin: fds[0], Stdout: fds[1], Stderr: fds[2], Executable: append(fds, -1)[3]}
		report, err := tracer.Run(job, files, func() {
			_ = judge.send(reply{OutputClosed: true}) // if the judge has gone, the watchdog sees it
		})
		for _, fd := range fds {
			unix.Close(fd)
		}
		if err != nil {
			return err
		}
		if err := judge.send(reply{Report: report}); err != nil {
			return err
		}
	}
}

// confine returns the handles that the judge needs: the yard's, then the store's if there is one.
func confine(s setup, judge *channel) (tracer *trace.Tracer, folders []int, err error) {
	if err := closeInheritedOnExec(); err != nil {
		return nil, nil, err
	}
	// If the machine runs out of memory, programs should go first. Some containers forbid saying so.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	_ = os.WriteFile("/proc/self/comm", []byte(processName), 0)
	if s.Namespaces {
		store, err := jail.EnterPrivateRoot(s.Paths)
		if err != nil {
			return nil, nil, err
		}
		folders = []int{store}
	}
	ruleset := -1
	if s.Landlock > 0 {
		if ruleset, err = jail.Ruleset(s.Landlock, s.Paths, s.Yard); err != nil {
			return nil, nil, err
		}
	}
	yard, err := unix.Open(s.Yard, unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, nil, fmt.Errorf("open %s: %w", s.Yard, err)
	}
	if err := jail.DropPrivileges(s.Paths, s.Yard); err != nil {
		return nil, nil, err
	}
	tracer, err = trace.New(filepath.Join(s.Yard, BoxName), ruleset, judge.hungUp)
	return tracer, append([]int{yard}, folders...), err
}

// closeInheritedOnExec covers descriptors that the judge itself was started with.
func closeInheritedOnExec() error {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return err
	}
	for _, entry := range open {
		if fd, _ := strconv.Atoi(entry.Name()); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return nil
}
