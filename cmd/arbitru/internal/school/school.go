// Package school is what a teacher runs: assignments, their queue, and the rules on who may see and do
// what, and when. It knows nothing of HTTP, pages or terminals.
package school

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/throttle"
	"arbitru/judge"
	"arbitru/problems"
)

// Records are what the database holds of a school. The commands need no more.
type Records struct {
	people.Office
	Bank   *bank.Bank
	Sheets *marks.Sheets
}

// RecordsIn returns the records in a database. It reads nothing until they are used.
func RecordsIn(db *store.Store) Records {
	keeper, b := &roster.Keeper{Store: db, Now: time.Now}, &bank.Bank{Store: db}
	sheets := &marks.Sheets{Store: db, Bank: b, Now: func() time.Time { return keeper.Now() }}
	return Records{people.Office{Keeper: keeper, Change: gate{keeper, sheets, b}.change}, b, sheets}
}

// School is the records with a judge that works on them. It is safe for concurrent use.
// Everything but its queue is in the database, from which the queue is made again at each start.
type School struct {
	Records
	Judge judging.Judge
	Logf  func(format string, args ...any)
	// KeptBackups is how many nightly backups Run keeps. With 0 it makes none.
	KeptBackups int

	queue *judging.Queue
	// queued has the id of the latest rejudge that the queue was given.
	queued struct {
		sync.Mutex
		rejudge int64
	}
	// served are the problems of "serve --problem".
	served []store.AssignmentProblem
	// folders are those of them that may be edited on disk.
	folders  []*bank.Folder
	failures sync.Map // problemKey to Failure

	submitting, asking *throttle.Throttle
	// saving counts the saves of drafts.
	saving *throttle.Throttle
	// trying holds the people whose own input is being run.
	trying sync.Map
	tries  *semaphore.Weighted
	// inquiring holds the people whose source is being explained.
	inquiring  sync.Map
	explaining *background.Line
	// stopBank ends the bank's background jobs.
	stopBank func()
	// gathering has a mutex for each person who has sent several files.
	gathering sync.Map
	// keeping is held while an exercise is first kept for practice.
	keeping sync.Mutex
	topics  topics
	bell    bell
	// heard has when each place in an exam last made a request, by its id.
	heard   sync.Map
	nightly nightly
}

// Open makes the served problems the contest's, if there are any, and queues the submissions that have no score
// or are to be judged again.
// logf gets what the teacher should know.
func Open(ctx context.Context, j judging.Judge, served []bank.Problem, logf func(string, ...any)) (*School, error) {
	return RecordsIn(j.Store).open(ctx, j, served, logf)
}

func (r Records) open(
	ctx context.Context, j judging.Judge, served []bank.Problem, logf func(string, ...any),
) (*School, error) {
	// Progress is for the pages, not the terminal.
	j.Status = func(string, ...any) {}
	s := &School{
		Records: r, Judge: j, Logf: logf, queue: judging.NewQueue(j.Engine.Jobs),
		submitting: throttle.New(burstOfSubmissions, submissionInterval), asking: throttle.New(10, time.Minute),
		explaining: background.NewLine(1), stopBank: r.Bank.UseJudge(j),
		tries: semaphore.NewWeighted(int64(max(1, j.Local.Jobs()/2))), saving: throttle.New(burstOfSaves, saveInterval),
	}
	if err := r.UpdateExercises(ctx); err != nil {
		logf("warning: the corrections to the course cannot be offered: %v", err)
	}
	if err := s.serve(ctx, served); err != nil {
		return nil, err
	}
	unscored, err := s.Store.Unscored(ctx)
	for _, row := range unscored {
		entry := judging.Entry{ID: row.ID}
		if row.JudgementID == 0 {
			entry.Lane = row.PersonID
		}
		s.queue.Add(entry)
	}
	s.Change = func(ctx context.Context, work func(roster.Change) error) error {
		err := r.Change(ctx, work)
		_ = s.queueRejudges(ctx) // keepUp tries again
		return err
	}
	return s, errors.Join(err, s.queueRejudges(ctx))
}

// prepareSheets works out this year's sheets ahead, so that the first viewers need not wait. A failure is left for
// their pages to report.
func (s *School) prepareSheets(ctx context.Context) {
	r, err := s.Read(ctx)
	if err != nil {
		return
	}
	for _, a := range slices.Backward(roster.Where(r.Assignments, (*roster.Assignment).Current)) {
		_, _ = s.Sheets.Of(ctx, r, a, marks.Reading{})
	}
}

// Run judges what is queued until ctx ends. What it was judging then stays pending.
func (s *School) Run(ctx context.Context) {
	defer s.stopBank()
	defer s.explaining.Close()
	var working sync.WaitGroup
	defer working.Wait()
	working.Go(func() { s.queue.Run(ctx, s.keepJudging) })
	working.Go(func() { s.keepUp(ctx) })
	var preparing sync.WaitGroup
	preparing.Go(func() { s.Judge.Local.Warm(ctx, "cpp") })
	s.prepareSheets(ctx)
	s.makeContestsTests(ctx)
	preparing.Wait()
	if ctx.Err() == nil {
		s.Logf("Ready: the tests are made, and the usual headers compiled.")
	}
	working.Go(func() { s.keepBackups(ctx) })
}

func (s *School) makeContestsTests(ctx context.Context) {
	r, err := s.Read(ctx)
	if err != nil || !s.ServesContest() {
		return
	}
	for _, entry := range r.Contest.Problems {
		if p, err := s.Bank.Of(ctx, entry); err == nil && !entry.Unserved {
			s.makeTests(ctx, p.Problem)
		}
	}
}

// makeTests generates the tests ahead, so that the first pupil need not wait and a broken problem is reported at once.
func (s *School) makeTests(ctx context.Context, p *problems.Problem) {
	bench := s.Judge.Local.Workbench(p)
	defer bench.Close()
	for _, test := range p.Tests(p.Seed) {
		files, err := bench.Files(ctx, test)
		if err != nil {
			if ctx.Err() == nil {
				s.Logf("warning: %s cannot be judged: test %s: %v", p.Name, test.Name, err)
			}
			return
		}
		files.Close()
	}
}

// keepJudging judges a submission, and tries again after a failure. Only the database can fail here, and a full disk
// may be cleared.
func (s *School) keepJudging(ctx context.Context, e judging.Entry, progress func(judge.Progress)) {
	const pause = 10 * time.Second
	for {
		err := s.judge(ctx, e, progress)
		// Its owner may have been erased.
		if err == nil || ctx.Err() != nil || errors.Is(err, store.ErrNotFound) {
			return
		}
		s.Logf("warning: submission %d will be tried again: %v", e.ID, err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (s *School) judge(ctx context.Context, e judging.Entry, progress func(judge.Progress)) error {
	// The rejudge is read before the roster, so that the roster's version of the problem is no older than the rejudge.
	owed, err := s.Store.RejudgeOf(ctx, e.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	err = s.update(ctx, e.ID, owed, progress)
	if err != nil && !errors.Is(err, bank.ErrUnavailable) {
		return err
	}
	if owed.ID == 0 {
		return nil
	}
	return s.finishRejudge(ctx, owed)
}

func (s *School) update(ctx context.Context, id int64, owed store.Rejudge, progress func(judge.Progress)) error {
	stored, errStored := s.Store.Brief(ctx, id, store.Latest)
	r, err := s.Read(ctx)
	if err := errors.Join(errStored, err); err != nil {
		return err
	}
	a, entry := r.Assignment(stored.AssignmentID), s.entryOf(r, stored.Submission)
	task, err := s.taskFor(ctx, a, entry, id, owed)
	if err != nil {
		return err
	}
	task.Progress = progress
	outcome, err := s.Judge.Update(ctx, task)
	if err != nil {
		return err
	}
	if made := outcome.Result.Judgement; made.Verdict == judge.JudgeError {
		s.noteFailure(stored.Submission, made.Notes.Lines())
	} else if owed.ID != 0 && outcome.Before.Verdict == judge.Pending {
		// A command may have stored its own judgement first, on other tests.
		task.Afresh = false
		_, err = s.Judge.Update(ctx, task)
	}
	return err
}

// entryOf returns a submission's problem. For work that is in no assignment, it looks among the served problems too.
func (s *School) entryOf(r *roster.Roster, submission store.Submission) store.AssignmentProblem {
	entry := entryOf(r, submission)
	for _, served := range s.served {
		outsideTheBank := served.BankID == 0 || served.Folder != ""
		if entry.AssignmentID == 0 && entry.BankID == 0 && outsideTheBank && served.Name == entry.Name {
			return served
		}
	}
	return entry
}

// Failure is a judgement that ended in a JE. The JE of a rejudge is shown only here, since it never replaces a score.
type Failure struct {
	Submission int64
	Message    string
}

type problemKey struct {
	assignment int64
	problem    string
}

func (s *School) noteFailure(submission store.Submission, message string) {
	before, known := s.failures.Swap(problemKey{submission.AssignmentID, submission.Problem},
		Failure{submission.ID, message})
	if !known || before.(Failure).Message != message {
		s.Logf("warning: submission %d on %s could not be judged, and keeps any score that it had: %s",
			submission.ID, submission.Problem, message)
	}
}

// failure returns the latest Failure since the last rejudge, or nil.
func (s *School) failure(assignment int64, problem string) *Failure {
	if failure, known := s.failures.Load(problemKey{assignment, problem}); known {
		return new(failure.(Failure))
	}
	return nil
}

// Load tells how busy the judge is.
func (s *School) Load() judging.Load { return s.queue.Load() }

// ProblemsOf loads the problems that an assignment shows, each in the version that it has.
func (r Records) ProblemsOf(ctx context.Context, a *roster.Assignment) (all []bank.Problem, err error) {
	for _, entry := range a.Shown() {
		p, err := r.Bank.Of(ctx, entry)
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

// Enqueue has a submission that is already stored judged in its turn.
func (s *School) Enqueue(id int64) { s.queue.Add(judging.Entry{ID: id}) }
