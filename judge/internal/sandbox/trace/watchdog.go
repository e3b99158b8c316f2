package trace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

const (
	tick = 10 * time.Millisecond
	// The box is weighed less often, as a compiler's may hold many files.
	ticksPerWeighing = 5
	// patience is how many wall limits a run may spend on a machine too busy to run it.
	patience = 60
)

// watchdog is the state of the checks made between a program's stops.
type watchdog struct {
	timer  *time.Timer
	last   time.Time
	ticks  int
	asleep time.Duration
	cpu    map[int]time.Duration // by process, the dead included
}

func (w *watchdog) totalCPU() (total time.Duration) {
	for _, cpu := range w.cpu {
		total += cpu
	}
	return total
}

func (r *run) startWatchdog() {
	r.watchdog = watchdog{last: time.Now(), cpu: map[int]time.Duration{}}
	r.watchdog.timer = time.AfterFunc(min(tick, r.job.Limits.CPU), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.finished && !r.killed {
			r.watchdog.timer.Reset(r.inspect())
		}
	})
}

// inspect applies the limits, and returns how long the next look can wait.
func (r *run) inspect() time.Duration {
	w, limits := &r.watchdog, r.job.Limits
	awake := r.sampleTasks()
	now := time.Now()
	if awake == 0 && len(r.seen) > 0 {
		// If this look came late, the machine was busy or frozen, which is not the program's sleep.
		w.asleep += min(now.Sub(w.last), 5*tick)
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
	// Only a sleeping program is looked at, as one that runs may be moving its descriptors about.
	if r.job.Conversing && awake == 0 && r.hasClosedOutput() {
		// The launcher's own handle would keep the pipe open. Its number stays taken until the run ends.
		r.check("close the output", unix.Dup3(r.files.Stdin, r.files.Stdout, unix.O_CLOEXEC))
		r.job.Conversing = false
		r.outputClosed()
	}
	if w.ticks++; w.ticks%ticksPerWeighing == 0 {
		if cause := r.outputCause(); cause != NotStopped {
			r.stop(cause)
		}
	}
	// The deadline cannot come sooner than this, even if every thread has a CPU.
	return min(tick, max(time.Millisecond, (limits.CPU-cpu)/time.Duration(max(1, awake))))
}

// sampleTasks reads time and memory, and counts the tasks that are not asleep
// by their own choice: waiting for a CPU, a disk or the tracer is not sleep.
func (r *run) sampleTasks() (awake int) {
	var total units.Bytes
	counted := map[int]bool{}
	for tid := range r.seen {
		status, err := readProc(tid, "status")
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
		// An exact meter misses no peak, so it needs only the excess from here.
		if r.job.Profile == filter.Coarse || r.job.Profile == filter.Exact && total+r.buffers > r.job.Limits.Memory {
			r.account(tid, status)
		}
	}
	if r.job.Profile == filter.Build {
		if r.report.MemoryLow = max(r.report.MemoryLow, total); total > r.job.Limits.Memory {
			r.stop(OverMemory)
		}
	}
	return awake
}

// hasClosedOutput is false for a program that is dying, which loses all its descriptors at once.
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

func (r *run) outputCause() Cause {
	usage := Usage{-r.job.Given.Files, -r.job.Given.Size}
	_ = filepath.WalkDir(r.box, func(_ string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			return nil
		}
		usage.Files++
		if info, err := entry.Info(); err == nil { // a compiler may have just deleted it
			usage.Size += units.Bytes(info.Size())
		}
		return nil
	})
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
