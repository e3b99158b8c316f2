package school

import (
	"context"
	"path"
	"strconv"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// The limits on what one person hands in.
const (
	LargestSource = 256 * units.KiB
	largestInput  = units.MiB
	mostWaiting   = 20

	burstOfSubmissions = 100
	submissionInterval = 10 * time.Second
)

// ErrTooOften is the refusal of anything that is sent faster than its limit.
var ErrTooOften = i18n.Refuse(i18n.TooOften, "refusal.too_often")

// Languages lists those that a source can be in.
func (v View) Languages() []judge.Language { return v.school.Judge.Local.Languages() }

// LanguagesFor lists those that a problem takes.
func (v View) LanguagesFor(p *problems.Problem) []judge.Language {
	return v.school.Judge.Local.LanguagesFor(p)
}

// Identify returns the id of a source's language.
func (v View) Identify(source judge.Source) (string, error) {
	return v.school.Judge.Local.Identify(source)
}

// admit returns the source as it will be stored.
func (v View) admit(p *problems.Problem, source judge.Source) (_ judge.Source, err error) {
	if err := checkContent(source.Data); err != nil {
		return source, err
	}
	const longest = 100
	base := plaintext.Printable(path.Base(strings.ReplaceAll(source.Name, `\`, "/")))
	name := []rune(strings.Join(strings.Fields(base), " "))
	source.Name = string(name[max(0, len(name)-longest):])
	if source.Language, err = v.Identify(source); err != nil {
		return source, i18n.Refuse(i18n.Invalid, "refusal.no_language")
	}
	if why := v.school.Judge.Local.Refusal(p, source.Language); why != "" {
		return source, i18n.Error{Reason: i18n.Invalid, Text: why}
	}
	return source, nil
}

// Submit stores a submission and queues it. It returns once the submission is on disk. A submission for practice never
// counts. Any other is refused once it is too late to count.
func (v View) Submit(
	ctx context.Context, a *roster.Assignment, problem string, source judge.Source, practice bool,
) (int64, error) {
	s := v.school
	v.Now = s.Now()
	p, err := v.Problem(ctx, a, problem)
	if err == nil {
		source, err = v.admit(p.Problem, source)
	}
	if err != nil {
		return 0, err
	}
	submission := store.Submission{
		PersonID: v.Who.ID, AssignmentID: a.ID, Problem: p.Name, BankID: p.BankID,
		FileName: source.Name, Language: source.Language, SubmittedAt: v.Now,
	}
	if practice && v.InExam() {
		// The page is from before the teacher added minutes, and its pupil would not know that this can count.
		return 0, i18n.Refuse(i18n.Conflict, "exam.runs_again")
	}
	if practice || a.IsPractice() {
		submission.Timing = store.Practice
	} else if v.Timing(a) == store.Practice && !v.Who.Teacher {
		return 0, i18n.Refuse(i18n.Forbidden, "refusal.ended")
	}
	release, granted := s.queue.Promise(v.Who.ID, mostWaiting)
	if !granted {
		return 0, i18n.Refuse(i18n.TooOften, "refusal.too_many_waiting", "most", mostWaiting)
	}
	defer release()
	// Outputs may be large, and are kept for good.
	if !s.submitting.AllowMany(v.key(), 1+len(source.Data)/int(units.MiB)) {
		return 0, ErrTooOften
	}
	// What has been stored must be queued, even if its sender has gone.
	id, err := s.Store.Submit(context.WithoutCancel(ctx), submission, source.Data)
	if err == nil {
		s.queue.Add(judging.Entry{ID: id, Lane: v.Who.ID})
	}
	return id, err
}

// key identifies the viewer to a throttle.
func (v View) key() string { return strconv.FormatInt(v.Who.ID, 10) }
