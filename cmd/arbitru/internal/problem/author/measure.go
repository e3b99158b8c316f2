package author

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Resource is time or memory. Amounts of either are int64: nanoseconds or bytes.
type Resource int

// The resources.
const (
	Time Resource = iota
	Memory
)

func (r Resource) String() string { return [...]string{"time", "memory"}[r] }

// exceeded is the verdict for too much of the resource.
func (r Resource) exceeded() judge.Verdict {
	return [...]judge.Verdict{judge.TimeLimit, judge.MemoryLimit}[r]
}

// Of picks the resource out of limits.
func (r Resource) Of(limits judge.Limits) int64 {
	return [...]int64{int64(limits.Time), int64(limits.Memory)}[r]
}

// A sample is one run of a solution on one test, under wide limits.
type sample struct {
	verdict judge.Verdict
	share   units.Points
	used    [2]int64
}

// Measured is a solution with its runs.
type Measured struct {
	problems.Solution
	// MeantToPass is false for a solution that is listed as losing points.
	MeantToPass bool
	// Wrong names a test that a solution meant to pass fails for another reason than a limit.
	Wrong string
	// Consumers are what takes its memory, if it uses much of the limit.
	Consumers []judge.Finding

	rounds [][]sample // by round, then by test
}

// Spread gives the least and the most, over the rounds, that the heaviest test used.
// cutOff is set if a run was stopped at the wide limit, and would have used more.
func (m Measured) Spread(r Resource) (least, most int64, cutOff bool) {
	var peaks []int64
	for _, round := range m.rounds {
		var peak int64
		for _, s := range round {
			peak = max(peak, s.used[r])
			cutOff = cutOff || s.verdict == r.exceeded()
		}
		peaks = append(peaks, peak)
	}
	return slices.Min(peaks), slices.Max(peaks), cutOff
}

// LimitsReport is the answer to "are these limits right?".
type LimitsReport struct {
	Solutions []Measured
	// Wide are the limits that the solutions ran under.
	Wide   judge.Limits
	Advice [2]Advice
}

// ErrNothingToMeasure is the answer where no solution says anything about limits.
var ErrNothingToMeasure = errors.New("there is no solution to measure; " +
	"name a source, or list one under [[solutions]] with the verdict AC, TLE or MLE")

// Limits runs each solution several times under limits wide enough to show
// what it really needs. Extra sources are taken as meant to pass.
func (t Tools) Limits(ctx context.Context, extra []judge.Source, rounds int) (LimitsReport, error) {
	const widening = 4
	stated := judge.Job{Problem: t.Problem}.Limits()
	report := LimitsReport{Wide: stated}
	report.Wide.Time = max(widening*stated.Time, time.Second)
	report.Wide.Memory = max(widening*stated.Memory, 64*units.MiB)

	solutions, sources, err := t.toMeasure(extra)
	if err != nil {
		return report, err
	}
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	tests, err := bench.Tests(ctx)
	if err != nil {
		return report, err
	}
	for i, solution := range solutions {
		m := Measured{Solution: solution, MeantToPass: MeantToPass(t.Problem, solution)}
		if err := t.measure(ctx, bench, tests, sources[i], report.Wide, rounds, &m); err != nil {
			return report, i18n.Fail("check.in_file", "file", solution.File, "why", err)
		}
		if m.Consumers, err = t.consumers(ctx, sources[i], m.rounds[0], stated.Memory); err != nil {
			return report, i18n.Fail("check.in_file", "file", solution.File, "why", err)
		}
		report.Solutions = append(report.Solutions, m)
	}
	for _, r := range []Resource{Time, Memory} {
		report.Advice[r] = scale{t.Problem, tests, stated, r}.advise(report.Solutions)
	}
	return report, nil
}

// consumers looks into the heaviest test of a solution that takes more than half of the limit.
func (t Tools) consumers(
	ctx context.Context, source judge.Source, round []sample, limit units.Bytes,
) ([]judge.Finding, error) {
	heaviest := 0
	for i, s := range round {
		if s.used[Memory] > round[heaviest].used[Memory] {
			heaviest = i
		}
	}
	if run := round[heaviest]; 2*run.used[Memory] <= int64(limit) && run.verdict != judge.MemoryLimit {
		return nil, nil
	}
	t.Status(i18n.Text("progress.memory", "file", source.Name))
	return t.Judge.ExplainMemory(ctx, judge.Job{Problem: t.Problem, Source: source}, heaviest)
}

func (t Tools) toMeasure(extra []judge.Source) (solutions []problems.Solution, sources []judge.Source, err error) {
	for _, solution := range t.Solutions() {
		mayPassOrBeSlow := allows(solution, judge.Accepted) || allows(solution, judge.TimeLimit)
		if !mayPassOrBeSlow && solution.Verdict != string(judge.MemoryLimit) {
			continue
		}
		if t.isOutputs(solution.File) {
			continue
		}
		source, err := t.Source(solution.File)
		if err != nil {
			return nil, nil, err
		}
		solutions = append(solutions, solution)
		sources = append(sources, source)
	}
	for _, source := range extra {
		// A source that the problem lists keeps its stated result.
		isSame := func(listed judge.Source) bool { return slices.Equal(listed.Data, source.Data) }
		if !slices.ContainsFunc(sources, isSame) {
			solutions = append(solutions, problems.Solution{File: source.Name, Verdict: string(judge.Accepted)})
			sources = append(sources, source)
		}
	}
	if len(solutions) == 0 {
		return nil, nil, ErrNothingToMeasure
	}
	return solutions, sources, nil
}

func (t Tools) measure(
	ctx context.Context, bench *judge.Workbench, tests []problems.Test,
	source judge.Source, wide judge.Limits, rounds int, m *Measured,
) error {
	t.Status(i18n.Text("progress.compiling", "file", source.Name))
	program, err := bench.Compile(ctx, source)
	if err != nil {
		return err
	}
	defer program.Close()
	for round := range rounds {
		samples := make([]sample, len(tests))
		doing := i18n.Text("progress.round", "file", source.Name, "round", round+1, "rounds", rounds)
		err := t.eachTest(ctx, doing, tests, func(ctx context.Context, i int) error {
			// Running again what is several times too slow would teach nothing.
			if round > 0 && m.rounds[0][i].verdict == judge.TimeLimit {
				samples[i] = m.rounds[0][i]
				return nil
			}
			files, err := bench.Files(ctx, tests[i])
			if err != nil {
				return err
			}
			defer files.Close()
			trial, err := bench.Try(ctx, program, wide, files.Case)
			samples[i] = sample{trial.Verdict, trial.Share, [2]int64{int64(trial.CPU), int64(trial.Memory)}}
			return err
		})
		if err != nil {
			return err
		}
		m.rounds = append(m.rounds, samples)
	}
	for i, s := range m.rounds[0] {
		isWrong := s.verdict != judge.Accepted && s.verdict != judge.TimeLimit && s.verdict != judge.MemoryLimit
		if m.MeantToPass && m.Wrong == "" && isWrong {
			m.Wrong = fmt.Sprintf("%s on test %s", s.verdict, tests[i].Name)
		}
	}
	return nil
}
