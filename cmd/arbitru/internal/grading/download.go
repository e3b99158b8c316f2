package grading

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

// Homework is a download whose sources are stored.
type Homework struct {
	Pupils   []Handed
	Problems []bank.Problem
	Rule     marks.Rule
	Unused   []homework.Unused
	// Submissions has the id of each source that could count, by its path.
	Submissions map[string]int64
}

// Handed is a pupil of a download, with the person who got the work.
type Handed struct {
	*homework.Pupil
	OwnerID int64
}

// Tasks lists the homework's submissions, each once. skip leaves out the tests that cannot change a score.
func (h Homework) Tasks(skip bool) (tasks []judging.Task) {
	listed := map[int64]bool{0: true}
	for _, pupil := range h.Pupils {
		for i, attempts := range pupil.Attempts {
			for _, attempt := range attempts {
				id := h.Submissions[attempt.Path]
				if !listed[id] {
					tasks = append(tasks, judging.Task{ID: id, Problem: h.Problems[i].Problem, Skip: skip})
				}
				listed[id] = true
			}
		}
	}
	return tasks
}

// gradeAlone judges the homework that has no current judgement, and makes a gradebook of it alone.
func (g Grader) gradeAlone(ctx context.Context, h Homework, skip bool) (Gradebook, error) {
	book := Gradebook{Problems: bank.Loaded(h.Problems), Rule: h.Rule, Unused: slices.Clone(h.Unused)}
	results := map[int64]*store.Result{}
	var stale []judging.Task
	for _, task := range h.Tasks(skip) {
		result, err := g.Store.Result(ctx, task.ID, store.Latest)
		if err != nil {
			return book, err
		}
		results[task.ID] = &result
		if g.Stale(ctx, result.Judgement, task) {
			stale = append(stale, task)
		}
	}
	err := g.UpdateAll(ctx, stale, func(i int, outcome judging.Outcome) { *results[stale[i].ID] = outcome.Result })
	if err != nil {
		return book, err
	}
	book.Sources, book.Judged = len(results), len(stale)
	for _, pupil := range h.Pupils {
		row := Row{User: pupil.User, Pupil: pupil.Pupil}
		for i, attempts := range pupil.Attempts {
			var own []store.Result
			for _, attempt := range attempts {
				if result := results[h.Submissions[attempt.Path]]; result != nil {
					own = append(own, *result)
					own[len(own)-1].User = pupil.User
				}
			}
			entry := entryAmong(h.Rule, book.Problems[i], own)
			book.account(h, entry, attempts, results)
			book.attempts = append(book.attempts, own...)
			row.Entries, row.Refusals = append(row.Entries, entry), append(row.Refusals, pupil.Refusals(i))
		}
		book.Rows = append(book.Rows, row)
	}
	return book, nil
}

// entryAmong gives the result that counts among a pupil's outside any assignment, or nil if there is none.
func entryAmong(rule marks.Rule, p *problems.Problem, results []store.Result) *Entry {
	var attempts []*marks.Attempt
	var outputs judge.Judgement
	for _, result := range results {
		attempts = append(attempts, &marks.Attempt{ID: result.ID, Judgement: result.Judgement})
		if addsUp(rule, result) && result.Judgement.Verdict.Scored() {
			outputs = judge.BestOutputs(p, outputs, result.Judgement)
		}
	}
	shown := rule.Choose(attempts).Shown()
	if shown == nil {
		return nil
	}
	entry := &Entry{Result: results[slices.Index(attempts, shown)]}
	if addsUp(rule, entry.Result) && shown.Judgement.Verdict.Scored() {
		entry.Judgement = outputs
	}
	return entry
}

// account ties an entry to its file, if the download has that, and lists the pupil's other files as unused.
func (b *Gradebook) account(h Homework, entry *Entry, attempts []homework.Attempt, results map[int64]*store.Result) {
	if entry == nil {
		return
	}
	counts := i18n.Text("homework.counts_earlier", "id", entry.ID)
	for _, attempt := range attempts {
		if h.Submissions[attempt.Path] == entry.ID && entry.Path == "" {
			entry.Attempt = attempt
			counts = i18n.Text("homework.counts."+string(b.Rule), "path", attempt.Path)
		}
	}
	for _, attempt := range attempts {
		if attempt.Path == entry.Path || addsUp(b.Rule, entry.Result) {
			continue
		}
		reason := counts
		if result := results[h.Submissions[attempt.Path]]; result != nil && result.Judgement.Verdict.Scored() {
			reason += i18n.Text("homework.scores", "score", result.Judgement.Score)
		}
		b.Unused = append(b.Unused, homework.Unused{Path: attempt.Path, Reason: reason})
	}
}
