package similar

import "strings"

// wording is the text by which sources are compared for being identical. It ignores line ends after the last line,
// which an editor may add.
func (s *Source) wording() string { return strings.TrimSpace(s.Text) }

// identicalSets returns, for each text that several users handed in, one source of each. It needs them sorted by user.
func identicalSets(sources []Source) (sets [][]*Source) {
	holders := map[string][]*Source{}
	var texts []string
	for i := range sources {
		source := &sources[i]
		text := source.wording()
		earlier := holders[text]
		if source.Text == "" || len(earlier) > 0 && earlier[len(earlier)-1].User == source.User {
			continue
		}
		holders[text] = append(earlier, source)
		if len(earlier) == 1 {
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		sets = append(sets, holders[text])
	}
	return sets
}

// addIdentical pairs everyone with the first of their set before it pairs the rest, so that MostPairs drops no user.
func (c *Comparison) addIdentical(sets [][]*Source) {
	for _, set := range sets {
		users := []string{set[0].User}
		for _, b := range set[1:] {
			users = append(users, b.User)
			c.add(Pair{A: set[0], B: b, Similarity: 1, Identical: true})
		}
		c.Identical = append(c.Identical, IdenticalText{users, set[0].short})
	}
	for _, set := range sets {
		for i, a := range set[1:] {
			for _, b := range set[i+2:] {
				c.add(Pair{A: a, B: b, Similarity: 1, Identical: true})
			}
		}
	}
}
