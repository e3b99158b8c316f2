package judge

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

const spin = `#include <stdio.h>
	#include <time.h>
	int main(void) { long ms; scanf("%ld", &ms); while (clock() < ms * 1000) for (volatile int i = 0; i < 9999; i++); }`

// BenchmarkTimeMeter reports the worst error on a 450 ms program, and how late an endless one is killed under 0.5 s.
func BenchmarkTimeMeter(b *testing.B) {
	program := compile(b, open(b), source("spin.c", spin))
	var worst, latest time.Duration
	for b.Loop() {
		worst = max(worst, (run(b, program, tight, "450").CPU - 450*time.Millisecond).Abs())
		latest = max(latest, run(b, program, tight, "99999").CPU)
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-error-ms")
	b.ReportMetric(latest.Seconds()*1000, "latest-kill-ms")
}

// BenchmarkBusyMachine counts the TLEs of a 400 ms program under 0.5 s, beside three busy loops for each core.
func BenchmarkBusyMachine(b *testing.B) {
	program := compile(b, open(b), source("spin.c", spin))
	for range 3 * runtime.NumCPU() {
		// The loop ends by itself if the benchmark is killed.
		busy := exec.CommandContext(b.Context(), "sh", "-c", `while kill -0 $PPID; do i=0; while [ $((i += 1)) -lt 99999 ]; do :; done; done`)
		if err := busy.Start(); err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = busy.Wait() })
	}
	var late float64
	var slowest, longest time.Duration
	for b.Loop() {
		got := run(b, program, tight, "400")
		if got.Verdict != OK {
			late++
		}
		slowest, longest = max(slowest, got.CPU), max(longest, got.Wall)
	}
	b.ReportMetric(late, "TLEs")
	b.ReportMetric(slowest.Seconds()*1000, "most-cpu-ms")
	b.ReportMetric(longest.Seconds()*1000, "most-wall-ms")
}

// BenchmarkEndurance compares what the judge holds after 10,000 runs with what it held after 100.
func BenchmarkEndurance(b *testing.B) {
	program := compile(b, open(b), source("empty.c", "int main(void) {}"))
	holdings := func(runs int) map[string]float64 {
		for range runs {
			run(b, program, tight, "")
		}
		runtime.GC()
		var heap runtime.MemStats
		runtime.ReadMemStats(&heap)
		held := map[string]float64{"heap": float64(heap.HeapAlloc)}
		for _, pid := range append(children(), "self") {
			held["descriptors"] += float64(len(must(os.ReadDir("/proc/" + pid + "/fd"))))
			held["threads"] += float64(len(must(os.ReadDir("/proc/" + pid + "/task"))))
			var size, resident float64
			must(fmt.Sscan(string(must(os.ReadFile("/proc/"+pid+"/statm"))), &size, &resident))
			held["resident"] += resident
		}
		return held
	}
	for b.Loop() {
		early := holdings(100)
		for name, late := range holdings(9900) {
			b.ReportMetric(late/early[name], name+"-ratio")
		}
	}
}

func children() (pids []string) {
	for _, task := range must(os.ReadDir("/proc/self/task")) {
		list, _ := os.ReadFile("/proc/self/task/" + task.Name() + "/children")
		pids = append(pids, strings.Fields(string(list))...)
	}
	return pids
}
