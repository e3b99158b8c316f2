// Package marks says which of a pupil's attempts count, and what mark and standing they make.
// It knows nothing of who may see them, or of how they are shown.
package marks

import (
	"cmp"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge"
)

// Rule says which of a pupil's attempts at a problem counts.
type Rule string

// The rules.
const (
	Best  Rule = "best"
	Last  Rule = "last"
	First Rule = "first"
)

// Rules lists them all.
var Rules = []Rule{Best, Last, First}

// Prefers reports whether a later attempt takes the place of the one kept so far. A tie goes to the earlier.
// Under Best, an attempt that has no score yet may turn out the best, so only a full score is preferred to it.
func (r Rule) Prefers(later, kept judge.Judgement) bool {
	switch {
	case r != Best:
		return r == Last
	case !kept.Verdict.Scored():
		return isFull(later)
	case !later.Verdict.Scored():
		return !isFull(kept)
	default:
		return later.Score.Cmp(kept.Score) > 0
	}
}

func isFull(j judge.Judgement) bool {
	return j.Verdict.Scored() && j.Score.Cmp(j.MaxScore) >= 0 && !j.Score.IsZero()
}

// Choose picks the attempt that counts among a pupil's at one problem, which are in the order of their making.
// Their scores are after any penalty. It is the only place where that choice is made.
func (r Rule) Choose(attempts []*Attempt) Cell {
	scored := roster.Where(attempts, func(a *Attempt) bool { return a.Judgement.Verdict.Scored() })
	cell := Cell{Counted: r.pick(scored)}
	if hope := r.pick(attempts); hope != nil && !hope.Judgement.Verdict.Scored() {
		cell.Unscored = hope
	}
	return cell
}

// pick applies the rule to the work that was on time. Late work then counts only where it scores more,
// so it never lowers a mark.
func (r Rule) pick(attempts []*Attempt) *Attempt {
	var kept *Attempt
	var late []*Attempt
	for i, attempt := range attempts {
		switch {
		case attempt.Late && !attempt.displaces:
			// Under First, late work can count only if it is the pupil's first attempt.
			if r != First || i == 0 {
				late = append(late, attempt)
			}
		case kept == nil || r.Prefers(attempt.Judgement, kept.Judgement):
			kept = attempt
			if r == Last {
				late = nil
			}
		}
	}
	for _, attempt := range late {
		if kept == nil || Best.Prefers(attempt.Judgement, kept.Judgement) {
			kept = attempt
		}
	}
	return kept
}

// Shown is the attempt that stands for a cell where only one can. One that waits for a score may yet count.
func (c Cell) Shown() *Attempt { return cmp.Or(c.Unscored, c.Counted) }
