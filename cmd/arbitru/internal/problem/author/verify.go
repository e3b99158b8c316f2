package author

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// Tools is a problem with the judge that runs its programs.
type Tools struct {
	Judge   *judge.Local
	Problem *problems.Problem
	// Status shows progress.
	Status func(message.Text)
}

// Check is one thing that verify looks at.
type Check struct {
	Subject string
	// Summary tells what was found right; it is shown if there are no faults.
	Summary string
	Faults  []string
}

// Verification is all that verify found.
type Verification struct {
	Checks    []Check
	Warnings  []string
	Solutions []SolutionResult
	// Faulty names the tests that the faults of Checks are in.
	Faulty []string
	// Questions are those of the problem's import that are still open. Each counts as a fault.
	Questions questions.List
}

// Faults counts what must be mended.
func (v Verification) Faults() (count int) {
	for _, check := range v.Checks {
		count += len(check.Faults)
	}
	return count + len(v.Questions)
}

// Proved reports whether some solution is accepted.
func (v Verification) Proved() bool {
	isAccepted := func(s SolutionResult) bool { return s.Judgement.Verdict == judge.Accepted }
	return slices.ContainsFunc(v.Solutions, isAccepted)
}

// findings are what verify learned of one test.
type findings struct {
	unusable, disagrees, drifts, misfits string
	digest                               string
	report                               testgen.Report
}

// Verify fails only where the judge does; the problem's faults are in the result.
func (t Tools) Verify(ctx context.Context) (Verification, error) {
	p := t.Problem
	tests := p.Tests(p.Seed)
	found, err := t.examineTests(ctx, tests)
	if err != nil {
		return Verification{}, err
	}
	answered := 0
	for _, test := range tests {
		if test.AnswerFile != "" {
			answered++
		}
	}
	inputs := Check{"tests", fmt.Sprintf("all %d are valid and have answers", len(tests)), gather(tests, found, func(f findings) string { return f.unusable })}
	if p.Description == nil && p.Validator == nil {
		inputs.Summary = fmt.Sprintf("all %d have answers", len(tests))
	}
	v := Verification{Checks: []Check{inputs}}
	for i, f := range found {
		if f.unusable+f.disagrees+f.drifts != "" {
			v.Faulty = append(v.Faulty, tests[i].Name)
		}
	}
	if p.Model != nil && p.Check.Interactor == nil && answered > 0 {
		v.Checks = append(v.Checks, Check{"examples", "every hand-written answer matches the model", gather(tests, found, func(f findings) string { return f.disagrees })})
	}
	if slices.ContainsFunc(tests, func(test problems.Test) bool { return test.InputFile == "" }) {
		v.Checks = append(v.Checks, Check{"generation", "a second run gives the same bytes", gather(tests, found, func(f findings) string { return f.drifts })})
	}
	if narrowsGroups(p) {
		misfits := gather(tests, found, func(f findings) string { return f.misfits })
		v.Checks = append(v.Checks, Check{"groups", "every test is within what its groups allow", misfits})
	}
	v.Checks = append(v.Checks, checkPoints(p))
	v.addQuestions(p)
	if len(inputs.Faults) > 0 {
		v.Warnings = []string{"claims and solutions cannot be checked until every test is sound"}
		return v, nil
	}
	if len(p.Claims) > 0 {
		v.Checks = append(v.Checks, checkClaims(p, found))
	}
	v.Warnings = slices.Concat(duplicates(tests, found), unreached(p, found), cleaningWarnings(p, tests))
	return v, t.verifySolutions(ctx, &v)
}

func (v *Verification) addQuestions(p *problems.Problem) {
	asked, err := questions.Read(p.FS)
	if err != nil {
		v.Checks = append(v.Checks, Check{Subject: "questions", Faults: []string{err.Error()}})
	}
	v.Questions = asked.Open()
}

func (t Tools) examineTests(ctx context.Context, tests []problems.Test) ([]findings, error) {
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	found := make([]findings, len(tests))
	err := t.eachTest(ctx, i18n.Text("progress.checking"), tests, func(ctx context.Context, i int) error { return t.examine(ctx, bench, tests[i], &found[i]) })
	if err != nil {
		return nil, err
	}
	// A generator seeded from the clock repeats itself within one second.
	if slices.ContainsFunc(tests, func(test problems.Test) bool { return test.Generator != nil }) {
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(1020 * time.Millisecond)))
	}
	return found, t.eachTest(ctx, i18n.Text("progress.generating_again"), tests, func(ctx context.Context, i int) error {
		if tests[i].InputFile != "" || found[i].digest == "" {
			return nil
		}
		hash := sha256.New()
		err := bench.Generate(ctx, tests[i], hash)
		if err == nil && hex.EncodeToString(hash.Sum(nil)) != found[i].digest {
			found[i].drifts = "the generator gave another input the second time; take all its randomness from {seed}"
		}
		return blame(err, &found[i].drifts)
	})
}

func (t Tools) eachTest(ctx context.Context, doing message.Text, tests []problems.Test, work func(ctx context.Context, i int) error) error {
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(t.Judge.Jobs())
	for i, test := range tests {
		group.Go(func() error {
			if err := work(ctx, i); err != nil {
				return fmt.Errorf("test %s: %w", test.Name, err)
			}
			t.Status(i18n.Text("progress.tests", "doing", doing, "done", done.Add(1), "total", len(tests)))
			return nil
		})
	}
	return group.Wait()
}

// blame notes an error that is the problem's own as a fault, and returns any other.
func blame(err error, fault *string) error {
	if _, own := errors.AsType[*judge.ProblemError](err); own {
		*fault = err.Error()
		return nil
	}
	return err
}

func (t Tools) examine(ctx context.Context, bench *judge.Workbench, test problems.Test, found *findings) error {
	files, err := bench.Files(ctx, test)
	if err != nil {
		return blame(err, &found.unusable)
	}
	defer files.Close()
	found.digest = files.InputDigest()
	p := t.Problem
	if p.Description != nil {
		var claims []*testgen.Claim
		for _, claim := range p.Claims {
			claims = append(claims, claim.Condition)
		}
		if found.report, err = p.Description.Validate(io.NewSectionReader(files.Input, 0, files.Input.Size()), claims...); err != nil {
			found.unusable = err.Error()
		}
		found.misfits = misfit(p, test, files.Input)
	}
	if test.AnswerFile == "" || p.Model == nil || p.Check.Interactor != nil {
		return nil
	}
	var modelled bytes.Buffer
	if err := bench.Answer(ctx, files.Input, &modelled); err != nil {
		return blame(err, &found.disagrees)
	}
	trial, err := bench.Check(ctx, files.Case, section(modelled.Bytes()))
	if err == nil && trial.Verdict != judge.Accepted {
		found.disagrees = fmt.Sprintf("the model does not give the answer in %s: %s", test.AnswerFile, trial.Reason.Clauses())
	}
	return blame(err, &found.disagrees)
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// gather lists each distinct fault once, with the tests that have it.
func gather(tests []problems.Test, found []findings, pick func(findings) string) []string {
	texts, sufferers := group(tests, func(i int) string { return pick(found[i]) })
	for i, text := range texts {
		texts[i] = listTests(sufferers[text]) + ": " + text
	}
	return texts
}

// group collects the tests' names by a key, in order of first use. An empty key is left out.
func group(tests []problems.Test, key func(i int) string) (keys []string, names map[string][]string) {
	names = map[string][]string{}
	for i, test := range tests {
		if k := key(i); k != "" {
			if names[k] == nil {
				keys = append(keys, k)
			}
			names[k] = append(names[k], test.Name)
		}
	}
	return keys, names
}

func listTests(names []string) string {
	const most = 12
	switch {
	case len(names) == 0:
		return "no test"
	case len(names) == 1:
		return "test " + names[0]
	case len(names) > most:
		return fmt.Sprintf("tests %s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	default:
		return "tests " + strings.Join(names, ", ")
	}
}

func checkPoints(p *problems.Problem) Check {
	check := Check{Subject: "points", Summary: fmt.Sprintf("they add up to %v", p.MaxScore)}
	if !p.FreePoints.IsZero() {
		check.Summary += fmt.Sprintf(", of which %v are free", p.FreePoints)
	}
	if !p.MaxScore.Equal(p.Total) {
		check.Faults = []string{fmt.Sprintf("problem.toml: the points add up to %s, not %v; correct them, or state total = %v if that is meant",
			p.MaxScore.Exact(), p.Total, p.MaxScore)}
	}
	return check
}

func checkClaims(p *problems.Problem, found []findings) Check {
	check := Check{Subject: "claims", Summary: fmt.Sprintf("all %d hold", len(p.Claims))}
	tests := p.Tests(p.Seed)
	for c, claim := range p.Claims {
		// This is the score of a program that is right exactly where the claim holds.
		shares := make([]units.Points, len(tests))
		var names []string
		for i, test := range tests {
			if found[i].report.Holds[c] {
				shares[i], names = units.Ratio(1, 1), append(names, test.Name)
			}
		}
		if worth := judge.Score(p, tests, shares); !sameScore(worth, claim.Points) {
			check.Faults = append(check.Faults, fmt.Sprintf("problem.toml:%d: tests with %s are worth %v points, not %v; it holds for %s",
				claim.Line, claim.Holds, worth, claim.Points, listTests(names)))
		}
	}
	return check
}

// sameScore lets a score be stated exactly, or rounded as the judge prints it.
func sameScore(got, stated units.Points) bool {
	rounded, _ := units.ParsePoints(got.String()) // a score is never negative
	return got.Equal(stated) || rounded.Equal(stated)
}

func duplicates(tests []problems.Test, found []findings) (warnings []string) {
	digests, names := group(tests, func(i int) string { return found[i].digest })
	for _, digest := range digests {
		if len(names[digest]) > 1 {
			warnings = append(warnings, listTests(names[digest])+" are duplicates: they have the same input")
		}
	}
	return warnings
}

func unreached(p *problems.Problem, found []findings) (warnings []string) {
	if p.Description == nil {
		if p.Validator == nil {
			return []string{"nothing validates the inputs; add describe or validator under [input]"}
		}
		return nil
	}
	for b, bound := range found[0].report.Bounds {
		if !slices.ContainsFunc(found, func(f findings) bool { return f.report.Bounds[b].Reached }) {
			warnings = append(warnings, fmt.Sprintf("problem.toml:%d: no test reaches the bound %s", p.DescriptionLine+bound.Line-1, bound.Name.Clauses()))
		}
	}
	return warnings
}
