package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/problems/units"
)

// ways are where testdata/touch.c puts its memory, and what it does with it then.
var ways = []string{
	"global return", "global crash", "stack return", "malloc free", "brk sbrk",
	"mapped munmap", "mapped mremap", "mapped madvise", "mapped remap", "shared munmap",
}

func TestConfinedMemoryMeter(t *testing.T) {
	slow(t)
	program := compile(t, open(t), fixture(t, "touch.c"))
	for _, way := range ways {
		for _, limits := range []Limits{tight, roomy} {
			for _, kib := range []units.Bytes{16, 1900} {
				var readings []units.Bytes
				for range 30 {
					got := run(t, program, limits, fmt.Sprint(int64(kib), " ", way))
					if (got.Verdict == OK) == strings.Contains(way, "crash") || got.Verdict == MemoryLimit {
						t.Fatalf("%d KiB, %s: %s", kib, way, got.Verdict)
					}
					readings = append(readings, got.Memory/units.KiB)
				}
				if low, high := slices.Min(readings), slices.Max(readings); low < kib || high > kib+128 || high-low > 16 {
					t.Errorf("%d KiB, %s, under %v: read %d to %d", kib, way, limits.Memory, low, high)
				}
			}
		}
		if got := run(t, program, tight, "2100 "+way); got.Verdict != MemoryLimit {
			t.Errorf("2100 KiB, %s: %s", way, got.Verdict)
		}
	}
}

func TestInputAndOutputAreNotMemory(t *testing.T) {
	program := compile(t, open(t), fixture(t, "touch.c"))
	input := strings.Repeat("x", 20<<20)
	got := run(t, program, Limits{Time: 5 * time.Second, Memory: tight.Memory}, "0 global copy "+input)
	if got.Verdict != OK || len(got.Stdout) < len(input) || got.Memory > 128*units.KiB {
		t.Errorf("%s, %d bytes printed, %v", got.Verdict, len(got.Stdout), got.Memory)
	}
}

// A program that frees memory very often is measured by an estimate, but never judged by one.
func TestLargeLimitIsExactAtItsEdge(t *testing.T) {
	slow(t)
	program := compile(t, open(t), fixture(t, "touch.c"))
	limits := Limits{Time: 5 * time.Second, Memory: 64 * units.MiB}
	for kib, want := range map[int]Verdict{40000: OK, 65536 - 128: OK, 65536: MemoryLimit, 90000: MemoryLimit} {
		got := run(t, program, limits, fmt.Sprint(kib, " mapped churn"))
		if off := float64(got.Memory/units.KiB)/float64(kib) - 1; got.Verdict != want || want == OK && max(off, -off) > 0.03 {
			t.Errorf("%d KiB: %s with %v, want %s", kib, got.Verdict, got.Memory, want)
		}
	}
}

func TestStaticDataTooLargeToLoad(t *testing.T) {
	// The C library cannot be linked with an array so large.
	j := withLanguages(t, "[c]\nflags = ['-static', '-nostdlib']")
	program := compile(t, j, source("huge.c", "char a[100L << 30]; void _start(void) { for (;;); } int main(void) {}"))
	if got := run(t, program, tight, ""); got.Verdict != MemoryLimit {
		t.Errorf("%s: %s", got.Verdict, got.Notes.Lines())
	}
}
