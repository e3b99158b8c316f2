package trace

import (
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

// siginfo is siginfo_t on 64-bit machines, as SIGSYS and SIGSEGV fill it. For a signal that a process sent, the start
// of address holds the sender's id instead.
type siginfo struct {
	_, _, code, _ int32
	address       uint64
	syscall       int32
	arch          uint32
	_             [96]byte
}

// sender gives the process that sent a signal with kill or a like call. The id is 0 for a process outside the
// namespace.
func (info siginfo) sender() (pid int, sent bool) {
	const byKill, bySigqueue, byTgkill = 0, -1, -6
	return int(uint32(info.address)), info.code == byKill || info.code == bySigqueue || info.code == byTgkill
}

func (r *run) raise(signal uint64) {
	const highest = 64
	if number := int32(signal); 0 < number && number <= highest {
		r.raised[unix.Signal(number)] = true
	}
}

// fromOutside reports whether something other than the job sent a signal. The kernel forgets the sender when its queue
// of signals is full, so a signal that the job was seen to send counts as its own.
func (r *run) fromOutside(signal unix.Signal, info siginfo) bool {
	pid, sent := info.sender()
	return sent && !r.own[pid] && !r.raised[signal]
}

// pauses are the signals that would only hold a program up, or do nothing. They are not delivered.
var pauses = []unix.Signal{
	unix.SIGSTOP, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT, unix.SIGWINCH, unix.SIGURG, unix.SIGCHLD,
}

func sentFromOutside(signal unix.Signal) string {
	return fmt.Sprintf("something outside the judge sent the program signal %d (%v)", int(signal), signal)
}

// signalled sees a signal before the program does, and returns the one to deliver.
func (r *run) signalled(tid int, signal unix.Signal) unix.Signal {
	var info siginfo
	_, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, unix.PTRACE_GETSIGINFO, uintptr(tid), 0,
		uintptr(unsafe.Pointer(&info)), 0, 0)
	const fromSeccomp = 1
	switch {
	case errno == unix.EINVAL:
		// This is how ptrace(2) marks a group stop, from which nothing would wake the program.
		r.stop(Suspended)
		return 0
	case errno == 0 && r.fromOutside(signal, info):
		if !slices.Contains(pauses, signal) {
			r.disturb(sentFromOutside(signal))
		}
		return 0
	case signal == unix.SIGSYS && info.code == fromSeccomp:
		r.refused(tid, filter.Name(info.arch, int(info.syscall)))
		return 0
	case signal == unix.SIGXFSZ:
		r.stop(OverOutput)
	case signal == unix.SIGSEGV && tid == r.pid:
		r.noteStackOverflow(info.address)
	}
	return signal
}

// refused makes a call that the filter has refused return an ordinary error. Programs often survive one, so
// system("pause") costs a pupil nothing.
func (r *run) refused(tid int, name string) {
	if !slices.Contains(r.report.Refused, name) {
		r.report.Refused = append(r.report.Refused, name)
	}
	r.refusals++
	if r.refusals >= maxRefusals {
		r.stop(TooManyRefusals)
	}
	if regs, ok := r.registers(tid); ok {
		regs.setResult(-int64(unix.ENOSYS))
		r.setRegisters(tid, regs)
	}
}

// noteStackOverflow catches frames so large that the stack runs out with few pages touched.
func (r *run) noteStackOverflow(fault uint64) {
	// Arguments lie above stackTop, and a function may write a little below its stack pointer.
	const margin = uint64(64 * units.KiB)
	regs, ok := r.registers(r.pid)
	if !ok || fault >= r.stackTop {
		return
	}
	nearStackPointer := fault+margin >= regs.stackPointer()
	pastLimit := r.stackTop-fault+margin >= uint64(r.job.Limits.stack())
	// A smashed stack pointer is far lower still, and is an ordinary crash.
	plausible := r.stackTop-regs.stackPointer() < 1<<40
	if nearStackPointer && pastLimit && plausible {
		r.report.StackOverflow = true
	}
}
