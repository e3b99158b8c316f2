package judge

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/problems"
	"arbitru/problems/units"
)

// randomProblem has groups of every rule, with needs, tests in several or none, and examples anywhere.
func randomProblem(t *testing.T, r *rand.Rand) *problems.Problem {
	var groups, tests []string
	kinds := map[bool][]string{}
	listed := func(name string, sum bool, more ...string) {
		points := ""
		if sum {
			points = fmt.Sprintf(", points = %d", r.IntN(3))
		}
		names := slices.Compact(slices.Sorted(slices.Values(append(more, name))))
		tests = append(tests, fmt.Sprintf("groups = [%s]%s", strings.Join(names, ","), points))
	}
	for g := range 1 + r.IntN(4) {
		name, rule := fmt.Sprintf(`"g%d"`, g), []string{"worst", "all", "sum"}[r.IntN(3)]
		sum, group := rule == "sum", fmt.Sprintf("{name = %s, rule = %q", name, rule)
		if !sum {
			group += fmt.Sprintf(", points = %d", r.IntN(5)*7)
		}
		if g > 0 && r.IntN(2) == 0 {
			group += fmt.Sprintf(`, needs = ["g%d"]`, r.IntN(g))
		}
		groups, kinds[sum] = append(groups, group+"}"), append(kinds[sum], name)
		for range 1 + r.IntN(4) {
			listed(name, sum)
		}
		listed(name, sum, kinds[sum][r.IntN(len(kinds[sum]))])
	}
	tests = append(tests, "points = 3", "points = 0", "example = true, points = 0")
	r.Shuffle(len(tests), func(a, b int) { tests[a], tests[b] = tests[b], tests[a] })
	for i := range tests {
		tests[i] = fmt.Sprintf(`{files = "%d.in", %s}`, i+1, tests[i])
	}
	toml := fmt.Sprintf("%sgroups = [%s]\ntests = [%s]", sumHead, strings.Join(groups, ","), strings.Join(tests, ","))
	return problem(t, append(numbered(len(tests)), "problem.toml", toml)...)
}

// A conduct is how a program does on a test. A crowded one runs out of time unless it is alone.
type conduct struct {
	verdict         Verdict
	share           units.Points
	crowded, broken bool
}

func randomConduct(r *rand.Rand) conduct {
	c := conduct{verdict: Accepted, share: units.Ratio(1, 1), crowded: r.IntN(6) == 0}
	switch r.IntN(12) {
	case 0:
		c.verdict, c.share = WrongAnswer, units.Points{}
	case 1:
		c.verdict, c.share = TimeLimit, units.Points{}
	case 2:
		c.verdict, c.share = Partial, units.Ratio(1+r.Int64N(3), 4)
	}
	return c
}

// scheduled judges a program that is known by its conduct, with tests that end in any order.
func scheduled(t *testing.T, job Job, program []conduct, slots int) (judgement Judgement) {
	tests := job.tests()
	told := make([]Verdict, len(tests))
	job.Progress = func(p Progress) { told[p.Position] = p.Result.Verdict }
	s := schedule{Job: job, tests: tests, width: func() int { return slots }}
	s.run = func(_ context.Context, position int, alone bool) attempt {
		for range rand.IntN(4) {
			runtime.Gosched()
		}
		c := program[position]
		a := attempt{position: position, result: TestResult{Verdict: c.verdict, Share: c.share}}
		switch {
		case c.broken:
			a.err = errors.New("the checker crashed")
		case alone || slots == 1:
		case c.verdict == TimeLimit:
			a.doubt = &timeout{position: position, cpu: 2 * time.Second}
		case c.crowded:
			a.result, a.doubt = TestResult{Verdict: TimeLimit}, &timeout{position: position, cpu: time.Second}
		}
		return a
	}
	results, err := s.runAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	judgement.tally(job.Problem, tests, results)
	if !slices.Equal(told, verdictsOf(judgement)) {
		t.Errorf("progress told of %v, and the results are %v", told, verdictsOf(judgement))
	}
	return judgement
}

func verdictsOf(j Judgement) (all []Verdict) {
	for _, test := range j.Tests {
		all = append(all, test.Verdict)
	}
	return all
}

func TestSkippingChangesNeitherScoreNorVerdict(t *testing.T) {
	slow(t)
	skipped := 0
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		job := Job{Problem: randomProblem(t, r)}
		var program []conduct
		for range job.tests() {
			program = append(program, randomConduct(r))
		}
		full := scheduled(t, job, program, 3)
		job.Skip = true
		short := scheduled(t, job, program, 1)
		if short.Verdict != full.Verdict || !short.Score.Equal(full.Score) || full.Skipped {
			t.Fatalf("seed %d: %s %v, but %s %v in full", seed, short.Verdict, short.Score, full.Verdict, full.Score)
		}
		for i, test := range short.Tests {
			whole := full.Tests[i]
			if test.Verdict == Skipped && !test.Example {
				// Not even the judge's own failure there may show.
				program[i].broken, whole.Verdict = r.IntN(3) == 0, Skipped
				skipped++
			}
			if test.Verdict != whole.Verdict || !test.Score.Equal(whole.Score) {
				t.Fatalf("seed %d: %+v, but %+v in full", seed, test, whole)
			}
		}
		for _, slots := range []int{2, 5, 64} {
			got := scheduled(t, job, program, slots)
			if !slices.Equal(verdictsOf(got), verdictsOf(short)) || !got.Score.Equal(full.Score) {
				t.Fatalf("seed %d: %v with %d slots, %v with one", seed, verdictsOf(got), slots, verdictsOf(short))
			}
		}
	}
	if skipped < 400 {
		t.Errorf("only %d tests were skipped", skipped)
	}
}
