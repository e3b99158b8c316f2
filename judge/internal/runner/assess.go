package runner

import (
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Verdict is how a run ended.
type Verdict string

// The verdicts that need no answer.
const (
	OK           Verdict = "OK"
	TimeLimit    Verdict = "TLE"
	MemoryLimit  Verdict = "MLE"
	OutputLimit  Verdict = "OLE"
	RuntimeError Verdict = "RE"
)

// Assess turns the sandbox's facts into a verdict.
func (p *Program) Assess(result *sandbox.Result, limits Limits, allowance units.Bytes) *Run {
	r := &Run{Result: result, Program: p, Usage: Usage{result.CPU, result.Wall, max(0, result.Memory-allowance)}}
	r.Verdict, r.Reason = r.verdict(limits)
	r.Reason += refusals(result.Refused, p.Toolchain.QuietCalls)
	return r
}

// verdict says how the run ended. Memory is checked first: a program that ran out of it gets MLE, whatever then ended
// it.
func (r *Run) verdict(limits Limits) (Verdict, message.Text) {
	var complaint string
	if !r.Succeeded() {
		complaint = stream.Ends(r.Stderr())
	}
	ranOut := !r.Succeeded() && r.Program.Toolchain.RanOutOfMemory(r.Status(), complaint)
	if r.Program.Redact != nil && complaint != "" {
		complaint = r.Program.Redact(complaint)
	}
	said, status := message.Secret("said", stream.Gist(complaint)), message.Secret("status", r.ExitCode)
	switch {
	case r.Usage.Memory > limits.Memory:
		return MemoryLimit, message.New("run.used_memory", message.Public("limit", limits.Memory))
	case r.StackOverflow && r.Signal != 0:
		if limits.Stack > 0 {
			return MemoryLimit, message.New("run.stack_limit", message.Public("limit", limits.Stack))
		}
		return MemoryLimit, message.New("run.stack", message.Public("limit", limits.Memory))
	case r.MemoryRefused, ranOut:
		return MemoryLimit, message.New("run.asked_memory", message.Public("limit", limits.Memory))
	case r.Stopped == trace.OverOutput:
		return OutputLimit, message.New("run.wrote_too_much", message.Public("limit", limits.MaxOutput()))
	case r.Stopped == trace.TooManyFiles:
		return OutputLimit, message.New("run.too_many_files", message.Public("count", trace.MaxFiles)).Secret()
	case r.CPU > limits.Time:
		return TimeLimit, message.New("run.too_slow", message.Public("limit", limits.Time))
	case r.Stopped == trace.OverWall:
		return TimeLimit, message.New("run.waiting", message.Public("limit", limits.Wall()))
	case r.Stopped == trace.Suspended:
		return TimeLimit, message.New("run.suspended").Secret()
	case r.Stopped == trace.TooManyTasks:
		return RuntimeError, message.New("run.too_many_threads", message.Public("count", trace.MaxTasks)).Secret()
	case r.Stopped == trace.TooManyRefusals:
		return RuntimeError, message.New("run.kept_trying").Secret()
	case r.Signal != 0:
		return RuntimeError, crash(r.Signal, said)
	case r.ExitCode != 0 && strings.TrimSpace(complaint) == "":
		return RuntimeError, message.New("run.returned", status)
	case r.ExitCode != 0:
		return RuntimeError, message.New("run.failed", status, said)
	default:
		return OK, ""
	}
}

// crash says which signal ended a program. Only the signals of the usual faults are public, since a program could
// raise the others to spell out a hidden test.
func crash(signal unix.Signal, said message.Arg) message.Text {
	name := message.Public("signal", unix.SignalName(signal))
	switch signal {
	case unix.SIGSEGV, unix.SIGBUS:
		return message.New("run.bad_access", name, said)
	case unix.SIGFPE:
		return message.New("run.divided_by_zero", said)
	case unix.SIGABRT:
		return message.New("run.aborted", said)
	case unix.SIGILL, unix.SIGTRAP:
		return message.New("run.crashed", name, said)
	default:
		number := message.Secret("number", int(signal))
		return message.New("run.signalled", number, message.Secret("signal", signal.String()), said)
	}
}

// refusals names the refused system calls, but for those that the runtime always tries.
func refusals(refused, usual []string) message.Text {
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
	calls := message.Secret("calls", strings.Join(names[:min(len(names), most)], ", "))
	switch {
	case len(names) == 0:
		return ""
	case len(names) == 1:
		return message.New("run.refused_call", calls)
	case len(names) > most:
		return message.New("run.refused_more_calls", calls)
	default:
		return message.New("run.refused_calls", calls)
	}
}
