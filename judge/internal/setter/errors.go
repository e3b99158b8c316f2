package setter

import (
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
)

// Error is a fault of a problem's own.
type Error struct{ Text message.Text }

func (e Error) Error() string { return e.Text.Clauses() }

// Message gives the fault in any language.
func (e Error) Message() message.Text { return e.Text }

// Role gives the words for what one of a problem's programs does, such as "checker".
func Role(role string) message.Text { return message.New("setter.role." + role) }

// Failure names a program that did not end well, with what it wrote to its standard error.
func Failure(role, command string, run *runner.Run) error {
	why := run.Reason
	if run.Verdict == runner.RuntimeError && run.ExitCode != 0 {
		why = message.With("setter.returned", "status", run.ExitCode)
	}
	failed := message.With("setter.failed", "role", Role(role), "command", command, "why", why)
	return Error{build.WithLog(failed, stream.Head(run.Stderr()))}
}
