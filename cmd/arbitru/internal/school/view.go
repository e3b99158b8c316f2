package school

import (
	"context"
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// View is the school as one person may see it at one moment. All that a pupil gets passes through it.
type View struct {
	// Who has an ID of 0 for a stranger.
	Who *roster.Person
	Now time.Time

	roster *roster.Roster
	school *School
	first  bool
	// sittings shut away everything else; see sitting.go.
	sittings []Sitting
}

// ErrNotFound is the answer both for what does not exist and for what the viewer may not know of.
var ErrNotFound = i18n.Refuse(i18n.NotFound, "refusal.not_found")

// View returns the school as a person sees it now. Someone who has been removed sees it as a stranger does.
func (s *School) View(ctx context.Context, person int64) (View, error) {
	if slices.ContainsFunc(s.folders, (*bank.Folder).ManifestChanged) {
		s.followFolders(ctx)
	}
	r, err := s.Read(ctx)
	if err != nil {
		return View{}, err
	}
	v := View{Who: r.Person(person), Now: s.Now(), roster: r, school: s}
	if v.Who == nil || v.Who.Removed {
		v.Who = &roster.Person{}
	}
	v.first = isFirstTeacher(r, v.Who)
	v.sittings = sittingsOf(r, v.Who, v.Now)
	return v, nil
}

// Roster is all of the school, for signing in and for a teacher's pages. It must never be shown to a pupil.
func (v View) Roster() *roster.Roster { return v.roster }

// Sheet has the pupils of an assignment whom a teacher oversees.
func (v View) Sheet(ctx context.Context, a *roster.Assignment) (*marks.Sheet, error) {
	sheet, err := v.school.Sheets.Of(ctx, v.roster, a, marks.Reading{})
	if err != nil {
		return nil, err
	}
	return sheet.Among(func(p *roster.Person) bool { return v.Oversees(a, p) }).ForTeacherOf(v.Teaches), nil
}

// Assignments lists those that the viewer sees, by their due time. Of a class that they have left,
// pupils see only those in which they have a mark.
func (v View) Assignments(ctx context.Context) (seen []*roster.Assignment, err error) {
	for _, a := range v.roster.Assignments {
		if _, err := v.Assignment(ctx, a.ID); err == nil {
			seen = append(seen, a)
		} else if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	slices.SortFunc(seen, roster.ByDue)
	return seen, nil
}

// Assignment returns one of Assignments.
func (v View) Assignment(ctx context.Context, id int64) (*roster.Assignment, error) {
	a := v.roster.Assignment(id)
	if !v.Sees(a) {
		return nil, ErrNotFound
	}
	if v.Who.Teacher || a.Includes(v.Who) {
		return a, nil
	}
	attempts, err := v.school.Store.AttemptsOf(ctx, id, v.Who.ID)
	arranged := a.Arrangements[v.Who.ID]
	if err == nil && !a.Lists(v.Who, len(attempts) > 0 || arranged.OwnMark != "" || arranged.Excused) {
		return nil, ErrNotFound
	}
	return a, err
}

// ErrWhichAssignment is for a request that names none, where several fit.
var ErrWhichAssignment = i18n.Refuse(i18n.Invalid, "refusal.which_assignment")

// Fitting finds the assignment that a request means if it names none: the contest that is being served,
// or else the only one that has the problem, or the only such one that is still open. problem may be empty.
func (v View) Fitting(ctx context.Context, problem string) (*roster.Assignment, error) {
	seen, err := v.Assignments(ctx)
	fitting := roster.Where(seen, func(a *roster.Assignment) bool {
		return problem == "" || slices.ContainsFunc(v.Problems(a), bank.Called(problem))
	})
	open := roster.Where(fitting, func(a *roster.Assignment) bool { return v.Timing(a) != store.Practice })
	switch {
	case err != nil:
		return nil, err
	case v.school.ServesContest() && slices.Contains(fitting, v.roster.Contest):
		return v.roster.Contest, nil
	case len(fitting) == 0:
		return nil, ErrNotFound
	case len(fitting) == 1:
		return fitting[0], nil
	case len(open) == 1:
		return open[0], nil
	case len(open) == 0 && problem != "":
		// Work can no longer count in any of them, so it does not matter which is taken.
		return fitting[len(fitting)-1], nil
	default:
		return nil, ErrWhichAssignment
	}
}

// Timing says how a submission that the viewer sent now would count.
func (v View) Timing(a *roster.Assignment) store.Timing {
	if !v.Who.Teacher && !a.TakesWorkFrom(v.Who) || !a.StartedFor(v.Who.ID, v.Now) {
		return store.Practice
	}
	return a.TimingAt(v.Who.ID, v.Now)
}

// Problems lists those of an assignment that the viewer can open. A teacher can open the hidden ones too.
func (v View) Problems(a *roster.Assignment) []store.AssignmentProblem {
	switch {
	case v.Who.Teacher:
		return roster.Where(a.Problems, func(p store.AssignmentProblem) bool { return !p.Unserved })
	case v.isOpen(a):
		return a.ProblemsFor(v.Who.ID)
	default:
		return nil
	}
}

// Problem loads one of Problems, or of a practice's Tasks.
func (v View) Problem(ctx context.Context, a *roster.Assignment, name string) (bank.Problem, error) {
	if a.IsPractice() {
		return v.practiceProblem(ctx, a, name)
	}
	a, err := v.school.withFoldersFollowed(ctx, a)
	if err != nil {
		return bank.Problem{}, err
	}
	for _, entry := range v.Problems(a) {
		if bank.Called(name)(entry) {
			return v.school.Bank.Of(ctx, entry)
		}
	}
	return bank.Problem{}, ErrNotFound
}

// ErrNoScoreboard is for a pupil from whom the teacher keeps it.
var ErrNoScoreboard = i18n.Refuse(i18n.Forbidden, "refusal.no_scoreboard")

// SeesScoreboard reports whether Standings will answer.
func (v View) SeesScoreboard(a *roster.Assignment) bool {
	return v.Who.Teacher || a.Scoreboard && !v.WithholdsScores(a) && !v.Shuts(a)
}

// Standings returns the scoreboard. For pupils it stops at the freeze, and names no problem before the start.
func (v View) Standings(ctx context.Context, a *roster.Assignment) (*marks.Standings, error) {
	if !v.SeesScoreboard(a) {
		return nil, ErrNoScoreboard
	}
	frozen := !v.Who.Teacher && a.FreezesAt.Passed(v.Now)
	sheet, err := v.school.Sheets.Of(ctx, v.roster, a, marks.Reading{Frozen: frozen})
	if err != nil {
		return nil, err
	}
	if !v.Who.Teacher && !v.isOpen(a) {
		var waiting marks.Standings
		for _, p := range a.Pupils() {
			waiting.Rows = append(waiting.Rows, marks.Standing{Person: p, Name: v.roster.Label(p), Rank: 1})
		}
		return &waiting, nil
	}
	return sheet.Standings(), nil
}

// Own is how the viewer stands in an assignment.
type Own struct {
	*roster.Assignment
	Problems []store.AssignmentProblem
	Timing   store.Timing
	Due, End store.Time
	// Where scores are withheld, there is no Work, and Mark has only what the teacher wrote,
	// and whether anything was handed in.
	Withheld bool
	Work     marks.Work
	Mark     marks.Mark
}

// Own returns the viewer's results. The scoreboard's freeze does not apply to them.
func (v View) Own(ctx context.Context, a *roster.Assignment) (Own, error) {
	own := Own{
		Assignment: a, Problems: v.Problems(a), Timing: v.Timing(a), Due: a.Due(v.Who.ID), End: a.End(v.Who.ID),
		Withheld: v.WithholdsScores(a),
	}
	sheet, err := v.school.Sheets.Of(ctx, v.roster, a, marks.Reading{})
	if err != nil {
		return own, err
	}
	mark := sheet.Mark(v.Who, nil)
	own.Mark = marks.Mark{
		State: mark.State, Note: mark.Note, Overdue: mark.Overdue, NotDue: mark.NotDue, Refused: mark.Refused,
		LeftOut: mark.LeftOut,
	}
	switch {
	case !own.Withheld:
		own.Work, own.Mark = sheet.Work[v.Who.ID], mark
	case mark.Own:
		own.Mark.Own, own.Mark.Value, own.Mark.Scale = true, mark.Value, mark.Scale
	case mark.State != marks.Missing && mark.State != marks.Excused:
		own.Mark.State = marks.Pending
	}
	return own, nil
}
