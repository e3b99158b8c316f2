// Package school is what a server runs: its problems, its queue, and the rules
// on who may see and do what, and when. It knows nothing of HTTP or of pages.
package school

import (
	"context"
	"hash/crc32"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/throttle"
	"arbitru/judge"
	"arbitru/problems"
)

// Contest is safe for concurrent use. Everything but its queue is in the database, from which the queue is made again at each start.
type Contest struct {
	grader  marks.Grader
	db      *store.Store
	folders []*folder
	queue   *judging.Queue
	logf    func(format string, args ...any)

	submitting, asking *throttle.Throttle
	// trying holds the users whose own input is being run.
	trying sync.Map
	trials *semaphore.Weighted
}

// Open queues the submissions to these problems that have no score. logf gets what the teacher should know.
func Open(ctx context.Context, grader judging.Judge, served []*problems.Problem, logf func(format string, args ...any)) (*Contest, error) {
	// Progress is for the pages, not the terminal.
	grader.Status = func(string, ...any) {}
	c := &Contest{
		grader: marks.Grader{Judge: grader}, db: grader.Store, queue: judging.NewQueue(grader.Engine.Jobs), logf: logf,
		submitting: throttle.New(burstOfSubmissions, submissionInterval), asking: throttle.New(10, time.Minute),
		trials: semaphore.NewWeighted(int64(max(1, grader.Local.Jobs()/2))),
	}
	for _, p := range served {
		c.folders = append(c.folders, watch(p, logf))
	}
	all, err := c.db.Summaries(ctx, store.Filter{})
	for _, r := range all {
		if c.folder(r.Problem) != nil && !r.Judgement.Verdict.Scored() {
			c.queue.Add(entryFor(r))
		}
	}
	return c, err
}

// Run judges what is queued until ctx ends. What it was judging then stays pending.
func (c *Contest) Run(ctx context.Context) {
	var working sync.WaitGroup
	defer working.Wait()
	working.Go(func() { c.queue.Run(ctx, c.judge) })
	var preparing sync.WaitGroup
	preparing.Go(func() { c.grader.Local.Warm(ctx, "cpp") })
	c.makeTests(ctx)
	if preparing.Wait(); ctx.Err() == nil {
		c.logf("Ready: the tests are made, and the usual headers compiled.")
	}
}

// makeTests spares the first pupil the wait, and tells the teacher of a broken problem at once.
func (c *Contest) makeTests(ctx context.Context) {
	for _, f := range c.folders {
		p := f.loaded()
		bench := c.grader.Local.Workbench(p)
		for _, test := range p.Tests(p.Seed) {
			files, err := bench.Files(ctx, test)
			if err != nil {
				if ctx.Err() == nil {
					c.logf("warning: %s cannot be judged: test %s: %v", p.Name, test.Name, err)
				}
				break
			}
			files.Close()
		}
		bench.Close()
	}
}

// judge keeps trying, as only the database can fail it, and a full disk may be cleared.
func (c *Contest) judge(ctx context.Context, e judging.Entry, progress func(judge.Progress)) {
	const pause = 10 * time.Second
	for {
		err := c.update(ctx, e, progress)
		if err == nil || ctx.Err() != nil {
			return
		}
		c.logf("warning: submission %d will be tried again: %v", e.ID, err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (c *Contest) folder(problem string) *folder {
	for _, f := range c.folders {
		if f.name == problem {
			return f
		}
	}
	return nil
}

func (c *Contest) update(ctx context.Context, e judging.Entry, progress func(judge.Progress)) error {
	stored, err := c.db.Result(ctx, e.ID)
	if err != nil {
		return err
	}
	f := c.folder(stored.Problem)
	p, _ := f.latest()
	outcome, err := c.grader.Update(ctx, judging.Task{ID: e.ID, Problem: p, Afresh: e.Afresh, Progress: progress})
	if made := outcome.Result.Judgement; err == nil && made.Verdict == judge.JudgeError {
		f.noteFailure(e.ID, made.Message)
	}
	return err
}

func laneOf(user string) int64 { return 1 + int64(crc32.ChecksumIEEE([]byte(user))) }

func entryFor(r store.Result) judging.Entry {
	if r.Judgement.Verdict == judge.Pending {
		return judging.Entry{ID: r.ID, Lane: laneOf(r.User)}
	}
	return judging.Entry{ID: r.ID}
}

// Load tells how busy the judge is.
func (c *Contest) Load() judging.Load { return c.queue.Load() }
