package trace

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

type rlimit struct {
	resource int
	value    uint64
}

// rlimits gives the kernel's own limits. They are a last resort: the tracer and its watchdog act long before them.
func (job Job) rlimits() []rlimit {
	descriptors := uint64(64)
	if job.Profile == filter.Build {
		descriptors = 1024
	}
	return []rlimit{
		{unix.RLIMIT_STACK, uint64(job.Limits.stack())},
		{unix.RLIMIT_AS, uint64(job.Limits.addressSpace())},
		{unix.RLIMIT_DATA, uint64(job.Limits.addressSpace())},
		{unix.RLIMIT_FSIZE, uint64(job.Limits.fileSize() + 1)},
		{unix.RLIMIT_CPU, uint64(2*job.Limits.CPU/time.Second + 2)},
		{unix.RLIMIT_NOFILE, descriptors},
		{unix.RLIMIT_SIGPENDING, min(256, hardLimit(unix.RLIMIT_SIGPENDING))},
		{unix.RLIMIT_MEMLOCK, 0},
		// 1 turns core dumps off. 0 would not, on a machine that pipes them to a crash reporter.
		{unix.RLIMIT_CORE, min(1, hardLimit(unix.RLIMIT_CORE))},
	}
}

// stack gives the size of the stack. By default it is a little more than the memory limit, so that deep recursion
// passes the memory limit first, and an untouched local array costs as little as a global one.
func (l Limits) stack() units.Bytes {
	if l.Stack > 0 {
		return l.Stack
	}
	return l.Memory + 16*units.MiB
}

// wantedSpace leaves room for untouched arrays, for what runtimes reserve,
// and for threads, each of which reserves a whole stack.
func (l Limits) wantedSpace() units.Bytes { return 4*units.GiB + 2*l.Memory + 16*l.stack() }

// addressSpace is as much of wantedSpace as the judge may give. Most programs never miss the rest.
func (l Limits) addressSpace() units.Bytes {
	return units.Bytes(min(uint64(l.wantedSpace()), hardLimit(unix.RLIMIT_AS), hardLimit(unix.RLIMIT_DATA)))
}

// fileSize is the largest file that a program may write. That includes standard error, so it is generous: debugging
// text is no fault, even under a small output limit.
func (l Limits) fileSize() units.Bytes { return max(l.Output, 64*units.MiB) }

func hardLimit(resource int) uint64 {
	var limit unix.Rlimit
	_ = unix.Getrlimit(resource, &limit) // fails only for an unknown resource
	return limit.Max
}

// ulimits describes each resource for an error message: its name, its option to ulimit, and that option's unit.
var ulimits = map[int]struct {
	name, option, unit string
	scale              uint64
}{
	unix.RLIMIT_STACK:  {"stack", "-s", " KB", 1024},
	unix.RLIMIT_AS:     {"address space", "-v", " KB", 1024},
	unix.RLIMIT_DATA:   {"data", "-d", " KB", 1024},
	unix.RLIMIT_FSIZE:  {"file size", "-f", " KB", 1024},
	unix.RLIMIT_CPU:    {"CPU time", "-t", " s", 1},
	unix.RLIMIT_NOFILE: {"open files", "-n", "", 1},
}

// checkHardLimits fails if whoever started the judge took away what the job needs.
func (job Job) checkHardLimits() error {
	return checkAll(append(job.rlimits(), spaceFor(job.Limits.Memory+job.Limits.stack())...))
}

// checkAddressSpace fails if a refusal of memory may be due to the judge's own limits.
func (job Job) checkAddressSpace() error { return checkAll(spaceFor(job.Limits.wantedSpace())) }

func spaceFor(size units.Bytes) []rlimit {
	return []rlimit{{unix.RLIMIT_AS, uint64(size)}, {unix.RLIMIT_DATA, uint64(size)}}
}

func checkAll(needs []rlimit) error {
	for _, need := range needs {
		if hard, u := hardLimit(need.resource), ulimits[need.resource]; hard < need.value {
			return fmt.Errorf("arbitru was started with a hard limit of %d%s on %s (ulimit %s), and needs %d%[2]s; "+
				"start it from a shell that has not set that limit, or raise it in /etc/security/limits.conf",
				hard/u.scale, u.unit, u.name, u.option, (need.value+u.scale-1)/u.scale)
		}
	}
	return nil
}
