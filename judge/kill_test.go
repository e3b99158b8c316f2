package judge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"arbitru/judge/internal/runner"

	"golang.org/x/sys/unix"
)

const markVariable = "ARBITRU_TEST_MARK"

// sleep runs a program that sleeps under a name by which it can be found.
func sleep(ctx context.Context, t *testing.T, mark string) error {
	program := compile(t, open(t), fixture(t, "programs/sleeps.c"))
	e, err := program.built.Run(ctx, runner.Request{Limits: runner.Limits{Time: 20 * time.Second, Memory: roomy.Memory}, Args: []string{mark}})
	if err == nil {
		e.Close()
	}
	return err
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// awaitSleeper returns the sleeping program's process and its launcher's.
func awaitSleeper(t *testing.T, mark string) (program, launcher int) {
	eventually(t, "the program sleeps", func() bool {
		for _, program = range processesWith(mark) {
			stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", program))
			if fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:])); len(fields) > 1 && fields[0] == "S" {
				launcher = must(strconv.Atoi(fields[1]))
				return true
			}
		}
		return false
	})
	return program, launcher
}

func TestKilledJudgeLeavesNothing(t *testing.T) {
	slow(t)
	if mark := os.Getenv(markVariable); mark != "" {
		t.Fatal(sleep(t.Context(), t, mark))
	}
	s := newStage(t)
	for _, setting := range []string{"user", "user,no-namespaces"} {
		for _, withLauncher := range []bool{false, true} {
			t.Run(fmt.Sprint(setting, ",launcher-too=", withLauncher), func(t *testing.T) {
				skipIfUnconfinable(t, setting)
				mark, temp := fmt.Sprint("mark-", rand.Int()), "TMPDIR="+s.userHome
				judge := s.command(t, setting, "^TestKilledJudgeLeavesNothing$")
				judge.Env = append(judge.Env, markVariable+"="+mark, temp)
				if err := judge.Start(); err != nil {
					t.Fatal(err)
				}
				_, launcher := awaitSleeper(t, mark)
				yards := func() int { return len(must(filepath.Glob(s.userHome + "/arbitru-*-yard-*"))) }
				if strings.Contains(setting, "no-namespaces") && yards() == 0 {
					t.Error("there is no yard to leave behind")
				}
				if withLauncher {
					// Stopped first, the judge cannot clear up after its launcher.
					_ = judge.Process.Signal(unix.SIGSTOP)
					_ = unix.Kill(launcher, unix.SIGKILL)
				}
				_ = judge.Process.Kill()
				_ = judge.Wait()
				eventually(t, "the program is dead", func() bool { return len(processesWith(mark)) == 0 })
				if withLauncher {
					next := s.command(t, setting, "^TestConfinedAsTheSettingSays$")
					next.Env = append(next.Env, temp)
					must(next.Output())
				}
				eventually(t, "the yards are gone", func() bool { return yards() == 0 })
			})
		}
	}
}

func TestConfinedProgramEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	mark, ended := fmt.Sprint("mark-", rand.Int()), make(chan error)
	go func() { ended <- sleep(ctx, t, mark) }()
	awaitSleeper(t, mark)
	cancel()
	if err, left := <-ended, processesWith(mark); err == nil || len(left) > 0 {
		t.Errorf("%v, and %v are left", err, left)
	}
}
