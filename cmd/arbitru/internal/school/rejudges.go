package school

import (
	"context"
	"errors"
	"sync"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A rejudge that is owed is a row in the database, so it outlives the process that was asked for it.

// taskFor says how a submission is to be judged. owed is the zero value unless it is to be judged again.
func (r Records) taskFor(
	ctx context.Context, a *roster.Assignment, entry store.AssignmentProblem, submission int64, owed store.Rejudge,
) (judging.Task, error) {
	resolve := r.Bank.Of
	if owed.Preview || entry.AssignmentID == 0 {
		resolve = r.Bank.Latest
	}
	p, err := resolve(ctx, entry)
	task := judging.Task{ID: submission, Problem: p.Problem, Afresh: owed.Afresh, Skip: a.SkipsTests(owed.Afresh)}
	return task, err
}

// finishRejudge notes that a submission is judged again, and counts what is then ready.
func (r Records) finishRejudge(ctx context.Context, owed store.Rejudge) error {
	if err := r.Store.Write(ctx, func(q *store.Queries) error { return q.NoteRejudged(ctx, owed.ID) }); err != nil {
		return err
	}
	return r.countFinishedRejudges(ctx)
}

// countFinishedRejudges moves the marks of the pupils who have no submission left to judge again.
// So a mark moves once, and never rests on some old scores and some new.
func (r Records) countFinishedRejudges(ctx context.Context) error {
	for {
		finished, err := r.Store.FinishedRejudges(ctx)
		if err != nil || len(finished) == 0 {
			return err
		}
		// Each change has one teacher and one reason.
		like := finished[0]
		err = r.Change(As(ctx, Actor{TeacherID: like.TeacherID}), func(c roster.Change) error {
			c.Because(i18n.Text("move.because.rejudged", "problem", like.Problem))
			c.Intended()
			finished, err := c.FinishedRejudges(ctx)
			for _, row := range finished {
				if row.TeacherID != like.TeacherID || row.Problem != like.Problem {
					continue
				}
				if !row.Preview {
					err = errors.Join(err, c.CountLatestJudgement(ctx, row.SubmissionID))
				}
				err = errors.Join(err, c.DeleteRejudge(ctx, row.ID))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

// RejudgeOwed does the rejudges that are owed, for a command, where no server runs to do them.
// It returns what became of each submission.
func (r Records) RejudgeOwed(ctx context.Context, j judging.Judge) ([]judging.Change, error) {
	owed, tasks, err := r.owedTasks(ctx)
	if err != nil {
		return nil, err
	}
	changes := make([]judging.Change, len(tasks))
	var failures []error
	var finishing sync.Mutex
	err = j.UpdateAll(ctx, tasks, func(i int, outcome judging.Outcome) {
		finishing.Lock()
		defer finishing.Unlock()
		changes[i] = judging.ChangeOf(outcome, tasks[i].Afresh)
		failures = append(failures, r.finishRejudge(ctx, owed[i]))
	})
	return changes, errors.Join(err, errors.Join(failures...), r.countFinishedRejudges(ctx))
}

func (r Records) owedTasks(ctx context.Context) (owed []store.Rejudge, tasks []judging.Task, err error) {
	rows, errRows := r.Store.RejudgesAfter(ctx, 0)
	everyone, err := r.Read(ctx)
	if err := errors.Join(errRows, err); err != nil {
		return nil, nil, err
	}
	for _, row := range rows {
		stored, err := r.Store.Brief(ctx, row.SubmissionID, store.Latest)
		if err != nil {
			return nil, nil, err
		}
		a := everyone.Assignment(stored.AssignmentID)
		task, err := r.taskFor(ctx, a, entryOf(everyone, stored.Submission), stored.ID, row)
		if errors.Is(err, bank.ErrUnavailable) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		owed, tasks = append(owed, row), append(tasks, task)
	}
	return owed, tasks, nil
}

// entryOf returns a submission's problem in the version that its assignment has. Outside an assignment it goes by the
// problem's name.
func entryOf(r *roster.Roster, submission store.Submission) store.AssignmentProblem {
	if practice := r.Practice(submission.AssignmentID); practice != nil {
		return PracticeEntry(r, practice, submission.BankID)
	}
	if a := r.Assignment(submission.AssignmentID); a != nil {
		if entry, found := a.Problem(submission.Problem); found {
			return entry
		}
	}
	// No folder has this path, so work on a folder named like a built-in problem is not judged on that.
	return store.AssignmentProblem{
		Name: submission.Problem, Title: submission.Problem, Folder: "?",
		BankID: submission.BankID, VersionID: r.Published[submission.BankID].VersionID,
	}
}
