package judge

import (
	"bytes"
	"context"
	"errors"
	"io"

	"arbitru/judge/message"
	"arbitru/problems"
)

const (
	mostAttempts = 400
	// A large input counts as several attempts, so that a test that can never be valid fails soon.
	bytesPerAttempt, heaviestAttempt = 100 << 10, 10
)

// drawAccepted writes the first input of a drawn test that the problem's validator accepts.
func (w *Workbench) drawAccepted(ctx context.Context, test problems.Test, to io.Writer) error {
	var input, refused bytes.Buffer
	var refusal error
	draws := 0
	for attempt := 0; attempt < mostAttempts; attempt += min(1+refused.Len()/bytesPerAttempt, heaviestAttempt) {
		input.Reset()
		if err := test.Draw(untilDone{ctx, &input}, attempt); err != nil {
			return errors.Join(ctx.Err(), undrawn(test, err))
		}
		draws++
		if refusal != nil && bytes.Equal(input.Bytes(), refused.Bytes()) {
			continue
		}
		drawn := Content(input.Bytes())
		refusal = w.Validate(ctx, Case{Test: test, Input: drawn})
		if refusal == nil {
			_, err := input.WriteTo(to)
			return err
		} else if !errors.Is(refusal, ErrInvalidInput) {
			return refusal
		}
		input, refused = refused, input
	}
	return problemError(message.With("setter.few_valid", "line", test.Line, "draws", draws, "why", refusal))
}

// undrawn is the fault of a test whose input cannot be drawn from the description.
func undrawn(test problems.Test, why error) error {
	return problemError(message.With("setter.undrawn", "line", test.Line, "why", why))
}
