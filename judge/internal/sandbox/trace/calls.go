package trace

import (
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

// A call is a system call that a task is stopped in.
type call struct {
	number uint64
	args   [4]uint64
}

func (r *run) registers(tid int) (*registers, bool) {
	var regs registers
	return &regs, r.check("read registers", regs.transfer(unix.PTRACE_GETREGSET, tid))
}

func (r *run) setRegisters(tid int, regs *registers) {
	r.check("write registers", regs.transfer(unix.PTRACE_SETREGSET, tid))
}

func (regs *registers) transfer(request uintptr, tid int) error {
	buffer := unix.Iovec{Base: (*byte)(unsafe.Pointer(regs)), Len: uint64(unsafe.Sizeof(*regs))}
	_, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, request, uintptr(tid), unix.NT_PRSTATUS,
		uintptr(unsafe.Pointer(&buffer)), 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// watched handles a call that the filter allows, but that the tracer must see first. It reports whether the call's
// result is needed too. The kernel filters the call again after any change made here.
func (r *run) watched(tid int) (follow bool) {
	regs, ok := r.registers(tid)
	if !ok {
		return false
	}
	c := call{number: regs.number()}
	for i := range c.args {
		c.args[i] = *regs.arg(i)
	}
	rewrite := func(arg int, value uint64) {
		*regs.arg(arg) = value
		r.setRegisters(tid, regs)
	}
	switch c.number {
	case sysOpen:
		rewrite(1, oneWay(c.args[1]))
	case unix.SYS_OPENAT:
		rewrite(2, oneWay(c.args[2]))
	case sysPipe, unix.SYS_PIPE2:
		// A pipe holds 16 pages, and the filter does not let it grow.
		r.buffers += units.Bytes(16 * os.Getpagesize())
	case unix.SYS_SOCKETPAIR:
		r.buffers += 2 * socketBuffer()
	case unix.SYS_KILL, unix.SYS_TKILL:
		r.raise(c.args[1])
	case unix.SYS_TGKILL:
		r.raise(c.args[2])
	default:
		// A shared mapping is made private, so that its memory is counted. With no other process to share it, the
		// program sees no difference.
		if flags := c.args[3]; c.number == unix.SYS_MMAP && flags&unix.MAP_ANONYMOUS != 0 &&
			flags&unix.MAP_SHARED != 0 {
			rewrite(3, flags&^unix.MAP_TYPE|unix.MAP_PRIVATE)
		}
		return r.memoryCall(tid, c)
	}
	return false
}

// socketBuffer is how much one end of a socket pair can hold, which the filter does not let grow.
var socketBuffer = sync.OnceValue(func() units.Bytes {
	const usual = 208 * units.KiB
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return usual
	}
	defer unix.Close(fd)
	size, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF) // 0 on failure
	return max(usual, units.Bytes(size))
})

// writeOnlyMask is the umask under which new files can be written but not read.
const writeOnlyMask = 0o577

// oneWay turns an open for both reading and writing into an open for the one that was meant. Together with
// writeOnlyMask, it keeps a program from reading back what it wrote, and so from using files as extra memory.
func oneWay(flags uint64) uint64 {
	switch {
	case flags&unix.O_ACCMODE == unix.O_RDONLY:
		return flags &^ unix.O_CREAT
	case flags&(unix.O_CREAT|unix.O_TRUNC|unix.O_APPEND) != 0:
		return flags&^unix.O_ACCMODE | unix.O_WRONLY
	default:
		return flags &^ unix.O_ACCMODE
	}
}

func (r *run) memoryCall(tid int, c call) (follow bool) {
	var asked uint64
	releases := true
	switch c.number {
	case unix.SYS_MMAP:
		asked, releases = c.args[1], c.args[3]&unix.MAP_FIXED != 0
	case unix.SYS_MREMAP:
		asked = c.args[2]
	case unix.SYS_BRK:
		if c.args[0] >= r.highestBreak {
			if r.highestBreak != 0 {
				asked = c.args[0] - r.highestBreak
			}
			r.highestBreak, releases = c.args[0], false
		}
	}
	if releases {
		r.measure(tid)
	}
	r.stops++
	if r.stops == r.job.StopBudget {
		r.stop(TooManyStops)
	}
	if asked < filter.LargeRequest || asked <= uint64(r.job.Limits.Memory) {
		return false
	}
	r.requests[tid] = c
	return true
}

// returned checks the result of a call that asked for more memory than the limit.
func (r *run) returned(tid int) {
	c := r.requests[tid]
	delete(r.requests, tid)
	regs, ok := r.registers(tid)
	if !ok {
		return
	}
	// When brk is refused, it returns the old end of the heap instead of an error.
	if result := regs.result(); result == -int64(unix.ENOMEM) || c.number == unix.SYS_BRK &&
		uint64(result) != c.args[0] {
		r.report.MemoryRefused = true
	}
}
