package judge

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems/units"
)

// assess turns the sandbox's facts into a verdict.
func (p *Program) assess(result *sandbox.Result, limits Limits, allowance units.Bytes) *execution {
	e := &execution{Result: result, program: p, usage: Usage{result.CPU, result.Wall, max(0, result.Memory-allowance)}}
	e.verdict, e.message = p.verdict(e, limits)
	if refused := refusals(result.Refused, p.toolchain.QuietCalls); refused != "" {
		e.message = joinClauses(e.message, refused)
	}
	return e
}

// verdict looks at memory first: whatever ends a program that ran out of it, that is the cause.
func (p *Program) verdict(e *execution, limits Limits) (Verdict, string) {
	var complaint string
	if !e.Succeeded() {
		complaint = ends(e.Stderr())
	}
	ranOut := !e.Succeeded() && p.toolchain.RanOutOfMemory(e.status(), complaint)
	switch {
	case e.usage.Memory > limits.Memory:
		return MemoryLimit, fmt.Sprintf("the program used more than %v of memory", limits.Memory)
	case e.StackOverflow && e.Signal != 0:
		if limits.Stack > 0 {
			return MemoryLimit, fmt.Sprintf("the stack grew past its limit of %v: the recursion is too deep or a local array too large", limits.Stack)
		}
		return MemoryLimit, fmt.Sprintf("the stack grew past %v: the recursion is too deep or a local array too large", limits.Memory)
	case e.MemoryRefused, ranOut:
		return MemoryLimit, fmt.Sprintf("the program asked for more than %v of memory", limits.Memory)
	case e.Stopped == trace.OverOutput:
		return OutputLimit, fmt.Sprintf("the program wrote more than %v", limits.output())
	case e.Stopped == trace.TooManyFiles:
		return OutputLimit, fmt.Sprintf("the program created more than %d files", trace.MaxFiles)
	case e.CPU > limits.Time:
		return TimeLimit, "the program ran for more than " + units.Seconds(limits.Time)
	case e.Stopped == trace.OverWall:
		return TimeLimit, "the program was still sleeping or waiting after " + units.Seconds(limits.wall())
	case e.Stopped == trace.Suspended:
		return TimeLimit, "the program suspended itself and would never have finished"
	case e.Stopped == trace.TooManyTasks:
		return RuntimeError, fmt.Sprintf("the program started more than %d threads", trace.MaxTasks)
	case e.Stopped == trace.TooManyRefusals:
		return RuntimeError, "the program kept trying something that is not allowed"
	case e.Signal != 0:
		return RuntimeError, withComplaint(crash(e.Signal), complaint)
	case e.ExitCode != 0 && strings.TrimSpace(complaint) == "":
		return RuntimeError, fmt.Sprintf("the program returned %d; it must end with return 0", e.ExitCode)
	case e.ExitCode != 0:
		return RuntimeError, withComplaint(fmt.Sprintf("the program returned %d instead of 0", e.ExitCode), complaint)
	default:
		return OK, ""
	}
}

func crash(signal unix.Signal) string {
	switch name := unix.SignalName(signal); signal {
	case unix.SIGSEGV, unix.SIGBUS:
		return "the program touched memory that is not its own (" + name + "); check array sizes and indices"
	case unix.SIGFPE:
		return "the program divided by zero (SIGFPE)"
	case unix.SIGABRT:
		return "the program aborted (SIGABRT)"
	case unix.SIGILL, unix.SIGTRAP:
		return "the program crashed (" + name + "); check that every function returns a value"
	default:
		return fmt.Sprintf("the program was ended by signal %d (%v)", int(signal), signal)
	}
}

func withComplaint(message, complaint string) string {
	if said := gist(complaint); said != "" {
		return message + ": " + said
	}
	return message
}

// refusals names the refused system calls, but for those that the runtime always tries.
func refusals(refused, usual []string) string {
	var names []string
	for _, name := range refused {
		if slices.Contains(usual, name) {
			continue
		}
		if name == "clone" {
			// The C library's fork and system go by this name.
			name += " (fork)"
		}
		names = append(names, name)
	}
	const most = 8
	switch {
	case len(names) == 0:
		return ""
	case len(names) == 1:
		return "the sandbox refused the system call " + names[0]
	case len(names) > most:
		names = append(names[:most], "others")
	}
	return "the sandbox refused the system calls " + strings.Join(names, ", ")
}

func joinClauses(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "; " + second
}
