package school

import (
	"context"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// Ranking ranks all of an assignment's pupils, or one class unless that is nil. It is for teachers: it is never frozen.
func (r Records) Ranking(
	ctx context.Context, everyone *roster.Roster, a *roster.Assignment, class *roster.Class,
) (marks.Ranking, error) {
	sheet, err := r.Sheets.Of(ctx, everyone, a, marks.Reading{})
	if err != nil {
		return marks.Ranking{}, err
	}
	came, err := r.sat(ctx, a)
	return sheet.Ranking(class, came), err
}

// sat lists the pupils who were let into a test in class, whether or not they sent anything.
func (r Records) sat(ctx context.Context, a *roster.Assignment) (ids []int64, err error) {
	if !a.Test {
		return nil, nil
	}
	places, err := placesIn(ctx, r.Store.Queries, a)
	for _, place := range places {
		if place.Allowed {
			ids = append(ids, place.PersonID)
		}
	}
	return ids, err
}
