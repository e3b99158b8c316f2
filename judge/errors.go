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

// ProblemError is a fault of a problem's own: a program of its that fails, or an invalid test.
type ProblemError struct {
	message string
	kind    error
}

// ErrInvalidInput marks the ProblemError of a validator that works and says no.
var ErrInvalidInput = errors.New("the input is not valid")

func (e *ProblemError) Error() string { return e.message }
func (e *ProblemError) Unwrap() error { return e.kind }

func problemError(format string, args ...any) *ProblemError {
	return &ProblemError{message: setter.Errorf(format, args...).Error()}
}

// exported gives an error of the inner packages the type that callers know.
func exported(err error) error {
	if failure, ok := errors.AsType[*build.Error](err); ok {
		return &CompileError{Notes: failure.Notes, Log: failure.Log, cause: failure.Cause}
	}
	_, inHost := errors.AsType[build.HostError](err)
	if _, inKit := errors.AsType[setter.Error](err); inKit || inHost {
		return &ProblemError{message: err.Error()}
	}
	return err
}
