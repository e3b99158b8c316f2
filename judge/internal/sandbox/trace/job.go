// Package trace starts a confined program and follows it with ptrace, to
// measure its time and memory and to stop it at its limits. It reports facts,
// never verdicts, and it never decides what a program may reach.
package trace

import (
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/problems/units"
)

// Job is one program to run.
type Job struct {
	Args, Env []string
	Profile   filter.Profile
	Limits    Limits
	// Given is what the box holds before the run, which is not the program's output.
	Given Usage
	// StopBudget, if not 0, ends a run that stops more often than this to have its memory read.
	StopBudget int
	// Conversing is set if standard output is a pipe whose reader should learn when the program closes it.
	Conversing bool
	HugePages  bool
}

// Files are a job's descriptors. Executable is -1 to run Args[0].
type Files struct{ Stdin, Stdout, Stderr, Executable int }

// Limits are the points at which a program is stopped.
type Limits struct {
	// CPU is user plus system time over all threads.
	CPU time.Duration
	// Wall counts running and sleeping, but not waiting for a busy machine.
	Wall time.Duration
	// Memory is the program's own touched pages.
	Memory units.Bytes
	// Stack is 0 to let the stack take all of Memory.
	Stack units.Bytes
	// Output bounds standard output, and the box's files together.
	Output units.Bytes
}

// Limits that no problem changes.
const (
	MaxTasks    = 64 // threads, or a compiler's processes and threads
	MaxFiles    = 64 // files that a program may create
	maxRefusals = 1000
)

// Cause says why a program was stopped.
type Cause int

// The causes.
const (
	NotStopped Cause = iota
	OverCPU
	OverWall
	OverMemory
	OverOutput
	TooManyFiles
	TooManyTasks
	TooManyRefusals
	TooManyStops
	Suspended // by a signal that it sent itself
	Disturbed // by the machine, so that the run says nothing of the program
)

// Report holds the facts of a run.
type Report struct {
	Stopped Cause
	// Disturbance tells what the machine did, if Stopped is Disturbed.
	Disturbance string
	ExitCode    int
	Signal      unix.Signal // 0 if the program exited
	CPU         time.Duration
	Wall        time.Duration
	// Asleep is about how much of Wall the program spent waiting by its own choice.
	Asleep time.Duration
	// Memory is the peak of the program's own touched pages.
	Memory units.Bytes
	// MemoryLow and MemoryHigh enclose the true peak. They differ only in the Coarse profile.
	MemoryLow, MemoryHigh units.Bytes
	// MemoryRefused is set if the program asked for more than its limit at once and did not get it.
	MemoryRefused bool
	StackOverflow bool
	// Refused names the system calls that the filter refused, each once, in order.
	Refused []string
}

// Succeeded reports whether the program exited by itself with status 0.
func (r Report) Succeeded() bool { return r.Stopped == NotStopped && r.Signal == 0 && r.ExitCode == 0 }
