package similar_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/report"
)

// BenchmarkThousandSources reports as sys-MB all the memory that Go has taken; run one case at a time.
func BenchmarkThousandSources(b *testing.B) {
	pupils, random := similar.Load(b, "gondola", "gondola-copies"), rand.New(rand.NewPCG(1, 2))
	for name, text := range map[string]func(i int) similar.Source{
		"pupils": func(i int) similar.Source { return pupils[i%len(pupils)] },
		"2KB": func(int) similar.Source {
			return similar.Source{Language: "cpp", Text: similar.Generated(random, 90)}
		},
		"10KB": func(int) similar.Source {
			return similar.Source{Language: "cpp", Text: similar.Generated(random, 450)}
		},
	} {
		b.Run(name, func(b *testing.B) {
			sources := make([]similar.Source, 1000)
			for i := range sources {
				sources[i] = text(i)
				sources[i].User = fmt.Sprint("pupil", i)
			}
			for b.Loop() {
				if _, err := report.SimilarSection("en", "s", similar.Compare(sources, similar.Given{})); err != nil {
					b.Fatal(err)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/(1<<20), "sys-MB")
		})
	}
}

func BenchmarkClassOfThirty(b *testing.B) {
	sources := similar.Load(b, "gondola", "gondola-copies")[20:50]
	for b.Loop() {
		if _, err := report.SimilarSection("en", "s", similar.Compare(sources, similar.Given{})); err != nil {
			b.Fatal(err)
		}
	}
}
