package pattern

import (
	"slices"

	"arbitru/judge/message"
)

// ErrTooSlow is the answer for a pattern that can split a text in very many ways.
var ErrTooSlow = message.NewError("pattern.ambiguous")

// A Matcher follows every way through a pattern at once, as an ascending list
// of places in the text. Its zero value is ready, and reuses its memory.
type Matcher struct {
	text   []byte
	places []int32 // the lists lie here, one after another
	steps  int     // that are left
	// Reached is how many letters of the last text could begin a match.
	Reached int
}

// Match reports whether all of text matches p.
func (m *Matcher) Match(p *Pattern, text []byte) (bool, error) {
	m.text = text
	m.places = append(m.places[:0], 0)
	m.steps = 10_000_000 + 20*len(text)
	m.Reached = 0
	ends := m.ends(p.root, m.places)
	if m.steps < 0 {
		return false, ErrTooSlow
	}
	return len(ends) > 0 && int(ends[len(ends)-1]) == len(text), nil
}

// ends lists the places where n can end, if it begins at one of starts.
func (m *Matcher) ends(n *node, starts []int32) []int32 {
	m.steps -= len(starts)
	if m.steps < 0 || len(starts) == 0 {
		return nil
	}
	switch {
	case n.kind == letter:
		return m.run(n, 1, 1, starts)
	case n.kind == sequence:
		for _, part := range n.parts {
			starts = m.ends(part, starts)
		}
		return starts
	case n.kind == choice:
		var all []int32
		for _, part := range n.parts {
			all = append(all, m.ends(part, starts)...)
		}
		slices.Sort(all)
		return slices.Compact(all)
	case n.parts[0].kind == letter:
		return m.run(n.parts[0], n.from, n.to, starts)
	}
	return m.rounds(n, starts)
}

// run matches one set of letters, from fewest to most times, in one pass.
func (m *Matcher) run(set *node, fewest, most int64, starts []int32) []int32 {
	first := len(m.places)
	reach := int64(0)
	listed := int64(-1)
	for _, place := range starts {
		start := int64(place)
		reach = max(reach, start)
		before := reach
		limit := min(start+most, int64(len(m.text)))
		for reach < limit && set.allows[m.text[reach]] {
			reach++
		}
		m.steps -= int(reach - before)
		for end := max(start+fewest, listed+1); end <= reach; end++ {
			m.places = append(m.places, int32(end))
			listed = end
		}
	}
	m.Reached = max(m.Reached, int(reach))
	return m.places[first:]
}

// rounds repeats a group. Past the fewest rounds, a place matters only the first time it is reached.
func (m *Matcher) rounds(n *node, starts []int32) []int32 {
	for round := int64(0); round < n.from && len(starts) > 0; round++ {
		starts = m.ends(n.parts[0], starts)
	}
	all := slices.Clone(starts)
	fresh := slices.Clone(starts)
	for round := n.from; round < n.to && len(fresh) > 0; round++ {
		ends := slices.Clone(m.ends(n.parts[0], fresh))
		fresh = fresh[:0]
		for _, end := range ends {
			if at, known := slices.BinarySearch(all, end); !known {
				m.steps -= (len(all) - at) / 16
				all = slices.Insert(all, at, end)
				fresh = append(fresh, end)
			}
		}
	}
	return all
}
