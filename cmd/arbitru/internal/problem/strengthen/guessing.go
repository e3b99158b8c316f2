package strengthen

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

// A remedy changes problem.toml so that a guess may earn less, and can take that back.
type remedy struct {
	says        message.Text
	apply, undo func()
}

// stopGuesses changes how the tests are scored or drawn, if a guess still earns too much. It tries the mildest
// remedy first, and keeps none that does not help. If it fails, it leaves problem.toml as it was.
func (a *addition) stopGuesses(ctx context.Context) (warning message.Text, err error) {
	best, err := a.bestGuess(ctx, a.Problem)
	if err != nil || !best.Exceeds(a.Problem, author.GuessWarning) {
		return "", err
	}
	remedies := a.remedies()
	tried, kept := 0, 0
	for ; tried < len(remedies) && best.Exceeds(a.Problem, author.GuessWarning); tried++ {
		remedies[tried].apply()
		now, err := a.reloadAndGuess(ctx)
		if err != nil {
			undo(remedies[:tried+1])
			return "", err
		}
		if now.Points.Cmp(best.Points) < 0 {
			best, kept = now, tried+1
		}
	}
	undo(remedies[kept:tried])
	if err := a.load(); err != nil {
		return "", err
	}
	if best.Exceeds(a.Problem, author.GuessWarning) {
		warning = i18n.Text("strengthen.still_guessable", "guess", author.Earning(a.Problem, best))
	}
	if err := a.describeRepair(ctx, remedies[:kept], best); err != nil {
		undo(remedies[:kept])
		return "", err
	}
	return warning, nil
}

func undo(remedies []remedy) {
	for _, r := range remedies {
		r.undo()
	}
}

func (a *addition) describeRepair(ctx context.Context, kept []remedy, now judge.Guess) error {
	if len(kept) == 0 {
		return nil
	}
	was, err := a.bestGuess(ctx, a.tools.Problem)
	if err != nil {
		return err
	}
	a.Repair = i18n.Text("strengthen.was_guessable", "guess", author.Earning(a.tools.Problem, was), "points", now.Points)
	for _, r := range kept {
		a.Repair += r.says
	}
	return nil
}

func (a *addition) reloadAndGuess(ctx context.Context) (judge.Guess, error) {
	if err := a.load(); err != nil {
		return judge.Guess{}, err
	}
	return a.bestGuess(ctx, a.Problem)
}

func (a *addition) bestGuess(ctx context.Context, p *problems.Problem) (judge.Guess, error) {
	bench := a.tools.Judge.Workbench(p)
	defer bench.Close()
	best, err := bench.BestGuess(ctx)
	if isProblemsFault(err) {
		return best, i18n.Refuse(i18n.Invalid, "strengthen.unrepaired", "why", err)
	}
	return best, err
}

func (a *addition) remedies() (all []remedy) {
	if p := a.Problem; !p.PairsTests && slices.ContainsFunc(p.Tests(p.Seed), problems.Test.HasOwnPoints) {
		all = append(all, remedy{
			says:  i18n.Text("strengthen.now_paired"),
			apply: func() { a.manifest.Set("", "pair_tests", true) },
			undo:  func() { a.manifest.Set("", "pair_tests", "") },
		})
	}
	plans := map[*manifest.Table]string{}
	for _, block := range a.manifest.All("tests") {
		if couldBeFair(block) {
			plans[block] = block.Text("plan")
		}
	}
	if len(plans) == 0 {
		return all
	}
	return append(all, remedy{
		says: i18n.Text("strengthen.now_fair"),
		apply: func() {
			for block := range plans {
				block.Set("plan", problems.FairPlanName)
			}
		},
		undo: func() {
			for block, was := range plans {
				block.Set("plan", was)
			}
		},
	})
}

// couldBeFair reports whether a block draws several tests, and asks for no particular ones.
func couldBeFair(block *manifest.Table) bool {
	isFree := block.Only("plan", "count", "with", "points", "groups", "flags", "validator_args")
	return isFree && block.Text("plan") != problems.FairPlanName && (block.Has("plan") || block.Has("count"))
}
