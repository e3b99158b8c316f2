package school

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Health is what a teacher should know of a problem in an assignment.
type Health struct {
	store.AssignmentProblem
	// Fault is why it cannot be judged, or why the version before stays in use.
	Fault   error
	Failure *Failure
	// Outdated counts the submissions judged on another version or build, Failed those with a JE,
	// and Pinned those whose latest judgement does not count, as it came after the end.
	Submissions, Outdated, Failed, Pinned int
	// Incomplete counts those with skipped tests, if the assignment skips none.
	Incomplete int
	// Queued counts those that wait for the judge, or are being judged.
	Queued int
	// Superseded is set if the assignment has kept a version that is no longer the latest.
	Superseded bool

	stale, all []int64
}

// Health looks at each of an assignment's problems, and at their judgements.
func (s *School) Health(ctx context.Context, a *register.Assignment) (all []Health, err error) {
	for _, entry := range a.Problems {
		h, err := s.health(ctx, a, entry)
		if err != nil {
			return nil, err
		}
		all = append(all, h)
	}
	return all, nil
}

func (s *School) health(ctx context.Context, a *register.Assignment, entry store.AssignmentProblem) (Health, error) {
	h := Health{AssignmentProblem: entry, Failure: s.failure(a.ID, entry.Name)}
	p, err := s.Bank.Latest(ctx, entry)
	if errors.Is(err, bank.ErrUnavailable) {
		h.Fault = err
	} else if err != nil {
		return h, err
	} else if folder := s.Bank.Folder(entry); folder != nil {
		h.Fault = folder.Fault()
	}
	h.Superseded = p.VersionID != entry.VersionID
	batches, err := s.Store.Batches(ctx, store.Filter{Problem: entry.Name, AssignmentID: a.ID})
	for _, batch := range batches {
		count, verdict := len(batch.IDs), batch.Made.Verdict
		if h.Submissions, h.all = h.Submissions+count, append(h.all, batch.IDs...); batch.Pinned {
			h.Pinned += count
		}
		if p.Problem == nil || !s.Judge.Stale(ctx, batch.Made, judging.Task{Problem: p.Problem, Skip: a.Skips}) {
			continue
		}
		if h.stale = append(h.stale, batch.IDs...); verdict == judge.JudgeError {
			h.Failed += count
		} else if batch.Made.Skipped && !a.Skips {
			h.Incomplete += count
		} else if verdict.Scored() {
			h.Outdated += count
		}
	}
	h.Queued = s.queue.Holds(h.all)
	return h, err
}

// Rejudge queues the submissions to one of an assignment's problems, or to all if that is empty, and counts them.
// Without afresh, it takes only those that are stale, and only the tests that a change touched are run.
func (s *School) Rejudge(
	ctx context.Context, a *register.Assignment, problem string, afresh bool,
) (queued int, err error) {
	for _, entry := range a.Problems {
		if problem != "" && entry.Name != problem {
			continue
		}
		h, err := s.health(ctx, a, entry)
		if err != nil {
			return queued, err
		}
		ids := h.stale
		if afresh {
			ids = h.all
		}
		s.failures.Delete(problemKey{a.ID, entry.Name})
		for _, id := range ids {
			s.queue.Add(judging.Entry{ID: id, Afresh: afresh, Latest: true})
		}
		queued += len(ids)
	}
	return queued, nil
}

// RejudgeOne queues a submission.
func (s *School) RejudgeOne(submission store.Submission, afresh bool) {
	s.failures.Delete(problemKey{submission.AssignmentID, submission.Problem})
	s.queue.Add(judging.Entry{ID: submission.ID, Afresh: afresh, Latest: true})
}
