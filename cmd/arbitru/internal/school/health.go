package school

import (
	"cmp"
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/roster"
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
	// and Pinned those whose latest judgement does not count until a teacher accepts it.
	Submissions, Outdated, Failed, Pinned int
	// Incomplete counts those with skipped tests, if the assignment skips none.
	Incomplete int
	// Queued counts those that wait for the judge, or are being judged.
	Queued int
	// Superseded is set if the assignment has kept a version that is no longer the latest.
	Superseded bool

	stale, all []int64
}

// Builtin reports whether the problem is one of those in the binary.
func (h Health) Builtin() bool { return bank.IsBuiltin(h.AssignmentProblem) }

// Health looks at each of an assignment's problems, and at the judgements that the actor may move.
func (s *School) Health(ctx context.Context, a *roster.Assignment) (all []Health, err error) {
	if a, err = s.withFoldersFollowed(ctx, a); err != nil {
		return nil, err
	}
	people, err := s.actorsEntrants(ctx, a)
	if err != nil {
		return nil, err
	}
	for _, entry := range a.Problems {
		h, err := s.health(ctx, a, entry, people)
		if err != nil {
			return nil, err
		}
		all = append(all, h)
	}
	return all, nil
}

// actorsEntrants lists the pupils whose marks the actor may move. It returns nil if that is everyone.
func (s *School) actorsEntrants(ctx context.Context, a *roster.Assignment) ([]int64, error) {
	actor := actorOf(ctx)
	r, err := s.Read(ctx)
	if err != nil || actor.MayMove == nil {
		return nil, err
	}
	return roster.IDs(roster.Where(r.People, actor.pupilsIn(a))), nil
}

func (s *School) health(
	ctx context.Context, a *roster.Assignment, entry store.AssignmentProblem, people []int64,
) (Health, error) {
	h := Health{AssignmentProblem: entry, Failure: s.failure(a.ID, entry.Name)}
	p, err := s.Bank.Latest(ctx, entry)
	if err != nil && !errors.Is(err, bank.ErrUnavailable) {
		return h, err
	}
	h.Fault = cmp.Or(err, s.folderFault(entry))
	h.Superseded = p.Problem != nil && !p.IsVersionOf(entry)
	batches, err := s.Store.Batches(ctx, store.Filter{Problem: entry.Name, AssignmentID: a.ID, People: people})
	for _, batch := range batches {
		count, verdict := len(batch.IDs), batch.Made.Verdict
		h.Submissions += count
		h.all = append(h.all, batch.IDs...)
		if batch.Pinned {
			h.Pinned += count
		}
		if p.Problem == nil || !s.Judge.Stale(ctx, batch.Made, judging.Task{Problem: p.Problem, Skip: a.Skips}) {
			continue
		}
		h.stale = append(h.stale, batch.IDs...)
		switch {
		case verdict == judge.JudgeError:
			h.Failed += count
		case batch.Made.Skipped && !a.Skips:
			h.Incomplete += count
		case verdict.Scored():
			h.Outdated += count
		}
	}
	h.Queued = s.queue.Holds(h.all)
	return h, err
}

// Rejudging says what to judge again.
type Rejudging struct {
	// Problem is empty for all of the assignment's.
	Problem string
	// Afresh runs every test of every submission. Without it, only what a change touched is run.
	Afresh bool
	// Preview lets the results count only once the teacher has seen their moves.
	// That is always so after the end, and for a version that the assignment does not have.
	Preview bool
}

// Rejudge has the work of the actor's pupils judged again. It counts the submissions, and says if any is a preview.
func (v View) Rejudge(ctx context.Context, a *roster.Assignment, r Rejudging) (count int, previews bool, err error) {
	all, err := v.school.Health(ctx, a)
	if err != nil {
		return 0, false, err
	}
	for _, h := range all {
		if r.Problem != "" && h.Name != r.Problem {
			continue
		}
		ids := h.stale
		if r.Afresh {
			ids = h.all
		}
		preview := r.Preview || h.Superseded || !a.Open(v.Now)
		v.school.failures.Delete(problemKey{a.ID, h.Name})
		if err := v.owe(ctx, ids, r.Afresh, preview); err != nil {
			return count, previews, err
		}
		count += len(ids)
		previews = previews || preview
	}
	return count, previews, nil
}

// RejudgeOne has a submission judged again.
func (v View) RejudgeOne(ctx context.Context, id int64, afresh bool) error {
	report, err := v.Submission(ctx, id)
	if err != nil || !v.MayAnnotate(report) {
		return cmp.Or(err, ErrNotFound)
	}
	v.school.failures.Delete(problemKey{report.AssignmentID, report.Problem})
	a := v.roster.Assignment(report.AssignmentID)
	ended := a != nil && !a.Open(v.Now)
	return v.owe(ctx, []int64{id}, afresh, ended)
}
