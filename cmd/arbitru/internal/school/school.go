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

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/register"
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

// RecordsIn reads nothing until it is asked.
func RecordsIn(db *store.Store) Records {
	b := &bank.Bank{Store: db}
	return Records{people.Office{Keeper: &register.Keeper{Store: db}}, b, &marks.Sheets{Store: db, Bank: b}}
}

// AddProblem saves a problem in the bank and publishes it at once.
func (r Records) AddProblem(ctx context.Context, name string, p *problems.Problem, replace bool) (bank.Problem, error) {
	saved, err := r.Bank.Save(ctx, name, p, replace)
	if err != nil {
		return saved, err
	}
	return saved, r.Change(ctx, func(c register.Change) error { return bank.Publish(ctx, c, saved) })
}

// School is the records with a judge that works on them. It is safe for concurrent use.
// Everything but its queue is in the database, from which the queue is made again at each start.
type School struct {
	Records
	Judge judging.Judge
	Logf  func(format string, args ...any)

	queue *judging.Queue
	// served are the problems of "serve --problem".
	served   []bank.Problem
	failures sync.Map // problemKey to Failure

	submitting, asking *throttle.Throttle
	// trying holds the people whose own input is being run.
	trying sync.Map
	tries  *semaphore.Weighted
	// inquiring holds the people who have one of the inquiries.
	inquiring sync.Map
	inquiries chan inquiry
	// gathering has a mutex for each person who has sent several files.
	gathering sync.Map
}

// Open makes the served problems the contest's, if there are any, and queues the submissions that have no score.
// logf gets what the teacher should know.
func Open(ctx context.Context, j judging.Judge, served []bank.Problem, logf func(string, ...any)) (*School, error) {
	// Progress is for the pages, not the terminal.
	j.Status = func(string, ...any) {}
	s := &School{
		Records: RecordsIn(j.Store), Judge: j, Logf: logf, queue: judging.NewQueue(j.Engine.Jobs), served: served,
		submitting: throttle.New(burstOfSubmissions, submissionInterval), asking: throttle.New(10, time.Minute),
		inquiries: make(chan inquiry, mostInquiries),
		tries:     semaphore.NewWeighted(int64(max(1, j.Local.Jobs()/2))),
	}
	s.Bank.Serve(served, logf)
	if err := s.serveContest(ctx); err != nil {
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
	return s, err
}

// prepareSheets spares this year's first viewers the wait. Their pages report any failure.
func (s *School) prepareSheets(ctx context.Context) {
	r, err := s.Read(ctx)
	if err != nil {
		return
	}
	for _, a := range slices.Backward(register.Where(r.Assignments, (*register.Assignment).Current)) {
		_, _ = s.Sheets.Of(ctx, r, a, marks.Reading{})
	}
}

// Run judges what is queued until ctx ends. What it was judging then stays pending.
func (s *School) Run(ctx context.Context) {
	var working sync.WaitGroup
	defer working.Wait()
	working.Go(func() { s.queue.Run(ctx, s.keepJudging) })
	working.Go(func() { s.Bank.KeepVerifying(ctx, s.Judge.Local, s.Logf) })
	working.Go(func() { s.Bank.KeepStrengthening(ctx, s.Judge) })
	working.Go(func() { s.runInquiries(ctx) })
	var preparing sync.WaitGroup
	preparing.Go(func() { s.Judge.Local.Warm(ctx, "cpp") })
	s.prepareSheets(ctx)
	for _, p := range s.served {
		s.makeTests(ctx, p.Problem)
	}
	if preparing.Wait(); ctx.Err() == nil {
		s.Logf("Ready: the tests are made, and the usual headers compiled.")
	}
}

// makeTests spares the first pupil the wait, and tells the teacher of a broken problem at once.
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

// keepJudging tries again, as only the database can fail it, and a full disk may be cleared.
func (s *School) keepJudging(ctx context.Context, e judging.Entry, progress func(judge.Progress)) {
	const pause = 10 * time.Second
	for {
		err := s.judge(ctx, e, progress)
		// Its owner may have been erased, or its folder may not be served.
		if err == nil || ctx.Err() != nil || errors.Is(err, store.ErrNotFound) || errors.Is(err, bank.ErrUnavailable) {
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
	stored, errStored := s.Store.Brief(ctx, e.ID, store.Latest)
	r, err := s.Read(ctx)
	if err := errors.Join(errStored, err); err != nil {
		return err
	}
	entry := s.entryOf(r, stored.Submission)
	resolve := s.Bank.Latest
	if entry.VersionID != 0 && !e.Latest {
		resolve = s.Bank.Of
	}
	p, err := resolve(ctx, entry)
	if err == nil {
		err = s.followFolder(ctx, r.Assignment(stored.AssignmentID), entry, p)
	}
	if err != nil {
		return err
	}
	outcome, err := s.Judge.Update(ctx, judging.Task{
		ID: e.ID, Problem: p.Problem, Afresh: e.Afresh, Progress: progress,
		Skip: r.Assignment(stored.AssignmentID).SkipsTests(e.Afresh),
	})
	if made := outcome.Result.Judgement; err == nil && made.Verdict == judge.JudgeError {
		s.noteFailure(stored.Submission, made.Message)
	}
	return err
}

// entryOf gives a submission's problem as its assignment has it, or else as well as its name says.
func (s *School) entryOf(r *register.Register, submission store.Submission) store.AssignmentProblem {
	if a := r.Assignment(submission.AssignmentID); a != nil {
		if entry, found := a.Problem(submission.Problem); found {
			return entry
		}
	}
	for _, p := range s.served {
		if p.Name == submission.Problem && p.BankID == submission.BankID {
			return p.Entry()
		}
	}
	// No folder has this path, so work on a folder named like a built-in problem is not judged on that.
	return store.AssignmentProblem{
		Name: submission.Problem, Title: submission.Problem, BankID: submission.BankID, Folder: "?",
	}
}

// Failure is a JE. One from a rejudge is told of only here, since it never replaces a score.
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

// failure is the latest since the last rejudge, or nil.
func (s *School) failure(assignment int64, problem string) *Failure {
	if failure, known := s.failures.Load(problemKey{assignment, problem}); known {
		return new(failure.(Failure))
	}
	return nil
}

// Load tells how busy the judge is.
func (s *School) Load() judging.Load { return s.queue.Load() }
