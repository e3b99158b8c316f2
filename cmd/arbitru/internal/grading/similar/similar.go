// Package similar finds sources that may be copies of one another. It gives evidence, never a verdict.
// It knows nothing of the database or the scores, or of how its findings are shown.
package similar

import (
	"cmp"
	"math"
	"slices"
	"time"

	"arbitru/judge/message"
)

// Threshold is the similarity from which a pair is worth a teacher's look.
const Threshold = 0.6

// MostPairs bounds the result. It holds every pair of a class of 447.
const MostPairs = 100_000

// Source is one user's solution. Language is an id such as "cpp17"; if it is
// unknown, FileName decides. Text is UTF-8 with LF line ends.
type Source struct {
	User, FileName, Language, Text string
	// Sent is when the user first sent this text, and Began when they first sent anything for the problem.
	// They are zero where that is not known.
	Sent, Began time.Time
	// SentIn and BeganIn say where that was, if not in the assignment that has this source.
	SentIn, BeganIn message.Text
	// WrongOutputs says what it printed on each test where that was wrong.
	WrongOutputs []string

	// profile is set by Compare.
	profile *profile
}

// Pair is two users' sources that have something in common. A's user sorts first.
type Pair struct {
	A, B *Source
	// Similarity is above 0 and at most 1, in thousandths.
	Similarity float64
	// Identical sources have the same text. Their similarity is 1, unless that text is CommonCode.
	Identical bool
}

// TooShort reports whether either source is so short that their likeness may be chance.
func (p Pair) TooShort() bool { return p.A.profile.isShort() || p.B.profile.isShort() }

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
	// Identical lists the texts that several users handed in and that are evidence, even if Pairs was cut short.
	Identical []IdenticalText
	// Common lists the code that several users have token for token, and that is no evidence.
	Common []CommonCode
	// Omitted counts the least similar pairs, left out beyond MostPairs.
	Omitted int
	// Partial names the users whose source is so long that only its start was compared.
	Partial []string
}

// Compare compares each source with those of all other users. The result does not depend on their order.
func Compare(sources []Source, given Given) Comparison {
	sources = slices.SortedFunc(slices.Values(sources), func(a, b Source) int {
		return cmp.Or(cmp.Compare(a.User, b.User), cmp.Compare(a.FileName, b.FileName), cmp.Compare(a.Text, b.Text))
	})
	profiles := readAll(sources, given)
	c := Comparison{Sources: len(sources), Users: usersOf(profiles)}
	for _, p := range profiles {
		if !p.whole {
			c.Partial = append(c.Partial, p.source.User)
		}
	}
	// Each language is a class of its own. Otherwise the two who write Pascal would share much that no one else has.
	classes := groupBy(profiles, func(p *profile) *dialect { return p.source.dialect() })
	for _, class := range classes {
		markRings(class)
	}
	markRareOutputs(profiles)
	paired := c.addIdentical(profiles)
	for _, class := range classes {
		eachSimilarity(class, func(a, b *profile, similarity float64) {
			pair := Pair{A: a.source, B: b.source, Identical: a.source.trimmed() == b.source.trimmed()}
			if pair.A.User != pair.B.User && (!pair.Identical || !paired[a.source.trimmed()]) {
				pair.Similarity = max(1, math.Floor(similarity*1000)) / 1000
				c.add(pair)
			}
		})
	}
	c.rank()
	c.addCommon(profiles)
	return c
}

func readAll(sources []Source, g Given) (profiles []*profile) {
	read := map[*dialect]*given{}
	for i := range sources {
		s := &sources[i]
		if read[s.dialect()] == nil {
			read[s.dialect()] = g.readFor(s.dialect())
		}
		s.profile = profileOf(s, read[s.dialect()])
		profiles = append(profiles, s.profile)
	}
	return profiles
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
func Groups(pairs []Pair) [][]string {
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
