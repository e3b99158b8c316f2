package remote

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"
	"golang.org/x/sync/semaphore"

	"arbitru/cmd/arbitru/internal/judging/meters"
	"arbitru/judge"
)

// ErrUninvited ends a worker for good.
var ErrUninvited = errors.New("the server does not accept this invite")

var errRevoked = fmt.Errorf("%w: it has been revoked, or is for another database; ask for a new one", ErrUninvited)

// Join works for a server until ctx ends. It waits for a server that is not there, and outlasts its restarts.
func Join(
	ctx context.Context, invite Invite, local *judge.Local, version string, logf func(format string, args ...any),
) error {
	return join(ctx, invite, logf, func(key nkeys.KeyPair) *worker {
		return newWorker(local, lab(invite.Lab), key, profileOf(ctx, local, version), logf)
	})
}

func join(ctx context.Context, invite Invite, logf func(string, ...any), hire func(nkeys.KeyPair) *worker) error {
	url, key, options, err := invite.dial()
	if err != nil {
		return err
	}
	w := hire(key)
	for told := false; ctx.Err() == nil; pause(ctx, heartbeat) {
		connection, err := nats.Connect(url, append(options, staying...)...)
		var bulk *nats.Conn
		if err == nil {
			// On a slow network, a large test would hold up the pings and hellos behind it.
			patient := []nats.Option{nats.PingInterval(30 * time.Second)}
			if bulk, err = nats.Connect(url, slices.Concat(options, staying, patient)...); err != nil {
				connection.Close()
			}
		}
		_, stranger := errors.AsType[*tls.CertificateVerificationError](err)
		switch {
		case err == nil:
			defer connection.Close()
			defer bulk.Close()
			return w.work(ctx, connection, bulk)
		case errors.Is(err, nats.ErrAuthorization):
			return errRevoked
		case stranger:
			return fmt.Errorf("%w: the server at that address is not the one that made it (%w)", ErrUninvited, err)
		case !told:
			logf("Waiting for the server: %v", err)
			told = true
		}
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// An engine is a worker's judge; in a simulation, one that only waits.
type engine interface {
	Judge(ctx context.Context, job judge.Job) (judge.Judgement, error)
	Probe(ctx context.Context, id string) (judge.Toolchain, error)
	Warm(ctx context.Context, id string)
}

type worker struct {
	engine   engine
	lab      lab
	key      nkeys.KeyPair
	logf     func(format string, args ...any)
	slots    *semaphore.Weighted
	nats     *nats.Conn
	js, bulk jetstream.JetStream
	parcels  parcels
	working  sync.WaitGroup

	mu   sync.Mutex
	self profile
	// rest is how long the worker takes no jobs after a failure. It doubles with each failure in a row.
	rest       time.Duration
	restsUntil time.Time
}

func newWorker(e engine, l lab, key nkeys.KeyPair, self profile, logf func(format string, args ...any)) *worker {
	return &worker{engine: e, lab: l, key: key, self: self, logf: logf, slots: semaphore.NewWeighted(int64(self.Slots))}
}

func (w *worker) ask(ctx context.Context, subject string, question, answer any) error {
	message, err := signed(w.key, w.lab.subject(subject), question)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := w.nats.RequestMsgWithContext(ctx, message)
	if err != nil {
		return err
	}
	return decode(reply.Data, answer)
}

func (w *worker) hello() profile {
	w.mu.Lock()
	defer w.mu.Unlock()
	hello := w.self
	hello.Toolchains = maps.Clone(hello.Toolchains)
	if time.Now().Before(w.restsUntil) {
		hello.Slots = 0
	} else {
		hello.Trouble = ""
	}
	return hello
}

// stumble makes the worker rest after a failure. Otherwise one that fails quickly, as on a full disk, would use up
// every job's tries before a working one is free.
func (w *worker) stumble(cause error) {
	const shortest, longest = 30 * time.Second, 10 * time.Minute
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Now().After(w.restsUntil) {
		w.rest = min(max(2*w.rest, shortest), longest)
		w.restsUntil, w.self.Trouble = time.Now().Add(w.rest), cause.Error()
		w.logf("warning: resting for %v after a failure: %v", w.rest, cause)
	}
}

func (w *worker) succeed() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.rest /= 2
}

// A shift is a worker's part in one run of the server.
type shift struct {
	run  string
	ctx  context.Context
	stop context.CancelFunc
	// pulling holds, for each queue, the function that stops taking jobs from it. Jobs under way still finish.
	pulling map[string]context.CancelFunc
}

func (w *worker) work(ctx context.Context, connection, bulk *nats.Conn) (err error) {
	w.nats = connection
	if w.js, err = jetstream.New(connection); err != nil {
		return err
	}
	if w.bulk, err = jetstream.New(bulk); err != nil {
		return err
	}
	news := make(chan *nats.Msg, 1)
	if _, err := connection.ChanSubscribe(w.lab.subject(newsSubject), news); err != nil {
		return err
	}
	current := &shift{stop: func() {}}
	defer func() {
		current.stop()
		w.leave(ctx)
	}()
	said, calibrating := "", recalibrating()
	for ctx.Err() == nil {
		var answer welcome
		err := w.ask(ctx, helloSubject, w.hello(), &answer)
		// The client gives up by itself only when it is turned away.
		if answer.Revoked || connection.IsClosed() {
			return errRevoked
		}
		if now := standing(answer, err); now != said && ctx.Err() == nil {
			w.logf("%s", now)
			said = now
		}
		if err == nil {
			current = w.follow(ctx, current, answer)
		}
		if err == nil && len(answer.Languages) == 0 && calibrating.Allow("") {
			again := meters.Calibrate()
			w.mu.Lock()
			w.self.Calibration = min(w.self.Calibration, again)
			w.mu.Unlock()
		}
		select {
		case <-ctx.Done():
		case <-news:
		case <-time.After(heartbeat):
		}
	}
	return nil
}

func standing(answer welcome, err error) string {
	refusals := strings.Join(answer.Refusals, ". ")
	switch {
	case err != nil:
		return "Waiting for the server."
	case len(answer.Languages) == 0 && refusals == "":
		return `Idle: no language works here; see "arbitru doctor".`
	case len(answer.Languages) == 0:
		return "Refused, and waiting: " + refusals + "."
	case refusals == "":
		return "Joined, for " + strings.Join(answer.Languages, ", ") + "."
	default:
		return "Joined, for " + strings.Join(answer.Languages, ", ") + ". Refused for " + refusals + "."
	}
}

// follow takes from the queues that the server names, and from no others.
func (w *worker) follow(ctx context.Context, s *shift, answer welcome) *shift {
	if s.run != answer.Run {
		s.stop()
		s = &shift{run: answer.Run, pulling: map[string]context.CancelFunc{}}
		s.ctx, s.stop = context.WithCancel(ctx)
	}
	for name, stop := range s.pulling {
		if !slices.ContainsFunc(answer.Queues, func(q queue) bool { return q.Name == name }) {
			stop()
			delete(s.pulling, name)
		}
	}
	for _, q := range answer.Queues {
		if s.pulling[q.Name] == nil {
			pulling, stop := context.WithCancel(s.ctx)
			s.pulling[q.Name] = stop
			w.working.Go(func() { w.pull(pulling, s.ctx, q) })
		}
	}
	return s
}

// leave gives back the jobs under way, and frees the invite at once.
func (w *worker) leave(ctx context.Context) {
	w.working.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	goodbye := w.hello()
	goodbye.Leaving = true
	_ = w.ask(ctx, helloSubject, goodbye, &welcome{}) // silence says the same, later
}

// sound reports whether the languages work here, and stops offering any that does not.
func (w *worker) sound(ctx context.Context, languages []string) bool {
	for _, id := range languages {
		if _, err := w.engine.Probe(ctx, id); err != nil {
			if ctx.Err() == nil {
				w.logf("warning: no more jobs in %s are taken: %v", id, err)
				w.mu.Lock()
				defer w.mu.Unlock()
				delete(w.self.Toolchains, id)
			}
			return false
		}
	}
	return true
}
