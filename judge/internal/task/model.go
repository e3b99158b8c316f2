package task

import (
	"context"
	"io"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/reference"
)

// Answer writes the model's answer.
func (t Program) Answer(ctx context.Context, input *io.SectionReader, to io.Writer) error {
	model := t.Problem.Model
	if model == nil {
		return setter.Error{Text: message.New("setter.no_model")}
	}
	if solve, builtIn := reference.Lookup(model.Builtin); builtIn {
		if err := solve(stream.Rewound(input), to); err != nil {
			return setter.Error{Text: message.With("setter.failed",
				"role", setter.Role("model"), "command", "builtin:"+model.Builtin, "why", err)}
		}
		return nil
	}
	run, err := t.runModel(ctx, input)
	if err != nil {
		return err
	}
	defer run.Close()
	if why := t.modelSlip(run); why != "" {
		return setter.Error{Text: message.With("setter.in_program",
			"role", setter.Role("model"), "file", model.File, "why", why)}
	}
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
		return setter.Error{Text: message.With("setter.in_program",
			"role", setter.Role("model"), "file", model.File, "why", misplaced)}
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
