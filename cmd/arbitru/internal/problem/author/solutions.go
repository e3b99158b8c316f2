package author

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// SolutionResult is a listed solution with what it got.
type SolutionResult struct {
	problems.Solution
	Judgement judge.Judgement
	AsStated  bool
}

// Stated writes what problem.toml expects of a solution, as "TLE 40" or "large=TLE small=AC".
func Stated(s problems.Solution) string {
	parts := []string{s.Verdict}
	if s.Score != nil {
		parts = append(parts, s.Score.String())
	}
	for _, group := range slices.Sorted(maps.Keys(s.Groups)) {
		parts = append(parts, group+"="+s.Groups[group])
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func allows(s problems.Solution, verdict judge.Verdict) bool {
	return among(s.Verdict, verdict)
}

func asStated(s problems.Solution, verdict judge.Verdict, score units.Points) bool {
	return allows(s, verdict) && (s.Score == nil || sameScore(score, *s.Score))
}

// AsStated reports whether a judgement is all that problem.toml expects of a solution.
func AsStated(p *problems.Problem, s problems.Solution, got judge.Judgement) bool {
	return asStated(s, got.Verdict, got.Score) && unstatedGroups(p, s, verdictsOf(got)) == nil
}

// Solutions adds the model to the listed ones, as one that should pass.
func (t Tools) Solutions() []problems.Solution {
	p := t.Problem
	if p.Model == nil || p.Model.File == "" || slices.ContainsFunc(p.Solutions, func(s problems.Solution) bool { return s.File == p.Model.File }) {
		return p.Solutions
	}
	return append([]problems.Solution{{File: p.Model.File, Verdict: string(judge.Accepted)}}, p.Solutions...)
}

// ErrProblemAtFault matches the failure to judge a solution that the problem causes, as with a broken checker.
var ErrProblemAtFault = errors.New("the problem is at fault")

type unjudgedError struct {
	file, why      string
	problemAtFault bool
}

func (e unjudgedError) Error() string        { return e.file + " could not be judged: " + e.why }
func (e unjudgedError) Is(target error) bool { return e.problemAtFault && target == ErrProblemAtFault }

func (t Tools) verifySolutions(ctx context.Context, v *Verification) error {
	check := Check{Subject: "solutions", Summary: "each gets its stated result"}
	for _, solution := range t.Solutions() {
		got, err := t.judgeSolution(ctx, solution.File)
		if err != nil {
			return err
		}
		if got.Verdict == judge.JudgeError {
			return unjudgedError{solution.File, got.Notes.Lines(), got.ProblemAtFault}
		}
		groups := unstatedGroups(t.Problem, solution, verdictsOf(got))
		result := SolutionResult{solution, got, AsStated(t.Problem, solution, got)}
		v.Solutions = append(v.Solutions, result)
		switch listed := solution.Line > 0; {
		case result.AsStated:
		case groups != nil:
			check.Faults = append(check.Faults, fmt.Sprintf("problem.toml:%d: %s gets %s%s",
				solution.Line, solution.File, strings.Join(groups, ", and "), reason(got)))
		case listed:
			check.Faults = append(check.Faults, fmt.Sprintf("problem.toml:%d: %s gets %s %v, not %s%s",
				solution.Line, solution.File, got.Verdict, got.Score, Stated(solution), reason(got)))
		default:
			v.Warnings = append(v.Warnings, fmt.Sprintf("the model %s gets %s under the problem's own limits%s", solution.File, got.Verdict, reason(got)))
		}
	}
	if len(t.Problem.Solutions) > 0 {
		v.Checks = append(v.Checks, check)
	}
	if !v.Proved() {
		v.Warnings = append(v.Warnings, fmt.Sprintf("no solution scores %v, so nothing shows that the answers are "+
			"right and the limits can be met; list one under [[solutions]]", t.Problem.MaxScore))
	}
	warnings, err := t.taskWarnings(ctx, v.Solutions)
	v.Warnings = append(v.Warnings, warnings...)
	return err
}

func reason(got judge.Judgement) string {
	for _, test := range got.Tests {
		if test.Verdict != judge.Accepted {
			return fmt.Sprintf(" (test %s: %s)", test.Name, test.Reason.Clauses())
		}
	}
	if got.Verdict == judge.CompileFailed {
		return strings.TrimRight(": "+got.Notes.Lines()+"\n"+got.CompileLog, "\n")
	}
	return ""
}

// MeantToPass reports whether a solution is listed as right, by its verdict or by its score.
func MeantToPass(p *problems.Problem, s problems.Solution) bool {
	return s.Verdict == string(judge.Accepted) || s.Verdict == "" && s.Score != nil && s.Score.Equal(p.MaxScore)
}
