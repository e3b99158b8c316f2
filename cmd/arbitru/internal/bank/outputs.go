package bank

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// CheckInputsKept refuses a version of an output task that changes an input which pupils may already hold:
// one of the published version, once an assignment with it has started or anything has been handed in.
func (b *Bank) CheckInputsKept(ctx context.Context, name string, p *problems.Problem) error {
	if p.Task.Type != problems.OutputTask {
		return nil
	}
	banked, err := b.Store.BankProblemByName(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	uses, err := b.Store.TimesHandedOut(ctx, banked.ID, store.At(time.Now()))
	if err != nil || uses.Assignments+uses.Submissions == 0 {
		return err
	}
	published, err := b.Version(ctx, banked.VersionID)
	if err != nil {
		return err
	}
	return inputsKept(published.Problem, p)
}

func inputsKept(before, after *problems.Problem) error {
	if changed := problems.ChangedInputs(before, after); changed != nil {
		return i18n.Refuse(i18n.Invalid, "refusal.inputs_change", "first", changed[0], "changed", len(changed))
	}
	return nil
}

// recountOutputs changes how many tests an output task draws. They are named by their order,
// so it adds and removes only at the end.
func (e *Edit) recountOutputs(group string, was, now int) {
	if now > was {
		e.addDrawn(group).Set("count", now-was)
	}
	surplus := was - now
	for _, block := range slices.Backward(e.blocksOnlyIn(group)) {
		if surplus <= 0 || !isCounted(block) {
			continue
		}
		count, _ := strconv.Atoi(cmp.Or(block.Text("count"), "1")) // it has loaded
		if count <= surplus {
			e.manifest.Remove(block)
		} else {
			block.Set("count", count-surplus)
		}
		if block.Has("plan") && !block.Has("planned") {
			block.Set("planned", count)
		}
		surplus -= count
	}
}
