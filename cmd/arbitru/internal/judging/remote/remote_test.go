package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openPool(tb testing.TB) *Pool {
	db, local := must(store.Open(tb.Context(), filepath.Join(tb.TempDir(), "a.db"))), must(judge.Open(judge.Config{Cache: tb.TempDir()}))
	p := must(Open(tb.Context(), Config{Listen: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: -1}, Store: db, Local: local, Logf: func(string, ...any) {}}))
	tb.Cleanup(func() { p.Close(); local.Close(); db.Close() })
	return p
}

func (p *Pool) invite(name string) Invite {
	invite, key, err := NewInvite(context.Background(), p.Store, name, p.broker.Addr().String(), nil)
	return must(invite, errors.Join(err, p.Store.AddWorker(context.Background(), name, key)))
}

func TestTheBrokerGuardsItsStreams(t *testing.T) {
	p := openPool(t)
	invite := p.invite("pc")
	url, key, options, err := invite.dial()
	trusted := must(trusting(must(invite.Certificate, err), certifiedName))
	stranger := must(nkeys.CreateUser())
	for name, attempt := range map[string][]nats.Option{
		"no key": {trusted}, "a stranger's key": append(must(asMember(stranger)), trusted),
		"a worker's name with another's signature": {trusted, nats.Nkey(must(key.PublicKey()), stranger.Sign)},
	} {
		if _, err := nats.Connect(url, attempt...); !errors.Is(err, nats.ErrAuthorization) {
			t.Errorf("%s: %v", name, err)
		}
	}
	violations := make(chan error, 10)
	connection := must(nats.Connect(url, append(options, nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { violations <- err }))...))
	defer connection.Close()
	if state := must(connection.TLSConnectionState()); !state.HandshakeComplete {
		t.Error("there is no TLS")
	}
	for name, attempt := range map[string]func() error{
		"add a job":        func() error { return connection.Publish(p.lab.subject("jobs.x"), nil) },
		"delete the queue": func() error { return connection.Publish("$JS.API.STREAM.DELETE."+p.lab.jobs(), nil) },
		"replace a file":   func() error { return connection.Publish("$O."+p.lab.files()+".M.x", nil) },
		"hear the others":  func() error { _, err := connection.SubscribeSync(">"); return err },
	} {
		must(0, attempt())
		select {
		case err := <-violations:
			if !errors.Is(err, nats.ErrPermissionViolation) {
				t.Errorf("%s: %v", name, err)
			}
		case <-time.After(time.Minute):
			t.Errorf("a worker may %s", name)
		}
	}
}

func TestFilesAreCheckedByDigest(t *testing.T) {
	files := openPool(t).shelf.files
	large := strings.Repeat("0123456789abcdef", 1<<20)
	must(files.PutString(t.Context(), digestOf([]byte(large)), large))
	must(files.PutString(t.Context(), digestOf([]byte("right")), "wrong"))
	if err := fetch(t.Context(), files, digestOf([]byte(large)), io.Discard); err != nil {
		t.Error(err)
	}
	if err := fetch(t.Context(), files, digestOf([]byte("right")), io.Discard); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a swapped file gives %v", err)
	}
	if err := fetch(t.Context(), files, "absent", io.Discard); !errors.Is(err, jetstream.ErrObjectNotFound) {
		t.Error(err)
	}
}

func TestSignedMessages(t *testing.T) {
	key := must(nkeys.CreateUser())
	for _, text := range []string{"short", strings.Repeat("long ", 1<<20)} {
		message := must(signed(key, "a", text))
		var got string
		if err := read(message, &got); err != nil || got != text || signer(message) != must(key.PublicKey()) || len(message.Data) > 1<<20 {
			t.Errorf("%.9s came as %d bytes: %v", text, len(message.Data), err)
		}
		message.Data[len(message.Data)-1]++
		if signer(message) != "" {
			t.Error("a changed message passes")
		}
	}
}

func TestLikeness(t *testing.T) {
	machine := func(calibration time.Duration, gcc, version string) profile {
		return profile{Version: version, Calibration: calibration, Toolchains: map[string]judge.Toolchain{"c": {Version: gcc}, "pascal": {Version: "3.2.2"}}}
	}
	own := machine(100, "gcc (Debian 12.2.0-14) 12.2.0", "1")
	for want, worker := range map[string]profile{
		"[c pascal] []": machine(120, "gcc (Other 12.2.1) 12.2.1", "1"),
		"[pascal] [c: it has gcc 13.2.0; the server goes by gcc (Debian 12.2.0-14) 12.2.0]": machine(100, "gcc 13.2.0", "1"),
		"[] [its speed is 0.50 times the server's]":                                         machine(200, "12.2", "1"),
		"[] [its speed is 1.43 times the server's]":                                         machine(70, "12.2", "1"),
		"[] [it has arbitru 2; the server has 1]":                                           machine(100, "12.2", "2"),
	} {
		if got := compare(worker, own); fmt.Sprint(got.alike, inEnglish(got.differences)) != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

// An idler pretends to judge: it waits, and tells of each test as a real judge would.
type idler struct {
	wait  time.Duration
	tests int
}

func (idler) Probe(context.Context, string) (judge.Toolchain, error) { return judge.Toolchain{}, nil }
func (idler) Warm(context.Context, string)                           {}

func (i idler) Judge(ctx context.Context, job judge.Job) (judge.Judgement, error) {
	pause(ctx, i.wait)
	j := judge.Judgement{Verdict: judge.WrongAnswer, MaxScore: job.Problem.MaxScore, ProblemDigest: job.Problem.Digest}
	for position := range i.tests {
		j.Tests = append(j.Tests, judge.TestResult{Name: fmt.Sprint(position), Verdict: judge.WrongAnswer})
		job.Progress(judge.Progress{Done: position + 1, Total: i.tests, Position: position, Result: j.Tests[position]})
	}
	return j, ctx.Err()
}

func hireIdlers(tb testing.TB, p *Pool, count int, engine idler) {
	var all sync.WaitGroup
	tb.Cleanup(all.Wait)
	for i := range count {
		invite, self := p.invite(fmt.Sprint("pc", i)), p.staff.own
		self.Slots, self.Instance, self.Toolchains = 1, invite.Name, map[string]judge.Toolchain{"c": self.Toolchains["c"]}
		all.Go(func() {
			_ = join(tb.Context(), invite, p.Logf, func(key nkeys.KeyPair) *worker { return newWorker(engine, p.lab, key, self, p.Logf) })
		})
	}
	for p.Jobs() < count {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestProgressArrivesAndAMisfitIsNoScore(t *testing.T) {
	slow(t)
	p := openPool(t)
	gladiatori := must(problems.Open("gladiatori"))
	hireIdlers(t, p, 1, idler{tests: len(gladiatori.Tests(1))})
	steps := make(chan judge.Progress, 100)
	job := judge.Job{Problem: gladiatori, Source: judge.Source{Name: "a.c"}, Progress: func(p judge.Progress) { steps <- p }}
	// A result may overtake the steps before it, so they are not all sure to be passed on.
	for tries := 0; len(steps) == 0; tries++ {
		if got := must(p.Judge(t.Context(), job)); got.Verdict != judge.WrongAnswer || got.Worker != "pc0" || tries == 100 {
			t.Fatalf("try %d: %+v", tries, got)
		}
	}
	job.Problem = must(problems.Open("gondola"))
	if got := must(p.Judge(t.Context(), job)); got.Verdict != judge.JudgeError || got.Notes.Code() != "judge.worker_misfit" {
		t.Errorf("a judgement with too few tests gives %s", got.Verdict)
	}
}

func TestJobsLeaveNothingThatGrows(t *testing.T) {
	slow(t)
	p := openPool(t)
	problem := must(problems.Open("gladiatori"))
	hireIdlers(t, p, 1, idler{tests: len(problem.Tests(1))})
	judged := func(text string) {
		job := judge.Job{Problem: problem, Source: judge.Source{Name: "a.c", Data: []byte(text)}}
		if got := must(p.Judge(t.Context(), job)); got.Verdict != judge.WrongAnswer {
			t.Fatalf("%+v", got)
		}
	}
	keptAfter := func(from, to int) string {
		for i := from; i < to; i++ {
			judged(fmt.Sprint("source ", i))
		}
		done := 0
		for range p.shelf.done.Range {
			done++
		}
		return fmt.Sprint(done, len(p.shelf.users), len(p.waiting), must(p.shelf.stream.Info(t.Context())).State.Msgs)
	}
	// A source with the same bytes as a test must not take the test away with it.
	example := must(fs.ReadFile(problem.FS, "examples/1.in"))
	judged(string(example))
	if before, after := keptAfter(0, spareFiles), keptAfter(spareFiles, spareFiles+20); before != after {
		t.Errorf("what is kept grew from %s to %s", before, after)
	}
	must(0, fetch(t.Context(), p.shelf.files, digestOf(example), io.Discard))
	judged("source 0")
}

func TestAWorkerKeepsOnlyTheLatestProblems(t *testing.T) {
	var p parcels
	for i := range keptParcels + 1 {
		p.add(fmt.Sprint(i), []byte("packed"))
	}
	if len(p.kept) != keptParcels || p.find("0") != nil || string(p.find("1")) != "packed" {
		t.Errorf("it keeps %q", p.kept)
	}
}

// BenchmarkSimulatedWorkers is a SIMULATION: its 100 workers judge nothing, and only wait 50 ms. They run in this process
// and share its CPUs. All else is real: TLS, the queue, a source through the object store, and a commit for each judgement.
func BenchmarkSimulatedWorkers(b *testing.B) {
	const jobs = 2000
	p := openPool(b)
	problem := must(problems.Open("gladiatori"))
	hireIdlers(b, p, 100, idler{50 * time.Millisecond, len(problem.Tests(1))})
	grader := judging.Judge{Engine: p, Local: p.Local, Store: p.Store, Status: func(string, ...any) {}}
	submission := store.Submission{Problem: problem.Name, FileName: "a.c", Language: "c"}
	submission.PersonID = must(p.Store.AddPerson(b.Context(), "Ana", "ana", false))
	var took time.Duration
	for b.Loop() {
		for range jobs {
			must(p.Store.Submit(b.Context(), submission, []byte(strings.Repeat(randomName(), 100))))
		}
		start := time.Now()
		changes, _, err := grader.Rejudge(b.Context(), store.Filter{Problem: problem.Name}, func(int64) judging.Task {
			return judging.Task{Problem: problem}
		})
		took += time.Since(start)
		for _, change := range must(changes, err) {
			if change.Result.Judgement.Verdict != judge.WrongAnswer {
				b.Fatalf("%+v", change.Result)
			}
		}
	}
	b.ReportMetric(float64(b.N*jobs)/took.Seconds(), "simulated-jobs/s")
}
