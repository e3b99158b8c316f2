package marks

import (
	"context"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// ClassMarks is a class's pupils by its assignments.
type ClassMarks struct {
	Class  *roster.Class
	Sheets []*Sheet
	Rows   []PupilRow
}

// PupilRow has a mark for each sheet, or nil where the assignment is not the pupil's in this class.
type PupilRow struct {
	*roster.Person
	Former bool
	Marks  []*Mark
}

// OfClass gathers a class's marks in one assignment, or in all if that is nil. With no class, it takes all
// of the assignment's pupils. Former pupils follow the others, if they have any mark.
func (s *Sheets) OfClass(
	ctx context.Context, r *roster.Roster, class *roster.Class, only *roster.Assignment,
) (ClassMarks, error) {
	all := ClassMarks{Class: class}
	assignments := []*roster.Assignment{only}
	if only == nil {
		assignments = roster.Where(r.Assignments, func(a *roster.Assignment) bool { return a.GivenTo(class) })
		slices.SortFunc(assignments, roster.ByDue)
	}
	for _, a := range assignments {
		sheet, err := s.Of(ctx, r, a, Reading{})
		if err != nil {
			return all, err
		}
		// A contest for the whole school is in the gradebooks of the classes that took part.
		if only != nil || len(a.Classes) > 0 || sheet.WasTakenBy(class) {
			all.Sheets = append(all.Sheets, sheet)
		}
	}
	all.addRows()
	return all, nil
}

// WasTakenBy reports whether a class's gradebook has the mark of a pupil who worked in the assignment.
func (s *Sheet) WasTakenBy(class *roster.Class) bool {
	return slices.ContainsFunc(slices.Concat(class.Pupils, class.Former), func(p *roster.Person) bool {
		return s.Work[p.ID] != nil && s.listsIn(class, p)
	})
}

// OfSheet gives one assignment's marks, for all whom its sheet lists.
func OfSheet(sheet *Sheet) ClassMarks {
	all := ClassMarks{Sheets: []*Sheet{sheet}}
	all.addRows()
	return all
}

func (c *ClassMarks) addRows() {
	var present, former []*roster.Person
	if c.Class != nil {
		present, former = c.Class.Pupils, c.Class.Former
	} else {
		present = c.Sheets[0].Listed()
	}
	for i, p := range slices.Concat(present, former) {
		row := PupilRow{p, i >= len(present), make([]*Mark, len(c.Sheets))}
		listed := !row.Former
		for at, sheet := range c.Sheets {
			if c.Class == nil || sheet.listsIn(c.Class, p) {
				row.Marks[at] = new(sheet.Mark(p, c.Class))
				listed = true
			}
		}
		if listed {
			c.Rows = append(c.Rows, row)
		}
	}
}

// Progress is how a pupil has done in the assignments that are due.
type Progress struct {
	// Mean is on the class's scale. Counted is how many marks it has, and Missing how many of those are overdue work.
	Mean             units.Points
	Counted, Missing int
	// Percent is how much of the lately due work was done, from 0 to 100, or -1 if none was due.
	Percent int
}

// latest is how many recent assignments are looked at to tell whether a pupil is falling behind.
const latest = 3

// Progress works out a pupil's mean, in which overdue work counts as the lowest mark.
// It is of the marks as the gradebook shows them, so of the rounded ones in a class that rounds.
func (c ClassMarks) Progress(row PupilRow) Progress {
	var progress Progress
	var sum units.Points
	var shares []units.Points
	for _, m := range row.Marks {
		if m == nil || !m.Counts() || m.LeftOut {
			continue
		}
		shares = append(shares, m.Share())
		sum = sum.Add(m.Share())
		if m.Overdue {
			progress.Missing++
		}
	}
	progress.Counted = len(shares)
	if progress.Counted > 0 {
		scale := c.Sheets[0].Mark(row.Person, nil).Scale
		if c.Class != nil {
			scale, _ = ParseScale(c.Class.Scale)
		}
		progress.Mean = scale.at(sum.Div(units.Ratio(int64(progress.Counted), 1)))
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
	Assignment *roster.Assignment
	Problem    store.AssignmentProblem
	// Percent is the mean share of the points among those who tried.
	Tried, Solved, Percent int
}

// Difficulties lists the problems that were tried, the hardest first.
func (c ClassMarks) Difficulties() (all []Difficulty) {
	for at, sheet := range c.Sheets {
		for _, problem := range sheet.Graded {
			d := Difficulty{Assignment: sheet.Assignment, Problem: problem}
			var shares []units.Points
			for _, row := range c.Rows {
				cell := sheet.Work[row.ID][problem.Name]
				if !cell.Scored() || row.Marks[at] == nil {
					continue
				}
				shares = append(shares, shareOf(cell.Points(), problem.MaxPoints.Points))
				if cell.solves(problem) {
					d.Solved++
				}
			}
			d.Tried, d.Percent = len(shares), meanPercent(shares)
			if d.Tried > 0 {
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Difficulty) int { return a.Percent - b.Percent })
	return all
}

func shareOf(points, most units.Points) units.Points {
	if most.IsZero() {
		return units.Points{}
	}
	return points.Div(most)
}

// solves reports whether a cell that is Scored has a right solution, even a late one.
func (c Cell) solves(problem store.AssignmentProblem) bool {
	if appeal := c.Awarded(); appeal != nil {
		return appeal.Points.Equal(problem.MaxPoints.Points)
	}
	return c.Counted.Judgement.Verdict == judge.Accepted
}
