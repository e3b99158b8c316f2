package marks

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// ClassMarks is a class's pupils by its assignments.
type ClassMarks struct {
	Class  *register.Class
	Sheets []*Sheet
	Rows   []PupilRow
}

// PupilRow has a mark for each sheet, or nil where a former pupil has none.
type PupilRow struct {
	*register.Person
	Former bool
	Marks  []*Mark
}

// OfClass gathers a class's marks in one assignment, or in all if that is nil. With no class, it takes all
// of the assignment's pupils. Former pupils follow the others, if they have any mark.
func (s *Sheets) OfClass(
	ctx context.Context, r *register.Register, class *register.Class, only *register.Assignment,
) (ClassMarks, error) {
	all := ClassMarks{Class: class}
	assignments := []*register.Assignment{only}
	if only == nil {
		assignments = register.Where(r.Assignments, func(a *register.Assignment) bool { return a.GivenTo(class) })
		slices.SortFunc(assignments, register.ByDue)
	}
	for _, a := range assignments {
		sheet, err := s.Of(ctx, r, a, Reading{})
		if err != nil {
			return all, err
		}
		// A contest for the whole school is in the gradebooks of the classes that took part.
		worked := func(p *register.Person) bool { return sheet.Work[p.ID] != nil }
		if only != nil || len(a.Classes) > 0 || slices.ContainsFunc(class.Pupils, worked) {
			all.Sheets = append(all.Sheets, sheet)
		}
	}
	var present, former []*register.Person
	if class != nil {
		present, former = class.Pupils, class.Former
	} else {
		present = all.Sheets[0].Listed()
	}
	for i, p := range slices.Concat(present, former) {
		row, listed := PupilRow{p, i >= len(present), make([]*Mark, len(all.Sheets))}, false
		for at, sheet := range all.Sheets {
			if mark := sheet.Mark(p, class); !row.Former || mark.State != Missing && mark.State != Excused {
				row.Marks[at], listed = &mark, true
			}
		}
		if listed || !row.Former {
			all.Rows = append(all.Rows, row)
		}
	}
	return all, nil
}

// Progress is how a pupil has done in the assignments that are due.
type Progress struct {
	// Mean is of the marks given, on the class's scale.
	Mean            units.Points
	Marked, Missing int
	// Percent is how much of the lately due work was done, from 0 to 100, or -1 if none was due.
	Percent int
}

// latest is how many assignments tell whether a pupil is falling behind.
const latest = 3

// Progress counts work that is missing past its due time as not done, but gives it no mark.
func (c ClassMarks) Progress(row PupilRow, now time.Time) Progress {
	var progress Progress
	var sum units.Points
	var shares []units.Points
	for _, m := range row.Marks {
		switch {
		case m == nil:
		case m.State == Marked:
			progress.Marked, sum, shares = progress.Marked+1, sum.Add(m.Share()), append(shares, m.Share())
		case m.State == Missing && m.Assignment.Due(row.ID).Passed(now):
			progress.Missing, shares = progress.Missing+1, append(shares, units.Points{})
		}
	}
	if progress.Marked > 0 {
		scale := ScaleOf(c.Sheets[0].Assignment, nil, row.Person)
		if c.Class != nil {
			scale, _ = ParseScale(c.Class.Scale)
		}
		mean := sum.Div(units.Ratio(int64(progress.Marked), 1))
		progress.Mean = scale.at(mean)
	}
	progress.Percent = meanPercent(shares[max(0, len(shares)-latest):])
	return progress
}

func meanPercent(shares []units.Points) int {
	if len(shares) == 0 {
		return -1
	}
	var sum units.Points
	for _, share := range shares {
		sum = sum.Add(share)
	}
	percent, _ := strconv.ParseFloat(sum.Mul(units.Ratio(100, int64(len(shares)))).String(), 64)
	return min(100, int(percent+0.5))
}

// Difficulty is how a class did on a problem.
type Difficulty struct {
	Assignment *register.Assignment
	Problem    store.AssignmentProblem
	// Percent is the mean share of the points among those who tried.
	Tried, Solved, Percent int
}

// Difficulties lists the problems that were tried, the hardest first.
func (c ClassMarks) Difficulties() (all []Difficulty) {
	for _, sheet := range c.Sheets {
		for _, problem := range sheet.Graded {
			d := Difficulty{Assignment: sheet.Assignment, Problem: problem}
			var shares []units.Points
			for _, row := range c.Rows {
				if counted := sheet.Work[row.ID][problem.Name].Counted; counted != nil {
					shares = append(shares, counted.outOf(units.Ratio(1, 1)))
					if counted.Judgement.Verdict == judge.Accepted {
						d.Solved++
					}
				}
			}
			if d.Tried, d.Percent = len(shares), meanPercent(shares); d.Tried > 0 {
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Difficulty) int { return a.Percent - b.Percent })
	return all
}

// Move is a pupil whose mark the latest judgements would change.
type Move struct{ Before, After Mark }

// Moves compares the marks that count with those under the latest judgements and the problems' latest points.
func (s *Sheets) Moves(
	ctx context.Context, r *register.Register, a *register.Assignment, latest []store.AssignmentProblem,
) (moves []Move, err error) {
	before, errBefore := s.Of(ctx, r, a, Reading{})
	rejudged, err := s.Of(ctx, r, a, Reading{Rejudged: true})
	if err := cmp.Or(errBefore, err); err != nil {
		return nil, err
	}
	after := *rejudged
	after.Graded = register.Where(latest, after.grades)
	for _, p := range before.Listed() {
		was, now := before.Mark(p, nil), after.Mark(p, nil)
		sameFigures := was.Points.Equal(now.Points) && was.Value.Equal(now.Value)
		if was.State != now.State || was.State == Marked && !sameFigures {
			moves = append(moves, Move{was, now})
		}
	}
	return moves, nil
}
