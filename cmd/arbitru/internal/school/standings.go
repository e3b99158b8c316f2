package school

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Standings is the scoreboard, best first.
type Standings struct {
	Problems []*problems.Problem
	Rows     []Standing
}

// Standing is one pupil's row. Equal totals share a rank, and whoever got there first is listed first.
type Standing struct {
	Rank  int
	User  string
	Total units.Points
	Cells []Cell

	reached time.Time
}

// Cell is a pupil's result on a problem.
type Cell struct {
	// Counted is the submission whose score counts, or nil.
	Counted *store.Result
	// Unscored is JudgeError or Pending if a submission that may yet count has no score.
	Unscored judge.Verdict
}

// ErrNoScoreboard is for a pupil from whom the teacher keeps it.
var ErrNoScoreboard = errors.New("the scoreboard is not shown")

// SeesScoreboard reports whether Standings will answer.
func (v View) SeesScoreboard() bool {
	return v.Who.Teacher || v.Scoreboard && !v.WithholdsScores() && v.TakesPart(v.Who)
}

// Counts reports whether a submission was made in time, and under the problem's own limits.
func (v View) Counts(s store.Submission) bool {
	return !s.Overridden() && !s.SubmittedAt.Before(v.Start) && !passed(v.End, s.SubmittedAt)
}

// entries returns the pupils, the problems, and the submissions that count, in the order in which they were made.
func (v View) entries(ctx context.Context, user string) (pupils []string, set []*problems.Problem, results []store.Result, err error) {
	if pupils = []string{user}; user == "" {
		accounts, err := v.contest.db.Accounts(ctx)
		if err != nil {
			return nil, nil, nil, err
		}
		pupils = nil
		for _, a := range accounts {
			if v.TakesPart(a) {
				pupils = append(pupils, a.Name)
			}
		}
	}
	set = slices.DeleteFunc(v.Problems(), func(p *problems.Problem) bool { return user == "" && v.Hides(p.Name) })
	results, err = v.contest.db.Summaries(ctx, store.Filter{User: user, Since: v.Start})
	results = slices.DeleteFunc(results, func(r store.Result) bool { return !v.Counts(r.Submission) })
	slices.SortStableFunc(results, func(a, b store.Result) int { return a.SubmittedAt.Compare(b.SubmittedAt) })
	return pupils, set, results, err
}

// Standings are worked out from the current judgements. For pupils, they stop at the freeze.
func (v View) Standings(ctx context.Context) (Standings, error) {
	if !v.SeesScoreboard() {
		return Standings{}, ErrNoScoreboard
	}
	pupils, set, results, err := v.entries(ctx, "")
	results = slices.DeleteFunc(results, func(r store.Result) bool { return !v.Who.Teacher && passed(v.Freeze, r.SubmittedAt) })
	return rank(pupils, set, marks.Rule(v.Attempts), results), err
}

// OwnStanding is the viewer's row, unfrozen and without a rank. It has a cell for each of Problems, empty where scores are withheld.
func (v View) OwnStanding(ctx context.Context) (Standing, error) {
	pupils, set, results, err := v.entries(ctx, v.Who.Name)
	if v.WithholdsScores() {
		results = nil
	}
	return rank(pupils, set, marks.Rule(v.Attempts), results).Rows[0], err
}

func rank(pupils []string, set []*problems.Problem, rule marks.Rule, results []store.Result) Standings {
	all := marks.Collect(pupils, set, rule, results)
	scored := marks.Collect(pupils, set, rule, slices.DeleteFunc(results, func(r store.Result) bool { return !r.Judgement.Verdict.Scored() }))
	s := Standings{Problems: set}
	for i, row := range scored.Rows {
		standing := Standing{User: row.User, Cells: make([]Cell, len(set))}
		for p, mark := range row.Marks {
			if open := all.Rows[i].Marks[p]; open != nil && !open.Judgement.Verdict.Scored() {
				standing.Cells[p].Unscored = open.Judgement.Verdict
			}
			if mark == nil {
				continue
			}
			standing.Cells[p].Counted, standing.Total = &mark.Result, standing.Total.Add(mark.Judgement.Score)
			if !mark.Judgement.Score.IsZero() && mark.SubmittedAt.After(standing.reached) {
				standing.reached = mark.SubmittedAt
			}
		}
		s.Rows = append(s.Rows, standing)
	}
	slices.SortStableFunc(s.Rows, func(a, b Standing) int { return cmp.Or(b.Total.Cmp(a.Total), a.reached.Compare(b.reached)) })
	for i := range s.Rows {
		if s.Rows[i].Rank = i + 1; i > 0 && s.Rows[i].Total.Equal(s.Rows[i-1].Total) {
			s.Rows[i].Rank = s.Rows[i-1].Rank
		}
	}
	return s
}
