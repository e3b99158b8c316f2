package trace

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

// counterError bounds the error of a figure in /proc/PID/status. The kernel
// keeps three counters per CPU, and adds each to the total in batches of 32 pages or more.
var counterError = units.Bytes(3 * runtime.NumCPU() * max(32, 2*runtime.NumCPU()) * unix.Getpagesize())

// A procFile is the text of a file of "Name: value" lines in /proc.
type procFile []byte

func openProc(tid int, name string) (fd int, err error) {
	return unix.Open("/proc/"+strconv.Itoa(tid)+"/"+name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
}

func readProc(fd int) (procFile, error) {
	// A user in many groups has a long status.
	for size := 2048; ; size *= 4 {
		text := make([]byte, size)
		n, err := unix.Pread(fd, text, 0)
		if err != nil || n < size {
			return text[:max(n, 0)], err
		}
	}
}

// status reads a task's /proc/PID/status. The file stays open until the task ends, as opening it takes longer than
// reading it.
func (r *run) status(tid int) (_ procFile, err error) {
	fd, open := r.statuses[tid]
	if !open {
		if fd, err = openProc(tid, "status"); err != nil {
			return nil, err
		}
		r.statuses[tid] = fd
	}
	return readProc(fd)
}

func (r *run) closeStatus(tid int) {
	if fd, open := r.statuses[tid]; open {
		unix.Close(fd)
		delete(r.statuses, tid)
	}
}

func readRollup(tid int) (procFile, error) {
	fd, err := openProc(tid, "smaps_rollup")
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	return readProc(fd)
}

func (f procFile) field(name string) string {
	_, rest, _ := bytes.Cut(f, []byte("\n"+name+":"))
	rest = bytes.TrimLeft(rest, " \t")
	return string(rest[:max(0, bytes.IndexAny(rest, " \n"))])
}

func (f procFile) size(name string) units.Bytes {
	kib, _ := strconv.ParseInt(f.field(name), 10, 64) // a task with no memory left lacks the field
	return units.Bytes(kib) * units.KiB
}

// ownPages gives the data, heap and stack that a task has touched, whether swapped out or not. f must be its status
// file.
func (f procFile) ownPages() units.Bytes { return f.size("RssAnon") + f.size("VmSwap") }

// measure reads a stopped task's memory, updates the peak, and returns the task's status.
func (r *run) measure(tid int) procFile {
	status, err := r.status(tid)
	if r.checkProc(err) {
		r.account(tid, status)
	}
	return status
}

func (r *run) checkProc(err error) bool {
	if err != nil && !errors.Is(err, unix.ESRCH) && !errors.Is(err, unix.ENOENT) {
		r.fail(fmt.Errorf("read the program's memory use from /proc: %w", err))
	}
	return err == nil
}

// account updates the peak of memory. The counters in status are quick but rough, so it trusts them only where their
// error cannot matter. Elsewhere it has the kernel count the pages, which is exact but slower.
func (r *run) account(tid int, status procFile) {
	used := status.ownPages() + r.buffers
	if used+counterError <= r.report.MemoryLow {
		return
	}
	if nearLimit := used+counterError > r.job.Limits.Memory; nearLimit || used < 100*counterError {
		rollup, err := readRollup(tid)
		if !r.checkProc(err) {
			return
		}
		used = rollup.size("Anonymous") + rollup.size("Swap") + r.buffers
	}
	r.report.MemoryLow = max(r.report.MemoryLow, used)
	if used > r.job.Limits.Memory {
		r.stop(OverMemory)
	}
}

func (r *run) measureAtExit(tid int) {
	status := r.measure(tid)
	// The tracer does not see small requests. One can have been refused only if the address space was nearly full.
	if status.size("VmPeak")+filter.LargeRequest > r.job.Limits.addressSpace() {
		r.report.MemoryRefused = true
	}
	if r.job.Profile != filter.Coarse {
		return
	}
	// The watchdog may have missed a short peak. The kernel's high-water mark includes it, but also counts the pages
	// of mapped files.
	mark := status.size("VmHWM") + status.size("VmSwap") + r.buffers
	r.report.Memory = max(r.report.Memory, mark-status.size("RssFile")-status.size("RssShmem"))
	r.report.MemoryHigh = max(r.report.MemoryHigh, mark+counterError)
}
