package filter

import "golang.org/x/sys/unix"

// A when is one case of a rule: the action to take when a condition holds.
type when struct {
	then action
	test condition
}

// A condition emits code that jumps to yes if it holds and falls through if not.
type condition func(a *assembler, yes label)

// Offsets into struct seccomp_data, on little-endian machines.
const (
	numberOffset = 0
	archOffset   = 4
)

func low(arg int) uint32  { return uint32(16 + 8*arg) }
func high(arg int) uint32 { return low(arg) + 4 }

func anyBit(arg int, bits uint32) condition {
	return func(a *assembler, yes label) {
		a.load(low(arg))
		a.jump(unix.BPF_JSET, bits, yes, next)
	}
}

// wide holds when the argument needs more than 32 bits.
func wide(arg int) condition {
	return func(a *assembler, yes label) {
		a.load(high(arg))
		a.jump(unix.BPF_JSET, all, yes, next)
	}
}

func below(arg int, bound uint32) condition {
	return func(a *assembler, yes label) {
		a.load(low(arg))
		a.jump(unix.BPF_JGE, bound, next, yes)
	}
}

func oneOf(arg int, values ...uint32) condition {
	return func(a *assembler, yes label) {
		a.load(low(arg))
		for _, value := range values {
			a.jump(unix.BPF_JEQ, value, yes, next)
		}
	}
}

func masked(arg int, mask, value uint32) condition {
	return func(a *assembler, yes label) {
		a.load(low(arg))
		a.emit(unix.BPF_ALU|unix.BPF_AND, mask)
		a.jump(unix.BPF_JEQ, value, yes, next)
	}
}

func is64(arg int, value uint64) condition {
	return func(a *assembler, yes label) {
		no := a.newLabel()
		a.load(high(arg))
		a.jump(unix.BPF_JEQ, uint32(value>>32), next, no)
		oneOf(arg, uint32(value))(a, yes)
		a.place(no)
	}
}

// isSelf holds when the argument is the program's process id.
func isSelf(arg int) condition {
	return func(a *assembler, yes label) {
		a.load(low(arg))
		a.selfSlot = len(a.code)
		a.jump(unix.BPF_JEQ, 0, yes, next)
	}
}
