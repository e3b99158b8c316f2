package author

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
	"arbitru/problems"
)

// watchedTests is how many of the largest inputs the model is run on again, with checks for overflow.
const watchedTests = 3

// answeredByModel lists the tests that have no answer of their own, the largest input first.
func answeredByModel(tests []problems.Test, found []findings) (answered []problems.Test) {
	sizes := map[string]int64{}
	for i, test := range tests {
		if test.AnswerFile == "" {
			answered = append(answered, test)
			sizes[test.Name] = found[i].inputSize
		}
	}
	slices.SortStableFunc(answered, func(a, b problems.Test) int { return cmp.Compare(sizes[b.Name], sizes[a.Name]) })
	return answered
}

// modelFaults finds the slips by which a model writes wrong answers. Judging the model cannot show them, since it
// agrees with its own answers.
func (t Tools) modelFaults(ctx context.Context, answered []problems.Test) ([]message.Text, error) {
	p := t.Problem
	if len(answered) == 0 || p.Model == nil || p.Model.File == "" || p.Check.Interactor != nil {
		return nil, nil
	}
	source, err := t.Source(p.Model.File)
	if err != nil {
		return nil, err
	}
	if neverOpensInput(p, bundle.Joined(source.Data)) {
		return []message.Text{i18n.Text("check.model_never_opens", "file", source.Name, "input", p.IO.Input)}, nil
	}
	return t.overflows(ctx, source, answered)
}

// neverOpensInput is true only where the source cannot hold the input file's name, even in pieces or in a header.
func neverOpensInput(p *problems.Problem, source string) bool {
	extension := path.Ext(p.IO.Input)
	return p.Task.Type == problems.ProgramTask && extension != "" &&
		!strings.Contains(source, extension) && !strings.Contains(source, `#include "`)
}

func (t Tools) overflows(ctx context.Context, model judge.Source, tests []problems.Test) ([]message.Text, error) {
	if t.Problem.Task.Type == problems.OutputTask {
		return nil, nil
	}
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	for _, test := range tests[:min(len(tests), watchedTests)] {
		findings, err := t.watch(ctx, bench, model, test)
		if err != nil {
			return nil, err
		}
		for _, f := range findings {
			if f.Kind == "overflow" {
				fault := i18n.Text("check.model_overflows", "file", model.Name, "line", f.Line, "test", test.Name)
				return []message.Text{fault}, nil
			}
		}
	}
	return nil, nil
}

func (t Tools) watch(
	ctx context.Context, bench *judge.Workbench, model judge.Source, test problems.Test,
) ([]judge.Finding, error) {
	files, err := bench.Files(ctx, test)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	input := io.NewSectionReader(files.Input, 0, files.Input.Size())
	return t.Judge.ExplainRun(ctx, judge.Job{Problem: t.Problem, Source: model}, input)
}
