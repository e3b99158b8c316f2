package bank

import (
	"context"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
)

// Examine is the whole check that a problem gets before it is published. It fails only where the judge does.
func Examine(ctx context.Context, tools author.Tools) (author.Verification, error) {
	found, err := tools.Verify(ctx)
	if err != nil || len(found.Faulty) > 0 {
		return found, err
	}
	checked := len(found.Checks)
	err = tryChecker(ctx, tools.Judge, tools.Problem, &found)
	if len(found.Checks) > checked {
		found.Checks[checked].Summary = i18n.Text("check.sound.checker")
	}
	return found, err
}
