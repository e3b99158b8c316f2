// Package similar finds sources that may be copies of one another. It gives evidence, never a verdict.
// It knows nothing of the database, the problem or the scores, or of how its findings are shown.
package similar

import (
	"cmp"
	"math"
	"slices"

	"arbitru/cmd/arbitru/internal/grading/similar/outline"
	"arbitru/cmd/arbitru/internal/highlight"
)

// Threshold is the similarity from which a pair is worth a teacher's look.
const Threshold = 0.6

// MostPairs bounds the result. It holds every pair of a class of 447.
const MostPairs = 100_000

// Source is one user's solution. Language is an id such as "cpp17"; if it is
// unknown, FileName decides. Text is UTF-8 with LF line ends.
type Source struct {
	User, FileName, Language, Text string
	// short is set by Compare if two people could write the same statements by chance.
	short bool
}

func (s *Source) outline() (statements []outline.Statement, whole bool) {
	return outline.Read(s.Text, highlight.Family(s.Language, s.FileName))
}

// Pair is two users' sources that have something in common. A's user sorts first.
type Pair struct {
	A, B *Source
	// Similarity is above 0 and at most 1, in thousandths.
	Similarity float64
	// Identical sources have the same text, and a similarity of 1 however short or common they are.
	Identical bool
}

// TooShort reports whether likeness between these two sources may be chance.
func (p Pair) TooShort() bool { return p.A.short || p.B.short }

// accuses reports whether a pair is evidence of copying. One that only a lowered threshold shows is not.
func (p Pair) accuses() bool { return p.Identical || !p.TooShort() }

// IdenticalText is a text that several users handed in.
type IdenticalText struct {
	Users []string
	Short bool
}

// Comparison is the outcome for the sources of one problem.
type Comparison struct {
	// Sources is how many were compared, and Users whose they were.
	Sources, Users int
	// Pairs holds, for two users who share anything, their closest sources; most similar first.
	Pairs []Pair
	// Identical is complete even where Pairs is not.
	Identical []IdenticalText
	// Short counts the sources that are too short to tell a copy from chance.
	Short int
	// Omitted counts the least similar pairs, left out beyond MostPairs.
	Omitted int
	// Partial names the users whose source is so long that only its start was compared.
	Partial []string
}

// Compare compares each source with those of all other users. The result does not depend on their order.
func Compare(sources []Source) Comparison {
	sources = slices.SortedFunc(slices.Values(sources), func(a, b Source) int {
		return cmp.Or(cmp.Compare(a.User, b.User), cmp.Compare(a.FileName, b.FileName), cmp.Compare(a.Text, b.Text))
	})
	c := Comparison{Sources: len(sources)}
	traits := make([][]trait, len(sources))
	later := make([]bool, len(sources))
	for i := range sources {
		if later[i] = i > 0 && sources[i].User == sources[i-1].User; !later[i] {
			c.Users++
		}
		statements, whole := sources[i].outline()
		traits[i] = traitsOf(statements)
		if !whole {
			c.Partial = append(c.Partial, sources[i].User)
		}
		if sources[i].short = weightOf(traits[i]) < beyondChance; sources[i].short {
			c.Short++
		}
	}
	c.addIdentical(identicalSets(sources))
	newIndex(traits, later).eachSimilarity(func(a, b int, similarity float64) {
		pair := Pair{A: &sources[a], B: &sources[b]}
		if pair.A.User == pair.B.User || pair.A.wording() == pair.B.wording() {
			return
		}
		if pair.TooShort() {
			// It keeps its order among such pairs, and cannot reach Threshold.
			similarity /= 2
		}
		pair.Similarity = max(1, math.Round(similarity*1000)) / 1000
		c.add(pair)
	})
	c.rank()
	return c
}

func (c *Comparison) add(pair Pair) {
	if c.Pairs = append(c.Pairs, pair); len(c.Pairs) == 2*MostPairs {
		c.rank()
	}
}

func (c *Comparison) rank() {
	slices.SortStableFunc(c.Pairs, func(p, q Pair) int { return cmp.Compare(q.Similarity, p.Similarity) })
	if c.Users < c.Sources {
		seen := map[[2]string]bool{}
		c.Pairs = slices.DeleteFunc(c.Pairs, func(p Pair) bool {
			defer func() { seen[[2]string{p.A.User, p.B.User}] = true }()
			return seen[[2]string{p.A.User, p.B.User}]
		})
	}
	c.Omitted += max(0, len(c.Pairs)-MostPairs)
	c.Pairs = c.Pairs[:min(len(c.Pairs), MostPairs)]
}

// AtLeast returns the pairs that reach a similarity. AtLeast(Threshold) are those worth a look.
func (c Comparison) AtLeast(similarity float64) []Pair {
	if n := slices.IndexFunc(c.Pairs, func(p Pair) bool { return p.Similarity < similarity }); n >= 0 {
		return c.Pairs[:n]
	}
	return c.Pairs
}

// Percent is the similarity rounded down, so that it never overstates.
func (p Pair) Percent() int { return int(math.Round(p.Similarity*1000)) / 10 }

// Groups returns the sorted names of the users whom pairs link, directly or through others, in the order of pairs.
// Pairs that are too short to tell link no one.
func Groups(pairs []Pair) [][]string {
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !p.accuses() })
	l, _ := link(pairs)
	var groups [][]string
	place, seen := map[string]int{}, map[string]bool{}
	for _, pair := range pairs {
		for _, user := range []string{pair.A.User, pair.B.User} {
			leader := l.leader(user)
			if _, found := place[leader]; !found {
				place[leader], groups = len(groups), append(groups, nil)
			}
			if !seen[user] {
				seen[user], groups[place[leader]] = true, append(groups[place[leader]], user)
			}
		}
	}
	for _, group := range groups {
		slices.Sort(group)
	}
	return groups
}

// SimilarGroups returns the Groups at a threshold, but for those that Identical already lists.
func (c Comparison) SimilarGroups(threshold float64) [][]string {
	return slices.DeleteFunc(Groups(c.AtLeast(threshold)), func(group []string) bool {
		return slices.ContainsFunc(c.Identical, func(t IdenticalText) bool { return slices.Equal(t.Users, group) })
	})
}

// links leads from each user towards the leader of their group.
type links map[string]string

func (l links) leader(user string) string {
	next, found := l[user]
	if !found {
		return user
	}
	l[user] = l.leader(next)
	return l[user]
}

// Joining tells which pairs join two groups: the fewest that explain them all.
func Joining(pairs []Pair) []bool {
	_, joined := link(pairs)
	return joined
}

func link(pairs []Pair) (l links, joined []bool) {
	l, joined = links{}, make([]bool, len(pairs))
	for i, pair := range pairs {
		if a, b := l.leader(pair.A.User), l.leader(pair.B.User); a != b {
			l[b], joined[i] = a, true
		}
	}
	return l, joined
}
