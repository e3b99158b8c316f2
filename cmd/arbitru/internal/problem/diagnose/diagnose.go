// Package diagnose gives a pupil something to act on when a source fails. To the faults that the engine sees in a run,
// it adds those of a plain wrong answer: a slip in the output's form, a line where a small change passes every test,
// and a failing case. No verdict depends on it.
package diagnose

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// mostLines is as many as a beginner will read beside a case. It also bounds what a program can signal of a hidden test.
const mostLines = 3

// Explain looks for the faults behind a judgement of the job. The likeliest line comes first, and a case last.
// It finds nothing in an accepted source.
func Explain(ctx context.Context, local *judge.Local, job judge.Job, made judge.Judgement) ([]judge.Finding, error) {
	return explain(ctx, local, job, made, (*inquiry).searchAll)
}

// ExplainExamples is Explain for a source that has been run on the examples only. It tries no other input, and
// gives no case, since the caller shows those runs.
func ExplainExamples(
	ctx context.Context, local *judge.Local, job judge.Job, made judge.Judgement,
) ([]judge.Finding, error) {
	return explain(ctx, local, job, made, (*inquiry).searchExamples)
}

func explain(
	ctx context.Context, local *judge.Local, job judge.Job, made judge.Judgement,
	search func(*inquiry, context.Context) error,
) ([]judge.Finding, error) {
	if !hasOutputs(job, made) {
		return local.Explain(ctx, job, made)
	}
	language, err := local.Identify(job.Source)
	if err != nil {
		return nil, err
	}
	q := &inquiry{local: local, job: job, language: language, bench: local.Workbench(job.Problem)}
	defer q.bench.Close()
	var observed []judge.Finding
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		observed, err = local.Explain(ctx, job, made)
		return err
	})
	group.Go(func() (err error) {
		if q.program, err = q.bench.Compile(ctx, job.Source); err != nil {
			return err
		}
		defer q.program.Close()
		if !bundle.Is(job.Source.Data) {
			q.text, _ = plaintext.Decode(job.Source.Data) // it has just been compiled
		}
		if err := q.readTests(ctx, made); err != nil {
			return err
		}
		return search(q, ctx)
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return q.inOrder(observed), nil
}

// hasOutputs reports whether a program ran and failed, on inputs that have answers to show.
func hasOutputs(job judge.Job, made judge.Judgement) bool {
	ran := made.Verdict.Scored() && made.Verdict != judge.CompileFailed
	return ran && made.Verdict != judge.Accepted &&
		job.Problem.Task.Type != problems.OutputTask && job.Problem.Check.Interactor == nil
}

// An inquiry is the state of one explanation.
type inquiry struct {
	local    *judge.Local
	bench    *judge.Workbench
	job      judge.Job
	program  *judge.Program
	language string
	// text is empty for several files.
	text string
	// tests are those that are short enough to run often, the shortest first.
	tests []test
	// settings is the test whose flags and points a checker is given for a drawn input.
	settings problems.Test
	drawn    drawing

	// The findings so far. A doubtful one gives way to a repair.
	ofForm, silences, doubtful, repairs, cases []judge.Finding
}

func (q *inquiry) searchExamples(ctx context.Context) error {
	failed, found := q.firstFailure()
	if !found || !failed.Test.Example {
		return nil
	}
	err := q.show(ctx, failed)
	// What is said beside the case is kept only if it names a slip.
	for _, f := range q.cases {
		if strings.HasPrefix(f.Text.Code(), "slip.") {
			q.ofForm = append(q.ofForm, failed.about(judge.Finding{Kind: judge.FormatFinding, Text: f.Text}))
		}
	}
	q.cases = nil
	return err
}

func (q *inquiry) searchAll(ctx context.Context) error {
	failed, found := q.firstFailure()
	if !found || !failed.isShowable() {
		smallest, err := q.smallestFailure(ctx)
		if err != nil {
			return err
		}
		if smallest != nil {
			failed, found = *smallest, true
		}
	}
	if !found {
		return nil
	}
	if err := q.show(ctx, failed); err != nil || len(q.ofForm) > 0 {
		return err
	}
	return withinReason(ctx, func(ctx context.Context) error { return q.findRepair(ctx, failed) })
}

func (q *inquiry) inOrder(observed []judge.Finding) []judge.Finding {
	// The engine only guesses at a prompt, from the source's text.
	if len(q.ofForm) > 0 {
		observed = slices.DeleteFunc(observed, func(f judge.Finding) bool { return f.Text.Code() == "explain.prompt" })
	}
	// With a variable that has no value, any change may pass by chance.
	if slices.ContainsFunc(observed, func(f judge.Finding) bool { return f.Kind == "uninitialised" }) {
		q.repairs = nil
	}
	inferred := slices.Concat(q.ofForm, q.repairs, q.silences)
	if len(inferred) == 0 && len(observed) == 0 {
		inferred = q.doubtful
	}
	lines := slices.Concat(observed, inferred)
	return slices.Concat(lines[:min(len(lines), mostLines)], q.cases)
}

// unlessProblems drops the error of a problem's own program, for which the pupil's source is not to blame.
func unlessProblems(err error) error {
	if _, own := errors.AsType[*judge.ProblemError](err); own {
		return nil
	}
	return err
}
