package importer

import (
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/formats/olympiad/jury"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// listSolutions states what each source got. If none is accepted, the best is stated to be, so that verify fails.
func (p *conversion) listSolutions(proof *jury.Proof) {
	best := proof.Best()
	var results message.Text
	for _, s := range proof.Sources {
		p.Texts[s.Name] = s.Text
		if s == best {
			p.Solutions = append(p.Solutions, incoming.Solution{File: s.Name, Verdict: string(judge.Accepted)})
		} else if s.Ran() {
			p.Solutions = append(p.Solutions, asJudged(s))
		}
		var result any = s.Got.Verdict
		if s.Ran() {
			result = s.Got.Score
		}
		results += i18n.Text("import.fact.result", "file", path.Base(s.Name), "result", result)
	}
	p.note("jury", results)
	if best.Ran() {
		p.bestScore = &best.Got.Score
	}
	if p.proved = proof.Holds(); !p.proved {
		p.adviseUnproved(p.likelyCause(best))
		return
	}
	p.Warnings = slices.DeleteFunc(p.Warnings, func(warning message.Text) bool { return warning == unnamedIO })
}

// asJudged states the result that a source got. One that ran out of time may do better on a faster computer,
// so it is given no score, and any of its tests' verdicts will do.
func asJudged(s *jury.Source) incoming.Solution {
	verdicts := []string{string(s.Got.Verdict)}
	for _, t := range s.Got.Tests {
		verdicts = append(verdicts, string(t.Verdict))
	}
	if !slices.Contains(verdicts, string(judge.TimeLimit)) {
		return incoming.Solution{File: s.Name, Verdict: verdicts[0], Score: &s.Got.Score}
	}
	slices.Sort(verdicts)
	return incoming.Solution{File: s.Name, Verdict: strings.Join(slices.Compact(verdicts), "|")}
}

func (p *conversion) adviseUnproved(why message.Text) {
	p.Advise(i18n.Text("import.unproved", "total", p.total(), "why", why))
}

// firstFault says in one line why a source has no score.
func firstFault(got judge.Judgement) message.Text {
	for _, test := range got.Tests {
		if test.Verdict == judge.JudgeError {
			return i18n.Text("check.in_test", "test", test.Name, "why", test.Reason)
		}
	}
	for note := range got.Notes.Each() {
		return note
	}
	return ""
}

func (p *conversion) likelyCause(best *jury.Source) message.Text {
	name, got := path.Base(best.Name), best.Got
	said := firstFault(got)
	switch {
	case got.Verdict == judge.JudgeError && got.ProblemAtFault:
		return i18n.Text("import.cause.checker_fails", "said", said)
	case !best.Ran():
		return i18n.Text("import.cause.none_runs", "file", name, "verdict", got.Verdict, "said", said)
	}
	isFailed := func(t judge.TestResult) bool { return t.Verdict != judge.Accepted }
	first := got.Tests[slices.IndexFunc(got.Tests, isFailed)]
	cause := i18n.Text("import.cause.unknown")
	switch compiled := p.Matching(numbered.IsCompiledChecker); {
	case best.IOName != "" && best.IOName != p.IOName:
		cause = i18n.Text("import.cause.files", "name", best.IOName)
	case first.Verdict == judge.TimeLimit || first.Verdict == judge.MemoryLimit:
		cause = i18n.Text("import.cause.limits")
	case first.Verdict == judge.RuntimeError:
		cause = i18n.Text("import.cause.compiler")
	case p.Check.Program != "":
		cause = i18n.Text("import.cause.protocol")
	case p.joined.SeveralAnswers != "":
		cause = i18n.Text("import.cause.several", "words", p.joined.SeveralAnswers)
	case p.joined.AllowedError != "":
		cause = i18n.Text("import.cause.tolerance", "words", p.joined.AllowedError)
	case p.lacksChecker:
		cause = i18n.Text("import.cause.left_out")
	case len(compiled) > 0:
		cause = i18n.Text("import.cause.compiled", "file", incoming.ListFiles(compiled[:1]))
	}
	return i18n.Text("import.cause.best",
		"file", name, "score", got.Score, "test", first.Name, "said", first.Reason, "cause", cause)
}

// doubtChecker gives the checker an output that is nonsense. If it accepts that, the jury's full marks prove nothing.
func (p *conversion) doubtChecker(ctx context.Context, problem *problems.Problem) {
	if !p.proved || problem.Check.Program == nil {
		return
	}
	bench, tests := p.Options.Judge.Workbench(problem), problem.Tests(problem.Seed)
	defer bench.Close()
	files, err := bench.Files(ctx, tests[len(tests)-1])
	if err != nil {
		return
	}
	defer files.Close()
	const nonsense = "-987654321\n"
	got, err := bench.Check(ctx, files.Case, io.NewSectionReader(strings.NewReader(nonsense), 0, int64(len(nonsense))))
	if err != nil {
		p.Ask(questions.Checker, i18n.Text("import.failing_checker", "why", err))
	} else if got.Verdict == judge.Accepted {
		p.Ask(questions.Checker, i18n.Text("import.lenient_checker"))
	}
}
