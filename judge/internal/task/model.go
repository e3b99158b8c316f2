package task

import (
	"context"
	"io"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
	"arbitru/problems/plaintext"
	"arbitru/reference"
)

// Answer writes the model's answer.
func (t Program) Answer(ctx context.Context, input *io.SectionReader, to io.Writer) error {
	model := t.Problem.Model
	if model == nil {
		return setter.Errorf("the problem has no model; add model = \"solutions/FILE\" to problem.toml")
	}
	if solve, builtIn := reference.Lookup(model.Builtin); builtIn {
		if err := solve(stream.Rewound(input), to); err != nil {
			return setter.Errorf("the model builtin:%s failed: %v", model.Builtin, err)
		}
		return nil
	}
	run, err := t.runModel(ctx, input)
	if err != nil {
		return err
	}
	defer run.Close()
	if run.Verdict != runner.OK {
		return setter.Failure("model", model.File, run)
	}
	output, err := t.output(run)
	if err != nil {
		return err
	}
	defer output.file.Close()
	if !output.Exists || output.content.Size() == 0 && (output.Printed || len(output.Created) > 0) {
		misplaced := advice.OnNoOutput(t.Problem.IO.Output, output.Traces)
		return setter.Errorf("the model %s: %s", model.File, misplaced.Clauses())
	}
	return stream.CopyFrom(output.content)(to)
}

// runModel gives a model whose strings are bytes the letters of the input's own encoding.
func (t Program) runModel(ctx context.Context, input *io.SectionReader) (*runner.Run, error) {
	program, err := t.Program(ctx, "model", t.Problem.Model)
	if err != nil {
		return nil, err
	}
	if program.Source.HasLettersInLiterals() && plaintext.KindOf(stream.Rewound(input)) == plaintext.CodePage {
		recoded, err := program.InCodePage(ctx)
		if err != nil {
			return nil, err
		}
		if recoded != nil {
			defer recoded.Close()
			program = recoded
		}
	}
	return program.Run(ctx, t.request(t.Limits(), input))
}
