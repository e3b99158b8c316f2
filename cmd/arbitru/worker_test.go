package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	natsserver "github.com/nats-io/nats-server/v2/server"
)

// A farm is a server that judges nothing itself.
type farm struct {
	*machine
	server  server
	address string
	pupil   credentials
}

func newFarm(t *testing.T) *farm {
	slow(t)
	t.Parallel()
	f := &farm{machine: newMachine(t, onlyC), address: freeAddress()}
	f.pupil = f.addUser("ana")
	f.startServer()
	return f
}

// onlyC spares each start the search for the slower toolchains.
const onlyC = noWarming + "[java]\ntool = 'absent'\n[python]\ntool = 'absent'\n[rust]\ntool = 'absent'\n[go]\ntool = 'absent'\n"

func (f *farm) startServer() {
	f.server = f.serve("--problem", f.echoProblem(), "--jobs", "0", "--worker-listen", f.address)
}

// invite returns a computer that has nothing of the server's but the invite.
func (m *machine) invite(name, address, languages string) *machine {
	other := newMachine(m.TB, languages)
	m.run("worker", "invite", name, "--server", address, "--out", other.dir+"/invite")
	return other
}

func (m *machine) join() *process { return m.start("worker", "join", "invite", "--jobs", "1") }

func (f *farm) worker(name string) *process {
	p := f.invite(name, f.address, onlyC).join()
	p.says("Joined")
	return p
}

// fetched reports whether a worker's cache holds echo's test, by when it has a job and is about to run it.
func (p *process) fetched() bool {
	return exists(filepath.Join(p.dir, "cache/files", fmt.Sprintf("%x", sha256.Sum256([]byte("7\n")))))
}

func (p *process) hasFetched() { p.until("a job to start", p.fetched) }

func (f *farm) submit(milliseconds int) int64 {
	return f.server.submit(f.pupil, "echo", "a.c", napper(milliseconds))
}

func (f *farm) want(id int64, verdict, worker string) {
	f.Helper()
	if got := f.server.verdict(f.pupil, id); got.Verdict != verdict || got.Worker != worker {
		f.Errorf("want %s from %q, got %+v", verdict, worker, got)
	}
}

func TestAJobOutlivesItsWorker(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "hung": syscall.SIGSTOP, "stopped": syscall.SIGTERM} {
		t.Run(name, func(t *testing.T) {
			f := newFarm(t)
			first, id := f.worker("first"), f.submit(3000)
			first.hasFetched()
			must(0, first.Signal(signal))
			f.worker("second")
			f.want(id, "AC", "second")
			if signal == syscall.SIGSTOP {
				// Its result now comes late.
				must(0, first.Signal(syscall.SIGCONT))
				first.says("Judged a.c")
			}
			f.judgedOnce(1)
		})
	}
}

func TestALongJobStaysWithItsWorker(t *testing.T) {
	f := newFarm(t)
	first, id := f.worker("first"), f.submit(11000)
	first.hasFetched()
	second := f.worker("second")
	f.want(id, "AC", "first")
	if second.fetched() {
		t.Error("the second worker got it too")
	}
}

func TestAJobThatKeepsKillingWorkersIsAJudgeError(t *testing.T) {
	f := newFarm(t)
	id := f.submit(30000)
	for i := range 3 {
		victim := f.worker(fmt.Sprint("victim", i))
		victim.hasFetched()
		victim.kill()
	}
	f.worker("survivor")
	f.want(id, "JE", "survivor")
	if shown := f.run("show", "1"); !strings.Contains(shown, "3 times") {
		t.Error(shown)
	}
	f.want(f.submit(0), "AC", "survivor")
}

func TestABrokenWorkerRestsAndCostsNoScore(t *testing.T) {
	f := newFarm(t)
	broken := f.worker("broken")
	f.want(f.submit(0), "AC", "broken")
	// Its cache now takes nothing new, as on a full disk.
	must(0, os.RemoveAll(broken.dir+"/cache/drafts"))
	broken.write("cache/drafts", "")
	ids := []int64{f.submit(1), f.submit(2)}
	f.server.says("broken rests after a failure: .*cache")
	f.worker("sound")
	for _, id := range ids {
		f.want(id, "AC", "sound")
	}
}

func TestWorkResumesAfterTheServerIsKilled(t *testing.T) {
	f := newFarm(t)
	worker := f.worker("pc")
	ids := []int64{f.submit(2000), f.submit(1), f.submit(2)}
	worker.hasFetched()
	f.server.kill()
	f.startServer()
	for _, id := range ids {
		f.want(id, "AC", "pc")
	}
	f.judgedOnce(len(ids))
}

func TestOnlyAValidInviteGetsIn(t *testing.T) {
	f := newFarm(t)
	refused := func(p *process, why string) {
		t.Helper()
		p.says(why)
		if p.wait() != statusBadInput {
			t.Errorf("exit status %d", p.wait())
		}
	}
	worker := f.worker("pc")
	twin := newMachine(t, onlyC)
	twin.write("invite", string(must(os.ReadFile(worker.dir+"/invite"))))
	second := twin.join()
	second.says("its invite is in use")
	second.kill()

	id := f.submit(3000)
	worker.hasFetched()
	f.run("worker", "revoke", "pc")
	refused(worker, "revoked")
	refused(worker.join(), "revoked")
	refused(newMachine(t, onlyC).invite("pc", f.address, onlyC).join(), "not the one that made it")
	// The name can be used again, and the old invite stays dead.
	f.worker("pc")
	refused(worker.join(), "revoked")
	f.want(id, "AC", "pc")
}

func TestAWorkerTakesOnlyWhatItHasAndIsLikeTheServerIn(t *testing.T) {
	f := newFarm(t)
	different := f.invite("odd", f.address, strings.Replace(onlyC, "openings", "flags = ['-O0', '-static']\nopenings", 1)).join()
	different.says(`Joined, for .*\bc\b.*Refused for cpp.*languages.toml`)
	cpp, python := f.server.submit(f.pupil, "echo", "a.cpp", napper(0)), f.server.submit(f.pupil, "echo", "a.py", "print(7)")
	// The two that no one can take hold up no other.
	f.want(f.submit(0), "AC", "odd")
	f.until("the list", func() bool { return strings.Contains(f.run("worker", "list"), "! cpp") })
	if pending := strings.Count(f.run("results"), "PENDING"); pending != 2 {
		t.Errorf("%d are pending", pending)
	}
	f.run("worker", "allow", "odd")
	f.want(cpp, "AC", "odd")
	if got := f.run("show", fmt.Sprint(python), "--json"); !strings.Contains(got, "PENDING") {
		t.Error(got)
	}
}

func TestRemoteAndLocalJudgementsAgree(t *testing.T) {
	slow(t)
	t.Parallel()
	alone, server, address := newMachine(t, onlyC), newMachine(t, onlyC), freeAddress()
	problem := alone.echoProblem()
	alone.write("echo/problem.toml", string(must(os.ReadFile(problem+"/problem.toml")))+"[check]\nprogram = 'check.c'\nprotocol = 'cms'")
	alone.write("echo/share.h", `#define SHARE "0.375"`)
	alone.write("echo/check.c", "#include <stdio.h>\n#include \"share.h\"\nint main(void) { puts(SHARE); }")
	right := string(must(os.ReadFile("../../problems/gondola/solutions/stream.cpp")))
	for name, source := range map[string]string{
		"right/gondola.cpp": right, "overflows/gondola.cpp": strings.ReplaceAll(right, "long long", "int"), "broken/gondola.c": "void",
		"greedy/gondola.c": "volatile char a[1 << 22]; int main(void) { for (int i = 0; i < 1 << 22; i++) a[i] = 1; }", "right/echo.c": napper(0),
	} {
		alone.write("class/"+name, source)
	}
	args := []string{"grade", alone.dir + "/class", "--problem", "gondola", "--problem", problem, "--json"}
	worker := server.invite("pc", address, onlyC).join()
	local, remote := judgements(alone.run(args...)), judgements(server.run(append(args, "--jobs", "0", "--worker-listen", address)...))
	if diff := cmp.Diff(local, remote, cmpopts.IgnoreFields(judged{}, "Worker")); diff != "" {
		t.Error(diff)
	}
	var verdicts []string
	for _, j := range remote {
		verdicts = append(verdicts, fmt.Sprint(j.Worker, " ", j.Verdict))
	}
	if got := strings.Join(verdicts, ", "); got != "pc CE, pc MLE, pc PA, pc AC, pc PA" || *remote[4].Score != 37.5 {
		t.Errorf("%s; %v", got, *remote[4].Score)
	}
	if exists(worker.dir+"/db") || exists(server.dir+"/db-workers") {
		t.Error("the worker made a database, or the broker left its files")
	}
}

func TestAnExistingCluster(t *testing.T) {
	slow(t)
	t.Parallel()
	cluster := must(natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: -1, NoSigs: true, JetStream: true, StoreDir: t.TempDir(), Username: "u", Password: "p"}))
	cluster.Start()
	t.Cleanup(cluster.Shutdown)
	if !cluster.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	f := &farm{machine: newMachine(t, onlyC), address: "nats://u:p@" + cluster.Addr().String()}
	f.pupil, f.server = f.addUser("ana"), f.serve("--problem", f.echoProblem(), "--jobs", "0", "--nats", f.address)
	worker := f.worker("pc")
	f.want(f.submit(0), "AC", "pc")
	f.run("worker", "revoke", "pc")
	worker.says("revoked")

	// With slots of its own, the server takes jobs like any worker, and says what no one has.
	f.server.kill()
	f.server = f.serve("--problem", f.echoProblem(), "--nats", f.address)
	f.want(f.submit(1), "AC", "")
	f.want(f.server.submit(f.pupil, "echo", "a.py", "print(7)"), "JE", "")
	must(0, f.server.Signal(os.Interrupt))
	f.server.wait()
	if must(cluster.Jsz(nil)).Streams != 0 {
		t.Error("tests were left in the cluster")
	}
}
