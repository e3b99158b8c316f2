package judge

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// descendants lists the processes that this test's judges have started, whose command line matches.
func descendants(pattern string) (found []int) {
	for pending := []int{os.Getpid()}; len(pending) > 0; pending = pending[1:] {
		for _, list := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pending[0]))) {
			children, _ := os.ReadFile(list)
			for child := range strings.FieldsSeq(string(children)) {
				pending = append(pending, must(strconv.Atoi(child)))
				if name, _ := os.ReadFile("/proc/" + child + "/cmdline"); regexp.MustCompile(pattern).Match(name) {
					found = append(found, pending[len(pending)-1])
				}
			}
		}
	}
	return found
}

// harassed judges a slow, right source while signals go to the first most processes that match name.
func harassed(t *testing.T, name string, most int, signals ...unix.Signal) (got Judgement, hit int) {
	// The comment keeps the build out of the cache.
	text := fmt.Sprintf("#include <bits/stdc++.h>\n#include <unistd.h>\nint main() { usleep(300000); puts(\"5\"); } // %d", rand.Int())
	j := withLanguages(t, "[cpp]\nprecompile = []\nlinker = ''")
	done := make(chan Judgement)
	go func() { done <- judged(t, j, sum(t, false), source("a.cpp", text)) }()
	seen := map[int]bool{}
	for {
		select {
		case got = <-done:
			return got, len(seen)
		case <-time.After(5 * time.Millisecond):
		}
		for _, pid := range descendants(name) {
			if seen[pid] || len(seen) < most {
				seen[pid] = true
				for _, signal := range signals {
					_ = unix.Kill(pid, signal)
					time.Sleep(2 * time.Millisecond)
				}
			}
		}
	}
}

func TestSignalsFromOutsideAreNotThePupilsFault(t *testing.T) {
	slow(t)
	const program, always = `^program\x00$`, 1000
	for _, c := range []struct {
		name, victim string
		most         int
		signals      []unix.Signal
		want         Verdict
	}{
		{"compiler killed once", "cc1plus", 1, []unix.Signal{unix.SIGKILL}, Accepted},
		{"compiler always killed", "cc1plus", always, []unix.Signal{unix.SIGKILL}, JudgeError},
		{"compiler always terminated", "cc1plus", always, []unix.Signal{unix.SIGTERM}, JudgeError},
		{"program terminated once", program, 1, []unix.Signal{unix.SIGTERM}, Accepted},
		{"program always terminated", program, always, []unix.Signal{unix.SIGTERM}, JudgeError},
		{"program always killed", program, always, []unix.Signal{unix.SIGKILL}, JudgeError},
		{"program always sent a fault", program, always, []unix.Signal{unix.SIGSEGV}, JudgeError},
		{"everything paused", "", always, []unix.Signal{unix.SIGSTOP, unix.SIGCONT}, Accepted},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, hit := harassed(t, c.victim, c.most, c.signals...)
			if got.Verdict != c.want || hit == 0 || c.want == JudgeError && !strings.Contains(got.Notes.Lines(), "outside the judge") {
				t.Errorf("%s after %d were hit: %s %+v\n%s", got.Verdict, hit, got.Notes.Lines(), got.Tests, got.CompileLog)
			}
		})
	}
}

func TestKilledLauncherGetsAnotherTry(t *testing.T) {
	mark, ended := fmt.Sprint("mark-", rand.Int()), make(chan error)
	go func() { ended <- sleep(t.Context(), t, mark) }()
	for range 2 {
		program, launcher := awaitSleeper(t, mark)
		_ = unix.Kill(launcher, unix.SIGKILL)
		eventually(t, "the program is dead", func() bool { return !slices.Contains(processesWith(mark), program) })
	}
	wantText(t, fmt.Sprint(<-ended), "the launcher died")
}

func TestTimeoutIsConfirmedWithTheOtherSlotsIdle(t *testing.T) {
	slow(t)
	folder := must(os.MkdirTemp("", "arbitru-crowd-")) //nolint:usetesting // the sandbox's user must reach it
	defer os.RemoveAll(folder)
	crowded, languages := filepath.Join(folder, "crowded"), filepath.Join(folder, "languages.toml")
	if os.Chmod(folder, 0o755) != nil || os.WriteFile(languages, fmt.Appendf(nil, "[python]\npaths = [%q]", folder), 0o600) != nil {
		t.Fatal(folder)
	}
	j := openWith(t, Config{Cache: os.Getenv(cacheVariable), Languages: languages, Jobs: 2})
	need(t, j, "python")
	p := problem(t, "problem.toml", "name = 'p'\nlimits = {time = '0.3s', memory = '64MB'}\ntests = [{files = '*.in'}]",
		"1.in", "1", "1.ok", "5", "2.in", "2", "2.ok", "5", "3.in", "3", "3.ok", "5")
	for text, want := range map[string]struct {
		verdict Verdict
		runs    int
	}{
		fmt.Sprintf("import os\nif os.path.exists(%q):\n  while True: pass\nprint(5)", crowded): {Accepted, 6},
		"while True: pass": {TimeLimit, 4},
	} {
		must(os.Create(crowded)).Close()
		runs := 0
		got := must(j.Judge(t.Context(), Job{Problem: p, Source: source("a.py", text), Progress: func(Progress) {
			// A neighbour holds a slot for a while, and slows the program until it leaves.
			runs++
			if runs == 3 && j.runner.Slots.TryAcquire(1) {
				time.AfterFunc(200*time.Millisecond, func() {
					os.Remove(crowded)
					j.runner.Slots.Release(1)
				})
			}
		}}))
		if got.Verdict != want.verdict || runs != want.runs {
			t.Errorf("%s after %d runs, want %+v", got.Verdict, runs, want)
		}
	}
}
