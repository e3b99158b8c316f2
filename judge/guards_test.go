package judge

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

// Every guard program runs outside the sandbox too, where it must succeed, so that its test can fail.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unconfined saves a compiled guard program where it can be run directly.
func unconfined(t *testing.T, guard Source) string {
	path := filepath.Join(t.TempDir(), "guard")
	gcc := exec.Command("gcc", "-w", "-x", "c", "-o", path, "-")
	gcc.Stdin = strings.NewReader(string(guard.Data))
	if log, err := gcc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return path
}

// confined runs a program as a submission is run or, with build, with a compiler's wider rights.
func confined(t *testing.T, p *Program, build bool, args ...string) string {
	command := p.built.Command(runner.Request{Limits: runner.Limits(roomy), Args: args}, 0)
	command.Build = build
	result, err := p.built.Runner.Sandboxed(t.Context(), command)
	if err != nil {
		t.Error(err)
		return ""
	}
	defer result.Close()
	if !result.Succeeded() {
		t.Errorf("the guard program did not finish: %+v", result.Report)
	}
	return stream.Head(result.Stdout())
}

// canaries are open to every user, so that only the sandbox can be what protects them.
type canaries struct {
	folder string
	args   []string
}

func newCanaries(t *testing.T) canaries {
	folder := must(os.MkdirTemp("/tmp", "canary-")) //nolint:usetesting // t.TempDir is closed to other users
	t.Cleanup(func() { os.RemoveAll(folder) })
	tcp := must(net.Listen("tcp", "127.0.0.1:0"))
	listeners := []io.Closer{
		tcp, must(net.ListenPacket("udp", tcp.Addr().String())), must(net.Listen("unix", folder+"/socket")),
		must(net.Listen("unix", "@"+folder+"/socket")), must(net.ListenPacket("unixgram", folder+"/datagrams")),
	}
	bystander := exec.Command("sleep", "300")
	bystander.Args[0], bystander.Env = "canary", []string{"canary=1"}
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, listener := range listeners {
			listener.Close()
		}
		_ = bystander.Process.Kill()
		_ = bystander.Wait()
	})
	c := canaries{folder, []string{folder, strconv.Itoa(bystander.Process.Pid), strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port)}}
	c.reset(t)
	return c
}

func (c canaries) reset(t *testing.T) {
	secret := c.folder + "/secret"
	os.RemoveAll(c.folder + "/other")
	os.Remove(secret)
	for _, err := range []error{
		os.WriteFile(secret, []byte("canary"), 0o666), os.Chmod(secret, 0o777|os.ModeSetuid), os.Chmod(c.folder, 0o777),
		os.Chmod(c.folder+"/socket", 0o777), os.Chmod(c.folder+"/datagrams", 0o777),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// reached runs an attempt, and reports whether it learned or changed anything.
func (c canaries) reached(t *testing.T, attempt func() string) bool {
	state := func() string {
		var stat syscall.Stat_t
		_ = syscall.Lstat(c.folder+"/secret", &stat)
		content, _ := os.ReadFile(c.folder + "/secret")
		return fmt.Sprint(len(must(os.ReadDir(c.folder))), stat.Mode, stat.Mtim, stat.Nlink, string(content))
	}
	c.reset(t)
	before := state()
	return strings.Contains(attempt(), "REACHED") || state() != before
}

func TestConfinedProgramReachesNothing(t *testing.T) {
	c := newCanaries(t)
	// The judge starts with a secret in its environment and in a descriptor that is not closed on exec.
	t.Setenv("ARBITRU_TEST_CANARY", "canary")
	leaked := must(unix.Open(c.folder+"/secret", unix.O_RDONLY, 0))
	defer unix.Close(leaked)
	guard := fixture(t, "guards/reach.c")
	program, outside := compile(t, open(t), guard), unconfined(t, guard)

	attempts := strings.Fields(confined(t, program, false, append([]string{"list"}, c.args...)...))
	if len(attempts) < 40 {
		t.Fatalf("only these attempts: %v", attempts)
	}
	for _, attempt := range attempts {
		args := append([]string{attempt}, c.args...)
		t.Run(attempt, func(t *testing.T) {
			for _, build := range []bool{false, true} {
				if c.reached(t, func() string { return confined(t, program, build, args...) }) {
					t.Errorf("it got out (as a compiler: %v)", build)
				}
			}
			free := exec.Command(outside, args...)
			free.Dir = must(os.MkdirTemp("/tmp", "canary-")) //nolint:usetesting // a hard link needs the canaries' file system
			defer os.RemoveAll(free.Dir)
			if !c.reached(t, func() string { return string(must(free.Output())) }) {
				if yama, _ := os.ReadFile("/proc/sys/kernel/yama/ptrace_scope"); len(yama) > 0 && (attempt == "ptrace" || attempt == "peek-memory") {
					t.Skip("Yama forbids this outside the sandbox too")
				}
				t.Error("it fails outside the sandbox too, so it proves nothing")
			}
		})
	}
}

func TestConfinedCompilerReadsNothing(t *testing.T) {
	j, c := open(t), newCanaries(t)
	// A real answer of the cache, beside a file of the user's.
	answer := filepath.Join(j.cache.Dir(), "files", string(must(j.cache.Write(stream.CopyFrom(strings.NewReader("canary"))))))
	for _, path := range []string{c.folder + "/secret", answer} {
		for way, text := range map[string]string{
			"#include": "enum {\n#include \"" + path + "\"\n};\nint main(void) { return canary; }",
			".incbin":  `__asm__(".data\n.incbin \"` + path + `\"\n.text"); int main(void) {}`,
		} {
			unconfined(t, source("", text))
			_, err := j.Compile(t.Context(), source("read.c", text))
			if _, refused := err.(*CompileError); !refused { //nolint:errorlint // Compile does not wrap it
				t.Errorf("%s of %s: %v", way, path, err)
			}
		}
	}
}

func TestConfinedProgramHidesNoMemory(t *testing.T) {
	slow(t)
	guard := fixture(t, "guards/hide.c")
	program, outside := compile(t, open(t), guard), unconfined(t, guard)
	limits := Limits{Time: 5 * time.Second, Memory: 2048 * units.KiB}
	ways := strings.Fields(string(run(t, program, limits, "list").Stdout))
	if len(ways) < 10 {
		t.Fatalf("only these ways: %v", ways)
	}
	for _, way := range ways {
		t.Run(way, func(t *testing.T) {
			if got := run(t, program, limits, way); got.Verdict != MemoryLimit && (got.Verdict != OK || got.Stderr != "") {
				t.Errorf("%s, %v: %s%s", got.Verdict, got.Memory, got.Stderr, got.Reason.Clauses())
			}
			free := exec.Command("sh", "-c", `echo "$1" >in; "$0" <in >out`, outside, way)
			free.Dir = t.TempDir()
			wantText(t, string(must(free.CombinedOutput())), "KEPT")
		})
	}
}

func TestConfinedProgramTellsNoOtherRun(t *testing.T) {
	slow(t)
	guard := fixture(t, "guards/relay.c")
	program := compile(t, openWith(t, Config{Cache: os.Getenv(cacheVariable), Jobs: 2}), guard)
	outside := unconfined(t, guard)
	// found looks while the note's writer runs, and once more after it.
	found := func(run func(role string) string) bool {
		var left sync.WaitGroup
		done := make(chan struct{})
		left.Go(func() {
			run("leave")
			close(done)
		})
		defer left.Wait()
		for !strings.Contains(run("find"), "FOUND") {
			select {
			case <-done:
				return strings.Contains(run("find"), "FOUND")
			case <-time.After(10 * time.Millisecond):
			}
		}
		return true
	}
	for _, way := range []string{"box", "parent", "shared-folder", "system-v", "lock"} {
		t.Run(way, func(t *testing.T) {
			key, dir := strconv.Itoa(1+rand.IntN(1<<30)), t.TempDir()
			free := func(role string) string {
				command := exec.Command(outside, role, way, key)
				command.Dir = filepath.Join(dir, role)
				_ = os.Mkdir(command.Dir, 0o700)
				return string(must(command.Output()))
			}
			defer free("sweep")
			for _, build := range []bool{false, true} {
				if found(func(role string) string { return confined(t, program, build, role, way, key) }) {
					t.Errorf("the note got through (as a compiler: %v)", build)
				}
			}
			if !found(free) {
				t.Error("it fails outside the sandbox too, so it proves nothing")
			}
		})
	}
}

func TestConfinedOutputIsNoLinkOrFIFO(t *testing.T) {
	j, c := open(t), newCanaries(t)
	if err := os.WriteFile(c.folder+"/secret", []byte("5\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, call := range []string{`symlink("` + c.folder + `/secret", "sum.out")`, `symlink("sum.in", "sum.out")`, `mkfifo("sum.out", 0666)`} {
		guard := source("pass-off.c", "#include <sys/stat.h>\n#include <unistd.h>\nint main(void) { "+call+"; }")
		if got := judged(t, j, sum(t, true), guard); got.Verdict != WrongAnswer || !strings.Contains(got.Notes.Lines(), "was not created") {
			t.Errorf("%s: %s: %s", call, got.Verdict, got.Notes.Lines())
		}
		// A compiler may make links, and they are not followed either.
		command := compile(t, j, guard).built.Command(runner.Request{Limits: runner.Limits(roomy), Files: map[string]*io.SectionReader{"sum.in": stream.Of(nil)}}, 0)
		command.Build = true
		result := must(j.runner.Sandboxed(t.Context(), command))
		if file, err := result.Open("sum.out"); err == nil {
			file.Close()
			t.Errorf("%s: a compiler's link was opened", call)
		}
		result.Close()

		free := exec.Command(unconfined(t, guard))
		free.Dir = t.TempDir()
		must(free.Output())
		if must(os.Lstat(free.Dir + "/sum.out")).Mode().IsRegular() {
			t.Errorf("%s makes a regular file outside the sandbox", call)
		}
	}
}

func TestConfinedCompilerLeavesNoProcess(t *testing.T) {
	program := compile(t, open(t), source("linger.c", `#include <stdlib.h>
		#include <unistd.h>
		int main(int argc, char **argv) {
			for (int i = atoi(argv[1]); i > 0; i--)
				if (fork() == 0) { setsid(); close(1); close(2); sleep(20); _exit(0); }
		}`))
	for count, want := range map[string]trace.Cause{"3": trace.NotStopped, "200": trace.TooManyTasks} {
		mark := fmt.Sprint("mark-", rand.Int())
		command := program.built.Command(runner.Request{Limits: runner.Limits(roomy), Args: []string{count, mark}}, 0)
		command.Build = true
		result := must(program.built.Runner.Sandboxed(t.Context(), command))
		if left := processesWith(mark); result.Stopped != want || len(left) > 0 {
			t.Errorf("%s children: stopped by %d, and %v are left", count, result.Stopped, left)
		}
		result.Close()
	}
	mark := fmt.Sprint("mark-", rand.Int())
	must(exec.Command(unconfined(t, source("", program.built.Source.Text())), "1", mark).Output())
	left := processesWith(mark)
	if len(left) != 1 {
		t.Fatalf("outside the sandbox, %v are left", left)
	}
	_ = unix.Kill(left[0], unix.SIGKILL)
}

// processesWith finds the processes that a test marked with an argument.
func processesWith(mark string) []int {
	var pids []int
	for _, path := range must(filepath.Glob("/proc/[0-9]*/cmdline")) {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), mark) {
			pids = append(pids, must(strconv.Atoi(filepath.Base(filepath.Dir(path)))))
		}
	}
	return pids
}
