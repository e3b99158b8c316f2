package marks

import "arbitru/judge"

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
// Under Best, an attempt without a score stands above all but a full one, as it may turn out the best.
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
