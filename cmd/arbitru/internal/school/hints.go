package school

import (
	"context"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Hints are those of an exercise that the viewer has opened, as Markdown, out of Total.
type Hints struct {
	Opened []string
	Total  int
}

// hintsOn lists all that the viewer may open on a problem of an assignment or a practice.
func (v View) hintsOn(a *roster.Assignment, p bank.Problem, language string) []string {
	if !p.Exercise || isContest(a) || a.Test || a.Feedback == ExamplesOnly || v.claims()[p.FullName()].strict {
		return nil
	}
	if e := v.school.Bank.Course().Find(p.Name); e != nil {
		return e.Hints(language)
	}
	return nil
}

// Hints gives those of a problem that is open to the viewer. What is opened in one place is open in all that show hints.
func (v View) Hints(ctx context.Context, a *roster.Assignment, p bank.Problem, language string) (Hints, error) {
	all := v.hintsOn(a, p, language)
	if len(all) == 0 {
		return Hints{}, nil
	}
	opened, err := v.school.Store.HintsOf(ctx, v.Who.ID)
	return Hints{all[:min(opened[p.Name], len(all))], len(all)}, err
}

// OpenHint opens the hint of a number, which counts from 1 and must be the next. One that is open stays so.
func (v View) OpenHint(ctx context.Context, a *roster.Assignment, problem, language string, number int64) error {
	p, err := v.Problem(ctx, a, problem)
	if err != nil {
		return err
	}
	hints, err := v.Hints(ctx, a, p, language)
	switch opened := int64(len(hints.Opened)); {
	case err != nil:
		return err
	case number < 1, number > opened+1, number > int64(hints.Total):
		return ErrNotFound
	case number <= opened:
		return nil
	}
	return v.school.Store.Write(ctx, func(q *store.Queries) error { return q.OpenHints(ctx, v.Who.ID, p.Name, number) })
}
