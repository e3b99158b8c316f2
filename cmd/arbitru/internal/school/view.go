package school

import (
	"context"
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// View is the contest as one person may see it at one moment. All that a pupil gets passes through it.
type View struct {
	store.Settings
	Who store.Account
	Now time.Time

	contest *Contest
}

// ErrNotFound is the answer both for what does not exist and for what the viewer may not know of.
var ErrNotFound = errors.New("that does not exist, or is not open to you")

// View reads the settings afresh. With no account, it sees no problem.
func (c *Contest) View(ctx context.Context, who store.Account) (View, error) {
	settings, err := c.db.Settings(ctx)
	return View{settings, who, time.Now(), c}, err
}

func passed(moment, now time.Time) bool { return !moment.IsZero() && !now.Before(moment) }

// Started reports whether pupils may see the problems.
func (v View) Started() bool { return v.Start.IsZero() || passed(v.Start, v.Now) }

// Ended reports whether it is too late to submit.
func (v View) Ended() bool { return passed(v.End, v.Now) }

// Frozen reports whether the pupils' scoreboard leaves out the latest submissions.
func (v View) Frozen() bool { return passed(v.Freeze, v.Now) }

// TakesPart reports whether an account is a pupil of the class that the problems are for.
func (v View) TakesPart(a store.Account) bool {
	return a.Name != "" && !a.Teacher && !a.Removed && (v.Class == "" || v.Class == a.Class)
}

// Hides reports whether the teacher has left a problem out.
func (v View) Hides(problem string) bool { return slices.Contains(v.HiddenProblems, problem) }

// Problems lists those that the viewer can open. A teacher can open all.
func (v View) Problems() (open []*problems.Problem) {
	for _, f := range v.contest.folders {
		if v.Who.Teacher || v.TakesPart(v.Who) && v.Started() && !v.Hides(f.name) {
			open = append(open, f.loaded())
		}
	}
	return open
}

// Problem returns one of Problems.
func (v View) Problem(name string) (*problems.Problem, error) {
	for _, p := range v.Problems() {
		if p.Name == name {
			return p, nil
		}
	}
	return nil, ErrNotFound
}

// Statement is Problem as its folder now has it.
func (v View) Statement(name string) (*problems.Problem, error) {
	if _, err := v.Problem(name); err != nil {
		return nil, err
	}
	p, _ := v.contest.folder(name).latest() // the teacher's page tells of a fault
	return p, nil
}

// Report is a submission with as much of its judgement as the viewer may know.
type Report struct {
	store.Result
	judging.Place
	// Withheld is set if the verdict is that on the examples alone, and there is no score to show.
	Withheld bool
	// Failure, for a teacher, is why the latest try at judging it failed.
	Failure string
}

// Submission returns a pupil's own, or anyone's to a teacher.
func (v View) Submission(ctx context.Context, id int64) (Report, error) {
	if id <= 0 {
		return Report{}, ErrNotFound
	}
	// Read in this order, a submission that has just been judged is never taken for one that is not queued.
	place := v.contest.queue.Place(id)
	r, err := v.contest.db.Result(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return Report{}, ErrNotFound
	} else if err != nil {
		return Report{}, err
	}
	if _, err := v.Problem(r.Problem); err != nil || !v.Who.Teacher && (r.User != v.Who.Name || r.Overridden()) {
		return Report{}, ErrNotFound
	}
	p, _ := v.contest.folder(r.Problem).latest() // the teacher's page tells of a fault
	markExamples(&r.Judgement, p)
	report := Report{Result: r, Place: place}
	if failure := v.contest.folder(r.Problem).failure.Load(); v.Who.Teacher && failure != nil && failure.Submission == id && failure.Message != r.Judgement.Message {
		report.Failure = failure.Message
	}
	return v.disclose(report), nil
}

// Source returns the bytes of a submission that the viewer may see.
func (v View) Source(ctx context.Context, id int64) (Report, []byte, error) {
	report, err := v.Submission(ctx, id)
	if err != nil {
		return report, nil, err
	}
	source, err := v.contest.db.Source(ctx, id)
	return report, source.Data, err
}

// History lists submissions without their tests, the latest first. A pupil gets only their own, since the start.
func (v View) History(ctx context.Context, filter store.Filter) (reports []Report, err error) {
	if !v.Who.Teacher {
		filter.User = v.Who.Name
	}
	all, err := v.contest.db.Summaries(ctx, filter)
	for _, r := range slices.Backward(all) {
		if _, unseen := v.Problem(r.Problem); unseen != nil || !v.Who.Teacher && (r.Overridden() || r.SubmittedAt.Before(v.Start)) {
			continue
		}
		report := Report{Result: r, Place: v.contest.queue.Place(r.ID)}
		if v.WithholdsScores() && r.Judgement.Verdict.Scored() {
			// The verdict to show depends on the tests.
			if report, err = v.Submission(ctx, r.ID); err != nil {
				return nil, err
			}
		} else {
			report = v.disclose(report)
		}
		reports = append(reports, report)
	}
	return reports, err
}
