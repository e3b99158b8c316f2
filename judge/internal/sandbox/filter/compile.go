package filter

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// Program is a compiled filter.
type Program struct {
	Code []unix.SockFilter
	// SelfSlot is the instruction whose operand must be set to the process id before use.
	SelfSlot int
}

// This cannot fail, as the tracer is built only for architectures that the library knows.
var native, _ = arch.GetInfo("")

// Name gives the name of a system call made through the ABI auditArch.
func Name(auditArch uint32, number int) string {
	if auditArch != uint32(native.ID) {
		return "a 32-bit system call"
	}
	if name, known := native.SyscallNumbers[number]; known {
		return name
	}
	return fmt.Sprintf("number %d", number)
}

// Compile builds a profile's filter. Only an exec that passes token as its
// sixth argument gets through, except in Build.
//
// The kernel compiles the filter anew for every run, at about 0.6 µs an
// instruction, so plainly allowed calls are kept in bitmaps. That makes the
// code a third of the length that the usual libraries give.
func Compile(profile Profile, token uint64) (Program, error) {
	a := assembler{returns: map[action]label{}, places: []int{next: 0}}
	a.load(archOffset)
	a.jump(unix.BPF_JEQ, uint32(native.ID), next, a.returning(refuse))
	a.load(numberOffset)
	// These two calls come first. The kernel skips the filter for a call that is allowed before any arithmetic is
	// done.
	a.jump(unix.BPF_JEQ, unix.SYS_READ, a.returning(allow), next)
	a.jump(unix.BPF_JEQ, unix.SYS_WRITE, a.returning(allow), next)
	// To find such calls, the kernel simulates the filter on every call number before each run. It gives up at this
	// instruction, which saves that time.
	a.emit(unix.BPF_MISC|unix.BPF_TAX, 0)

	policy := rules(profile, token)
	bitmaps := map[uint32]uint32{}
	starts := make([]label, len(policy))
	for i, r := range policy {
		starts[i] = a.returning(r.otherwise)
		if len(r.cases) > 0 {
			starts[i] = a.newLabel()
		}
		for _, number := range r.numbers() {
			if starts[i] == a.returning(allow) {
				bitmaps[number/32] |= 1 << (number % 32)
			} else {
				a.jump(unix.BPF_JEQ, number, starts[i], next)
			}
		}
	}
	a.lookUp(bitmaps)
	for i, r := range policy {
		if len(r.cases) == 0 {
			continue
		}
		a.place(starts[i])
		for _, c := range r.cases {
			c.test(&a, a.returning(c.then))
		}
		a.emit(unix.BPF_RET, uint32(r.otherwise))
	}
	return a.finish()
}

// lookUp emits code that allows a call if the bit for its number is set in the bitmaps, and refuses any other. The
// number of an x32 call has a high bit set, so it is in no bitmap.
func (a *assembler) lookUp(bitmaps map[uint32]uint32) {
	a.emit(unix.BPF_ALU|unix.BPF_AND, 31)
	a.emit(unix.BPF_MISC|unix.BPF_TAX, 0)
	a.emit(unix.BPF_LD|unix.BPF_IMM, 1)
	a.emit(unix.BPF_ALU|unix.BPF_LSH|unix.BPF_X, 0)
	a.emit(unix.BPF_MISC|unix.BPF_TAX, 0)
	a.load(numberOffset)
	a.emit(unix.BPF_ALU|unix.BPF_RSH, 5)
	for _, word := range slices.Sorted(maps.Keys(bitmaps)) {
		other := a.newLabel()
		a.jump(unix.BPF_JEQ, word, next, other)
		a.emit(unix.BPF_MISC|unix.BPF_TXA, 0)
		a.jump(unix.BPF_JSET, bitmaps[word], a.returning(allow), a.returning(refuse))
		a.place(other)
	}
	a.emit(unix.BPF_RET, uint32(refuse))
}

type label int

// next is the label of the instruction that follows a jump.
const next label = 0

type assembler struct {
	code     []unix.SockFilter
	jumps    []jump
	places   []int
	returns  map[action]label
	selfSlot int
}

type jump struct {
	at      int
	yes, no label
}

func (a *assembler) emit(code uint16, operand uint32) {
	a.code = append(a.code, unix.SockFilter{Code: code, K: operand})
}

func (a *assembler) load(offset uint32) { a.emit(unix.BPF_LD|unix.BPF_W|unix.BPF_ABS, offset) }

func (a *assembler) jump(test uint16, operand uint32, yes, no label) {
	a.jumps = append(a.jumps, jump{len(a.code), yes, no})
	a.emit(unix.BPF_JMP|test, operand)
}

func (a *assembler) newLabel() label {
	a.places = append(a.places, 0)
	return label(len(a.places) - 1)
}

func (a *assembler) place(l label) { a.places[l] = len(a.code) }

// returning gives the label of the one instruction, at the end, that returns result.
func (a *assembler) returning(result action) label {
	if _, exists := a.returns[result]; !exists {
		a.returns[result] = a.newLabel()
	}
	return a.returns[result]
}

func (a *assembler) finish() (Program, error) {
	for _, result := range slices.Sorted(maps.Keys(a.returns)) {
		a.place(a.returns[result])
		a.emit(unix.BPF_RET, uint32(result))
	}
	if len(a.code) > math.MaxUint8 {
		return Program{}, fmt.Errorf("the seccomp filter has %d instructions, more than a jump can cross", len(a.code))
	}
	for _, j := range a.jumps {
		a.places[next] = j.at + 1
		a.code[j.at].Jt = uint8(a.places[j.yes] - j.at - 1)
		a.code[j.at].Jf = uint8(a.places[j.no] - j.at - 1)
	}
	return Program{Code: a.code, SelfSlot: a.selfSlot}, nil
}
