package trace

// #include <stdlib.h>
// #include "spawn.h"
import "C"

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
)

// A Tracer starts programs and supervises them, one at a time. It owns its
// process's children, and only the thread that made it may use it.
type Tracer struct {
	box       string
	ruleset   int
	token     uint64
	filters   map[filter.Profile]filter.Program
	abandoned func() bool
	listing   [4096]byte
	starting  atomic.Pointer[C.struct_spawn]
}

// New prepares the calling process to run programs in the folder box, under a
// Landlock ruleset (or -1). A run ends early once abandoned returns true.
func New(box string, ruleset int, abandoned func() bool) (*Tracer, error) {
	runtime.LockOSThread()
	C.arbitru_reset_signals()
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("adopt orphaned processes: %w", err)
	}
	// Fixed addresses make runs repeat exactly. Containers may refuse, which costs a page or two of noise.
	const addrNoRandomize = 0x40000
	_, _, _ = unix.RawSyscall(unix.SYS_PERSONALITY, addrNoRandomize, 0, 0)

	t := &Tracer{
		box: box, ruleset: ruleset, token: rand.Uint64(), filters: map[filter.Profile]filter.Program{},
		abandoned: abandoned,
	}
	for _, profile := range []filter.Profile{filter.Exact, filter.Coarse, filter.Build} {
		program, err := filter.Compile(profile, t.token)
		if err != nil {
			return nil, err
		}
		t.filters[profile] = program
	}
	go t.freeStuckChildren()
	return t, nil
}

// freeStuckChildren kills a child that has been starting for seconds. If something outside stops a child before its
// exec, the child waits for the tracer while the tracer waits for the exec.
func (t *Tracer) freeStuckChildren() {
	var before *C.struct_spawn
	for range time.Tick(3 * time.Second) {
		s := t.starting.Load()
		if s != nil && s == before {
			if child := atomic.LoadInt32((*int32)(&s.child)); child > 0 {
				_ = unix.Kill(int(child), unix.SIGKILL) // the run then counts as disturbed
			}
		}
		before = s
	}
}

// spawn returns a child that is about to stop after its exec.
func (t *Tracer) spawn(job Job, files Files) (pid int, err error) {
	// With huge pages, one touched byte could cost 2 MB.
	var off uintptr = 1
	if job.HugePages {
		off = 0
	}
	if err := unix.Prctl(unix.PR_SET_THP_DISABLE, off, 0, 0, 0); err != nil {
		return 0, fmt.Errorf("turn huge pages off: %w", err)
	}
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
	for i, limit := range [C.SPAWN_LIMITS]rlimit(job.rlimits()) {
		s.limits[i].resource, s.limits[i].value = C.int(limit.resource), C.uint64_t(limit.value)
	}
	t.starting.Store(&s)
	pid = int(C.arbitru_spawn(&s)) //nolint:gocritic // it sees the pointer check that cgo generates
	t.starting.Store(nil)
	if s.failed_step == nil {
		return pid, nil
	}
	if pid > 0 {
		_, _, _, _ = wait() // no alarm is set to interrupt it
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
