package judging

import (
	"context"
	"fmt"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Rule says which of a pupil's attempts at a problem counts.
type Rule string

// The rules.
const (
	Best  Rule = "best"
	Last  Rule = "last"
	First Rule = "first"
)

// Gradebook is a class's marks.
type Gradebook struct {
	Problems []*problems.Problem
	Rows     []Row
	Unused   []homework.Unused
	Rule     Rule
	// Judged counts the sources that the database did not already have a judgement for.
	Sources, Judged int

	// attempts holds all that were judged, those that do not count too.
	attempts []store.Result
}

// Row is a pupil with a mark for each problem, which is nil where nothing was graded.
type Row struct {
	*homework.Pupil
	Marks []*Mark
}

// Mark is the attempt that counts.
type Mark struct {
	homework.Attempt
	store.Result
	// Counterexample is set by Explain, if it finds one.
	Counterexample *store.Counterexample
}

// Refused returns the files that were handed in, and not graded, where a problem has no mark.
func (r Row) Refused(problem int) []homework.Refusal {
	if r.Marks[problem] != nil {
		return nil
	}
	return r.Refusals(problem)
}

// Total is a pupil's sum. It is not known while any mark has no score.
func (r Row) Total() (total units.Points, known bool) {
	for _, mark := range r.Marks {
		if mark == nil {
			continue
		}
		if !mark.Judgement.Verdict.Scored() {
			return units.Points{}, false
		}
		total = total.Add(mark.Judgement.Score)
	}
	return total, true
}

// MaxScore is the points of all the problems together.
func (b Gradebook) MaxScore() (total units.Points) {
	for _, p := range b.Problems {
		total = total.Add(p.MaxScore)
	}
	return total
}

// Marks returns the marks given for one problem.
func (b Gradebook) Marks(problem int) (marks []*Mark) {
	for _, row := range b.Rows {
		if row.Marks[problem] != nil {
			marks = append(marks, row.Marks[problem])
		}
	}
	return marks
}

// Grade stores the class's sources, each once, and judges those that have no current judgement.
func (g Grader) Grade(ctx context.Context, c homework.Class, all []*problems.Problem, rule Rule) (Gradebook, error) {
	book := Gradebook{Problems: all, Rule: rule, Unused: slices.Clone(c.Unused)}
	tasks := map[int64]*task{}
	byPath := map[string]*task{}
	var stale []*task
	for _, pupil := range c.Pupils {
		g.Status("storing the work of %s", pupil.User)
		for p, problem := range all {
			for _, attempt := range rule.candidates(pupil.Attempts[p]) {
				result, err := g.submit(ctx, pupil, problem, attempt)
				if err != nil {
					return book, err
				}
				if tasks[result.ID] == nil {
					if tasks[result.ID] = (&task{problem: problem, result: result}); g.Stale(ctx, result, problem) {
						stale = append(stale, tasks[result.ID])
					}
				}
				byPath[attempt.Path] = tasks[result.ID]
			}
		}
	}
	if err := g.refresh(ctx, stale, false); err != nil {
		return book, err
	}
	book.Sources, book.Judged = len(tasks), len(stale)
	for _, pupil := range c.Pupils {
		row := Row{pupil, make([]*Mark, len(all))}
		for p, attempts := range pupil.Attempts {
			row.Marks[p] = book.choose(attempts, byPath)
		}
		book.Rows = append(book.Rows, row)
	}
	return book, nil
}

// Collect makes a gradebook of stored results, oldest first. Those of other users or problems are passed over.
func Collect(users []string, all []*problems.Problem, rule Rule, results []store.Result) Gradebook {
	book, rows := Gradebook{Problems: all, Rule: rule}, map[string]Row{}
	for _, user := range users {
		rows[user] = Row{&homework.Pupil{User: user, Name: user}, make([]*Mark, len(all))}
		book.Rows = append(book.Rows, rows[user])
	}
	for _, r := range results {
		row, listed := rows[r.User]
		p := slices.IndexFunc(all, func(p *problems.Problem) bool { return p.Name == r.Problem })
		if !listed || p < 0 {
			continue
		}
		book.attempts = append(book.attempts, r)
		if kept := row.Marks[p]; kept == nil || rule == Last || rule == Best && beats(r.Judgement, kept.Judgement) {
			row.Marks[p] = &Mark{Result: r}
		}
	}
	return book
}

// beats leaves a tie to the earlier attempt.
func beats(later, earlier judge.Judgement) bool {
	return outranks(later, earlier) && !outranks(earlier, later)
}

func (rule Rule) candidates(attempts []homework.Attempt) []homework.Attempt {
	switch {
	case rule == Best || len(attempts) == 0:
		return attempts
	case rule == First:
		return attempts[:1]
	default:
		return attempts[len(attempts)-1:]
	}
}

func (g Grader) submit(ctx context.Context, pupil *homework.Pupil, problem *problems.Problem, attempt homework.Attempt) (store.Result, error) {
	source, err := attempt.Source(ctx)
	if err != nil {
		return store.Result{}, fmt.Errorf("%s: %w", attempt.Path, err)
	}
	submission := store.Submission{User: pupil.User, Problem: problem.Name, FileName: source.Name, Language: source.Language, SubmittedAt: time.Now()}
	id, err := g.Store.SubmitOnce(ctx, submission, source.Data)
	if err != nil {
		return store.Result{}, err
	}
	return g.Store.Result(ctx, id)
}

// choose picks the attempt that counts, and lists the others as unused.
func (b *Gradebook) choose(attempts []homework.Attempt, byPath map[string]*task) (chosen *Mark) {
	for _, attempt := range b.Rule.candidates(attempts) {
		b.attempts = append(b.attempts, byPath[attempt.Path].result)
		if mark := (&Mark{Attempt: attempt, Result: byPath[attempt.Path].result}); chosen == nil || !outranks(chosen.Judgement, mark.Judgement) {
			chosen = mark
		}
	}
	for _, attempt := range attempts {
		if attempt.Path == chosen.Path {
			continue
		}
		reason := fmt.Sprintf("the %s attempt counts, and that is %s", b.Rule, chosen.Path)
		if t := byPath[attempt.Path]; t != nil && t.result.Judgement.Verdict.Scored() {
			reason += fmt.Sprintf("; this one scores %v", t.result.Judgement.Score)
		}
		b.Unused = append(b.Unused, homework.Unused{Path: attempt.Path, Reason: reason})
	}
	return chosen
}

// outranks puts an attempt without a score above all but a full one: it may be the best.
func outranks(a, b judge.Judgement) bool {
	switch {
	case !a.Verdict.Scored():
		return b.Verdict != judge.Accepted
	case !b.Verdict.Scored():
		return a.Verdict == judge.Accepted
	default:
		return a.Score.Cmp(b.Score) > 0
	}
}
