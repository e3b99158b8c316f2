package judge

import (
	"errors"
	"strings"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/setter"
	"arbitru/judge/message"
)

// CompileError is a source's own fault. Any other error of Compile is the judge's.
type CompileError struct {
	// Notes gives the cause, then any hints.
	Notes message.Text
	// Log is the start of what the compiler printed.
	Log string

	cause error
}

func (e *CompileError) Error() string { return strings.TrimSpace(e.Notes.Lines() + "\n" + e.Log) }
func (e *CompileError) Unwrap() error { return e.cause }

// Message gives the notes with the log under them, in any language.
func (e *CompileError) Message() message.Text { return build.WithLog(e.Notes, e.Log) }

// ProblemError is a fault of a problem's own: a program of its that fails, or an invalid test.
type ProblemError struct {
	text message.Text
	kind error
}

// ErrInvalidInput marks the ProblemError of a validator that works and says no.
var ErrInvalidInput = errors.New("the input is not valid")

func (e *ProblemError) Error() string { return e.text.Clauses() }
func (e *ProblemError) Unwrap() error { return e.kind }

// Message gives the fault in any language. It may give a test away.
func (e *ProblemError) Message() message.Text { return e.text }

func problemError(text message.Text) *ProblemError { return &ProblemError{text: text} }

// A testError says on which test something failed.
type testError struct {
	test string
	err  error
}

func (e testError) Error() string { return e.Message().Clauses() }
func (e testError) Unwrap() error { return e.err }

func (e testError) Message() message.Text {
	return message.With("setter.in_test", "test", e.test, "why", e.err)
}

// blamesProblem reports whether an error of the inner packages is the problem's own fault.
func blamesProblem(err error) bool {
	_, own := errors.AsType[*ProblemError](exported(err))
	return own
}

// exported gives an error of the inner packages the type that callers know.
func exported(err error) error {
	if failure, ok := errors.AsType[*build.Error](err); ok {
		return &CompileError{Notes: failure.Notes, Log: failure.Log, cause: failure.Cause}
	}
	_, inHost := errors.AsType[build.HostError](err)
	if _, inSetter := errors.AsType[setter.Error](err); inSetter || inHost {
		return problemError(message.TextOf(err))
	}
	return err
}
