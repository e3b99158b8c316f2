package trace

// #include <stdlib.h>
// #include "spawn.h"
import "C"

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

// A Tracer starts programs and supervises them, one at a time. It owns its
// process's children, and only the thread that made it may use it.
type Tracer struct {
	box       string
	ruleset   int
	token     uint64
	filters   map[filter.Profile]filter.Program
	abandoned func() bool
}

// New prepares the calling process to run programs in the folder box, under a
// Landlock ruleset (or -1). A run ends early once abandoned returns true.
func New(box string, ruleset int, abandoned func() bool) (*Tracer, error) {
	runtime.LockOSThread()
	C.arbitru_reset_signals()
	// With huge pages, one touched byte could cost 2 MB.
	if err := unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("turn huge pages off: %w", err)
	}
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("adopt orphaned processes: %w", err)
	}
	// Fixed addresses make runs repeat exactly. Containers may refuse, which costs a page or two of noise.
	const addrNoRandomize = 0x40000
	_, _, _ = unix.RawSyscall(unix.SYS_PERSONALITY, addrNoRandomize, 0, 0)

	t := &Tracer{box: box, ruleset: ruleset, token: rand.Uint64(), filters: map[filter.Profile]filter.Program{}, abandoned: abandoned}
	for _, profile := range []filter.Profile{filter.Exact, filter.Coarse, filter.Build} {
		program, err := filter.Compile(profile, t.token)
		if err != nil {
			return nil, err
		}
		t.filters[profile] = program
	}
	return t, nil
}

// spawn returns a child that is about to stop after its exec.
func (t *Tracer) spawn(job Job, files Files) (pid int, err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	program := t.filters[job.Profile]
	pinner.Pin(&program.Code[0])
	s := C.struct_spawn{
		stdio:         [3]C.int{C.int(files.Stdin), C.int(files.Stdout), C.int(files.Stderr)},
		executable:    C.int(files.Executable),
		ruleset:       C.int(t.ruleset),
		folder:        *cStrings(&pinner, []string{t.box}),
		argv:          cStrings(&pinner, job.Args),
		envp:          cStrings(&pinner, job.Env),
		filter:        (*C.struct_sock_filter)(unsafe.Pointer(&program.Code[0])),
		filter_length: C.ushort(len(program.Code)),
		self_slot:     C.ushort(program.SelfSlot),
		token:         C.uint64_t(t.token),
	}
	if job.Profile != filter.Build {
		s.umask = writeOnlyMask
	}
	for i, limit := range job.rlimits() {
		s.limits[i].resource, s.limits[i].value = C.int(limit.resource), C.uint64_t(limit.value)
	}
	pid = int(C.arbitru_spawn(&s)) //nolint:gocritic // it sees the pointer check that cgo generates
	if s.failed_step == nil {
		return pid, nil
	}
	if pid > 0 {
		_, _, _, _ = wait()
	}
	return 0, fmt.Errorf("%s: %w", C.GoString(s.failed_step), unix.Errno(s.failed_errno))
}

func cStrings(pinner *runtime.Pinner, texts []string) **C.char {
	pointers := make([]*C.char, len(texts)+1)
	for i, text := range texts {
		pointers[i] = (*C.char)(unsafe.Pointer(&append([]byte(text), 0)[0]))
		pinner.Pin(pointers[i])
	}
	pinner.Pin(&pointers[0])
	return &pointers[0]
}

type rlimit struct {
	resource int
	value    uint64
}

// rlimits are backstops: the tracer and its watchdog act long before them.
func (job Job) rlimits() [C.SPAWN_LIMITS]rlimit {
	descriptors := uint64(64)
	if job.Profile == filter.Build {
		descriptors = 1024
	}
	return [...]rlimit{
		{unix.RLIMIT_STACK, uint64(job.Limits.stack())},
		{unix.RLIMIT_AS, uint64(job.Limits.addressSpace())},
		{unix.RLIMIT_FSIZE, uint64(job.Limits.fileSize() + 1)},
		{unix.RLIMIT_CPU, uint64(2*job.Limits.CPU/time.Second + 2)},
		{unix.RLIMIT_NOFILE, descriptors},
		{unix.RLIMIT_SIGPENDING, 256},
		{unix.RLIMIT_MEMLOCK, 0},
		// Where cores are piped to a crash reporter, 0 is ignored and 1 means none.
		{unix.RLIMIT_CORE, min(1, hardLimit(unix.RLIMIT_CORE))},
	}
}

// stack is a little more than the memory limit, so that recursion passes that
// limit first, and an untouched local array costs as little as a global one.
func (l Limits) stack() units.Bytes {
	if l.Stack > 0 {
		return l.Stack
	}
	return l.Memory + 16*units.MiB
}

// addressSpace leaves room for untouched arrays, for what runtimes reserve,
// and for threads, each of which reserves a whole stack.
func (l Limits) addressSpace() units.Bytes {
	wanted := 4*units.GiB + 2*l.Memory + 16*l.stack()
	return units.Bytes(min(uint64(wanted), hardLimit(unix.RLIMIT_AS)))
}

// fileSize bounds standard error too, where debugging text is no fault under a small output limit.
func (l Limits) fileSize() units.Bytes { return max(l.Output, 64*units.MiB) }

func hardLimit(resource int) uint64 {
	var limit unix.Rlimit
	_ = unix.Getrlimit(resource, &limit) // fails only for an unknown resource
	return limit.Max
}
