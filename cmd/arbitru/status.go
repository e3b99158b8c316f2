package main

import (
	"errors"
	"fmt"
	"syscall"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

const (
	statusNo          = 1
	statusBadInput    = 2
	statusJudgeFailed = 3
	statusInterrupted = 130
)

// An exitError sets the exit status. One with no cause prints nothing, as the results have already said why.
type exitError struct {
	status int
	cause  error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }
func (e *exitError) Unwrap() error { return e.cause }

func badInput(format string, args ...any) error {
	return &exitError{statusBadInput, fmt.Errorf(format, args...)}
}

// statusOf returns the exit status for an error. One that is not known to be the user's counts as the judge's own.
func statusOf(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.status
	}
	_, badConfig := errors.AsType[*judge.ConfigError](err)
	_, badProblem := errors.AsType[*judge.ProblemError](err)
	_, badSource := errors.AsType[*judge.CompileError](err)
	_, refused := errors.AsType[i18n.Error](err)
	_, unagreed := errors.AsType[*school.Moves](err)
	if unagreed || badConfig || badProblem || badSource || refused ||
		errors.Is(err, store.ErrUnusable) || errors.Is(err, store.ErrClaimed) || errors.Is(err, store.ErrInUse) ||
		errors.Is(err, author.ErrNothingToGenerate) || errors.Is(err, author.ErrNothingToMeasure) {
		return statusBadInput
	}
	return statusJudgeFailed
}

// outcome gathers the worst of a command's verdicts.
type outcome struct{ status int }

func (o *outcome) add(verdict judge.Verdict) {
	switch verdict {
	case judge.Accepted, judge.OK:
	case judge.JudgeError:
		o.status = statusJudgeFailed
	default:
		o.status = max(o.status, statusNo)
	}
}

func (o *outcome) err() error {
	if o.status == 0 {
		return nil
	}
	return &exitError{status: o.status}
}

// cannotWrite blames a full disk on the machine, and any other failure on the path that the user gave.
func cannotWrite(path string, err error) error {
	errno, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil:
		return nil
	case errno == syscall.ENOSPC, errno == syscall.EDQUOT:
		return fmt.Errorf("cannot write to %s: the disk is full", path)
	case fromSystem:
		err = errno
	}
	return badInput("cannot write to %s: %w", path, err)
}
