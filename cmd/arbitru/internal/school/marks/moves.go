package marks

import (
	"cmp"
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Outcome is a pupil's mark in an assignment, with their standing if it has a scoreboard.
type Outcome struct {
	Mark
	// Listed is false if the pupil has no row there.
	Listed bool
	// Place is 0 without a scoreboard, or with no points.
	Place int
	Total units.Points
	// Classes are those whose gradebooks have the mark.
	Classes []*roster.Class
	// Mean is set in a move that only takes the mark out of a mean, or puts it back.
	Mean *Mean
}

// Earned reports whether there is a mark, or there are points towards one that still waits for the judge.
func (o Outcome) Earned() bool {
	return o.Listed && (o.Marked() || o.State != Excused && !o.Points.IsZero())
}

// Text gives the mark, or the mean if that is what moves, in words that can be stored.
func (o Outcome) Text() message.Text {
	switch {
	case o.Mean != nil:
		return o.Mean.text()
	case !o.Listed:
		return i18n.Text("move.no_mark")
	case o.Own:
		return i18n.Text("move.own_mark", "mark", o.Value)
	case o.Marked():
		return i18n.Text("move.mark", "mark", o.Value)
	case o.Earned():
		return i18n.Text("move.mark_so_far", "mark", o.Value)
	default:
		return i18n.Text("state." + o.Word())
	}
}

// counts reports whether the outcome says more than that nothing is due yet.
func (o Outcome) counts() bool { return o.Listed && (o.State != Missing || o.Overdue) }

// Move is what a change does to a pupil's mark or standing.
type Move struct {
	Before, After Outcome
	// Appealed is set if an appeal is made, changed or undone, which may leave the mark as it is.
	Appealed bool
}

// MovesMark reports whether the mark itself changes.
func (m Move) MovesMark() bool {
	return !m.MovesMean() && (m.Before.counts() || m.After.counts()) && m.Before.Text() != m.After.Text()
}

// OnlyReopensExam reports whether a pupil who has handed in nothing just gets more time for an exam. That says nothing
// of the mark that they end with.
func (m Move) OnlyReopensExam() bool {
	return m.Before.Assignment.Test && !m.MovesMean() && m.Before.Overdue && m.After.NotDue
}

// MovesMean reports whether the mark stays as it is, but goes out of a mean or back into it.
func (m Move) MovesMean() bool { return m.Before.Mean != nil }

// MovesGradebook reports whether the mark leaves one class's gradebook, and its mean, for another's.
func (m Move) MovesGradebook() bool {
	left := func(class *roster.Class) bool {
		return !slices.ContainsFunc(m.After.Classes, func(other *roster.Class) bool { return other.ID == class.ID })
	}
	return m.Before.Earned() && m.After.Listed && slices.ContainsFunc(m.Before.Classes, left)
}

// MovesTotal reports whether the scoreboard has other points for the pupil.
func (m Move) MovesTotal() bool { return !m.Before.Total.Equal(m.After.Total) }

// MovesStanding reports whether it has other points or another place.
func (m Move) MovesStanding() bool { return m.MovesTotal() || m.Before.Place != m.After.Place }

// LosesPlace reports whether the pupil falls on the scoreboard.
func (m Move) LosesPlace() bool { return m.Before.Place != 0 && m.After.Place > m.Before.Place }

// Texts gives the mark before and after, with its classes if those change; or the points, if only those do.
func (m Move) Texts() (was, became message.Text) {
	switch {
	case m.MovesMean():
		// Pupils read these, and a mean could give away a mark that is kept from them.
		return m.Before.Mean.inclusion(m.Before.LeftOut), m.After.Mean.inclusion(m.After.LeftOut)
	case m.MovesGradebook():
		return m.Before.textWithClasses(), m.After.textWithClasses()
	case m.MovesMark() || !m.MovesTotal():
		return m.Before.Text(), m.After.Text()
	default:
		return i18n.Text("move.points", "points", m.Before.Total), i18n.Text("move.points", "points", m.After.Total)
	}
}

func (o Outcome) textWithClasses() message.Text {
	return i18n.Text("move.in_classes", "mark", o.Text(), "classes", roster.ClassList(o.Classes))
}

// Costs reports whether the pupil had something at stake: a mark or points that were earned,
// or a mean that new overdue work lowers.
func (m Move) Costs() bool {
	if m.MovesMean() {
		return m.lowersMean()
	}
	return m.MovesMark() && (m.Before.Earned() || m.After.Listed && m.After.Overdue) ||
		m.MovesGradebook() || m.MovesTotal() && m.Before.Place != 0 || m.takesPoints()
}

// takesPoints reports whether an appeal leaves the pupil fewer points, whatever becomes of the mark.
func (m Move) takesPoints() bool { return m.Appealed && m.After.Points.Cmp(m.Before.Points) < 0 }

// Lowers reports whether an earned mark falls or goes, or gives way to an excuse or to a teacher's own mark;
// or whether an appeal takes points away, or a mean falls.
func (m Move) Lowers() bool {
	switch {
	case m.MovesMean():
		return m.lowersMean()
	case m.takesPoints():
		return true
	case !m.MovesMark() || !m.Before.Earned():
		return false
	default:
		return !m.After.Earned() || m.After.Own || m.After.Value.Cmp(m.Before.Value) < 0
	}
}

// Moves compares the marks before a change with those after it. The change must not be committed yet,
// so that the database still gives the sheets from before it.
func (s *Sheets) Moves(ctx context.Context, c roster.Change, after *roster.Roster) ([]Move, error) {
	ids, stamp, err := s.touched(ctx, c, after)
	if err != nil {
		return nil, err
	}
	var moves []Move
	within := reader{Sheets: s, db: s.Store.Within(c.Queries)}
	for _, id := range ids {
		was, now := c.Before.Assignment(id), after.Assignment(id)
		if now == nil {
			continue
		}
		if was == nil {
			first, err := within.update(ctx, nil, after, now, stamp)
			if err != nil {
				return nil, err
			}
			moves = append(moves, overdueAtOnce(first.at(c.Now.Time))...)
			continue
		}
		before, err := s.Of(ctx, c.Before, was, Reading{})
		if err != nil {
			return nil, err
		}
		next, err := within.update(ctx, before, after, now, stamp)
		if err != nil {
			return nil, err
		}
		moves = append(moves, compare(before.at(c.Now.Time), next.at(c.Now.Time), c.Purpose)...)
	}
	ofMeans, err := s.movesOfMeans(ctx, c.Before, after)
	return append(moves, ofMeans...), err
}

// touched finds the assignments that a change can have reached, and its stamp. No change has to name them.
func (s *Sheets) touched(ctx context.Context, c roster.Change, after *roster.Roster) ([]int64, int64, error) {
	committed, err := s.Store.LatestWorkChange(ctx)
	if err != nil {
		return nil, 0, err
	}
	workedIn, errWork := c.AssignmentsWorkedInSince(ctx, committed)
	stamp, err := c.LatestWorkChange(ctx)
	ids := slices.Concat(workedIn, c.Before.Touched(after))
	slices.Sort(ids)
	return slices.Compact(ids), stamp, cmp.Or(errWork, err)
}

// overdueAtOnce lists the pupils for whom a new assignment is past its due time already.
func overdueAtOnce(sheet *Sheet) (moves []Move) {
	for _, p := range sheet.Listed() {
		if outcome := sheet.outcome(p.ID, nil); outcome.Overdue {
			moves = append(moves, Move{Before: Outcome{Mark: Mark{Person: p, Assignment: sheet.Assignment}}, After: outcome})
		}
	}
	return moves
}

func compare(before, after *Sheet, purpose *roster.Purpose) (moves []Move) {
	people := before.Listed()
	for _, p := range after.Listed() {
		if was := before.roster.Person(p.ID); was == nil || !before.Lists(was) {
			people = append(people, p)
		}
	}
	// Showing or hiding the scoreboard moves no standing, and the board of a contest on other problems is another.
	ranked := before.Scoreboard && after.Scoreboard && slices.Equal(before.unserved(), after.unserved())
	for _, p := range people {
		id := p.ID
		if id == purpose.Giver {
			id = purpose.Heir
		}
		move := comparePupil(before, after, p.ID, id)
		if ranked && id == p.ID {
			move.Before.Place, move.Before.Total = before.Standings().of(id)
			move.After.Place, move.After.Total = after.Standings().of(id)
		}
		move.Before.Person = cmp.Or(move.Before.Person, p)
		move.Appealed = purpose.Giver == 0 && move.After.Listed && !sameAppeals(move.Before.Appeals, move.After.Appeals)
		// A record that is merged away loses only what it had earned.
		moved := move.MovesMark() || move.MovesGradebook() || move.MovesStanding() || move.Appealed
		if moved && (id == p.ID || move.Before.Earned()) {
			moves = append(moves, move)
		}
	}
	return moves
}

func (s *Sheet) unserved() (names []string) {
	for _, entry := range s.Problems {
		if entry.Unserved {
			names = append(names, entry.Name)
		}
	}
	return names
}

// comparePupil looks in each of the pupil's gradebooks, as their scales may differ.
func comparePupil(before, after *Sheet, was, is int64) Move {
	move := Move{Before: before.outcome(was, nil), After: after.outcome(is, nil)}
	if move.MovesMark() || !move.Before.Listed {
		return move
	}
	for _, class := range before.classesOf(move.Before.Person) {
		next := after.roster.Class(class.ID)
		if !move.After.Listed || !after.listsIn(next, move.After.Person) {
			continue
		}
		inClass := Move{Before: before.outcome(was, class), After: after.outcome(is, next)}
		if inClass.MovesMark() {
			return inClass
		}
	}
	return move
}

func (s *Sheet) outcome(person int64, class *roster.Class) Outcome {
	p := s.roster.Person(person)
	if p == nil || !s.Lists(p) {
		return Outcome{Mark: Mark{Person: p, Assignment: s.Assignment}}
	}
	return Outcome{Mark: s.Mark(p, class), Listed: true, Classes: s.classesOf(p)}
}
