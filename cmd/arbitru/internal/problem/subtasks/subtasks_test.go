package subtasks

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// load gives a problem with an example, two tests of the group 1, and two of the group large.
func load(t *testing.T, groups string) *problems.Problem {
	t.Helper()
	files := fstest.MapFS{"problem.toml": {Data: []byte(`name = "p"
limits = {time = "1s", memory = "8MB"}
input = {describe = "n: 1..100"}
groups = [` + groups + `]
tests = [{files = "a.in", example = true}, {files = "b*.in", groups = ["1"]}, {files = "c*.in", groups = ["large"]}]`)}}
	for _, name := range []string{"a", "b1", "b2", "c1", "c2"} {
		files[name+".in"] = &fstest.MapFile{Data: []byte("1\n")}
		files[name+".ok"] = &fstest.MapFile{Data: []byte("1\n")}
	}
	p, err := problems.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// judged has the given percentages, where -1 is a skipped test. The engine's own rules give it its points.
func judged(p *problems.Problem, percents ...int64) judge.Judgement {
	j := judge.Judgement{Verdict: judge.WrongAnswer, ProblemDigest: p.Digest}
	for i, percent := range percents {
		verdict := map[int64]judge.Verdict{-1: judge.Skipped, 0: judge.WrongAnswer, 50: judge.Partial, 100: judge.Accepted}
		j.Tests = append(j.Tests, judge.TestResult{
			Verdict: verdict[percent], Share: units.Ratio(max(percent, 0), 100), Fingerprint: fmt.Sprint(i),
		})
	}
	return judge.BestOutputs(p, judge.Judgement{}, j)
}

func told(sections []Section) string {
	var lines []string
	for _, s := range sections {
		line := fmt.Sprint(s.Tests)
		if s.Subtask != nil {
			line += fmt.Sprintf(" %s %v/%v", i18n.English(s.Subtask.Name+s.Subtask.Bounds), s.Earned, s.Subtask.Points)
		}
		for why := range s.Why.Each() {
			line += " " + strings.TrimPrefix(why.Code(), "subtask.") + why.Arg("test")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

const (
	worst  = `{name = "1", points = 40, with = "n: 1..9"}, {name = "large", points = 60, needs = ["1"]}`
	all    = `{name = "1", points = 40, rule = "all"}, {name = "large", points = 60, rule = "all", needs = ["1"]}`
	each   = `{name = "1", points = 40, rule = "each"}, {name = "large", points = 60, rule = "each"}`
	summed = `{name = "1", rule = "sum"}, {name = "large", rule = "sum"}`
)

func TestEachRuleNamesTheTestThatCostThePoints(t *testing.T) {
	for _, c := range []struct {
		groups   string
		percents []int64
		want     string
	}{
		{worst, []int64{100, 100, 100, 100, 0}, "subtask 1; 1 ≤ n ≤ 9 40/40, [3 4] subtask “large” 0/60 failed5"},
		{worst, []int64{100, 100, 100, 0, 0}, "subtask 1; 1 ≤ n ≤ 9 40/40, [3 4] subtask “large” 0/60"},
		{worst, []int64{100, 100, 50, 100, 100},
			"subtask 1; 1 ≤ n ≤ 9 20/40 lowest_share3, [3 4] subtask “large” 30/60 needed_share3"},
		{worst, []int64{100, 0, -1, -1, -1},
			"subtask 1; 1 ≤ n ≤ 9 0/40 failed2 skipped, [3 4] subtask “large” 0/60 needed_failed2 skipped"},
		{all, []int64{100, 50, 100, 100, 100}, "subtask 1 0/40 partly_right2, [3 4] subtask “large” 0/60 needed_failed2"},
		{each, []int64{100, 50, 100, 0, 100}, "subtask 1 30/40, [3 4] subtask “large” 30/60"},
		{summed, []int64{100, 50, 100, 0, 100}, "subtask 1 37.5/50, [3 4] subtask “large” 0/50 failed4"},
	} {
		p := load(t, c.groups)
		if got, want := told(SectionsOf(p, judged(p, c.percents...))), "[0], [1 2] "+c.want; got != want {
			t.Errorf("%v:\n got %s\nwant %s", c.percents, got, want)
		}
	}
}

func TestAJudgementOfAnotherVersion(t *testing.T) {
	j := judged(load(t, worst), 100, 100, 0, 100, 100)
	const plain = "[0 1 2 3 4] scored_together"
	for groups, want := range map[string]string{
		strings.Replace(worst, `needs = ["1"]`, `needs = []`, 1):              plain,
		strings.NewReplacer("40", "30", "60", "70").Replace(worst):            plain,
		strings.Replace(worst, "points = 40", "points = 40, rule = 'all'", 1): "[0], [1 2] subtask 1 0/40 failed3, [3 4] subtask “large” 0/60 needed_failed3",
	} {
		if got := told(SectionsOf(load(t, groups), j)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", groups, got, want)
		}
	}
	if got := told(SectionsOf(nil, j)); got != plain {
		t.Errorf("with no problem: %s", got)
	}
	j.Tests = slices.Clip(j.Tests[:1])
	if got := told(SectionsOf(load(t, worst), j)); got != "[0]" {
		t.Errorf("with only the example: %s", got)
	}
}
