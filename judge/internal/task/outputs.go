package task

import (
	"bytes"
	"context"
	"io"
	"strings"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/check"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// outputs is the type whose submission is the outputs themselves. Only the setter's own programs are ever run.
type outputs struct{ Program }

// Admit takes a bundle of outputs. They take the place of a program's files.
func (outputs) Admit(_ context.Context, source build.Source) (Submission, error) {
	if !bundle.IsOutputs(source.Data) {
		return Submission{}, &build.Error{Notes: message.New("task.wants_outputs")}
	}
	files, err := build.Unbundle(source)
	handedIn := &build.Program{Program: runner.Program{Files: map[string]*io.SectionReader{}}}
	for _, f := range files {
		handedIn.Files[f.Name] = stream.Of(f.Data)
	}
	return Submission{
		Identity: bundle.OutputLanguage,
		Make:     func(context.Context) (*build.Program, error) { return handedIn, nil },
	}, err
}

func (t outputs) Try(ctx context.Context, p *build.Program, limits runner.Limits, c check.Case) (Trial, error) {
	if p.Toolchain != nil {
		return t.Program.Try(ctx, p, limits, c)
	}
	name := c.Test.Stem + ".out"
	file, output := message.Public("file", name), p.Files[strings.ToLower(name)]
	switch {
	case output == nil && c.Test.Example && len(c.Test.Groups) == 0:
		return Trial{Verdict: runner.OK, Share: units.Ratio(1, 1), Reason: message.New("task.example", file)}, nil
	case output == nil:
		return Trial{Verdict: runner.OK, Reason: message.New("task.no_output", file)}, nil
	case units.Bytes(output.Size()) > limits.MaxOutput():
		reason := message.New("task.large_output", file, message.Public("limit", limits.MaxOutput()))
		return Trial{Verdict: runner.OutputLimit, Reason: reason}, nil
	}
	// An editor or a Windows shell adds marks and line ends that no program here would print.
	var clean bytes.Buffer
	if plaintext.Copy(&clean, stream.Rewound(output), false) == nil {
		output = stream.Of(clean.Bytes())
	}
	outcome, err := check.Output(ctx, t.Programs, c, output)
	trial := Checked(outcome)
	trial.Output = stream.Head(output)
	return trial, err
}
