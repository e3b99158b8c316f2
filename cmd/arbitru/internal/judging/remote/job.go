package remote

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"arbitru/judge"
	"arbitru/judge/message"
)

// pull takes jobs from a queue until ctx ends, asking only while a slot is free. The jobs run under the context shift,
// so they may finish after that.
func (w *worker) pull(ctx, shift context.Context, q queue) {
	if !w.sound(ctx, q.Languages) {
		return
	}
	w.engine.Warm(ctx, q.Languages[0])
	var consumer jetstream.Consumer
	var files jetstream.ObjectStore
	for ; consumer == nil && ctx.Err() == nil; pause(ctx, heartbeat/10) {
		var err error
		if files, err = w.bulk.ObjectStore(ctx, w.lab.files()); err == nil {
			if found, err := w.js.Consumer(ctx, w.lab.jobs(), q.Name); err == nil {
				consumer = found
			}
		}
	}
	for w.slots.Acquire(ctx, 1) == nil {
		// The slot is not held while asking, or an empty queue would keep it from the others.
		w.slots.Release(1)
		if w.hello().Trouble != "" {
			pause(ctx, heartbeat)
			continue
		}
		// A request is short, since a job may be sent to it even after this worker has hung.
		delivered, err := consumer.Next(jetstream.FetchMaxWait(heartbeat))
		if err != nil {
			if !errors.Is(err, nats.ErrTimeout) {
				pause(ctx, heartbeat)
			}
			continue
		}
		t := &takenJob{worker: w, message: delivered, files: files, queue: q, advanced: func() {}}
		seated := make(chan struct{})
		w.working.Go(func() { t.run(shift, seated) })
		<-seated
	}
}

// A takenJob is one that a worker has taken.
type takenJob struct {
	*worker
	order
	message jetstream.Msg
	files   jetstream.ObjectStore
	queue   queue
	// fetching counts the transfers under way, which have their own timeout. advanced restarts the timer that detects
	// a stuck job.
	fetching atomic.Int32
	advanced func()
}

// run judges the job and reports it. A lost ack does no harm: the job is delivered again, and the server drops the
// second result.
func (t *takenJob) run(shift context.Context, seated chan<- struct{}) {
	ctx, cancel := context.WithCancel(shift)
	defer cancel()
	go func() {
		for pause(ctx, ackWait/4); ctx.Err() == nil; pause(ctx, ackWait/4) {
			_ = t.message.InProgress()
		}
	}()
	err := t.slots.Acquire(ctx, 1)
	close(seated)
	var judgement judge.Judgement
	if err == nil {
		if judgement, err = t.judge(ctx, cancel); err != nil && shift.Err() == nil {
			t.stumble(err)
		}
		t.slots.Release(1)
	}
	taken := false
	if err == nil {
		taken, err = t.report(ctx, judgement)
	}
	switch {
	case taken:
		_ = t.message.Ack()
		t.succeed()
		t.logf("Judged %s: %s.", t.FileName, judgement.Verdict)
	case err == nil, shift.Err() != nil:
		// The server will see it gone, and publish it afresh.
		_ = t.message.Term()
	default:
		_ = t.message.NakWithDelay(2 * heartbeat)
	}
}

func (t *takenJob) fetch(ctx context.Context, digest string, to io.Writer) error {
	t.fetching.Add(1)
	defer t.fetching.Add(-1)
	defer t.advanced()
	return fetch(ctx, t.files, digest, to)
}

func (t *takenJob) bytes(ctx context.Context, digest string) ([]byte, error) {
	var data bytes.Buffer
	err := t.fetch(ctx, digest, &data)
	return data.Bytes(), err
}

func (t *takenJob) unpack(ctx context.Context) (job judge.Job, err error) {
	packed := t.parcels.find(t.Problem)
	if packed == nil {
		if packed, err = t.bytes(ctx, t.Problem); err != nil {
			return job, err
		}
		t.parcels.add(t.Problem, packed)
	}
	if job, err = judge.Unpack(packed, t.fetch); err != nil {
		return job, err
	}
	job.Time, job.Memory, job.Skip = t.Time, t.Memory, t.Skip
	job.Source = judge.Source{Name: t.FileName, Language: t.Language}
	if job.Source.Data, err = t.bytes(ctx, t.Source); err != nil || t.Previous == "" {
		return job, err
	}
	previous, err := t.bytes(ctx, t.Previous)
	if err == nil {
		err = decode(previous, &job.Previous)
	}
	return job, err
}

// judge returns an error for a failure that another worker may not have.
func (t *takenJob) judge(ctx context.Context, giveUp func()) (judge.Judgement, error) {
	if err := decode(t.message.Data(), &t.order); err != nil {
		return judge.Judgement{}, err
	}
	if delivery, err := t.message.Metadata(); err == nil && delivery.NumDelivered > mostDeliveries {
		cause := message.New("judge.each_worker_failed", message.Public("times", mostDeliveries))
		return judge.Judgement{Verdict: judge.JudgeError, Notes: cause}, nil
	}
	job, err := t.unpack(ctx)
	if err != nil {
		return judge.Judgement{}, err
	}
	// Compiling or running a test takes far less than this. If the judge is stuck all the same, the job is given up,
	// and goes to another worker.
	patience := 2*time.Minute + 20*job.Limits().Time
	stuck := time.AfterFunc(patience, func() {
		if t.fetching.Load() == 0 {
			giveUp()
		}
	})
	defer stuck.Stop()
	t.advanced = func() { stuck.Reset(patience) }
	job.Progress = func(p judge.Progress) {
		t.advanced()
		if news, err := signed(t.key, t.lab.subject(progressSubject), step{t.ID, p}); err == nil {
			_ = t.nats.PublishMsg(news) // only for those who watch
		}
	}
	judgement, err := t.engine.Judge(ctx, job)
	if err == nil && judgement.Verdict == judge.JudgeError && !judgement.ProblemAtFault {
		t.sound(ctx, t.queue.Languages)
		err = errors.New(judgement.Notes.Lines())
	}
	return judgement, err
}

// report keeps trying while the server is away.
func (t *takenJob) report(ctx context.Context, judgement judge.Judgement) (taken bool, err error) {
	for ; ctx.Err() == nil; pause(ctx, heartbeat) {
		switch err := t.ask(ctx, reportSubject, report{t.ID, judgement}, &taken); {
		case err == nil:
			return taken, nil
		case errors.Is(err, nats.ErrMaxPayload):
			judgement.Verdict = judge.JudgeError
			judgement.Tests = nil
			judgement.Notes = message.New("judge.too_large_to_send", message.Public("bytes", t.nats.MaxPayload()))
		}
	}
	return false, ctx.Err()
}
