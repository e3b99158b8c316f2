package author

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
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
	// Subject names it in the terminal, such as "tests". A page looks its heading up by it.
	Subject string
	// Summary tells what was found right; it is shown if there are no faults.
	Summary message.Text
	Faults  []message.Text
}

// Verification is all that verify found.
type Verification struct {
	Checks    []Check
	Warnings  []message.Text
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
	// Each of these is a fault, or empty: the test cannot be made or is invalid, the model gives another answer,
	// a second generation gives another input, the input breaks a bound of one of its groups.
	unusable, disagrees, drifts, misfits message.Text

	digest    string
	inputSize int64
	report    testgen.Report
	// answerLines is counted only as far as there is credit by line.
	answerLines int
}

// Verify fails only where the judge does; the problem's faults are in the result.
func (t Tools) Verify(ctx context.Context) (Verification, error) {
	p := t.Problem
	tests := p.Tests(p.Seed)
	found, err := t.examineTests(ctx, tests)
	if err != nil {
		return Verification{}, err
	}
	check := func(subject string, summary message.Text, pick func(findings) message.Text) Check {
		return Check{subject, summary, gather(tests, found, pick)}
	}
	inputs := check("tests", i18n.Text("check.sound.valid_tests", "number", len(tests)),
		func(f findings) message.Text { return f.unusable })
	if p.Description == nil && p.Validator == nil {
		inputs.Summary = i18n.Text("check.sound.answered_tests", "number", len(tests))
	}
	v := Verification{Checks: []Check{inputs}}
	for i, f := range found {
		if f.unusable+f.disagrees+f.drifts != "" {
			v.Faulty = append(v.Faulty, tests[i].Name)
		}
	}
	hasAnswer := func(test problems.Test) bool { return test.AnswerFile != "" }
	if p.Model != nil && p.Check.Interactor == nil && slices.ContainsFunc(tests, hasAnswer) {
		v.Checks = append(v.Checks, check("examples", i18n.Text("check.sound.examples"),
			func(f findings) message.Text { return f.disagrees }))
	}
	if slices.ContainsFunc(tests, func(test problems.Test) bool { return test.InputFile == "" }) {
		v.Checks = append(v.Checks, check("generation", i18n.Text("check.sound.generation"),
			func(f findings) message.Text { return f.drifts }))
	}
	if narrowsGroups(p) {
		v.Checks = append(v.Checks, check("groups", i18n.Text("check.sound.groups"),
			func(f findings) message.Text { return f.misfits }))
	}
	v.Checks = append(v.Checks, checkPoints(p))
	v.Checks = append(v.Checks, checkPictures(p)...)
	v.addQuestions(p)
	if len(inputs.Faults) > 0 {
		v.Warnings = []message.Text{i18n.Text("check.unsound_tests")}
		return v, nil
	}
	v.Warnings = slices.Concat(duplicates(tests, found), unreached(p, found), cleaningWarnings(p, tests))
	if err := t.verifyScoring(ctx, &v, found); err != nil {
		return v, err
	}
	err = t.verifySolutions(ctx, &v, answeredByModel(tests, found))
	return v, err
}

func (v *Verification) addQuestions(p *problems.Problem) {
	asked, err := questions.Read(p.FS)
	if err != nil {
		v.Checks = append(v.Checks, Check{Subject: "questions", Faults: []message.Text{message.TextOf(err)}})
	}
	v.Questions = asked.Open()
}

func (t Tools) examineTests(ctx context.Context, tests []problems.Test) ([]findings, error) {
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	found := make([]findings, len(tests))
	err := t.eachTest(ctx, i18n.Text("progress.checking"), tests, func(ctx context.Context, i int) error {
		return t.examine(ctx, bench, tests[i], &found[i])
	})
	if err != nil {
		return nil, err
	}
	// A generator that is seeded from the clock repeats itself within one second, so wait for the next.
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
			found[i].drifts = i18n.Text("check.drifts")
		}
		return blame(err, &found[i].drifts)
	})
}

func (t Tools) eachTest(
	ctx context.Context, doing message.Text, tests []problems.Test, work func(ctx context.Context, i int) error,
) error {
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(t.Judge.Jobs())
	for i, test := range tests {
		group.Go(func() error {
			if err := work(ctx, i); err != nil {
				return i18n.Fail("check.in_test", "test", test.Name, "why", err)
			}
			t.Status(i18n.Text("progress.tests", "doing", doing, "done", done.Add(1), "total", len(tests)))
			return nil
		})
	}
	return group.Wait()
}

// blame notes an error that is the problem's own as a fault, and returns any other.
func blame(err error, fault *message.Text) error {
	if _, own := errors.AsType[*judge.ProblemError](err); own {
		*fault = message.TextOf(err)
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
	found.digest = files.Generated
	found.inputSize = files.Input.Size()
	p := t.Problem
	found.answerLines = countLines(files.Answer, len(p.Check.Lines))
	if p.Description != nil {
		input := io.NewSectionReader(files.Input, 0, files.Input.Size())
		if found.report, err = p.Description.Validate(input, p.Conditions()...); err != nil {
			found.unusable = message.TextOf(err)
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
	trial, err := bench.Check(ctx, files.Case, judge.Content(modelled.Bytes()))
	if err == nil && trial.Verdict != judge.Accepted {
		found.disagrees = i18n.Text("check.disagrees", "file", test.AnswerFile, "why", trial.Reason)
	}
	return blame(err, &found.disagrees)
}

func countLines(text *io.SectionReader, most int) (count int) {
	lines := bufio.NewScanner(io.NewSectionReader(text, 0, text.Size()))
	lines.Buffer(nil, int(text.Size())+1)
	for count < most && lines.Scan() {
		count++
	}
	return count
}

// gather lists each distinct fault once, with the tests that have it.
func gather(tests []problems.Test, found []findings, pick func(findings) message.Text) (gathered []message.Text) {
	faults, names := testsBy(tests, func(i int) message.Text { return pick(found[i]) })
	for _, fault := range faults {
		gathered = append(gathered, i18n.Text("check.of_tests", "tests", listTests(names[fault]), "fault", fault))
	}
	return gathered
}

// testsBy collects the tests' names by a key. The keys are in order of first use, and an empty one is left out.
func testsBy[Key ~string](tests []problems.Test, key func(i int) Key) (keys []Key, names map[Key][]string) {
	names = map[Key][]string{}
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

func listTests(names []string) message.Text {
	const most = 12
	switch {
	case len(names) == 0:
		return i18n.Text("check.tests.none")
	case len(names) == 1:
		return i18n.Text("check.tests.single", "name", names[0])
	case len(names) > most:
		return i18n.Text("check.tests.more", "names", strings.Join(names[:most], ", "), "more", len(names)-most)
	default:
		return i18n.Text("check.tests.several", "names", strings.Join(names, ", "))
	}
}

func duplicates(tests []problems.Test, found []findings) (warnings []message.Text) {
	digests, names := testsBy(tests, func(i int) string { return found[i].digest })
	for _, digest := range digests {
		if len(names[digest]) > 1 {
			warnings = append(warnings, i18n.Text("check.duplicates", "tests", listTests(names[digest])))
		}
	}
	return warnings
}

func unreached(p *problems.Problem, found []findings) (warnings []message.Text) {
	if p.Description == nil {
		if p.Validator == nil {
			return []message.Text{i18n.Text("check.unvalidated")}
		}
		return nil
	}
	for b, bound := range found[0].report.Bounds {
		if !slices.ContainsFunc(found, func(f findings) bool { return f.report.Bounds[b].Reached }) {
			warnings = append(warnings, i18n.Text("check.unreached",
				"line", p.DescriptionLine+bound.Line-1, "described", bound.Line, "bound", bound.Name))
		}
	}
	return warnings
}
