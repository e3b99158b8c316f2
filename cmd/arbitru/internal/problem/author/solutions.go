package author

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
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
	return asStated(s, got.Verdict, got.Score) && unstatedGroups(p, s, verdictsOf(got)) == ""
}

// Solutions adds the model to the listed ones, as one that should pass.
func (t Tools) Solutions() []problems.Solution {
	p := t.Problem
	isModel := func(s problems.Solution) bool { return s.File == p.Model.File }
	if p.Model == nil || p.Model.File == "" || slices.ContainsFunc(p.Solutions, isModel) {
		return p.Solutions
	}
	return append([]problems.Solution{{File: p.Model.File, Verdict: string(judge.Accepted)}}, p.Solutions...)
}

// ErrProblemAtFault matches the failure to judge a solution that the problem causes, as with a broken checker.
var ErrProblemAtFault = errors.New("the problem is at fault")

type unjudgedError struct {
	file           string
	why            message.Text
	problemAtFault bool
}

func (e unjudgedError) Error() string { return i18n.English(e.Message()) }

func (e unjudgedError) Message() message.Text {
	return i18n.Text("check.unjudged", "file", e.file, "why", e.why)
}

func (e unjudgedError) Is(target error) bool { return e.problemAtFault && target == ErrProblemAtFault }

func (t Tools) verifySolutions(ctx context.Context, v *Verification, answered []problems.Test) error {
	check := Check{Subject: "solutions", Summary: i18n.Text("check.sound.solutions")}
	if fault := t.languageFault(); fault != "" {
		check.Faults = []message.Text{fault}
		v.Checks = append(v.Checks, check)
		return nil
	}
	for _, solution := range t.Solutions() {
		got, err := t.judgeSolution(ctx, solution.File)
		if err != nil {
			return err
		}
		if got.Verdict == judge.JudgeError {
			return unjudgedError{solution.File, got.Notes, got.ProblemAtFault}
		}
		groups := unstatedGroups(t.Problem, solution, verdictsOf(got))
		result := SolutionResult{solution, got, AsStated(t.Problem, solution, got)}
		v.Solutions = append(v.Solutions, result)
		switch listed := solution.Line > 0; {
		case result.AsStated:
		case groups != "":
			check.Faults = append(check.Faults, i18n.Text("check.unstated_groups",
				"line", solution.Line, "file", solution.File, "groups", groups, "reason", reason(got)))
		case listed && t.isAcceptedModel(solution):
			check.Faults = append(check.Faults, i18n.Text("check.failing_model", "line", solution.Line,
				"file", solution.File, "verdict", got.Verdict, "score", got.Score, "reason", reason(got)))
		case listed:
			check.Faults = append(check.Faults, i18n.Text("check.unstated",
				"line", solution.Line, "file", solution.File, "verdict", got.Verdict, "score", got.Score,
				"stated", Stated(solution), "reason", reason(got)))
		case got.Verdict == judge.CompileFailed:
			v.Warnings = append(v.Warnings, i18n.Text("check.refused_model", "file", solution.File, "reason", reason(got)))
		default:
			v.Warnings = append(v.Warnings, i18n.Text("check.slow_model",
				"file", solution.File, "verdict", got.Verdict, "reason", reason(got)))
		}
	}
	faults, err := t.modelFaults(ctx, answered)
	if err != nil {
		return err
	}
	check.Faults = slices.Concat(faults, check.Faults)
	if len(t.Problem.Solutions) > 0 || len(check.Faults) > 0 {
		v.Checks = append(v.Checks, check)
	}
	if !v.Proved() {
		v.Warnings = append(v.Warnings, i18n.Text("check.unproved", "total", t.Problem.MaxScore))
	}
	warnings, err := t.taskWarnings(ctx, v.Solutions)
	v.Warnings = append(v.Warnings, warnings...)
	return err
}

// isAcceptedModel reports whether a solution is the model, and is listed only as AC, as the form lists it.
func (t Tools) isAcceptedModel(s problems.Solution) bool {
	model := t.Problem.Model
	return model != nil && s.File == model.File && Stated(s) == string(judge.Accepted)
}

// reason ends a sentence about a judgement with its first failed test, or with why it did not compile.
func reason(got judge.Judgement) message.Text {
	for _, test := range got.Tests {
		if test.Verdict != judge.Accepted {
			return i18n.Text("check.failed_test", "test", test.Name, "why", test.Reason)
		}
	}
	if got.Verdict == judge.CompileFailed {
		return i18n.Text("check.uncompiled", "why", &judge.CompileError{Notes: got.Notes, Log: got.CompileLog})
	}
	return ""
}

// MeantToPass reports whether a solution is listed as right, by its verdict or by its score.
func MeantToPass(p *problems.Problem, s problems.Solution) bool {
	return s.Verdict == string(judge.Accepted) || s.Verdict == "" && s.Score != nil && s.Score.Equal(p.MaxScore)
}
