package sandbox

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems/units"
)

var roomy = trace.Limits{CPU: 5 * time.Second, Wall: 10 * time.Second, Memory: 256 * units.MiB, Output: units.MiB}

// buildStatic compiles one of our own programs, so it needs no sandbox.
func buildStatic(tb testing.TB, source string) (path string, loaded *Executable) {
	tb.Helper()
	dir := tb.TempDir()
	path = filepath.Join(dir, "program")
	gcc := exec.Command("gcc", "-O2", "-static", "-x", "c", "-o", path, "-")
	gcc.Stdin = bytes.NewBufferString(source)
	if log, err := gcc.CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, log)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	if loaded, err = Load(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(loaded.Close)
	return path, loaded
}

func open(tb testing.TB) *Sandbox {
	tb.Helper()
	s, err := Open(1)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.Close)
	return s
}

func runToEnd(tb testing.TB, s *Sandbox, program *Executable) trace.Report {
	result, err := s.Run(tb.Context(), Command{Args: []string{"program"}, Executable: program, Limits: roomy})
	if err != nil {
		tb.Fatal(err)
	}
	defer result.Close()
	if result.Stopped != trace.NotStopped || result.ExitCode != 0 || result.Signal != 0 {
		tb.Fatalf("%+v", result.Report)
	}
	return result.Report
}

// bareSpawn is the cheapest way that Go has to start and reap a program.
func bareSpawn(tb testing.TB, path string) (cpu time.Duration) {
	pid, err := syscall.ForkExec(path, []string{path}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	var status syscall.WaitStatus
	var usage syscall.Rusage
	if _, err := syscall.Wait4(pid, &status, 0, &usage); err != nil || status != 0 {
		tb.Fatal(status, err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func median(samples []time.Duration) float64 {
	slices.Sort(samples)
	return float64(samples[len(samples)/2])
}

// BenchmarkSpawn times a confined run of an empty program against a bare spawn.
// The two take turns, so that both see the same machine.
func BenchmarkSpawn(b *testing.B) {
	path, program := buildStatic(b, "int main(void) { return 0; }")
	contenders := append([]contender{{"arbitru", func(b *testing.B, _ string) func() {
		s := open(b)
		return func() { runToEnd(b, s, program) }
	}}}, peers...)
	for _, c := range contenders {
		for _, pause := range []time.Duration{0, 50 * time.Millisecond} {
			b.Run(c.name+"/idle="+pause.String(), func(b *testing.B) {
				confined := c.start(b, path)
				timed := func(run func()) time.Duration {
					time.Sleep(pause)
					start := time.Now()
					run()
					return time.Since(start)
				}
				var bare, boxed []time.Duration
				for b.Loop() {
					bare = append(bare, timed(func() { bareSpawn(b, path) }))
					boxed = append(boxed, timed(confined))
				}
				b.ReportMetric(median(boxed), "ns/op")
				b.ReportMetric(median(bare), "bare-ns")
				b.ReportMetric(median(boxed)/median(bare), "spawns")
			})
		}
	}
}

// BenchmarkMeterOverhead compares the CPU time of a program that keeps freeing memory, confined and bare.
func BenchmarkMeterOverhead(b *testing.B) {
	path, program := buildStatic(b, `#include <sys/mman.h>
		int main(void) {
			for (int i = 0; i < 20000; i++) {
				volatile char *block = mmap(0, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
				block[0] = 1;
				munmap((void *)block, 1 << 20);
			}
		}`)
	s := open(b)
	var bare, boxed, elapsed []time.Duration
	for b.Loop() {
		bare = append(bare, bareSpawn(b, path))
		start := time.Now()
		boxed = append(boxed, runToEnd(b, s, program).CPU)
		elapsed = append(elapsed, time.Since(start))
	}
	b.ReportMetric(median(elapsed), "ns/op")
	b.ReportMetric(median(bare), "bare-cpu-ns")
	b.ReportMetric(median(boxed)/median(bare), "cpu-ratio")
}
