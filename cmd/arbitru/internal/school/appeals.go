package school

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// Appeal is a teacher's decision on one pupil's points for one problem.
type Appeal struct {
	AssignmentID, PersonID int64
	Problem                string
	// Points are as they were typed.
	Points, Note string
	// Undo gives the problem back to the judge. It needs no points and no note.
	Undo bool
	// Replaces, if set, is the id of the appeal that the teacher saw, or 0 for none. Any other is not overwritten.
	Replaces *int64
}

// DecideAppeal stores an appeal, or undoes one.
func (r Records) DecideAppeal(ctx context.Context, appeal Appeal) (err error) {
	if appeal.Note, err = tidyMessage(appeal.Note, true); err != nil {
		return err
	}
	actor := actorOf(ctx)
	actor.Note = appeal.Note
	return r.Change(As(ctx, actor), func(c roster.Change) error {
		a, p := c.Before.Assignment(appeal.AssignmentID), c.Before.Person(appeal.PersonID)
		if a == nil || p == nil || !actor.pupilsIn(a)(p) {
			return ErrNotFound
		}
		if !a.Included(p) {
			return i18n.Refuse(i18n.NotFound, "appeal.not_a_pupil", "name", p.Describe())
		}
		sheet, err := r.Sheets.Of(ctx, c.Before, a, marks.Reading{})
		if err != nil {
			return err
		}
		problems := sheet.ProblemsOf(p.ID)
		at := slices.IndexFunc(problems, func(entry store.AssignmentProblem) bool { return entry.Name == appeal.Problem })
		if at < 0 {
			return i18n.Refuse(i18n.Invalid, "appeal.not_in_mark", "problem", appeal.Problem, "name", p.Name)
		}
		return appeal.replace(ctx, c, problems[at], sheet.Work[p.ID][appeal.Problem].Appeal)
	})
}

// replace takes the place of an earlier appeal, which may be nil.
func (a Appeal) replace(ctx context.Context, c roster.Change, entry store.AssignmentProblem, earlier *marks.Appeal) error {
	var earlierID int64
	if earlier != nil {
		earlierID = earlier.ID
	}
	switch {
	case a.Replaces != nil && *a.Replaces != earlierID:
		return ErrStale
	case a.Undo && earlier == nil:
		return i18n.Refuse(i18n.Invalid, "appeal.none_to_undo", "problem", entry.Title)
	case a.Undo:
		c.Because(i18n.Text("move.because.appeal_undone", "problem", entry.Title))
		return c.DeleteAppeal(ctx, a.AssignmentID, a.PersonID, a.Problem)
	}
	points, err := appealedPoints(a.Points, entry.MaxPoints.Points)
	switch {
	case err != nil:
		return err
	case a.Note == "":
		return i18n.Refuse(i18n.Invalid, "appeal.needs_note")
	case earlier != nil && !earlier.Overtaken && earlier.Points.Equal(points) && earlier.Note == a.Note:
		return nil
	}
	if err := c.DeleteAppeal(ctx, a.AssignmentID, a.PersonID, a.Problem); err != nil {
		return err
	}
	c.Because(i18n.Text("move.because.appeal", "problem", entry.Title, "points", points))
	return c.AddAppeal(ctx, store.AddAppealParams{
		AssignmentID: a.AssignmentID, PersonID: a.PersonID, Problem: a.Problem,
		Points: store.Points{Points: points}, MaxPoints: entry.MaxPoints, Note: a.Note, DecidedAt: c.Now,
	})
}

// plainNumber admits no fraction, since a teacher who types 50/100 does not mean half a point.
var plainNumber = regexp.MustCompile(`^\d{1,9}([.,]\d{1,2})?$`)

func appealedPoints(typed string, most units.Points) (units.Points, error) {
	points, err := units.ParsePoints(typed)
	if err != nil || !plainNumber.MatchString(strings.TrimSpace(typed)) || points.Cmp(most) > 0 {
		return points, i18n.Refuse(i18n.Invalid, "appeal.bad_points", "most", most)
	}
	return points, nil
}
