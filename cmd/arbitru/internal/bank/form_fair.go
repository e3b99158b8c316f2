package bank

import (
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

const coverPlan, fairPlan = "cover", "fair"

func isCover(block *manifest.Table) bool { return block.Has("plan") && !isFair(block) }

func isFair(block *manifest.Table) bool {
	return strings.EqualFold(strings.TrimSpace(block.Text("plan")), fairPlan)
}

// canBeFair is false where inputs must stay in their places, or have no answers to choose them by.
func (e *Edit) canBeFair() bool {
	return e.from == nil || e.from.Task.Type != problems.OutputTask && e.from.Check.Interactor == nil
}

// offersFair reports whether a stored problem's drawn tests could be made harder to guess.
func (e *Edit) offersFair() bool {
	blocks := e.manifest.All("tests")
	isDrawn := func(block *manifest.Table) bool { return block.Has("plan") || isCounted(block) }
	return e.canBeFair() &&
		(slices.ContainsFunc(blocks, isCover) || !e.from.PairsTests && slices.ContainsFunc(blocks, isDrawn))
}

// applyFair makes a new problem fair, and a stored one only if its teacher asks. It also chooses the plan for the
// tests that are drawn from now on.
func (e *Edit) applyFair(was, f Form) {
	if e.from == nil || was.OffersFair && f.Fair {
		e.manifest.Set("", "pair_tests", true)
		for _, block := range e.manifest.All("tests") {
			if isCounted(block) && !block.Has("count") {
				block.Set("count", 1) // a plan would draw more
			}
			if isCover(block) || isCounted(block) && !isFair(block) {
				block.Set("plan", fairPlan)
				block.Set("planned", "")
			}
		}
	}
	e.plan = fairPlan
	if !e.canBeFair() || slices.ContainsFunc(e.manifest.All("tests"), isCover) {
		e.plan = coverPlan
	}
}
