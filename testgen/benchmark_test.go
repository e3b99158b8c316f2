package testgen

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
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
			if err := d.Generate(io.Discard, 1); err != nil {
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
