package grading

import (
	"context"
	"maps"
	"slices"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/bundle"
)

// Copies compares the attempts at each problem.
func (g Grader) Copies(ctx context.Context, book Gradebook) (comparisons []similar.Comparison, err error) {
	for _, p := range book.Problems {
		g.Status("comparing the sources of %s", p.Name)
		attempts := roster.Where(book.attempts, func(r store.Result) bool { return r.Problem == p.Name })
		sources, err := Suspects(ctx, g.Store, attempts)
		if err != nil {
			return nil, err
		}
		comparisons = append(comparisons, similar.Compare(sources))
	}
	return comparisons, nil
}

// Suspects picks from one problem's results, oldest first, the sources that could earn a
// mark: each user's latest, and the first and the last to have their best score.
func Suspects(ctx context.Context, db *store.Store, results []store.Result) (sources []similar.Source, err error) {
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
			if text := bundle.Joined(source.Data); !seen[text] {
				seen[text], sources = true, append(sources, similar.Source{
					User: user, FileName: r.FileName, Language: r.Language, Text: text,
				})
			}
		}
	}
	return sources, nil
}
