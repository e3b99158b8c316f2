package diagnose

import (
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"arbitru/judge"
	"arbitru/problems"
)

var (
	exercises = flag.String("exercises", "", "a pattern for the folders of real programs that BenchmarkBeginners reads")
	details   = flag.String("details", "", "a file for what BenchmarkBeginners finds in each program")
)

// A label is a line of an exercise's labels.jsonl. Sample is "mended" for a program that its author mended in the
// given Lines, and "any" for one of a uniform sample of the failing programs.
type label struct {
	File, Sample string
	Lines        []int
}

type measured struct {
	Path     string
	Findings []judge.Finding
	Took     time.Duration
}

func measure(b *testing.B, p *problems.Problem, path string, log io.Writer) measured {
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	job := judge.Job{Problem: p, Source: judge.Source{Name: filepath.Base(path), Data: data}}
	made, err := local.Judge(b.Context(), job)
	if err != nil {
		b.Fatal(err)
	}
	start := time.Now()
	findings, err := Explain(b.Context(), local, job, made)
	if err != nil {
		b.Fatal(path, err)
	}
	m := measured{path, findings, time.Since(start)}
	if err := json.NewEncoder(log).Encode(m); err != nil {
		b.Fatal(err)
	}
	return m
}

func labelsOf(b *testing.B, folder string) (labels []label) {
	file, err := os.Open(filepath.Join(folder, "labels.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	for lines := json.NewDecoder(file); lines.More(); {
		var l label
		if err := lines.Decode(&l); err != nil {
			b.Fatal(err)
		}
		labels = append(labels, l)
	}
	return labels
}

type tally map[string]float64

func (t tally) count(name string, holds bool) {
	t[name] += 0
	if holds {
		t[name]++
	}
}

func (t tally) add(l label, findings []judge.Finding) {
	t.count(l.Sample, true)
	if l.Sample == "any" {
		helps := func(f judge.Finding) bool { return f.Line > 0 || f.Kind == judge.CaseFinding }
		t.count("any-with-line-or-case", slices.ContainsFunc(findings, helps))
		t.count("any-with-line", len(findings) > 0 && findings[0].Line > 0)
		return
	}
	t.count("mended-line-first", len(findings) > 0 && slices.Contains(l.Lines, findings[0].Line))
	for _, f := range findings {
		isInferred := f.Kind == judge.FormatFinding || f.Kind == judge.LogicFinding
		isAnother := f.Line > 0 && !slices.Contains(l.Lines, f.Line)
		t.count("lines", f.Line > 0)
		t.count("lines-another", isAnother)
		t.count("inferred", isInferred)
		t.count("inferred-another", isInferred && isAnother)
	}
}

// BenchmarkBeginners measures the findings on other people's programs. Each exercise is a folder with problem/,
// wrong/, right/ and labels.jsonl. Use -benchtime 1x: a second round finds every build in the cache.
func BenchmarkBeginners(b *testing.B) {
	folders, _ := filepath.Glob(*exercises)
	if len(folders) == 0 {
		b.Skip("-exercises names no folder")
	}
	log := io.Discard
	if *details != "" {
		file, err := os.Create(*details)
		if err != nil {
			b.Fatal(err)
		}
		defer file.Close()
		log = file
	}
	counts := tally{}
	var times []time.Duration
	for _, folder := range folders {
		p, err := problems.Open(filepath.Join(folder, "problem"))
		if err != nil {
			b.Fatal(err)
		}
		done := map[string]measured{}
		for _, l := range labelsOf(b, folder) {
			if done[l.File].Path == "" {
				done[l.File] = measure(b, p, filepath.Join(folder, "wrong", l.File), log)
				times = append(times, done[l.File].Took)
			}
			counts.add(l, done[l.File].Findings)
		}
		right, _ := filepath.Glob(filepath.Join(folder, "right", "*"))
		for _, path := range right {
			counts.count("right", true)
			counts.count("right-with-finding", len(measure(b, p, path, log).Findings) > 0)
		}
	}
	for name, count := range counts {
		b.ReportMetric(count, name)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
	b.ReportMetric(times[len(times)*9/10].Seconds(), "p90-s")
}
