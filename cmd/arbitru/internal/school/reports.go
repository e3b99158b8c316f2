package school

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Report is a submission with as much of its judgement as the viewer may know.
type Report struct {
	store.Result
	judging.Place
	// Assignment is nil for work that was stored from a terminal and is in none. It may be a practice.
	Assignment *roster.Assignment
	// Counts says whether it is on time, late or only practice.
	Counts store.Timing
	// Withheld is set if the verdict is that on the examples alone, and there is no score to show.
	Withheld bool
	// Sections has the judgement's tests by subtask. History leaves it empty.
	Sections []subtasks.Section
	// For a teacher, Failure is why the latest try at judging it failed, and Origins where each test comes from.
	Failure string
	Origins []message.Text
}

// which says which of a submission's judgements the viewer gets. Pupils get the one that their mark goes by.
func (v View) which() store.Which { return store.Which(!v.Who.Teacher) }

// MayRead reports whether the viewer may read a submission. Pupils may always read their own, unless its problem is
// closed to pupils, or it is practice that is closed to them.
func (v View) MayRead(s store.Submission) bool { return v.mayRead(s, v.claims) }

func (v View) mayRead(s store.Submission, claims func() map[string]Claim) bool {
	a, owner := v.roster.HomeOf(s), v.roster.Person(s.PersonID)
	if v.Who.Teacher {
		return v.Oversees(a, owner) || a == nil && (owner == v.Who || v.Manages(owner))
	}
	if a == nil || owner != v.Who || s.Overridden() || v.PredatesExam(s.SubmittedAt) {
		return false
	}
	if a.IsPractice() {
		return v.Sees(a) && !claims()[v.roster.Published[s.BankID].Name].strict
	}
	return v.isShownIn(a, s.Problem)
}

func (v View) isShownIn(a *roster.Assignment, problem string) bool {
	entry, found := a.Problem(problem)
	return found && !entry.Hidden && v.isOpen(a) && a.Gives(v.Who.ID, entry)
}

func (v View) report(r store.Result, place judging.Place) Report {
	report := Report{Result: r, Place: place, Assignment: v.roster.HomeOf(r.Submission), Counts: store.Practice}
	if a, owner := report.Assignment, v.roster.Person(r.PersonID); a != nil && owner != nil && a.Included(owner) {
		report.Counts = a.Timing(r.PersonID, r.Submission)
	}
	return report
}

// Submission returns a submission that the viewer may read.
func (v View) Submission(ctx context.Context, id int64) (Report, error) {
	// The queue is asked before the database. Otherwise a submission that was judged in between would look pending and
	// not queued.
	place := v.school.queue.Place(id)
	r, err := v.school.Store.Brief(ctx, id, v.which())
	if errors.Is(err, store.ErrNotFound) || err == nil && !v.MayRead(r.Submission) {
		return Report{}, ErrNotFound
	}
	if err == nil {
		err = v.school.Store.Detail(ctx, &r)
	}
	if err != nil {
		return Report{}, err
	}
	var tests []problems.Test
	var digest string
	p, err := v.school.Bank.Of(ctx, v.school.entryOf(v.roster, r.Submission))
	if err == nil {
		tests, digest = p.Tests(p.Seed), p.Digest
	}
	report := v.report(r, place)
	origins := matchTests(&report.Judgement, digest, tests)
	if !v.Who.Teacher {
		report = disclose(report, report.Assignment.Feedback)
	}
	// They are made of what is left for the viewer, and so tell nothing more.
	report.Sections = subtasks.SectionsOf(p.Problem, report.Judgement)
	if !v.Who.Teacher {
		return report, nil
	}
	report.Origins = origins
	if f := v.school.failure(r.AssignmentID, r.Problem); f != nil && f.Submission == id &&
		f.Message != r.Judgement.Notes.Lines() {
		report.Failure = f.Message
	}
	return report, nil
}

// ProblemOf returns the problem that a submission is on, as it is now, or nil if it cannot be had.
func (s Records) ProblemOf(ctx context.Context, r *roster.Roster, submission store.Submission) *problems.Problem {
	p, _ := s.Bank.Of(ctx, entryOf(r, submission)) // a folder may be gone
	return p.Problem
}

// EntryOf returns the problem of a submission that the viewer may read, as its assignment lists it.
func (v View) EntryOf(s store.Submission) store.AssignmentProblem { return entryOf(v.roster, s) }

// Source returns the bytes of a submission that the viewer may see.
func (v View) Source(ctx context.Context, id int64) (Report, []byte, error) {
	report, err := v.Submission(ctx, id)
	if err != nil {
		return report, nil, err
	}
	source, err := v.school.Store.Source(ctx, id)
	return report, source.Data, err
}

// HistoryFilter selects a page of submissions. A field left empty selects all.
type HistoryFilter struct {
	Before, Size           int64
	AssignmentID, PersonID int64
	Problem                string
}

// History lists submissions without their tests, the latest first, and gives the Before of the next page, or 0.
// A pupil gets only their own.
func (v View) History(ctx context.Context, filter HistoryFilter) (reports []Report, older int64, err error) {
	results, err := v.school.Store.Page(ctx, v.pageOf(filter))
	if int64(len(results)) > filter.Size {
		results, older = results[:filter.Size], results[filter.Size-1].ID
	}
	claims := sync.OnceValue(v.claims)
	for _, r := range roster.Where(results, func(r store.Result) bool { return v.mayRead(r.Submission, claims) }) {
		report := v.report(r, v.school.queue.Place(r.ID))
		if !v.Who.Teacher && v.WithholdsScores(report.Assignment) && r.Judgement.Verdict.Scored() {
			// The verdict to show depends on the tests.
			if report, err = v.Submission(ctx, r.ID); err != nil {
				return nil, 0, err
			}
		} else if !v.Who.Teacher {
			report = disclose(report, report.Assignment.Feedback)
		}
		reports = append(reports, report)
	}
	return reports, older, err
}

// pageOf narrows a filter to what the viewer may read, and asks for one more, to tell if there are older ones.
func (v View) pageOf(filter HistoryFilter) store.Page {
	page := store.Page{
		Before: filter.Before, Size: filter.Size + 1, Problem: filter.Problem, PersonID: filter.PersonID,
		Which: v.which(),
	}
	isAsked := func(id int64) bool { return filter.AssignmentID == 0 || filter.AssignmentID == id }
	for _, a := range v.roster.Assignments {
		if isAsked(a.ID) && (!v.Who.Teacher || v.Sees(a)) {
			page.Assignments = append(page.Assignments, a.ID)
		}
	}
	// Practice, and work that is in no assignment, is read by whoever manages its owner.
	for _, a := range v.roster.Practices {
		if isAsked(a.ID) && v.Sees(a) {
			page.Shared = append(page.Shared, a.ID)
		}
	}
	if v.Who.Teacher && isAsked(0) {
		page.Shared = append(page.Shared, 0)
	}
	if !v.Who.Teacher {
		page.PersonID = v.Who.ID
	} else if len(page.Shared) > 0 {
		page.Others = roster.IDs(roster.Where(v.roster.People, func(p *roster.Person) bool {
			return p == v.Who || !p.Teacher && v.Manages(p)
		}))
	}
	if !v.Who.Teacher || slices.Contains(page.Others, page.PersonID) {
		page.Assignments = append(page.Assignments, page.Shared...)
	}
	return page
}

// Seal is a digest of a submission's comment. A form sends it back, so that a comment changed since is not overwritten.
func (r Report) Seal() string { return store.Digest(r.Comment) }

// Annotation is what a teacher says of a submission. An empty timing or owner leaves that as it is.
type Annotation struct {
	Comment string
	Timing  store.Timing
	// Owner is the pupil whose work it really is.
	Owner int64
}

// Annotate stores an annotation. It refuses if the comment has changed since the seal was made.
func (v View) Annotate(ctx context.Context, id int64, seal string, note Annotation) error {
	report, err := v.Submission(ctx, id)
	if err != nil || !v.MayAnnotate(report) {
		return cmp.Or(err, ErrNotFound)
	}
	if seal != report.Seal() {
		return ErrStale
	}
	isTiming := slices.Contains([]store.Timing{store.OnTime, store.Late, store.Practice}, note.Timing)
	if note.Timing != "" && (!isTiming || report.Assignment.IsPractice()) {
		return ErrChoice
	}
	gives := note.Owner != 0 && note.Owner != report.PersonID
	if gives && !slices.Contains(v.Owners(report), v.roster.Person(note.Owner)) {
		return ErrChoice
	}
	if note.Comment, err = tidyMessage(note.Comment, true); err != nil {
		return err
	}
	defer v.school.bell.ring(v.school.Now, report.PersonID)
	return v.school.Change(ctx, func(c roster.Change) error {
		err := setComment(ctx, c, report, note.Comment)
		if note.Timing != "" {
			c.Because(i18n.Text("move.because.timing", "id", id))
			err = errors.Join(err, c.SetTiming(ctx, string(note.Timing), id))
		}
		if gives {
			c.Because(i18n.Text("move.because.given", "id", id))
			err = errors.Join(err, c.GiveSubmission(ctx, note.Owner, id))
		}
		return err
	})
}

// MayAnnotate reports whether the viewer may change what a submission that they can read counts for.
func (v View) MayAnnotate(r Report) bool {
	return v.Who.Teacher && (r.Assignment == nil || v.MayMark(r.Assignment, v.roster.Person(r.PersonID)))
}

// Owners lists the pupils to whom a teacher may give a submission.
func (v View) Owners(r Report) []*roster.Person {
	if r.Assignment == nil || r.Assignment.IsPractice() {
		return nil
	}
	return v.Pupils(r.Assignment)
}
