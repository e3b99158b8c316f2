package strengthen

import (
	"context"
	"slices"
)

// tryJoined is for a problem whose input is several cases. It tries inputs that hold the cases of many small candidates,
// the best first, so that one test does the work of dozens.
func (s *search) tryJoined(ctx context.Context) error {
	var joined []*candidate
	for _, kind := range s.describedKinds() {
		if kind.description.HasCases() && ctx.Err() == nil {
			joined = append(joined, s.joinedFor(kind)...)
		}
	}
	return s.onEveryCore(ctx, inTurn(joined, s.try))
}

func (s *search) joinedFor(kind *testKind) (joined []*candidate) {
	const mostParts, longestPart, mostJoined = 150, largestFile / 8, 3
	short := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool {
		return c.kind != kind || len(c.input) > longestPart
	})
	var parts [][]byte
	for _, c := range s.newChoice(findings{short, s.supply.atlas}).inOrderOfUse(mostParts) {
		parts = append(parts, c.input)
	}
	for range mostJoined {
		input, rest := kind.description.Join(parts, largestFile)
		if input != nil {
			joined = append(joined, newCandidate(recipe{kind: kind, written: input, joined: len(parts) - len(rest)}))
		}
		parts = rest
	}
	return joined
}

// holdsManyCases reports whether a candidate was joined, and its parts are answered one by one.
// A list with one answer for all of it has the same form as a count of cases.
func (c *candidate) holdsManyCases() bool {
	const many = 5
	return c.joined >= many && c.answerWords >= c.joined
}
