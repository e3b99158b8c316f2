package testgen

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

// Each has N values. B/op is all that is allocated, so it bounds the peak.
var benchmarks = [][2]string{
	{"array", "a[N]: 1..10^9"},
	{"ascending", "a[N]: 1..10^9 ascending"},
	{"distinct", "a[N]: 1..10^18 distinct"},
	{"permutation", "a[N]: permutation"},
	{"queries", "n: 10^5\nrepeat N/2\n  l: 1..n, r: l..n"},
	{"windows", "n: 10^5\nrepeat N/2\n  l: 1..n, r: l..min(n, l+100)"},
	{"word", "s[N]: 'a-z'"},
	{"tree", "repeat N/2\n  u v: tree N/2+1"},
	{"graph", "repeat N/2\n  u v: connected graph N/4"},
	{"sum", "a[N]: 0..10^9 sum ..10^14"},
	{"cases", "repeat N/100\n  n: 1..N sum N\n  a[n]: 1..10^9"},
	{"parents", "a[N]: 1..@"},
	{"cells", "repeat N/2 distinct\n  x: 1..10^4, y: 1..10^4"},
	{"directed", "repeat N/2\n  u v: directed graph N/4"},
	{"dag", "repeat N/2\n  u v: dag N/4"},
	{"variants", "n: 10^5\nrepeat N/3\n  c: 'add' | 'ask', when c == 'add' (k: 1..n, v: 1..n), " +
		"when c == 'ask' (l: 1..n, r: l..n)"},
	{"pattern", "s[N]: /[1-9][0-9]*/"},
	{"once", "s[N/1000][1000]: '.#' once 'AB'"},
	{"require", "n: 10^5\nrepeat N/2\n  a: 1..n, b: 1..n\n  require a != b"},
}

func eachBenchmark(b *testing.B, run func(b *testing.B, d *Description)) {
	for _, size := range []string{"1e6", "1e7"} {
		for _, c := range benchmarks {
			b.Run(fmt.Sprint(c[0], "/", size), func(b *testing.B) {
				b.ReportAllocs()
				run(b, mustParse(b, strings.ReplaceAll(c[1], "N", size)))
			})
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	eachBenchmark(b, func(b *testing.B, d *Description) {
		for b.Loop() {
			if err := d.Draw(io.Discard, Case{}, 1, 0); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkValidate(b *testing.B) {
	eachBenchmark(b, func(b *testing.B, d *Description) {
		input := generate(b, d, 1)
		for b.Loop() {
			if _, err := d.Validate(bytes.NewReader(input)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkAgainstArray gives the time to generate and validate a million values, as a multiple of an array's.
func BenchmarkAgainstArray(b *testing.B) {
	timed := func(b *testing.B, d *Description) time.Duration {
		start := time.Now()
		if _, err := d.Validate(bytes.NewReader(generate(b, d, 1))); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	array := mustParse(b, strings.ReplaceAll(benchmarks[0][1], "N", "1e6"))
	for _, c := range benchmarks[1:] {
		b.Run(c[0], func(b *testing.B) {
			d, own, base := mustParse(b, strings.ReplaceAll(c[1], "N", "1e6")), time.Hour, time.Hour
			for b.Loop() {
				own, base = min(own, timed(b, d)), min(base, timed(b, array))
			}
			b.ReportMetric(float64(own)/float64(base), "arrays")
		})
	}
}

func BenchmarkShrinkAMillionValues(b *testing.B) {
	d, input, calls := mustParse(b, poles), generate(b, mustParse(b, poles, "n: max"), 1), 0
	for b.Loop() {
		_, err := d.Shrink(b.Context(), input, func(candidate []byte) (bool, error) {
			calls++
			return bytes.Count(candidate, []byte(" ")) >= 40, nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(calls)/float64(b.N), "calls/op")
}
