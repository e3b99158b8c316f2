package trace

import "golang.org/x/sys/unix"

const (
	sysOpen = unix.SYS_OPEN
	sysPipe = unix.SYS_PIPE
)

type registers unix.PtraceRegs

func (r *registers) number() uint64        { return uint64(uint32(r.Orig_rax)) }
func (r *registers) arg(i int) *uint64     { return [...]*uint64{&r.Rdi, &r.Rsi, &r.Rdx, &r.R10}[i] }
func (r *registers) result() int64         { return int64(r.Rax) }
func (r *registers) setResult(value int64) { r.Rax = uint64(value) }
func (r *registers) stackPointer() uint64  { return r.Rsp }
