package remote

import (
	"context"
	"slices"

	"github.com/nats-io/nats.go"

	"arbitru/judge"
	"arbitru/judge/message"
)

// listen hears what workers send.
func (p *Pool) listen(ctx context.Context) error {
	for subject, handle := range map[string]func(key string, received *nats.Msg){
		helloSubject: p.onHello, progressSubject: p.onStep, reportSubject: p.onReport,
	} {
		_, err := p.nats.Subscribe(p.lab.subject(subject), func(received *nats.Msg) {
			if key := signer(received); p.staff.invited(ctx, key) {
				handle(key, received)
			} else if subject == helloSubject && ctx.Err() == nil && p.staff.reload(ctx) == nil {
				respond(received, welcome{Revoked: true})
			}
		})
		if err != nil {
			return err
		}
	}
	return p.nats.Flush()
}

// respond may fail in silence: a worker that hears nothing asks again.
func respond(received *nats.Msg, answer any) { _ = received.Respond(encode(answer)) }

func (p *Pool) onHello(key string, received *nats.Msg) {
	var hello profile
	if read(received, &hello) != nil {
		hello = profile{}
	}
	answer := welcome{Run: p.run}
	answer.Languages, answer.Refusals = p.staff.greet(key, hello)
	p.mu.Lock()
	for _, q := range p.queues {
		if covers(answer.Languages, q.Languages) {
			answer.Queues = append(answer.Queues, q)
		}
	}
	p.mu.Unlock()
	respond(received, answer)
}

func (p *Pool) onStep(_ string, received *nats.Msg) {
	var s step
	if read(received, &s) != nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if h := p.waiting[s.ID]; h != nil && h.Progress != nil && s.Total == h.tests && s.Position >= 0 &&
		s.Position < h.tests {
		h.Progress(s.Progress)
	}
}

func (p *Pool) onReport(key string, received *nats.Msg) {
	var r report
	if read(received, &r) != nil {
		return
	}
	p.mu.Lock()
	h := p.waiting[r.ID]
	p.mu.Unlock()
	if h == nil {
		// It is late, or a repeat.
		respond(received, true)
		return
	}
	name, entitled := p.staff.entitled(key, h.queue.Languages)
	if entitled {
		if r.Judgement.Verdict == judge.JudgeError && len(r.Judgement.Tests) == 0 {
			r.Judgement = failed(h.Job, r.Judgement.Notes)
		} else if !h.fits(r.Judgement) {
			r.Judgement = failed(h.Job, message.New("judge.worker_misfit", message.Public("worker", name)))
		}
		r.Judgement.Worker = name
		p.settle(r.ID, r.Judgement)
	}
	respond(received, entitled)
}

func (h *handedOut) fits(j judge.Judgement) bool {
	ran := []judge.Verdict{
		judge.Accepted, judge.Partial, judge.WrongAnswer, judge.TimeLimit, judge.MemoryLimit, judge.OutputLimit,
		judge.RuntimeError,
	}
	return j.ProblemDigest == h.Problem.Digest && j.MaxScore.Equal(h.Problem.MaxScore) &&
		j.Score.Cmp(j.MaxScore) <= 0 && (h.Skip || !j.Skipped) &&
		(j.Verdict == judge.JudgeError || j.Verdict == judge.CompileFailed && len(j.Tests) == 0 || slices.Contains(ran,
			j.Verdict) && len(j.Tests) == h.tests)
}
