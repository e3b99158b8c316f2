package report

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A summary is how the class did on one problem.
type summary struct {
	*problems.Problem
	// Scored counts the marks that have a score, and Ran those that compiled too.
	Scored, Ran, Full int
	Mean, Median      units.Points
	Spread            []band
	// Hardest holds the tests that most pupils fail.
	Hardest []hardTest
	Copies  sectionView
}

// A band is a bar of the histogram. Height is a percentage of the tallest.
type band struct {
	// Bound is the score of the first and the last band. Those between lie below theirs.
	Bound         units.Points
	Tone          string
	Count, Height int
}

type hardTest struct {
	Name            string
	Origin          problems.Origin
	Comment         string
	Failed, Percent int
	Mostly          judge.Verdict
}

func summarise(p *problems.Problem, given []*grading.Entry) summary {
	s := summary{Problem: p}
	var scores []units.Points
	var sum units.Points
	for _, entry := range given {
		if j := entry.Judgement; j.Verdict.Scored() {
			scores, sum = append(scores, j.Score), sum.Add(j.Score)
		}
	}
	if s.Scored = len(scores); s.Scored == 0 {
		return s
	}
	slices.SortFunc(scores, units.Points.Cmp)
	s.Mean = sum.Div(units.Ratio(int64(s.Scored), 1))
	s.Median = scores[s.Scored/2].Add(scores[(s.Scored-1)/2]).Mul(units.Ratio(1, 2))
	s.Spread = spread(scores, p.MaxScore)
	s.Full = s.Spread[len(s.Spread)-1].Count
	s.Ran, s.Hardest = hardest(p, given)
	return s
}

// spread keeps zero and full marks apart from the five equal bands between them.
func spread(scores []units.Points, most units.Points) []band {
	const between = 5
	bands := []band{{Tone: "zero"}}
	for i := range int64(between) {
		bands = append(bands, band{Bound: most.Mul(units.Ratio(i+1, between)), Tone: "some"})
	}
	bands = append(bands, band{Bound: most, Tone: "full"})
	tallest := 0
	for _, score := range scores {
		at := 0
		if !score.IsZero() {
			for at = 1; at <= between && score.Cmp(most.Mul(units.Ratio(int64(at), between))) >= 0; {
				at++
			}
		}
		bands[at].Count++
		tallest = max(tallest, bands[at].Count)
	}
	for i := range bands {
		bands[i].Height = 100 * bands[i].Count / tallest
	}
	return bands
}

func hardest(p *problems.Problem, given []*grading.Entry) (ran int, hard []hardTest) {
	const shown = 8
	manifest, _ := fs.ReadFile(p.FS, "problem.toml") // only for the comments
	given = slices.DeleteFunc(given, func(m *grading.Entry) bool {
		return !m.Judgement.Verdict.Scored() || m.Judgement.ProblemDigest != p.Digest || len(m.Judgement.Tests) == 0
	})
	text, _ := plaintext.Decode(manifest) // the loader has read it
	lines := strings.Split(text, "\n")
	for i, test := range p.Tests(p.Seed) {
		h, verdicts := hardTest{Name: test.Name, Origin: test.Origin, Comment: commentOn(lines, test)}, map[judge.Verdict]int{}
		for _, entry := range given {
			if verdict := entry.Judgement.Tests[i].Verdict; verdict != judge.Accepted && verdict != judge.Skipped {
				h.Failed++
				verdicts[verdict]++
			}
		}
		if h.Failed > 0 {
			h.Percent = 100 * h.Failed / len(given)
			h.Mostly = slices.MaxFunc(slices.Sorted(maps.Keys(verdicts)), func(a, b judge.Verdict) int {
				return cmp.Compare(verdicts[a], verdicts[b])
			})
			hard = append(hard, h)
		}
	}
	slices.SortStableFunc(hard, func(a, b hardTest) int { return cmp.Compare(b.Failed, a.Failed) })
	return len(given), hard[:min(len(hard), shown)]
}

// commentOn gives the comment beside a test's [[tests]], if there is one.
func commentOn(lines []string, test problems.Test) string {
	if test.Line > 0 && test.Line <= len(lines) {
		header, comment, found := strings.Cut(lines[test.Line-1], "#")
		if found && strings.TrimSpace(header) == "[[tests]]" {
			return strings.TrimSpace(comment)
		}
	}
	return ""
}
