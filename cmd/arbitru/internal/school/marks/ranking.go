package marks

import (
	"slices"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// Ranking is the scoreboard as it is published: with places, and without those who were absent.
type Ranking struct {
	Assignment *roster.Assignment
	// Class is nil unless only one class is ranked.
	Class    *roster.Class
	Problems []store.AssignmentProblem
	// Rows has the best first, and at its end those who have no place yet.
	Rows   []Placing
	Absent []*roster.Person
	// Open is set while work can still be handed in, and Stale if some does not count a correction yet.
	Open, Stale bool
}

// Placing is one pupil's row. Pupils are placed by the share of their paper's points that they earned.
type Placing struct {
	*roster.Person
	// Name tells namesakes apart.
	Name string
	// Classes are those whose gradebooks have the pupil's mark.
	Classes []*roster.Class
	Results []Result
	// Waits is the Word of a mark that has no points yet. Place is then 0, and Total means nothing.
	Waits string
	Place int
	Total units.Points
	Paper

	share units.Points
}

// Paper is what a pupil was given to solve. In an exam with rows, two pupils' may be worth different points.
type Paper struct {
	// Row is 0 if there are no rows.
	Row   int
	OutOf units.Points
}

func (s *Sheet) paperOf(p *roster.Person) Paper {
	paper := Paper{Row: s.RowOf(p.ID)}
	for _, problem := range s.ProblemsFor(p.ID) {
		paper.OutOf = paper.OutOf.Add(problem.MaxPoints.Points)
	}
	return paper
}

// HasRows reports whether pupils had different problems.
func (r Ranking) HasRows() bool { return len(r.Assignment.RowNumbers()) > 0 }

// Result is a pupil's cell in a ranking.
type Result struct {
	Cell
	// Waits is as in a Placing.
	Waits string
	// Given is false for a problem of another row.
	Given bool
}

// Waiting counts the pupils who have no place yet.
func (r Ranking) Waiting() int {
	return len(roster.Where(r.Rows, func(row Placing) bool { return row.Waits != "" }))
}

// Ranking ranks all of the assignment's pupils, or one class unless that is nil. Pupils were present if they have
// work, a refused file or an appeal, or if their id is among those who came.
func (s *Sheet) Ranking(class *roster.Class, came []int64) Ranking {
	ranking := Ranking{Assignment: s.Assignment, Class: class, Problems: s.Shown(), Open: s.Open(s.now())}
	for _, p := range s.Listed() {
		switch {
		case p.Unranked, class != nil && !s.listsIn(class, p):
		case s.tookPart(p) || slices.Contains(came, p.ID):
			ranking.Rows = append(ranking.Rows, s.placing(p, ranking.Problems))
			ranking.Stale = ranking.Stale || slices.ContainsFunc(ranking.Problems, func(problem store.AssignmentProblem) bool {
				return s.awaitsFix(p.ID, problem.Name)
			})
		default:
			ranking.Absent = append(ranking.Absent, p)
		}
	}
	placed := roster.Where(ranking.Rows, func(row Placing) bool { return row.Waits == "" })
	waiting := roster.Where(ranking.Rows, func(row Placing) bool { return row.Waits != "" })
	slices.SortStableFunc(placed, func(a, b Placing) int { return b.share.Cmp(a.share) })
	for i := range placed {
		placed[i].Place = i + 1
		if i > 0 && placed[i].share.Equal(placed[i-1].share) {
			placed[i].Place = placed[i-1].Place
		}
	}
	ranking.Rows = slices.Concat(placed, waiting)
	return ranking
}

// tookPart is false for one who worked only on the problems that a contest had on another day.
func (s *Sheet) tookPart(p *roster.Person) bool {
	return s.refused[p.ID] != nil || slices.ContainsFunc(s.Problems, func(problem store.AssignmentProblem) bool {
		_, worked := s.Work[p.ID][problem.Name]
		return worked && !problem.Unserved
	})
}

func (s *Sheet) placing(p *roster.Person, problems []store.AssignmentProblem) Placing {
	row := Placing{Person: p, Name: s.roster.Label(p), Classes: s.classesOf(p), Paper: s.paperOf(p)}
	// An own mark or an excuse has no part in a ranking, so the state is worked out from the work alone.
	whole := Mark{State: Missing, Refused: s.refused[p.ID]}
	for _, problem := range problems {
		cell := s.Work[p.ID][problem.Name]
		one := Mark{State: Missing, Refused: roster.Where(whole.Refused, func(f RefusedFile) bool {
			return slices.Contains(f.Problems, problem.Name)
		})}
		one.add(problem, cell)
		whole.add(problem, cell)
		row.Results = append(row.Results, Result{cell, one.waitsFor(), s.Gives(p.ID, problem)})
	}
	row.Waits, row.Total = whole.waitsFor(), whole.Points
	row.share = shareOf(row.Total, row.OutOf)
	return row
}

// waitsFor is the Word of a mark that waits for the judge or the teacher, and is empty for any other.
func (m Mark) waitsFor() string {
	if m.State == Pending || m.State == Failed || m.AllRefused() {
		return m.Word()
	}
	return ""
}
