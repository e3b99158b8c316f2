package similar

import (
	"slices"
	"strings"
)

// CommonCode is code that several users have token for token, and that is no evidence.
type CommonCode struct {
	Users []string
	// Given is set if it is the problem's own. Otherwise it is short, or much of the class has it.
	Given bool
}

// trimmed is the text that identical sources share. It leaves out the blanks at both ends, which an editor may add.
func (s *Source) trimmed() string { return strings.TrimSpace(s.Text) }

// oneEach keeps one source of each user. The profiles must be sorted by user.
func oneEach(profiles []*profile) []*profile {
	return slices.CompactFunc(slices.Clone(profiles), func(a, b *profile) bool { return a.source.User == b.source.User })
}

func namesOf(profiles []*profile) (users []string) {
	for _, p := range oneEach(profiles) {
		users = append(users, p.source.User)
	}
	return users
}

// identicalSets returns a set for each text that several users handed in, with one source from each of those users.
// It leaves out the problem's own code, and code that many typed each in their own way: some of those will agree.
func identicalSets(profiles []*profile) (sets [][]*profile) {
	const many = 5
	typists := map[uint64]int{}
	for _, same := range groupBy(profiles, func(p *profile) uint64 { return p.wording }) {
		typists[same[0].wording] = usersOf(same)
	}
	for _, same := range groupBy(profiles, func(p *profile) string { return p.source.trimmed() }) {
		set, first := oneEach(same), same[0]
		all := typists[first.wording]
		isTyped := first.ring == 0 && all >= many && 2*len(set) <= all
		if len(set) > 1 && first.source.Text != "" && !first.allGiven && !isTyped {
			sets = append(sets, set)
		}
	}
	return sets
}

// addIdentical adds the pairs within each identical set, and returns their texts. The pairs with a set's first source
// come before all others, so that every user is still in some pair if the list is cut at MostPairs.
func (c *Comparison) addIdentical(profiles []*profile) (texts set) {
	texts = set{}
	sets := identicalSets(profiles)
	for _, same := range sets {
		for _, b := range same[1:] {
			c.add(Pair{A: same[0].source, B: b.source, Similarity: 1, Identical: true})
		}
		c.Identical = append(c.Identical, IdenticalText{namesOf(same), same[0].isShort()})
		texts[same[0].source.trimmed()] = true
	}
	for _, same := range sets {
		for i, a := range same[1:] {
			for _, b := range same[i+2:] {
				c.add(Pair{A: a.source, B: b.source, Similarity: 1, Identical: true})
			}
		}
	}
	return texts
}

// addCommon notes the users who have the same code and whom the pairs do not put in one group, so that a teacher who
// sees the likeness knows why it is not listed.
func (c *Comparison) addCommon(profiles []*profile) {
	l, _ := link(c.AtLeast(Threshold))
	for _, same := range groupBy(profiles, func(p *profile) uint64 { return p.wording }) {
		first, users := same[0], namesOf(same)
		isApart := func(user string) bool { return l.leader(user) != l.leader(users[0]) }
		if (first.size > 0 || first.allGiven) && slices.ContainsFunc(users, isApart) {
			c.Common = append(c.Common, CommonCode{users, first.allGiven})
		}
	}
}
