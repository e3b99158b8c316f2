package school

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// EffortState is how far a pupil has got with a problem.
type EffortState string

// The states.
const (
	// NotGiven is for a problem of another row.
	NotGiven       EffortState = "not_given"
	NotBegun       EffortState = "not_begun"
	Writing        EffortState = "writing"
	BeingJudged    EffortState = "being_judged"
	JudgeFailed    EffortState = "judge_failed"
	DoesNotCompile EffortState = "does_not_compile"
	Wrong          EffortState = "wrong"
	PartlyRight    EffortState = "partly_right"
	Solved         EffortState = "solved"
)

// Effort is a pupil's work on one problem in a lesson. It says how the program does, so no late penalty is taken off.
type Effort struct {
	Problem string
	State   EffortState
	// Shown is the attempt that gives the state: the one that solved the problem, or else the latest. It may be nil.
	Shown    *store.Result
	Attempts int
	// Best is the highest score so far, and Fruitless counts the scored attempts since it last rose.
	Best      units.Points
	Fruitless int
	// ActiveAt is when the pupil last typed, tried or sent anything for it.
	ActiveAt time.Time
}

// Failed reports whether the latest attempt is wrong through the pupil's fault.
func (e *Effort) Failed() bool {
	return e.State == DoesNotCompile || e.State == Wrong || e.State == PartlyRight
}

// WasBetter reports whether an earlier attempt earned more than the one that failed.
func (e *Effort) WasBetter() bool { return e.Failed() && e.Best.Cmp(e.Shown.Judgement.Score) > 0 }

func stateOf(j judge.Judgement) EffortState {
	switch {
	case j.Verdict == judge.Pending:
		return BeingJudged
	case j.Verdict == judge.JudgeError:
		return JudgeFailed
	case j.Verdict == judge.CompileFailed:
		return DoesNotCompile
	case j.Verdict == judge.Accepted:
		return Solved
	case j.Score.IsZero():
		return Wrong
	case j.Score.Cmp(j.MaxScore) >= 0:
		return Solved
	default:
		return PartlyRight
	}
}

// addAttempt takes the attempts in the order of their making.
func (e *Effort) addAttempt(r *store.Result, rule marks.Rule) {
	e.Attempts++
	e.touch(r.SubmittedAt)
	if j := r.Judgement; j.Verdict.Scored() && j.Score.Cmp(e.Best) > 0 {
		e.Best, e.Fruitless = j.Score, 0
	} else if j.Verdict.Scored() {
		e.Fruitless++
	}
	// Only where the last attempt counts can a solved problem be spoilt.
	if e.State != Solved || rule == marks.Last {
		e.State, e.Shown = stateOf(r.Judgement), r
	}
}

func (e *Effort) addDraft(draft store.DraftTimesInRow) {
	e.touch(draft.SavedAt.Time)
	e.touch(draft.TriedAt.Time)
	if e.State == NotBegun {
		e.State = Writing
	}
}

func (e *Effort) touch(at time.Time) {
	if at.After(e.ActiveAt) {
		e.ActiveAt = at
	}
}

// Trouble is why a pupil is taken to be stuck. It is empty if they are not.
type Trouble string

// The troubles.
const (
	NoProgress Trouble = "no_progress"
	Idle       Trouble = "idle"
)

// The rule for who is stuck, which the lesson's page states.
const (
	StuckAttempts = 3
	StuckAfter    = 10 * time.Minute
	// GoneAfter is when a pupil who does nothing is taken to have left.
	GoneAfter = time.Hour
)

// Done reports whether the pupil has solved all of their problems.
func (s *Seat) Done() bool {
	return !slices.ContainsFunc(s.Efforts, func(e *Effort) bool { return e.State != Solved && e.State != NotGiven })
}

// assess finds what the pupil is working on, and whether they are stuck. ended says that their time is over.
func (s *Seat) assess(now time.Time, ended bool) {
	for _, e := range s.Efforts {
		if !e.ActiveAt.IsZero() && (s.Current == nil || e.ActiveAt.After(s.Current.ActiveAt)) {
			s.Current = e
		}
	}
	if s.Current == nil || s.Done() {
		return
	}
	quiet := now.Sub(s.Current.ActiveAt)
	waitsForJudge := s.Current.State == BeingJudged || s.Current.State == JudgeFailed
	switch {
	case quiet >= GoneAfter:
	case s.Current.State != Solved && s.Current.Fruitless >= StuckAttempts:
		s.Trouble = NoProgress
	case quiet >= StuckAfter && !ended && !waitsForJudge:
		s.Trouble = Idle
	}
}
