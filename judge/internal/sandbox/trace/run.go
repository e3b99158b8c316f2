package trace

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

// A run is the state of one job.
type run struct {
	*Tracer
	job          Job
	files        Files
	pid          int
	outputClosed func()

	report   Report
	err      error
	killed   bool
	started  time.Time
	seen     map[int]bool // the living tasks that have had their first stop
	statuses map[int]int  // their files in /proc
	tasks    int

	stackTop     uint64
	highestBreak uint64
	// requests holds the tasks whose call for much memory is being followed to its result.
	requests map[int]call
	stops    int
	refusals int
	// own holds every task that the job has had, and raised holds the signals that those tasks sent.
	own      map[int]bool
	raised   map[unix.Signal]bool
	buffers  units.Bytes // the room in its pipes and sockets, which counts as memory
	watchdog watchdog
}

// Run returns once every process of the job is dead. An error is the machine's
// fault or the judge's, never the program's.
// outputClosed is called at most once, if a Conversing program closes its output and lives on.
func (t *Tracer) Run(job Job, files Files, outputClosed func()) (Report, error) {
	if err := job.checkHardLimits(); err != nil {
		return Report{}, err
	}
	pid, err := t.spawn(job, files)
	if err != nil {
		return Report{}, err
	}
	r := &run{
		Tracer: t, job: job, files: files, pid: pid, outputClosed: outputClosed, tasks: 1, started: time.Now(),
		statuses: map[int]int{},
		seen:     map[int]bool{}, requests: map[int]call{}, own: map[int]bool{}, raised: map[unix.Signal]bool{},
	}
	r.startWatchdog()
	for {
		tid, status, cpu, err := wait()
		if err != nil && !errors.Is(err, unix.EINTR) { // no child is left
			break
		}
		switch {
		case err != nil: // the alarm
		case status.Stopped():
			r.stopped(tid, status)
		default:
			r.ended(tid, status, cpu)
		}
		r.watch()
	}
	setAlarm(0)
	for tid := range r.statuses {
		r.closeStatus(tid)
	}
	r.conclude()
	return r.report, r.err
}

func wait() (tid int, status unix.WaitStatus, cpu time.Duration, err error) {
	var usage unix.Rusage
	tid, err = unix.Wait4(-1, &status, unix.WALL, &usage)
	return tid, status, time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}

func (r *run) ended(tid int, status unix.WaitStatus, cpu time.Duration) {
	delete(r.seen, tid)
	r.closeStatus(tid)
	r.tasks--
	// If one of a compiler's processes is killed, the compiler reports a compile error. That must not be blamed on the
	// source.
	if status.Signaled() && status.Signal() == unix.SIGKILL && !r.raised[unix.SIGKILL] && cpu <= r.job.Limits.CPU {
		r.disturb("something outside the judge killed the program; the machine may be out of memory")
	}
	if tid != r.pid {
		return
	}
	r.report.Wall = time.Since(r.started)
	r.report.CPU = cpu
	if status.Signaled() {
		r.report.Signal = status.Signal()
	} else {
		r.report.ExitCode = status.ExitStatus()
	}
	if r.job.Profile == filter.Build {
		r.report.CPU = max(cpu, r.watchdog.totalCPU())
		r.kill()
	}
}

// conclude applies the limits to what happened since the watchdog last looked.
func (r *run) conclude() {
	r.report.Asleep = r.watchdog.asleep
	r.report.Memory = max(r.report.Memory, r.report.MemoryLow)
	r.report.MemoryHigh = max(r.report.MemoryHigh, r.report.Memory)
	if r.report.Stopped == NotStopped {
		r.report.Stopped = r.outputCause()
	}
	if r.report.MemoryRefused && r.err == nil {
		r.err = r.job.checkAddressSpace()
	}
}

func (r *run) stop(cause Cause) {
	if !r.killed {
		r.report.Stopped = cause
		r.kill()
	}
}

func (r *run) disturb(what string) {
	if !r.killed {
		r.report.Disturbance = what
		r.stop(Disturbed)
	}
}

func (r *run) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.kill()
}

// kill reaches every process, as the filter lets none leave the group.
func (r *run) kill() {
	r.killed = true
	_ = unix.Kill(-r.pid, unix.SIGKILL) // fails only if all are dead
}

// check fails the run on a ptrace error, unless the error only means that the task has just been killed.
func (r *run) check(step string, err error) bool {
	if err != nil && !errors.Is(err, unix.ESRCH) {
		r.fail(fmt.Errorf("%s: %w", step, err))
	}
	return err == nil
}

func (r *run) stopped(tid int, status unix.WaitStatus) {
	const syscallStop = unix.SIGTRAP | 0x80
	var deliver unix.Signal
	first := !r.seen[tid]
	r.seen[tid], r.own[tid] = true, true
	switch event, signal := int(status)>>16, status.StopSignal(); {
	case first && tid == r.pid:
		deliver = r.began(signal)
	case first && signal == unix.SIGSTOP:
		// Every new task begins with this signal.
	case event == unix.PTRACE_EVENT_EXIT:
		r.measureAtExit(tid)
	case event == unix.PTRACE_EVENT_SECCOMP:
		if r.watched(tid) {
			r.check("follow a system call", unix.PtraceSyscall(tid, 0))
			return
		}
	case event == unix.PTRACE_EVENT_EXEC:
	case event != 0: // a new thread or process
		r.tasks++
		if r.tasks > MaxTasks {
			r.stop(TooManyTasks)
		}
	case signal == syscallStop:
		r.returned(tid)
	default:
		deliver = r.signalled(tid, signal)
	}
	r.check("resume the program", unix.PtraceCont(tid, int(deliver)))
}

// began handles the stop after exec, and returns the signal to deliver.
func (r *run) began(signal unix.Signal) unix.Signal {
	r.started = time.Now()
	if signal != unix.SIGTRAP {
		// If exec cannot map a program's static data, it is too late to return an error, so the kernel sends SIGSEGV.
		if r.report.MemoryRefused = signal == unix.SIGSEGV; !r.report.MemoryRefused {
			r.disturb(sentFromOutside(signal))
		}
		return signal
	}
	options := unix.PTRACE_O_EXITKILL | unix.PTRACE_O_TRACESECCOMP | unix.PTRACE_O_TRACESYSGOOD | unix.PTRACE_O_TRACEEXEC |
		unix.PTRACE_O_TRACECLONE | unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK
	if r.job.Profile != filter.Build {
		options |= unix.PTRACE_O_TRACEEXIT
	}
	r.check("set the tracing options", unix.PtraceSetOptions(r.pid, options))
	if regs, ok := r.registers(r.pid); ok {
		r.stackTop = regs.stackPointer()
	}
	return 0
}
