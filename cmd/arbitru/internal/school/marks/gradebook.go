// Package marks says which attempt counts, and gathers a class's scores into a gradebook.
// It knows nothing of who may see them, or of how they are shown.
package marks

import (
	"slices"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
	"arbitru/problems/units"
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
	// Counterexample is set by FindCounterexamples, if it finds one.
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
		if kept := row.Marks[p]; kept == nil || rule.Prefers(r.Judgement, kept.Judgement) {
			row.Marks[p] = &Mark{Result: r}
		}
	}
	return book
}

// choose picks the attempt that counts, and lists the others as unused.
func (b *Gradebook) choose(attempts []homework.Attempt, byPath map[string]*store.Result) (chosen *Mark) {
	for _, attempt := range b.Rule.candidates(attempts) {
		result := *byPath[attempt.Path]
		b.attempts = append(b.attempts, result)
		if chosen == nil || b.Rule.Prefers(result.Judgement, chosen.Judgement) {
			chosen = &Mark{Attempt: attempt, Result: result}
		}
	}
	for _, attempt := range attempts {
		if attempt.Path == chosen.Path {
			continue
		}
		reason := i18n.Text("homework.counts."+string(b.Rule), "path", chosen.Path)
		if result := byPath[attempt.Path]; result != nil && result.Judgement.Verdict.Scored() {
			reason += i18n.Text("homework.scores", "score", result.Judgement.Score)
		}
		b.Unused = append(b.Unused, homework.Unused{Path: attempt.Path, Reason: reason})
	}
	return chosen
}
