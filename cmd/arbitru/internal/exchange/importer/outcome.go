package importer

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/draft"
	"arbitru/cmd/arbitru/internal/exchange/jury"
	"arbitru/cmd/arbitru/internal/exchange/numbered"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// listSolutions states what each source got. If none is accepted, the best is stated to be, so that verify fails.
func (p *conversion) listSolutions(proof *jury.Proof) {
	best := proof.Best()
	var results []string
	for _, s := range proof.Sources {
		p.Texts[s.Name] = s.Text
		if s == best {
			p.Solutions = append(p.Solutions, draft.Solution{File: s.Name, Verdict: string(judge.Accepted)})
		} else if s.Ran() {
			p.Solutions = append(p.Solutions, asJudged(s))
		}
		result := string(s.Got.Verdict)
		if s.Ran() {
			result = s.Got.Score.String()
		}
		results = append(results, path.Base(s.Name)+" "+result)
	}
	p.facts = append(p.facts, Fact{"jury", strings.Join(results, ", ")})
	if best.Ran() {
		p.bestScore = &best.Got.Score
	}
	if p.proved = proof.Holds(); !p.proved {
		p.Warn("no solution scores %v: %s", p.total(), p.likelyCause(best))
		return
	}
	p.Warnings = slices.DeleteFunc(p.Warnings, func(warning message.Text) bool { return warning == unnamedIO })
	if words := p.joined.SeveralAnswers; words != "" {
		p.Warn("the statement allows several answers (%q), and with no checker only the jury's is accepted", words)
	}
	if words := p.joined.AllowedError; words != "" {
		p.Warn("the statement may allow an error in real numbers (%q); if so, set that tolerance under [check]", words)
	}
}

// asJudged leaves room for another computer's speed.
func asJudged(s *jury.Source) draft.Solution {
	verdicts := []string{string(s.Got.Verdict)}
	for _, t := range s.Got.Tests {
		verdicts = append(verdicts, string(t.Verdict))
	}
	if !slices.Contains(verdicts, string(judge.TimeLimit)) {
		return draft.Solution{File: s.Name, Verdict: verdicts[0], Score: &s.Got.Score}
	}
	slices.Sort(verdicts)
	return draft.Solution{File: s.Name, Verdict: strings.Join(slices.Compact(verdicts), "|")}
}

func (p *conversion) likelyCause(best *jury.Source) string {
	name, got := path.Base(best.Name), best.Got
	said, _, _ := strings.Cut(got.Message, "\n")
	switch {
	case got.Verdict == judge.JudgeError && got.ProblemAtFault:
		return fmt.Sprintf("the checker fails (%s); it may have another --protocol, or try --checker none", said)
	case !best.Ran():
		return fmt.Sprintf("no source of the jury's can be run; %s gets %s: %s", name, got.Verdict, said)
	}
	isFailed := func(t judge.TestResult) bool { return t.Verdict != judge.Accepted }
	first := got.Tests[slices.IndexFunc(got.Tests, isFailed)]
	cause := "the answers or the sources are wrong, or the problem needs a checker that the archive lacks"
	switch compiled := p.Matching(numbered.IsCompiledChecker); {
	case best.IOName != "" && best.IOName != p.IOName:
		cause = fmt.Sprintf("it is another problem's, or needs --io %s", best.IOName)
	case first.Verdict == judge.TimeLimit || first.Verdict == judge.MemoryLimit:
		cause = "the limits are too tight here, or the jury's best source is missing"
	case first.Verdict == judge.RuntimeError:
		cause = "the source counts on its old compiler, or on a larger stack"
	case p.Check.Program != "":
		cause = "the checker has another --protocol, or the answers or the sources are wrong"
	case p.joined.SeveralAnswers != "":
		cause = fmt.Sprintf("a checker is missing: the statement allows several answers (%q)", p.joined.SeveralAnswers)
	case p.joined.AllowedError != "":
		cause = fmt.Sprintf("it needs a checker, or the statement's tolerance under [check] (%q)",
			p.joined.AllowedError)
	case p.lacksChecker:
		cause = "the checker that was left out is needed"
	case len(compiled) > 0:
		cause = fmt.Sprintf("a checker is missing: %s cannot be run here", draft.ListFiles(compiled[:1]))
	}
	return fmt.Sprintf("the best, %s, gets %v (test %s: %s); probably %s",
		name, got.Score, first.Name, first.Message, cause)
}

// doubtChecker finds a checker that pays for nothing, under which a jury's full marks prove nothing.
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
		p.Warn("the checker fails on a wrong output, which will get JE: %v", err)
	} else if got.Verdict == judge.Accepted {
		p.Warn("the checker accepts an output that is nonsense; it may have another --protocol")
	}
}
