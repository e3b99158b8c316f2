package similar

import (
	"cmp"
	"slices"
)

// A census counts how many voters have each trait.
type census struct {
	holders map[uint64]int32
	voters  int
}

func censusOf(profiles []*profile) (c census) {
	c.holders, c.voters = countHolders(profiles, func(p *profile) []uint64 {
		keys := make([]uint64, len(p.traits))
		for i, t := range p.traits {
			keys[i] = t.key
		}
		return keys
	})
	return c
}

// countHolders counts the voters, and for each key those who have it in any of their sources.
func countHolders(profiles []*profile, keysOf func(*profile) []uint64) (holders map[uint64]int32, voters int) {
	holders = map[uint64]int32{}
	for _, same := range groupBy(profiles, func(p *profile) string { return p.voter }) {
		var keys []uint64
		for _, p := range same {
			keys = append(keys, keysOf(p)...)
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			holders[key]++
		}
		voters++
	}
	return holders, voters
}

// groupBy gathers the profiles that have the same key, in the order in which the keys first appear.
func groupBy[Key comparable](profiles []*profile, keyOf func(*profile) Key) (groups [][]*profile) {
	places := map[Key]int{}
	for _, p := range profiles {
		key := keyOf(p)
		if _, found := places[key]; !found {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], p)
	}
	return groups
}

// rarity says how much a shared trait counts, when some others of the rest of the class have it too. In a class of
// thirty it counts half with two others, and a tenth with five.
func rarity(others, rest int) float32 {
	others, rest = max(0, others), max(0, rest)
	common := float64(others*others) / (float64(max(12, rest+2)) / 8)
	return float32((1 - float64(others)/float64(rest+1)) / (1 + common))
}

// doubt is how many times more evidence is needed because a small class shows little of what is common.
func (c census) doubt() float32 { return 1 + 3/float32(max(2, c.voters)) }

// amounts holds a weight for each kind of trait.
type amounts [kinds]float32

func (p *profile) totals() (totals amounts) {
	for _, t := range p.traits {
		totals[t.kind] += t.weight
	}
	return totals
}

const (
	// chance is the weight that honest sources may well share.
	chance = 4.5
	// editWeight is how much a step counts that only one user has. It may be a copier's edit, while a step that others
	// have too shows another way to solve the problem.
	editWeight = 0.25
	// mostOfAKind bounds what comments, strings, names or slips can add. A long heading that two pupils took from one
	// place then cannot outweigh programs that differ.
	mostOfAKind = 12
)

// eachSimilarity weighs the traits of a class by their rarity, and calls found for each two profiles that share one.
// Its rings must have been marked.
func eachSimilarity(class []*profile, found func(a, b *profile, similarity float64)) {
	c := censusOf(class)
	totals := make([]amounts, len(class))
	for i, p := range class {
		c.weigh(p)
		totals[i] = p.totals()
	}
	eachShare(class, func(a, b int, shared amounts) {
		found(class[a], class[b], c.similarity(shared, totals[a], totals[b]))
	})
}

func (c census) weigh(p *profile) {
	for i := range p.traits {
		t := &p.traits[i]
		others := int(c.holders[t.key]) - 2
		t.weight *= rarity(others, c.voters-2)
		t.isRare = others <= 1 || others <= 2 && 4*others <= c.voters
		switch {
		case t.kind == Wording:
			t.weight *= c.doubt() // the same text needs no large class to be told
		case t.kind == Steps && others < 0 && p.ring == 0:
			t.weight *= editWeight
		}
	}
}

// similarity is the part of their steps that two sources share, raised by the accidents that they share. Accidents
// that differ do not lower it, since those are what a copier changes. But one shared name among many that differ counts
// for little.
func (c census) similarity(shared, a, b amounts) float64 {
	var accidents float32
	for kind := Steps + 1; kind < kinds; kind++ {
		switch {
		case shared[kind] == 0:
		case kind == Wording, kind == Program, kind == Ring:
			accidents += shared[kind]
		default:
			accidents += min(mostOfAKind, shared[kind]*shared[kind]/min(a[kind], b[kind]))
		}
	}
	steps := (a[Steps] + b[Steps]) / 2
	return float64((shared[Steps] + accidents) / (steps + accidents + chance*c.doubt()))
}

// eachShare calls found for each a < b that share a trait, with the weights of what they share.
func eachShare(profiles []*profile, found func(a, b int, shared amounts)) {
	type holding struct {
		key    uint64
		holder int
	}
	count := 0
	for _, p := range profiles {
		count += len(p.traits)
	}
	index := make([]holding, 0, count)
	for i, p := range profiles {
		for _, t := range p.traits {
			index = append(index, holding{t.key, i})
		}
	}
	order := func(g, h holding) int {
		if g.key != h.key {
			return cmp.Compare(g.key, h.key)
		}
		return g.holder - h.holder
	}
	slices.SortFunc(index, order)
	shared := make([]amounts, len(profiles))
	for a, p := range profiles {
		clear(shared)
		for _, t := range p.traits {
			i, _ := slices.BinarySearchFunc(index, holding{t.key, a + 1}, order)
			for ; i < len(index) && index[i].key == t.key; i++ {
				shared[index[i].holder][t.kind] += t.weight
			}
		}
		for b := a + 1; b < len(profiles); b++ {
			if shared[b] != (amounts{}) {
				found(a, b, shared[b])
			}
		}
	}
}
