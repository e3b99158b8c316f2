package marks

import (
	"cmp"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// Standings is the scoreboard, best first.
type Standings struct {
	Problems []store.AssignmentProblem
	Rows     []Standing

	// rowOf is by the pupil's id.
	rowOf map[int64]int
}

// of gives a pupil's place and points. One with no points has no place to lose, and gets 0.
func (s *Standings) of(person int64) (place int, total units.Points) {
	at, listed := s.rowOf[person]
	if !listed || s.Rows[at].Total.IsZero() {
		return 0, units.Points{}
	}
	return s.Rows[at].Rank, s.Rows[at].Total
}

// Standing is one pupil's row. Pupils are ranked as in a Placing, and of equals whoever got there first is listed first.
type Standing struct {
	*roster.Person
	// Name tells namesakes apart.
	Name  string
	Rank  int
	Total units.Points
	Cells []Cell
	Paper

	share   units.Points
	reached time.Time
}

func (s *Sheet) rank() *Standings {
	standings := &Standings{Problems: s.Shown(), rowOf: map[int64]int{}}
	for _, p := range s.Listed() {
		if p.Unranked {
			continue
		}
		row := Standing{Person: p, Name: s.roster.Label(p), Paper: s.paperOf(p)}
		for _, problem := range standings.Problems {
			cell := s.Work[p.ID][problem.Name]
			row.Cells = append(row.Cells, cell)
			row.Total = row.Total.Add(cell.Points())
			if cell.Counted != nil && !cell.Points().IsZero() && cell.Counted.SubmittedAt.After(row.reached) {
				row.reached = cell.Counted.SubmittedAt
			}
		}
		row.share = shareOf(row.Total, row.OutOf)
		standings.Rows = append(standings.Rows, row)
	}
	rows := standings.Rows
	slices.SortStableFunc(rows, func(a, b Standing) int {
		return cmp.Or(b.share.Cmp(a.share), a.reached.Compare(b.reached))
	})
	for i := range rows {
		standings.rowOf[rows[i].ID] = i
		rows[i].Rank = i + 1
		if i > 0 && rows[i].share.Equal(rows[i-1].share) {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return standings
}
