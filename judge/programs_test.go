package judge

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/stream"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// TestConfinedMisbehaviour runs each file of testdata/programs under 0.5 s and
// 2048 KB. Its first line gives the verdict and a part of the message.
func TestConfinedMisbehaviour(t *testing.T) {
	slow(t)
	j := open(t)
	for _, entry := range must(testdata.ReadDir("testdata/programs")) {
		t.Run(entry.Name(), func(t *testing.T) {
			s := fixture(t, "programs/"+entry.Name())
			first, _, _ := strings.Cut(strings.TrimPrefix(string(s.Data), "// "), "\n")
			verdict, message, _ := strings.Cut(first, ":")
			if strings.Contains(message, "compiling took") {
				// The real limits take many seconds to reach.
				usual := build.CompileLimits
				defer func() { build.CompileLimits = usual }()
				build.CompileLimits.CPU, build.CompileLimits.Memory = time.Second, 200*units.MiB
			}
			var got Run
			var log string
			program, err := j.Compile(t.Context(), s)
			if failure, ok := errors.AsType[*CompileError](err); ok {
				got, log = Run{Verdict: CompileFailed, Notes: failure.Notes}, failure.Log
			} else if err != nil {
				t.Fatal(err)
			} else {
				defer program.Close()
				got, log = run(t, program, tight, ""), program.CompileLog
			}
			if got.Verdict != Verdict(verdict) || !strings.Contains((got.Reason+got.Notes).Lines(), strings.TrimSpace(message)) {
				t.Errorf("got %s: %s (%+v), want %s\n%.500s", got.Verdict, (got.Reason + got.Notes).Lines(), got.Usage, first, log)
			}
			if shown := (got.Reason + got.Notes).Lines() + got.Stderr + log; shown != plaintext.Printable(shown) || len(shown) > 5*stream.ShownLog {
				t.Errorf("%d bytes of text, unfit to show: %.200q", len(shown), shown)
			}
		})
	}
}

func TestProblemsOwnStackLimit(t *testing.T) {
	program := compile(t, open(t), fixture(t, "touch.c"))
	limits := Limits{Time: time.Second, Memory: 64 * units.MiB}
	if got := run(t, program, limits, "60000 stack return"); got.Verdict != OK {
		t.Errorf("the stack may take all the memory, but: %s", (got.Reason + got.Notes).Lines())
	}
	limits.Stack = units.MiB
	got := run(t, program, limits, "2000 stack return")
	wantText(t, (got.Reason + got.Notes).Lines(), "past its limit of 1024 KB")
	if got.Verdict != MemoryLimit {
		t.Error(got.Verdict)
	}
}

func TestRunsLeakNothing(t *testing.T) {
	slow(t)
	program := compile(t, open(t), fixture(t, "touch.c"))
	descriptorsAfter := func(runs int) int {
		for range runs {
			run(t, program, tight, "4 global return")
		}
		return len(must(os.ReadDir("/proc/self/fd")))
	}
	if early, late := descriptorsAfter(5), descriptorsAfter(200); late > early {
		t.Errorf("%d descriptors grew to %d", early, late)
	}
}
