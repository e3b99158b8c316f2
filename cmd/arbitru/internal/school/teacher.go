package school

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// The faults of settings.
var (
	ErrTimes  = errors.New("the start must come before the freeze, and both before the end")
	ErrChoice = errors.New("that is not one of the choices")
)

// Configure replaces the settings.
func (c *Contest) Configure(ctx context.Context, s store.Settings) error {
	switch {
	case !s.End.IsZero() && (!s.Start.Before(s.End) || s.Freeze.After(s.End)), !s.Freeze.IsZero() && s.Freeze.Before(s.Start):
		return ErrTimes
	case !slices.Contains([]string{EachTest, ScoreOnly, ExamplesOnly}, s.Feedback),
		!slices.Contains([]marks.Rule{marks.Best, marks.Last}, marks.Rule(s.Attempts)):
		return ErrChoice
	}
	return c.db.SaveSettings(ctx, s)
}

// Health is what a teacher should know of a problem.
type Health struct {
	*problems.Problem
	// Fault is why its folder does not load; the version before stays in use.
	Fault   error
	Failure *Failure
	// Submissions counts those since the start, Outdated those judged on another version, and Failed those with a JE.
	Submissions, Outdated, Failed int
}

// Health looks at each problem's folder and judgements.
func (v View) Health(ctx context.Context) (all []Health, err error) {
	for _, f := range v.contest.folders {
		h := Health{Failure: f.failure.Load()}
		h.Problem, h.Fault = f.latest()
		results, err := v.contest.db.Summaries(ctx, store.Filter{Problem: f.name, Since: v.Start})
		if err != nil {
			return nil, err
		}
		for _, r := range results {
			if h.Submissions++; r.Judgement.Verdict == judge.JudgeError {
				h.Failed++
			} else if r.Judgement.Verdict.Scored() && v.contest.grader.Stale(ctx, r.Judgement, h.Problem) {
				h.Outdated++
			}
		}
		all = append(all, h)
	}
	return all, nil
}

// Rejudge queues one submission, or a problem's since the start, and counts them. Without afresh, it takes
// only those that are stale, and only the tests that a change touched are run.
func (v View) Rejudge(ctx context.Context, filter store.Filter, afresh bool) (queued int, err error) {
	c := v.contest
	if filter.ID == 0 {
		if _, err := v.Statement(filter.Problem); err != nil {
			return 0, err
		}
		filter.Since = v.Start
	}
	results, err := c.db.Summaries(ctx, filter)
	for _, r := range results {
		if f := c.folder(r.Problem); f != nil && (afresh || c.grader.Stale(ctx, r.Judgement, f.loaded())) {
			f.failure.Store(nil)
			e := entryFor(r)
			e.Afresh = afresh && r.Judgement.Verdict != judge.Pending
			c.queue.Add(e)
			queued++
		}
	}
	return queued, err
}

// Gradebook gives the marks of the pupils who take part, unfrozen. The tests and the copies come only with details.
func (v View) Gradebook(ctx context.Context, details bool) (pages report.Pages, err error) {
	grader := v.contest.grader
	pupils, set, results, err := v.entries(ctx, "")
	if err != nil {
		return pages, err
	}
	pages = report.Pages{Title: v.Title, Book: marks.Collect(pupils, set, marks.Rule(v.Attempts), results)}
	pages.Text = func(mark *marks.Mark) (string, error) { return grader.Text(ctx, mark) }
	if !details {
		return pages, nil
	}
	for p := range set {
		for _, mark := range pages.Book.Marks(p) {
			if mark.Result, err = v.contest.db.Result(ctx, mark.ID); err != nil {
				return pages, err
			}
		}
	}
	pages.Copies, err = grader.Copies(ctx, pages.Book)
	return pages, err
}
