// Package marks says which attempt counts, and gathers a class's scores into a gradebook.
// It knows nothing of who may see them, or of how they are shown.
package marks

import (
	"cmp"
	"context"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Gradebook is a class's scores, problem by problem.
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

// Row is a pupil with an entry for each problem, which is nil where nothing was graded.
type Row struct {
	*homework.Pupil
	Entries []*Entry
}

// Entry is the attempt that counts.
type Entry struct {
	homework.Attempt
	store.Result
	// Counterexample is set by FindCounterexamples, if it finds one.
	Counterexample *store.Counterexample
	// Findings are set by Explain.
	Findings []judge.Finding
}

// Refused returns the files that were handed in, and not graded, where a problem has no mark.
func (r Row) Refused(problem int) []homework.Refusal {
	if r.Entries[problem] != nil {
		return nil
	}
	return r.Refusals(problem)
}

// Total is a pupil's sum. It is not known while any mark has no score.
func (r Row) Total() (total units.Points, known bool) {
	for _, entry := range r.Entries {
		if entry == nil {
			continue
		}
		if !entry.Judgement.Verdict.Scored() {
			return units.Points{}, false
		}
		total = total.Add(entry.Judgement.Score)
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

// Entries returns those that there are for one problem.
func (b Gradebook) Entries(problem int) (entries []*Entry) {
	for _, row := range b.Rows {
		if row.Entries[problem] != nil {
			entries = append(entries, row.Entries[problem])
		}
	}
	return entries
}

// Book makes a gradebook of an assignment's sheet. all are the problems that it grades.
func (g Grader) Book(ctx context.Context, sheet *Sheet, all []*problems.Problem) (Gradebook, error) {
	book := Gradebook{Problems: all, Rule: Rule(sheet.Attempts)}
	for _, person := range sheet.Listed() {
		label := sheet.register.Label(person)
		row := Row{&homework.Pupil{User: label, Name: label}, make([]*Entry, len(all))}
		for i, p := range all {
			cell := sheet.Work[person.ID][p.Name]
			attempt := cmp.Or(cell.Unscored, cell.Counted)
			if attempt == nil {
				continue
			}
			result, err := g.Store.Result(ctx, attempt.ID, store.Counted)
			if err != nil {
				return book, err
			}
			if attempt.Judgement.Tests != nil {
				result.Judgement = attempt.Judgement // the best of several submissions' outputs
			} else if attempt.Late && attempt.Judgement.Verdict.Scored() {
				result.Judgement.Score = attempt.Judgement.Score
			}
			row.Entries[i] = &Entry{Result: result}
		}
		book.Rows = append(book.Rows, row)
	}
	err := g.Store.Results(ctx, store.Filter{AssignmentID: sheet.ID}, func(r store.Result) error {
		p := sheet.register.Person(r.PersonID)
		if p != nil && sheet.Lists(p) && sheet.Timing(p.ID, r.Submission) != store.Practice {
			r.User = sheet.register.Label(p)
			book.attempts = append(book.attempts, r)
		}
		return nil
	})
	return book, err
}

// choose picks the attempt that counts, and lists the others as unused.
func (b *Gradebook) choose(
	user string, p *problems.Problem, attempts []homework.Attempt, byPath map[string]*store.Result,
) (chosen *Entry) {
	together := b.Rule == Best && p.Task.Type == problems.OutputTask
	var best judge.Judgement
	for _, attempt := range b.Rule.candidates(attempts) {
		result := *byPath[attempt.Path]
		b.attempts = append(b.attempts, result)
		b.attempts[len(b.attempts)-1].User = user
		if together && result.Judgement.Verdict.Scored() {
			best = judge.BestOutputs(p, best, result.Judgement)
			if result.Judgement = best; chosen != nil && chosen.Judgement.Verdict.Scored() {
				chosen.Judgement = best
			}
		}
		if chosen == nil || b.Rule.Prefers(result.Judgement, chosen.Judgement) {
			chosen = &Entry{Attempt: attempt, Result: result}
		}
	}
	for _, attempt := range attempts {
		if attempt.Path == chosen.Path || together {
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
