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

// accuses reports whether a pair is evidence of copying. A pair of short sources is not, unless they are identical.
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
	// Identical lists every text that several users handed in, even if Pairs was cut short.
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
	isExtra := make([]bool, len(sources)) // set for the sources after a user's first
	for i := range sources {
		isExtra[i] = i > 0 && sources[i].User == sources[i-1].User
		if !isExtra[i] {
			c.Users++
		}
		statements, whole := sources[i].outline()
		traits[i] = traitsOf(statements)
		if !whole {
			c.Partial = append(c.Partial, sources[i].User)
		}
		if weightOf(traits[i]) < beyondChance {
			sources[i].short = true
			c.Short++
		}
	}
	c.addIdentical(identicalSets(sources))
	newIndex(traits, isExtra).eachSimilarity(func(a, b int, similarity float64) {
		pair := Pair{A: &sources[a], B: &sources[b]}
		if pair.A.User == pair.B.User || pair.A.wording() == pair.B.wording() {
			return
		}
		if pair.TooShort() {
			// Halving keeps such pairs in order among themselves, and below Threshold.
			similarity /= 2
		}
		pair.Similarity = max(1, math.Round(similarity*1000)) / 1000
		c.add(pair)
	})
	c.rank()
	return c
}

// add adds a pair. The list is cut down from time to time, to bound its memory.
func (c *Comparison) add(pair Pair) {
	c.Pairs = append(c.Pairs, pair)
	if len(c.Pairs) == 2*MostPairs {
		c.rank()
	}
}

// rank sorts the pairs, keeps only the closest for any two users, and cuts the list at MostPairs.
func (c *Comparison) rank() {
	slices.SortStableFunc(c.Pairs, func(p, q Pair) int { return cmp.Compare(q.Similarity, p.Similarity) })
	if c.Users < c.Sources {
		seen := map[[2]string]bool{}
		c.Pairs = slices.DeleteFunc(c.Pairs, func(p Pair) bool {
			users := [2]string{p.A.User, p.B.User}
			isRepeat := seen[users]
			seen[users] = true
			return isRepeat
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
	place := map[string]int{} // of each leader's group
	seen := map[string]bool{}
	for _, pair := range pairs {
		for _, user := range []string{pair.A.User, pair.B.User} {
			leader := l.leader(user)
			if _, found := place[leader]; !found {
				place[leader] = len(groups)
				groups = append(groups, nil)
			}
			if !seen[user] {
				seen[user] = true
				groups[place[leader]] = append(groups[place[leader]], user)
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

// Joining marks each pair that links two users whom the pairs before it do not. Those pairs alone give the same
// groups.
func Joining(pairs []Pair) []bool {
	_, joined := link(pairs)
	return joined
}

func link(pairs []Pair) (l links, joined []bool) {
	l = links{}
	joined = make([]bool, len(pairs))
	for i, pair := range pairs {
		if a, b := l.leader(pair.A.User), l.leader(pair.B.User); a != b {
			l[b] = a
			joined[i] = true
		}
	}
	return l, joined
}
