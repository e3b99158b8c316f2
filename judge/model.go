package judge

import (
	"bytes"
	"context"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Solve gives the model's answer to a new input. If the description or the validator refuses the input, the error is
// ErrInvalidInput.
func (w *Workbench) Solve(ctx context.Context, input []byte) ([]byte, error) {
	if d := w.problem.Description; d != nil {
		if _, invalid := d.Validate(bytes.NewReader(input)); invalid != nil {
			return nil, &ProblemError{text: message.TextOf(invalid), kind: ErrInvalidInput}
		}
	}
	if err := w.Validate(ctx, Case{Input: stream.Of(input)}); err != nil {
		return nil, err
	}
	var answer bytes.Buffer
	err := w.Answer(ctx, stream.Of(input), &answer)
	return answer.Bytes(), err
}

// ModelAgrees reports whether the problem has a model, and that passes every test that has an answer of its own.
func (w *Workbench) ModelAgrees(ctx context.Context) (agrees bool, err error) {
	p := w.problem
	if p.Model == nil {
		return false, nil
	}
	key := cache.KeyOf("model agrees", p.Digest, p.Model.Digest)
	if w.judge.cache.Recall(key, &agrees) {
		return agrees, nil
	}
	for _, test := range p.Tests(p.Seed) {
		if test.AnswerFile == "" {
			continue
		}
		// A model that is stopped may only have met a busy machine, so that is not remembered.
		if agrees, err = w.modelPasses(ctx, test); blamesProblem(err) {
			return false, nil
		} else if err != nil {
			return false, err
		} else if !agrees {
			return false, w.judge.cache.Remember(key, false)
		}
	}
	return true, w.judge.cache.Remember(key, true)
}

func (w *Workbench) modelPasses(ctx context.Context, test problems.Test) (bool, error) {
	files, err := w.Files(ctx, test)
	if err != nil {
		return false, err
	}
	defer files.Close()
	var output bytes.Buffer
	if err := w.Answer(ctx, stream.Rewound(files.Input), &output); err != nil {
		return false, err
	}
	trial, err := w.Check(ctx, files.Case, stream.Of(output.Bytes()))
	return trial.Verdict == Accepted, err
}
