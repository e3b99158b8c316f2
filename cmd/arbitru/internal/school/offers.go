package school

import (
	"context"
	"io"
	"io/fs"
	"path"
	"slices"

	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge"
	"arbitru/problems"
)

// Start gives the source that an open problem's form starts with in a language, or "".
func (v View) Start(p *problems.Problem, language string) string {
	return v.school.Judge.Local.Start(p, language)
}

// Terms is what a pupil must know of a problem before writing, beside its statement and its limits.
type Terms struct {
	// OnlyLanguages is nil if the problem limits none.
	OnlyLanguages []string
	// Function is nil unless the problem has a signature.
	Function *statement.Function
}

// Terms gives those of a problem.
func (v View) Terms(p *problems.Problem) Terms {
	bench := v.school.Judge.Local.Workbench(p)
	defer bench.Close()
	return Terms{bench.OnlyLanguages(), statement.FunctionOf(p, bench)}
}

// Offered names the files of an open problem that may be downloaded.
func (v View) Offered(p *problems.Problem) (names []string) {
	for _, name := range slices.Concat(p.Task.Offer, p.Task.Start) {
		if !slices.Contains(names, path.Base(name)) {
			names = append(names, path.Base(name))
		}
	}
	return names
}

// OfferedFile reads one of Offered.
func (v View) OfferedFile(p *problems.Problem, name string) ([]byte, error) {
	for _, offered := range slices.Concat(p.Task.Offer, p.Task.Start) {
		if path.Base(offered) == name {
			return fs.ReadFile(p.FS, offered)
		}
	}
	return nil, ErrNotFound
}

// WriteInputs writes a zip of an open output task's inputs.
func (v View) WriteInputs(ctx context.Context, p *problems.Problem, to io.Writer) error {
	if p.Task.Type != problems.OutputTask {
		return ErrNotFound
	}
	bench := v.school.Judge.Local.Workbench(p)
	defer bench.Close()
	return bench.WriteInputs(ctx, to)
}

// BestOutput is how the viewer stands on one test of an output task.
type BestOutput struct {
	// Name is that of the input and the output, without the extension.
	Name string
	judge.TestResult
}

// Missing reports whether no output for the test has been handed in.
func (b BestOutput) Missing() bool { return b.Reason.Code() == notHandedIn }

// BestOutputs lists the viewer's results that count, where pupils may see each test's.
func (v View) BestOutputs(ctx context.Context, a *roster.Assignment, p *problems.Problem) ([]BestOutput, error) {
	if p.Task.Type != problems.OutputTask || a.Feedback != EachTest || a.IsPractice() {
		return nil, nil
	}
	own, err := v.Own(ctx, a)
	counted := own.Work[p.Name].Counted
	if err != nil || counted == nil || counted.Judgement.ProblemDigest != p.Digest {
		return nil, err
	}
	var all []BestOutput
	tests := p.Tests(p.Seed)
	for i, result := range counted.Judgement.Tests {
		if !tests[i].Example {
			all = append(all, BestOutput{tests[i].Stem, hidden(result)})
		}
	}
	return all, nil
}
