package uploads

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
)

// candidates returns the attempts that could count under a rule, so that the others need not be judged.
func candidates(rule marks.Rule, attempts []homework.Attempt) []homework.Attempt {
	switch {
	case rule == marks.Best || len(attempts) == 0:
		return attempts
	case rule == marks.First:
		return attempts[:1]
	default:
		return attempts[len(attempts)-1:]
	}
}

// hold makes a source one of the upload's. It becomes a new submission only if it was not handed in before,
// or if it must now take back the place of a later upload's.
func (w *writer) hold(ctx context.Context, p *Participant, participant int64, problem int, a homework.Attempt) error {
	source := w.sources[a.Path]
	next := store.Submission{
		PersonID: p.OwnerID, AssignmentID: w.assignmentID(),
		Problem: w.Problems[problem].Name, BankID: w.Problems[problem].BankID,
		FileName: source.Name, Language: source.Language, SubmittedAt: w.now.Time,
	}
	copies, err := w.q.Copies(ctx, next, source.Data)
	if err != nil {
		return err
	}
	late, adds := w.Late || a.Late, len(copies) == 0
	var ids []int64
	for _, earlier := range copies {
		ids = append(ids, earlier.ID)
	}
	if !adds && a.Path == p.Attempts[problem][len(p.Attempts[problem])-1].Path {
		last := copies[len(copies)-1]
		if adds, err = w.wasDisplaced(ctx, last, p.OwnerID); err != nil {
			return err
		}
		// Work that was on time stays so.
		late = late && (!adds || store.Timing(last.Timing) == store.Late)
	}
	if adds {
		next.Timing = w.timing(late)
		id, err := w.q.Submit(ctx, next, source.Data)
		if err != nil {
			return err
		}
		ids = append(ids, id)
	}
	for _, id := range ids {
		row := store.HoldParams{
			ParticipantID: orNull(participant), SubmissionID: id, OwnerID: p.OwnerID,
			FileSha256: store.Digest(a.File), Late: late,
		}
		if err := w.holdOne(ctx, row); err != nil {
			return err
		}
		w.ids[a.Path] = id
	}
	return nil
}

func (w *writer) holdOne(ctx context.Context, row store.HoldParams) error {
	if err := w.q.Hold(ctx, row); err != nil || w.Assignment == nil {
		return err
	}
	changed, err := w.q.RetimeHeld(ctx, row.SubmissionID)
	w.retimed = w.retimed || changed > 0
	return err
}

func (w *writer) timing(late bool) store.Timing {
	switch {
	case w.Assignment == nil:
		return store.ByTheClock
	case late:
		return store.Late
	default:
		return store.OnTime
	}
}

// wasDisplaced reports whether a submission no longer counts because a later upload's took its place, under the rule
// that the last attempt counts. What the pupil sent later, and what the teacher arranged by hand, do not displace it in
// this sense.
func (w *writer) wasDisplaced(ctx context.Context, earlier store.Copy, owner int64) (bool, error) {
	lastCounts := w.Rule == marks.Last
	if contest := w.roster.Contest; contest != nil && w.Assignment == nil {
		// The work may have joined the contest.
		lastCounts = lastCounts || marks.Rule(contest.Attempts) == marks.Last
	}
	if !lastCounts || earlier.PersonID != owner || earlier.TimedByHand {
		return false, nil
	}
	latest, err := w.q.LatestSubmission(ctx, earlier.ID)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return latest.Uploaded && latest.ID != earlier.ID, err
}
