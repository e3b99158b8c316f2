package trace

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

const (
	programTick = 10 * time.Millisecond
	// A compiler is checked less often, as its limits are generous and need not be exact.
	compilerTick = 50 * time.Millisecond
	// The box is weighed less often, as it may hold many files.
	weighingTick = 50 * time.Millisecond
	// On a machine too busy to run a program, the run is given up after so many times its wall limit.
	patience = 60
)

// watchdog is the state of the checks made between a program's stops.
type watchdog struct {
	tick               time.Duration
	last, due, weighed time.Time
	asleep             time.Duration
	cpu                map[int]time.Duration // by process, the dead included
}

func (w *watchdog) totalCPU() (total time.Duration) {
	for _, cpu := range w.cpu {
		total += cpu
	}
	return total
}

func (r *run) startWatchdog() {
	r.watchdog = watchdog{tick: programTick, last: time.Now(), cpu: map[int]time.Duration{}}
	if r.job.Profile == filter.Build {
		r.watchdog.tick = compilerTick
	}
	r.watchdog.weighed = r.watchdog.last
	r.watchdog.lookAgain(min(r.watchdog.tick, r.job.Limits.CPU))
}

func (w *watchdog) lookAgain(after time.Duration) {
	w.due = time.Now().Add(after)
	setAlarm(after)
}

// watch inspects a living program, if that is due.
func (r *run) watch() {
	if !r.killed && !time.Now().Before(r.watchdog.due) {
		r.watchdog.lookAgain(r.inspect())
	}
}

// inspect applies the limits, and returns how long the next look can wait.
func (r *run) inspect() time.Duration {
	w, limits := &r.watchdog, r.job.Limits
	awake := r.sampleTasks()
	now := time.Now()
	if awake == 0 && len(r.seen) > 0 {
		// If this look came late, the machine was busy or frozen, which is not the program's sleep.
		w.asleep += min(now.Sub(w.last), 5*w.tick)
	}
	w.last = now
	cpu, wall := w.totalCPU(), now.Sub(r.started)
	switch {
	case r.abandoned():
		r.fail(errors.New("the judge has gone"))
	case cpu >= limits.CPU:
		r.stop(OverCPU)
	case wall >= limits.Wall && cpu+w.asleep >= limits.Wall:
		r.stop(OverWall)
	case wall >= patience*limits.Wall:
		r.disturb("the machine was too busy to run the program, or was paused")
	}
	// The output is checked only while the program sleeps, as a running one may be in the middle of moving its
	// descriptors.
	if r.job.Conversing && awake == 0 && r.hasClosedOutput() {
		// The launcher's own handle would keep the pipe open. It is replaced rather than closed, so that its number is
		// not reused during the run.
		r.check("close the output", unix.Dup3(r.files.Stdin, r.files.Stdout, unix.O_CLOEXEC))
		r.job.Conversing = false
		r.outputClosed()
	}
	if now.Sub(w.weighed) >= weighingTick {
		w.weighed = now
		if cause := r.outputCause(); cause != NotStopped {
			r.stop(cause)
		}
	}
	// The deadline cannot come sooner than this, even if every thread has a CPU.
	return min(w.tick, max(time.Millisecond, (limits.CPU-cpu)/time.Duration(max(1, awake))))
}

// sampleTasks reads time and memory, and counts the tasks that are not asleep
// by their own choice: waiting for a CPU, a disk or the tracer is not sleep.
func (r *run) sampleTasks() (awake int) {
	var total units.Bytes
	counted := map[int]bool{}
	for tid := range r.seen {
		status, err := r.status(tid)
		if !r.checkProc(err) {
			continue
		}
		if state := status.field("State"); state != "S" && state != "Z" {
			awake++
		}
		pid, _ := strconv.Atoi(status.field("Tgid"))
		if counted[pid] || status.field("RssAnon") == "" {
			continue
		}
		counted[pid] = true
		r.watchdog.cpu[pid] = max(r.watchdog.cpu[pid], processCPU(pid))
		total += status.ownPages()
		// The Exact profile measures every peak at its stops, so it is measured here only if it seems to be over the
		// limit.
		if r.job.Profile == filter.Coarse || r.job.Profile == filter.Exact && total+r.buffers > r.job.Limits.Memory {
			r.account(tid, status)
		}
	}
	if r.job.Profile == filter.Build {
		r.report.MemoryLow = max(r.report.MemoryLow, total)
		if total > r.job.Limits.Memory {
			r.stop(OverMemory)
		}
	}
	return awake
}

// hasClosedOutput reports whether a living program has closed its standard output. A dying one, which loses all of its
// descriptors at once, does not count.
func (r *run) hasClosedOutput() bool {
	var pipe, open unix.Stat_t
	folder := "/proc/" + strconv.Itoa(r.pid) + "/fd/"
	descriptors, err := os.ReadDir(folder)
	if err != nil || len(descriptors) == 0 || unix.Fstat(r.files.Stdout, &pipe) != nil {
		return false
	}
	return !slices.ContainsFunc(descriptors, func(fd fs.DirEntry) bool {
		return unix.Stat(folder+fd.Name(), &open) != nil || open.Dev == pipe.Dev && open.Ino == pipe.Ino
	})
}

// processCPU reads the clock that clock_getcpuclockid(3) would name.
func processCPU(pid int) time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|2), &now) // 0 if the process has just died
	return time.Duration(now.Nano())
}

// Usage is what a box holds.
type Usage struct {
	Files int
	Size  units.Bytes
}

// add counts the files in a folder and beneath it. It runs after every run, so it makes as few system calls as it can.
func (u *Usage) add(parent int, folder string, buffer []byte) {
	fd, err := unix.Openat(parent, folder, unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	var names []string
	for n, _ := unix.Getdents(fd, buffer); n > 0; n, _ = unix.Getdents(fd, buffer) {
		_, _, names = unix.ParseDirent(buffer[:n], -1, names)
	}
	for _, name := range names {
		var stat unix.Stat_t
		_ = unix.Fstatat(fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW)
		if stat.Mode&unix.S_IFMT == unix.S_IFDIR {
			u.add(fd, name, buffer)
		} else {
			u.Files, u.Size = u.Files+1, u.Size+units.Bytes(stat.Size)
		}
	}
}

func (r *run) outputCause() Cause {
	usage := Usage{-r.job.Given.Files, -r.job.Given.Size}
	usage.add(unix.AT_FDCWD, r.box, r.listing[:])
	limits := r.job.Limits
	switch {
	case usage.Size > limits.Output, fileSize(r.files.Stdout) > limits.Output,
		fileSize(r.files.Stderr) > limits.fileSize():
		return OverOutput
	case usage.Files > MaxFiles && r.job.Profile != filter.Build:
		return TooManyFiles
	default:
		return NotStopped
	}
}

func fileSize(fd int) units.Bytes {
	var stat unix.Stat_t
	_ = unix.Fstat(fd, &stat) // cannot fail on an open descriptor
	return units.Bytes(stat.Size)
}
