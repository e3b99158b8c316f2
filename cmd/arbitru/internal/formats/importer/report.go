package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Report is the account of an import. Its texts quote the archive, so they are not safe for a terminal.
type Report struct {
	Name       string
	Understood []Fact
	// Warnings are what may make scores wrong until the user acts.
	Warnings []message.Text
	// Questions are those that stay open in the problem's folder.
	Questions []Question
	// Lost is what the archive says or holds and the problem does not.
	Lost         []string
	HasSolutions bool
	Limits       problems.Limits
	// Solutions counts those listed. BestScore is nil unless one was run.
	// FullMarks is set if it was accepted, and Proved if no question is open either.
	Solutions int
	BestScore *units.Points
	FullMarks bool
	Proved    bool

	verbatim bool
}

// EnglishWarnings is for the terminal, and never nil.
func (r Report) EnglishWarnings() []string {
	lines := []string{}
	for _, warning := range r.Warnings {
		lines = append(lines, i18n.English(warning))
	}
	return lines
}

// Question is an open one, as it is worded for the imported problem.
type Question struct {
	Topic   questions.Topic
	Wording message.Text
}

// Fact is one thing that was understood, such as the "limits".
type Fact struct{ Subject, Text string }

// report describes the problem as it was loaded, so that it tells what will be judged.
func (p *conversion) report(problem *problems.Problem, open questions.List) Report {
	tests := problem.Tests(problem.Seed)
	r := Report{Name: problem.Name, verbatim: p.verbatim, HasSolutions: len(problem.Solutions) > 0}
	r.Limits, r.Solutions, r.BestScore = problem.Limits, len(problem.Solutions), p.bestScore
	r.FullMarks, r.Proved = p.proved, p.proved && len(open) == 0
	for _, q := range open {
		r.Questions = append(r.Questions, Question{q.Topic, q.Wording(problem)})
	}
	r.Understood = []Fact{
		{"format", p.Format},
		{"tests", p.describeTests(tests)},
		{"points", remark(describePoints(problem, tests), p.PointsFrom)},
		{"I/O", p.describeIO(problem.IO)},
		{"limits", describeLimits(problem.Limits)},
		{"checker", p.describeCheck(problem.Check, tests)},
	}
	r.Understood = append(r.Understood, describeExtras(problem, tests)...)
	if skipped := p.Options.SkipAnswerLines; skipped > 0 {
		r.Understood = append(r.Understood, Fact{"answers", "without their first " + count(skipped, "line")})
	}
	r.Understood = append(r.Understood, p.facts...)
	if r.HasSolutions && p.joined == nil {
		text := fmt.Sprint(len(problem.Solutions), ", with their expected results")
		r.Understood = append(r.Understood, Fact{"solutions", text})
	}
	for _, skipped := range p.skipped {
		p.Lose("%.200q: %s", skipped.Name, skipped.Reason)
	}
	if unused := p.Unused(); len(unused) > 0 {
		p.Lose("other files: %s", incoming.ListFiles(unused))
	}
	r.Warnings, r.Lost = p.Warnings, p.Losses
	return r
}

func remark(text, aside string) string {
	if aside == "" {
		return text
	}
	return text + " (" + aside + ")"
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (p *conversion) describeTests(tests []problems.Test) string {
	text := count(len(tests), "test")
	examples := len(slices.DeleteFunc(slices.Clone(tests), func(t problems.Test) bool { return !t.Example }))
	if examples > 0 {
		text += ", including " + count(examples, "example")
	}
	if len(p.Tests) < 2 || p.Tests[0].Run != nil || p.Tests[len(p.Tests)-1].Run != nil {
		return text
	}
	first, last := p.Tests[0], p.Tests[len(p.Tests)-1]
	text += fmt.Sprintf(", %q to %q", first.Input.Name, last.Input.Name)
	if first.ID != 1 || last.ID != len(p.Tests) {
		text = remark(text, fmt.Sprintf("numbered 1 to %d in results", len(p.Tests)))
	}
	return text
}

func describePoints(problem *problems.Problem, tests []problems.Test) string {
	const shown = 12
	var parts []string
	var own, grouped []units.Points
	for _, t := range tests {
		if !t.Points.IsZero() {
			own = append(own, t.Points)
		}
	}
	summed := 0
	for _, g := range problem.Groups {
		if g.Rule == "sum" {
			summed++
		} else if !g.Points.IsZero() {
			grouped = append(grouped, g.Points)
		}
	}
	for _, equal := range stretches(own, units.Points.Equal) {
		parts = append(parts, fmt.Sprintf("%s of %v", count(len(equal), "test"), equal[0]))
	}
	for _, equal := range stretches(grouped, units.Points.Equal) {
		parts = append(parts, fmt.Sprintf("%s of %v", count(len(equal), "group"), equal[0]))
	}
	if len(parts) > shown {
		parts = append(parts[:shown], "…")
	}
	if !problem.FreePoints.IsZero() {
		parts = append(parts, fmt.Sprint(problem.FreePoints, " free"))
	}
	if summed > 0 {
		parts = append(parts, fmt.Sprintf("with %s in which one failed test loses all", count(summed, "group")))
	}
	return strings.TrimSuffix(fmt.Sprintf("%v points: %s", problem.MaxScore, strings.Join(parts, ", ")), ": ")
}

func (p *conversion) describeIO(io problems.IO) string {
	text := "standard input and output"
	if io != (problems.IO{}) {
		text = cmp.Or(io.Input, "standard input") + " and " + cmp.Or(io.Output, "standard output")
	}
	if p.IOFrom != "" {
		text = remark(text, "from "+p.IOFrom)
	}
	return text
}

func describeLimits(limits problems.Limits) string {
	text := fmt.Sprintf("%s, %v", units.Seconds(limits.Time), limits.Memory)
	if limits.Stack > 0 {
		text += fmt.Sprintf(", of which %v for the stack", limits.Stack)
	}
	if limits.Source > 0 {
		text += fmt.Sprintf(", sources up to %v", limits.Source)
	}
	return text
}

func (p *conversion) describeCheck(c problems.Check, tests []problems.Test) string {
	var text string
	switch {
	case c.Interactor != nil:
		text = fmt.Sprintf("the interactor %q, protocol %s", cmp.Or(p.Check.From, c.Interactor.File), c.Protocol)
	case c.Program != nil:
		text = fmt.Sprintf("%q, protocol %s", cmp.Or(p.Check.From, c.Program.File), c.Protocol)
	case c.Protocol != "":
		text = "none; Kattis's default comparison"
	default:
		return "none; outputs are compared with the answers"
	}
	if slices.ContainsFunc(tests, func(t problems.Test) bool { return !slices.Equal(t.Flags, tests[0].Flags) }) {
		return text + ", with flags that vary by test"
	} else if len(tests[0].Flags) > 0 {
		return fmt.Sprintf("%s, with the flags %q", text, joinFlags(tests[0].Flags))
	}
	return text
}
