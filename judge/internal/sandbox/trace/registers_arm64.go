package trace

import "golang.org/x/sys/unix"

// arm64 has only openat and pipe2; no call has these numbers.
const (
	sysOpen = 1<<32 + iota
	sysPipe
)

type registers unix.PtraceRegs

func (r *registers) number() uint64        { return uint64(uint32(r.Regs[8])) }
func (r *registers) arg(i int) *uint64     { return &r.Regs[i] }
func (r *registers) result() int64         { return int64(r.Regs[0]) }
func (r *registers) setResult(value int64) { r.Regs[0] = uint64(value) }
func (r *registers) stackPointer() uint64  { return r.Sp }
