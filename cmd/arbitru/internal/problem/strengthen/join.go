package strengthen

import (
	"context"
	"slices"
)

// tryJoined is for a problem whose input is several cases. It tries inputs that hold the cases of many small candidates,
// the best first, so that one test does the work of dozens.
func (s *search) tryJoined(ctx context.Context) error {
	const mostJoined, joinedTests = 300, 3
	for _, kind := range s.describedKinds() {
		if !kind.description.HasCases() {
			continue
		}
		short := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool {
			return c.kind != kind || len(c.input) > largestFile/16
		})
		var inputs [][]byte
		for _, c := range s.newChoice(findings{short, s.supply.atlas}).inOrderOfUse(mostJoined) {
			inputs = append(inputs, c.input)
		}
		for range joinedTests {
			c := &candidate{recipe: recipe{kind: kind, joins: true}, tried: map[*suspect]bool{}}
			c.input, inputs = kind.description.Join(inputs, largestFile)
			if c.input == nil {
				break
			}
			if err := s.try(ctx, c); err != nil && ctx.Err() == nil && !isProblemsFault(err) {
				return err
			}
		}
	}
	return nil
}
