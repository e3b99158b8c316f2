package importer

import (
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Report is the account of an import. Its texts quote the archive, so they are not safe for a terminal.
// The bank stores it as JSON, so the fields keep their names.
type Report struct {
	Name       string
	Understood []Fact
	// Warnings are what may make scores wrong until the user acts.
	Warnings []message.Text
	// Questions are those that stay open in the problem's folder.
	Questions []Question
	// Lost is what the archive says or holds and the problem does not.
	Lost         []message.Text
	HasSolutions bool
	Limits       problems.Limits
	// Solutions counts those listed. BestScore is nil unless one was run.
	// FullMarks is set if it was accepted, and Proved if no question is open either.
	Solutions int
	BestScore *units.Points
	FullMarks bool
	Proved    bool
}

// Question is an open one, as it is worded for the imported problem.
type Question struct {
	Topic   questions.Topic
	Wording message.Text
}

// Fact is one thing that was understood, such as the "limits".
type Fact = incoming.Fact

// note adds a fact that the problem itself will not show.
func (p *conversion) note(subject string, text message.Text) {
	p.facts = append(p.facts, Fact{Subject: subject, Text: text})
}

// report describes the problem as it was loaded, so that it tells what will be judged.
func (p *conversion) report(problem *problems.Problem, open questions.List) Report {
	for _, skipped := range p.skipped {
		p.Lose(i18n.Text("import.in_file", "file", i18n.Clip(skipped.Name), "why", skipped.Reason))
	}
	if unused := p.Unused(); len(unused) > 0 {
		p.Lose(i18n.Text("import.lost.other_files", "files", incoming.ListFiles(unused)))
	}
	r := Report{
		Name:         problem.Name,
		Understood:   p.understood(problem),
		Warnings:     p.Warnings,
		Lost:         p.Losses,
		HasSolutions: len(problem.Solutions) > 0,
		Limits:       problem.Limits,
		Solutions:    len(problem.Solutions),
		BestScore:    p.bestScore,
		FullMarks:    p.proved,
		Proved:       p.proved && len(open) == 0,
	}
	for _, q := range open {
		r.Questions = append(r.Questions, Question{q.Topic, q.Wording(problem)})
	}
	return r
}

func (p *conversion) understood(problem *problems.Problem) (facts []Fact) {
	add := func(subject string, text message.Text) {
		if text != "" {
			facts = append(facts, Fact{Subject: subject, Text: text})
		}
	}
	tests := problem.Tests(problem.Seed)
	add("format", p.Format)
	add("tests", p.describeTests(tests))
	add("points", remark(describePoints(problem, tests), p.PointsFrom))
	add("I/O", p.describeIO(problem.IO))
	add("limits", describeLimits(problem.Limits))
	add("checker", p.describeCheck(problem.Check, tests))
	add("task", describeTask(problem.Task, tests))
	add("programs", describePrograms(problem, tests))
	if skipped := p.Options.SkipAnswerLines; skipped > 0 {
		add("answers", i18n.Text("import.fact.skipped_lines", "count", skipped))
	}
	facts = append(facts, p.facts...)
	if len(problem.Solutions) > 0 && p.joined == nil {
		add("solutions", i18n.Text("import.fact.solutions", "number", len(problem.Solutions)))
	}
	return facts
}
