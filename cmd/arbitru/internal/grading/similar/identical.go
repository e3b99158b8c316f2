package similar

import "strings"

// wording is the text that identical sources share. It leaves out the blanks at both ends, which an editor may add.
func (s *Source) wording() string { return strings.TrimSpace(s.Text) }

// identicalSets returns a set for each text that several users handed in, with one source from each of those users.
// The sources must be sorted by user.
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

// addIdentical adds the pairs within each set. The pairs with a set's first source come before all others, so that
// every user is still in some pair if the list is cut at MostPairs.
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
