package school

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Settings are all that a teacher chooses for an assignment. An ID of 0 makes a new one.
type Settings struct {
	store.Assignment
	Classes  []*roster.Class
	Problems []store.AssignmentProblem
	// Split has, by their names, the problems given to Assign that only some rows get.
	Split map[string]store.RowSet
}

// NewSettings are those of homework that is open from now, never due, and has no scoreboard.
func NewSettings() Settings {
	return Settings{Assignment: store.Assignment{
		Feedback: EachTest, Attempts: string(marks.Best), Explains: true,
	}}
}

// SettingsOf returns a copy that may be changed.
func SettingsOf(a *roster.Assignment) Settings {
	return Settings{Assignment: a.Assignment, Classes: slices.Clone(a.Classes), Problems: slices.Clone(a.Problems)}
}

// CopyOf gives the settings for another class's assignment like this one: with the problems' latest
// versions, and without the times that have passed.
func (r Records) CopyOf(ctx context.Context, a *roster.Assignment) (Settings, error) {
	s := Settings{Assignment: a.Assignment}
	s.ID = 0
	s.Edition = 0
	s.Contest = false
	if a.DueAt.Passed(r.Now()) {
		s.StartsAt, s.DueAt, s.LateUntil, s.FreezesAt = store.Time{}, store.Time{}, store.Time{}, store.Time{}
	}
	for _, entry := range a.Shown() {
		// A problem that is served from a folder belongs to the contest, and is not copied.
		if entry.Folder != "" {
			continue
		}
		p, err := r.Bank.Latest(ctx, entry)
		if err != nil && !errors.Is(err, bank.ErrUnavailable) {
			return s, err
		} else if err == nil {
			copied := p.Entry()
			copied.InRows = entry.InRows
			s.Problems = append(s.Problems, copied)
		}
	}
	return s, nil
}

// The limits on an assignment.
const (
	LongestTitle = 100
	MostProblems = 100
)

// These refusals have names so that callers can tell them apart.
var (
	ErrChoice = i18n.Refuse(i18n.Invalid, "refusal.bad_choice")
	ErrStale  = i18n.Refuse(i18n.Conflict, "refusal.stale")
)

// ParseTime reads RFC 3339, or local time as people and browsers write it. An empty text gives the zero time.
func ParseTime(text string) (store.Time, error) {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if t, err := time.ParseInLocation(layout, text, time.Local); err == nil && t.Year() >= 2000 || text == "" {
			return store.At(t), nil
		}
	}
	return store.Time{}, i18n.Refuse(i18n.Invalid, "refusal.bad_time")
}

// ParseDeadline is ParseTime for a time after which work is late. One with no seconds lasts through its minute,
// so work that is due at 23:59 is on time at 23:59:04.
func ParseDeadline(text string) (store.Time, error) {
	t, err := ParseTime(text)
	if err == nil && strings.Count(text, ":") == 1 {
		t = t.ThroughTheMinute()
	}
	return t, err
}

// ParsePenalty reads "20%" or "20" as a fifth.
func ParsePenalty(text string) (store.Points, error) {
	if text = strings.TrimSuffix(strings.TrimSpace(text), "%"); text == "" {
		return store.Points{}, nil
	}
	percent, err := units.ParsePoints(text)
	if err != nil || len(text) > 10 || percent.Cmp(units.Ratio(100, 1)) > 0 {
		return store.Points{}, i18n.Refuse(i18n.Invalid, "refusal.bad_penalty")
	}
	return store.Points{Points: percent.Mul(units.Ratio(1, 100))}, nil
}

func (s Settings) check() error {
	plainTitle := utf8.ValidString(s.Title) && !strings.ContainsFunc(s.Title, names.Invisible)
	knownFeedback := slices.Contains([]string{EachTest, ScoreOnly, ExamplesOnly}, s.Feedback)
	switch {
	case !plainTitle, utf8.RuneCountInString(s.Title) > LongestTitle, s.Title == "" && s.ID == 0 && !s.Contest:
		return i18n.Refuse(i18n.Invalid, "refusal.bad_title", "most", LongestTitle)
	case !knownFeedback, !slices.Contains(marks.Rules, marks.Rule(s.Attempts)):
		return ErrChoice
	case len(s.Problems) > MostProblems, len(s.Problems) == 0 && !s.Contest:
		return i18n.Refuse(i18n.Invalid, "refusal.bad_problems", "most", MostProblems)
	}
	for i, p := range s.Problems {
		if roster.HasProblem(s.Problems[:i], p.Name) {
			return i18n.Refuse(i18n.Invalid, "refusal.problem_twice", "name", p.Name)
		}
	}
	_, err := marks.ParseScale(s.Scale)
	return cmp.Or(s.checkTimes(), s.checkExam(), err)
}

func (s Settings) checkTimes() error {
	start, due, late, freeze := s.StartsAt.Time, s.DueAt.Time, s.LateUntil.Time, s.FreezesAt.Time
	freezesAfterEnd := !due.IsZero() && freeze.After(due) && freeze.After(late)
	switch {
	case !due.IsZero() && !start.Before(due), !freeze.IsZero() && freeze.Before(start), freezesAfterEnd:
		return i18n.Refuse(i18n.Invalid, "refusal.bad_times")
	case !late.IsZero() && (due.IsZero() || late.Before(due)):
		return i18n.Refuse(i18n.Invalid, "refusal.bad_late")
	default:
		return nil
	}
}

// Save stores an assignment's settings, unless they have changed since that edition was read, and returns its id.
func (r Records) Save(ctx context.Context, s Settings) (id int64, err error) {
	err = r.Change(ctx, func(c roster.Change) error {
		id, err = save(ctx, c, s)
		return err
	})
	return id, err
}

// Assign is Save for a new assignment of loaded problems. A folder that is not in the bank yet is copied there,
// with the findings of check, unless that refuses it.
func (r Records) Assign(
	ctx context.Context, s Settings, given []bank.Problem, check func(*problems.Problem) (bank.Findings, error),
) (id int64, err error) {
	for _, class := range s.Classes {
		if class.Archived {
			return 0, roster.ErrArchived(class)
		}
	}
	entryOf := func(p bank.Problem) store.AssignmentProblem {
		entry := p.Entry()
		entry.InRows = s.Split[p.Name]
		return entry
	}
	for _, p := range given {
		s.Problems = append(s.Problems, entryOf(p))
	}
	if err := s.check(); err != nil {
		return 0, err
	}
	var missing []int
	findings := make([]bank.Findings, len(given))
	for i, folder := range given {
		if folder.Dir == "" {
			continue
		}
		p, err := r.Bank.Named(ctx, folder.Name)
		if err == nil && p.Digest == folder.Digest && p.Title == folder.Title {
			s.Problems[i] = entryOf(p)
			continue
		}
		if findings[i], err = check(folder.Problem); err != nil {
			return 0, err
		}
		missing = append(missing, i)
	}
	for _, i := range missing {
		p, err := r.AddProblem(ctx, given[i].Name, given[i].Problem, false)
		if err != nil {
			return 0, err
		}
		if err := r.Bank.KeepFindings(ctx, p.VersionID, findings[i]); err != nil {
			return 0, err
		}
		s.Problems[i] = entryOf(p)
	}
	return r.Save(ctx, s)
}

func save(ctx context.Context, c roster.Change, s Settings) (id int64, err error) {
	if err := s.check(); err != nil {
		return 0, err
	}
	c.Because(i18n.Text("move.because.settings"))
	s.Problems = slices.Clone(s.Problems)
	if old := c.Before.Assignment(s.ID); old != nil {
		err = s.follow(ctx, c, old)
	} else if s.ID == 0 {
		s.ID, err = c.AddAssignment(ctx, c.Now)
		s.Edition = 0
		s.assignParts(&roster.Assignment{}, nil, false)
		s.keepVersions(c.Before, &roster.Assignment{}, nil)
	}
	if err == nil {
		err = s.followExam(ctx, c, c.Before.Assignment(s.ID))
	}
	if err != nil {
		return 0, err
	}
	saved, err := c.SaveAssignment(ctx, store.SaveAssignmentParams{
		Title: s.Title, StartsAt: s.StartsAt, DueAt: s.DueAt, LateUntil: s.LateUntil, LatePenalty: s.LatePenalty,
		FreezesAt: s.FreezesAt, Feedback: s.Feedback, Attempts: s.Attempts, Scoreboard: s.Scoreboard, Scale: s.Scale,
		Contest: s.Contest, Explains: s.Explains, Skips: s.Skips, ID: s.ID, Edition: s.Edition,
		Test: s.Test, TickedAt: s.TickedAt, Networks: s.Networks,
	})
	if err == nil && saved == 0 {
		return 0, ErrStale
	}
	var classes []int64
	for _, class := range s.Classes {
		classes = append(classes, class.ID)
		err = errors.Join(err, c.AddAssignmentClass(ctx, s.ID, class.ID, c.Now))
	}
	err = errors.Join(err, c.DropOtherAssignmentClasses(ctx, s.ID, store.IDs(classes...)))
	err = errors.Join(err, c.ClearAssignmentProblems(ctx, s.ID))
	for i, p := range s.Problems {
		p.AssignmentID, p.Position = s.ID, int64(i)
		err = errors.Join(err, c.SaveAssignmentProblem(ctx, store.SaveAssignmentProblemParams(p)))
	}
	return s.ID, err
}

// follow adjusts new settings to the work that pupils have already done. It refuses to take off a class that has work
// in the assignment.
func (s *Settings) follow(ctx context.Context, c roster.Change, old *roster.Assignment) error {
	attempted, errProblems := c.AttemptedProblems(ctx, old.ID)
	entrants, err := c.Entrants(ctx, old.ID)
	if err := errors.Join(errProblems, err); err != nil {
		return err
	}
	next := roster.Assignment{Assignment: s.Assignment, Classes: s.Classes}
	for _, id := range append(entrants, old.MarkedByHand()...) {
		if p := c.Before.Person(id); p != nil && old.Included(p) && !next.Included(p) {
			return i18n.Refuse(i18n.Conflict, "refusal.class_has_work", "name", p.Describe())
		}
	}
	// A contest that is being closed ends within a millisecond.
	ended := next.Ended(c.Now.Time) || old.Contest && !s.Contest
	s.assignParts(old, attempted, ended)
	s.keepVersions(c.Before, old, attempted)
	return nil
}

// Delete removes an assignment in which no pupil has worked, and which no colleague's class has.
func (v View) Delete(ctx context.Context, id int64) error {
	return v.school.Change(ctx, func(c roster.Change) error {
		others := func(class *roster.Class) bool { return !v.Teaches(class) }
		if a := c.Before.Assignment(id); a != nil && slices.ContainsFunc(a.Classes, others) {
			return i18n.Refuse(i18n.Conflict, "refusal.shared_assignment")
		}
		attempted, err := c.AttemptedProblems(ctx, id)
		if a := c.Before.Assignment(id); len(attempted) > 0 || a != nil && a.MarkedByHand() != nil {
			return i18n.Refuse(i18n.Conflict, "refusal.has_work")
		}
		return errors.Join(err, c.ReleaseSubmissions(ctx, id), c.DeleteMessagesOf(ctx, id), c.DeleteAssignment(ctx, id))
	})
}
