package homework

import (
	"slices"

	"arbitru/judge/message"
)

// Fault is why a pupil's file was not graded, as far as the pupil needs to know. It is the last part of a message's
// code.
type Fault string

// The faults.
const (
	NotSource    Fault = "not_source"
	Pasted       Fault = "pasted"
	Empty        Fault = "empty"
	TooLarge     Fault = "too_large"
	Unreadable   Fault = "unreadable"
	NoProblem    Fault = "no_problem"
	UnclearOwner Fault = "unclear_owner"
)

// Refusal is a file that a pupil handed in and that could not be graded.
type Refusal struct {
	// Path is where it lies in the download, and File where within the pupil's work.
	Path, File string
	Fault      Fault
	// Reason is for the teacher, and may name other files.
	Reason message.Text

	// problems are those that its name or folder points to. If there are none, it could be for any.
	problems []int
	routine  bool
	// source is set if the file is a good source whose problem is not known.
	source *Attempt
}

// MayHideSource reports whether the file could be, or hold, a better attempt than those graded.
func (r Refusal) MayHideSource() bool {
	return r.Fault == TooLarge || r.Fault == Unreadable
}

// Refusals returns the refused files that may have been meant for a problem.
func (p *Pupil) Refusals(problem int) (refusals []Refusal) {
	hasSource := slices.ContainsFunc(p.Attempts, func(attempts []Attempt) bool { return len(attempts) > 0 })
	for _, r := range p.refusals {
		// What an editor leaves beside a source is no attempt at another problem.
		if slices.Contains(r.problems, problem) || len(r.problems) == 0 && (!r.routine || !hasSource) {
			refusals = append(refusals, r)
		}
	}
	notable := slices.DeleteFunc(slices.Clone(refusals), func(r Refusal) bool { return r.routine })
	if len(notable) > 0 {
		return notable
	}
	return refusals[:min(len(refusals), 1)]
}
