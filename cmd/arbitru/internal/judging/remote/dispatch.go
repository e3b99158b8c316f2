package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
	"arbitru/problems"
)

// handedOut is a job whose judgement is awaited. Pool.mu guards sequence and calls to Progress.
type handedOut struct {
	judge.Job
	order order
	queue queue
	tests int
	// sequence is its place in the stream, or 0 until it is there.
	sequence uint64
	done     chan judge.Judgement
}

// Jobs counts the workers' slots. It adds one for each waiting job that no worker can take, so that such a job does
// not hold up the others.
func (p *Pool) Jobs() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	count, stranded := p.staff.slots(nil), map[string]bool{}
	if count == 0 {
		return 0
	}
	for _, q := range p.queues {
		stranded[q.Name] = p.staff.slots(q.Languages) == 0
	}
	for _, h := range p.waiting {
		if stranded[h.queue.Name] {
			count++
		}
	}
	return count
}

// failed is the judgement of a job that could not be judged, for the reason in notes.
func failed(job judge.Job, notes message.Text) judge.Judgement {
	return judge.Judgement{
		Language: job.Source.Language, Verdict: judge.JudgeError, Notes: notes,
		MaxScore: job.Problem.MaxScore, ProblemDigest: job.Problem.Digest,
	}
}

// Judge waits for a worker, however long none comes. Like judge.Local, it returns an error only if ctx ends.
func (p *Pool) Judge(ctx context.Context, job judge.Job) (judge.Judgement, error) {
	languages, err := p.languagesOf(job)
	if err != nil || len(languages) == 0 {
		// The source will be refused, or is a set of outputs to compare with the answers. Neither needs a worker.
		return p.Local.Judge(ctx, job)
	}
	h, err := p.prepare(ctx, job, languages)
	defer p.shelf.release(ctx, h.order.Source, h.order.Previous)
	if err != nil {
		return failed(job, message.Quote(err.Error())), ctx.Err()
	}
	p.mu.Lock()
	p.waiting[h.order.ID] = h
	p.mu.Unlock()
	if err := p.publish(ctx, h); err != nil {
		p.withdraw(ctx, h)
		return failed(job, message.New("judge.not_handed_out", message.Secret("why", err.Error()))), ctx.Err()
	}
	for {
		select {
		case judgement := <-h.done:
			// Workers are checked to match the server, so the judgement records the server's build, and goes stale
			// when that changes.
			if build := p.Local.Build(ctx, job.Problem, h.order.Language); build != "" {
				judgement.Build = build
			}
			return judgement, nil
		case <-ctx.Done():
			p.withdraw(ctx, h)
			return judge.Judgement{}, ctx.Err()
		case <-time.After(heartbeat):
		}
		// Workers get a moment to come back after a start.
		if p.staff.slots(languages) > 0 || time.Since(p.started) < silence {
			continue
		}
		if p.OwnSlots {
			// The server's own judge says what to install.
			p.withdraw(ctx, h)
			return p.Local.Judge(ctx, job)
		}
		if p.reminding.Allow(h.queue.Name) {
			p.Logf("Waiting for a worker with %s; see \"arbitru worker list\".", strings.Join(languages, " and "))
		}
	}
}

// languagesOf lists the languages that a worker needs for a job, the source's first. Outputs need none.
func (p *Pool) languagesOf(job judge.Job) (ids []string, err error) {
	sources := []judge.Source{job.Source}
	for _, program := range []*problems.Program{job.Problem.Check.Program, job.Problem.Check.Interactor} {
		if program != nil {
			sources = append(sources, judge.Source{Name: program.File})
		}
	}
	for _, source := range sources {
		id, err := p.Local.Identify(source)
		if err != nil {
			return nil, err
		}
		if id != bundle.OutputLanguage && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// prepare puts a job's files in the object store. It returns the job even if it fails, so that the caller can release
// them.
func (p *Pool) prepare(ctx context.Context, job judge.Job, languages []string) (h *handedOut, err error) {
	h = &handedOut{
		Job: job, tests: len(job.Problem.Tests(job.Problem.Seed)), done: make(chan judge.Judgement, 1),
		order: order{
			ID: randomName(), FileName: job.Source.Name, Language: languages[0], Time: job.Time, Memory: job.Memory,
			Skip: job.Skip,
		},
	}
	if bundle.IsOutputs(job.Source.Data) {
		h.order.Language = bundle.OutputLanguage
	}
	if h.order.Problem, err = p.shelf.problem(ctx, job.Problem); err != nil {
		return h, err
	}
	if h.order.Source, err = p.shelf.bytes(ctx, job.Source.Data); err != nil {
		return h, err
	}
	if job.Previous != nil && job.Previous.Toolchain != "" {
		if h.order.Previous, err = p.shelf.bytes(ctx, encode(job.Previous)); err != nil {
			return h, err
		}
	}
	h.queue, err = p.queueFor(ctx, languages)
	return h, err
}

func (p *Pool) queueFor(ctx context.Context, languages []string) (queue, error) {
	q := queue{p.run + "-" + digestOf([]byte(strings.Join(languages, " ")))[:12], languages}
	p.mu.Lock()
	_, exists := p.queues[q.Name]
	p.mu.Unlock()
	if exists {
		return q, nil
	}
	_, err := p.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: q.Name, FilterSubject: p.lab.subject("jobs." + q.Name),
		AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 4096,
	})
	if err != nil {
		return q, fmt.Errorf("make the workers' queue: %w", err)
	}
	p.mu.Lock()
	p.queues[q.Name] = q
	p.mu.Unlock()
	return q, p.nats.Publish(p.lab.subject(newsSubject), nil)
}

func (p *Pool) publish(ctx context.Context, h *handedOut) error {
	ack, err := p.js.Publish(ctx, p.lab.subject("jobs."+h.queue.Name), encode(h.order))
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		h.sequence = ack.Sequence
	}
	return err
}

// settle gives a job its judgement, unless it has had one.
func (p *Pool) settle(id string, judgement judge.Judgement) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if h := p.waiting[id]; h != nil {
		delete(p.waiting, id)
		h.done <- judgement
	}
}

func (p *Pool) withdraw(ctx context.Context, h *handedOut) {
	p.mu.Lock()
	delete(p.waiting, h.order.ID)
	sequence := h.sequence
	p.mu.Unlock()
	// The job is taken out of the stream before its files are released, even if its caller has gone.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	_ = p.jobs.DeleteMsg(ctx, sequence) // at worst it is judged for nothing
}

// inStream returns the awaited jobs by their sequence.
func (p *Pool) inStream() map[uint64]*handedOut {
	p.mu.Lock()
	defer p.mu.Unlock()
	found := map[uint64]*handedOut{}
	for _, h := range p.waiting {
		if h.sequence != 0 {
			found[h.sequence] = h
		}
	}
	return found
}

// replaceLost publishes again each job that left the stream without a judgement. That is
// how a worker that is stopped or turned away gives one back without it counting as a try.
func (p *Pool) replaceLost(ctx context.Context) error {
	awaited := p.inStream()
	if len(awaited) == 0 {
		return nil
	}
	// Info would write to the handle that other goroutines use.
	stream, err := p.js.Stream(ctx, p.lab.jobs())
	if err != nil {
		return err
	}
	still := p.inStream()
	maps.DeleteFunc(awaited, func(sequence uint64, _ *handedOut) bool { return still[sequence] == nil })
	if stream.CachedInfo().State.Msgs >= uint64(len(awaited)) {
		return nil
	}
	for _, sequence := range slices.Sorted(maps.Keys(awaited)) {
		_, err := stream.GetMsg(ctx, sequence)
		if errors.Is(err, jetstream.ErrMsgNotFound) && p.inStream()[sequence] != nil {
			if err := p.publish(ctx, awaited[sequence]); err != nil {
				return err
			}
		}
	}
	return nil
}
