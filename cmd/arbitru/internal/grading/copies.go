package grading

import (
	"context"
	"maps"
	"slices"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
)

// Copies compares the attempts at each problem.
func (g Grader) Copies(ctx context.Context, book Gradebook) (comparisons []similar.Comparison, err error) {
	for _, p := range book.Problems {
		g.Status("comparing the sources of %s", p.Name)
		attempts := roster.Where(book.attempts, func(r store.Result) bool { return r.Problem == p.Name })
		sources, err := Suspects(ctx, g.Store, attempts, book.whereabouts)
		if err != nil {
			return nil, err
		}
		comparisons = append(comparisons, similar.Compare(sources, GivenBy(p)))
	}
	return comparisons, nil
}

// Suspects picks from one problem's results, oldest first, the sources that could earn a
// mark: each user's latest, and the first and the last to have their best score.
func Suspects(
	ctx context.Context, db *store.Store, results []store.Result, where Whereabouts,
) (sources []similar.Source, err error) {
	const latest, firstBest, lastBest = 0, 1, 2
	picks := map[string]*[3]store.Result{}
	for _, r := range results {
		// The right outputs of an output task are all alike, so they are never compared.
		if r.Language == bundle.OutputLanguage {
			continue
		}
		pick := picks[r.User]
		if pick == nil {
			pick = &[3]store.Result{r, r, r}
		}
		if order := r.Judgement.Score.Cmp(pick[firstBest].Judgement.Score); order > 0 {
			pick[firstBest], pick[lastBest] = r, r
		} else if order == 0 {
			pick[lastBest] = r
		}
		pick[latest], picks[r.User] = r, pick
	}
	for _, user := range slices.Sorted(maps.Keys(picks)) {
		seen := map[string]bool{}
		for _, r := range picks[user] {
			source, err := db.Source(ctx, r.ID)
			if err != nil {
				return nil, err
			}
			text := bundle.Joined(source.Data)
			if seen[text] {
				continue
			}
			seen[text] = true
			suspect := similar.Source{User: user, FileName: r.FileName, Language: r.Language, Text: text}
			if err := addSending(ctx, db, r, where, &suspect); err != nil {
				return nil, err
			}
			if suspect.WrongOutputs, err = wrongOutputsOf(ctx, db, r); err != nil {
				return nil, err
			}
			sources = append(sources, suspect)
		}
	}
	return sources, nil
}

// Whereabouts is what the reader of a comparison may know of the assignments in which its pupils worked.
type Whereabouts struct {
	// Roster is nil for a download, none of whose sources has a time.
	Roster *roster.Roster
	// Oversees is nil if the reader may see everything.
	Oversees func(*roster.Assignment, *roster.Person) bool
}

// of names the assignment of an attempt, if it is not that of the submission which is compared.
func (w Whereabouts) of(attempt store.AttemptsBesideRow, compared store.Result) message.Text {
	if w.Roster == nil || attempt.AssignmentID == compared.AssignmentID {
		return ""
	}
	isThere := func(a *roster.Assignment) bool { return a.ID == attempt.AssignmentID }
	switch a := w.Roster.Assignment(attempt.AssignmentID); {
	case slices.ContainsFunc(w.Roster.Practices, isThere):
		return i18n.Text("shared.in_practice")
	case a == nil, a.Title == "", w.Oversees != nil && !w.Oversees(a, w.Roster.Person(compared.PersonID)):
		return i18n.Text("shared.in_another")
	default:
		return i18n.Text("shared.in_assignment", "title", a.Title)
	}
}

// addSending notes when and where a submission's owner first sent its source, and first sent anything for its problem.
// It notes nothing if a teacher entered any of their work on it, since no one knows when that was handed in.
func addSending(ctx context.Context, db *store.Store, r store.Result, where Whereabouts, to *similar.Source) error {
	attempts, err := db.AttemptsBeside(ctx, r.ID)
	first := slices.IndexFunc(attempts, func(a store.AttemptsBesideRow) bool { return a.SameSource })
	if first < 0 || slices.ContainsFunc(attempts, func(a store.AttemptsBesideRow) bool { return a.Entered }) {
		return err
	}
	to.Sent, to.SentIn = attempts[first].SubmittedAt.Time, where.of(attempts[first], r)
	to.Began, to.BeganIn = attempts[0].SubmittedAt.Time, where.of(attempts[0], r)
	return err
}

// wrongOutputsOf gives the tests where a submission printed a wrong value, each with that value.
func wrongOutputsOf(ctx context.Context, db *store.Store, r store.Result) (outputs []string, err error) {
	if r.Judgement.Verdict == judge.Accepted {
		return nil, nil
	}
	if r.Judgement.Tests == nil {
		err = db.Detail(ctx, &r)
	}
	for _, test := range r.Judgement.Tests {
		if test.Reason.Arg("got") != "" {
			outputs = append(outputs, test.Name+" "+string(test.Reason))
		}
	}
	return outputs, err
}
