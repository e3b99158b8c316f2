package similar

import (
	"math"
	"slices"

	"arbitru/cmd/arbitru/internal/grading/similar/outline"
)

// A trait is a hash of one small fact about a source. Its lowest bits tell its kind.
type trait uint32

// The kinds of trait. Most survive the moving of statements and functions.
const (
	shape      = iota // a statement has this shape
	part              // an operation inside a statement has this shape
	nesting           // a statement of this shape is under an if or a loop of that shape
	flow              // a variable has this role in one statement, and that role in the next that uses it
	succession        // a statement of this shape follows one of that shape
	kinds      = 8
)

var kindWeights = [kinds]float64{shape: 1, part: 0.5, nesting: 1, flow: 1, succession: 0.5}

const (
	// enoughEvidence is the weight of shared traits below which similarity is
	// scaled down: there are few ways to write a very short program.
	enoughEvidence = 25
	// beyondChance is the weight of about 15 statements. Two people do not write the very same outline of that length
	// by chance.
	beyondChance = 60
	// mostTraits bounds the traits that are kept of a giant source. The lowest hashes are kept, so that its copies
	// keep the same ones.
	mostTraits = 2000
)

func traitsOf(statements []outline.Statement) []trait {
	var traits []trait
	seen := map[uint64]uint64{}
	add := func(kind uint64, values ...uint64) {
		// A fact's second appearance is a trait of its own, so that counts matter.
		fact := outline.Mix(kind, outline.Mix(values...))
		seen[fact]++
		traits = append(traits, trait(outline.Mix(fact, seen[fact])/kinds*kinds+kind))
	}
	type variable struct {
		function int
		name     string
	}
	lastUse := map[variable]uint64{}
	lastShape := map[int]uint64{} // by function
	for _, s := range statements {
		add(shape, s.Shape)
		for _, operation := range s.Parts {
			add(part, operation)
		}
		if s.Guard != 0 {
			add(nesting, s.Guard, s.Shape)
		}
		if previous, found := lastShape[s.Function]; found {
			add(succession, previous, s.Shape)
		}
		lastShape[s.Function] = s.Shape
		for _, use := range s.Uses {
			v := variable{s.Function, use.Variable}
			here := outline.Mix(s.Shape, use.Role)
			if previous, found := lastUse[v]; found {
				add(flow, previous, here)
			}
			lastUse[v] = here
		}
	}
	slices.Sort(traits)
	traits = slices.Compact(traits)
	return slices.Clone(traits[:min(len(traits), mostTraits)])
}

func (t trait) weight() float64 { return kindWeights[t%kinds] }

func weightOf(traits []trait) (weight float64) {
	for _, t := range traits {
		weight += t.weight()
	}
	return weight
}

// rarity says how much a shared trait counts as evidence. It is 1 if at most two sources have the trait. With more, it
// falls slowly at first, so that a ring of copies does not pass for common code, and then fast.
func rarity(holders, class int) float64 {
	// A trait counts half once a fifth of the class has it too. In a large class the share is smaller, as there are
	// more pairs that could match by chance. Ten is added to the size of the class, so that a very small one does not
	// make every trait look common.
	padded := float64(class + 10)
	common := float64(max(0, holders-2)) / min(padded/5, 1.4*math.Sqrt(padded))
	return 1 / (1 + common*common*common)
}

// countedSources picks the sources by which traits are found to be common. Each user counts once. So does an outline
// that many hand in, unless it is so short that they may all have written it themselves.
func countedSources(traits [][]trait, isExtra []bool) (counted []bool, count int) {
	counted = make([]bool, len(traits))
	seen := map[uint64]bool{}
	for source, own := range traits {
		var digest uint64
		for _, t := range own {
			digest = outline.Mix(digest, uint64(t))
		}
		weight := weightOf(own)
		isCopy := weight >= beyondChance && seen[digest]
		if weight > 0 && !isExtra[source] && !isCopy {
			counted[source] = true
			count++
		}
		seen[digest] = true
	}
	return counted, count
}

// An index lists, for each distinct trait of a class, who has it.
type index struct {
	// holders[starts[i]:starts[i+1]] are the sources that have trait i, in order.
	holders, starts []int32
	weights         []float32
	// owned lists each source's traits by their numbers.
	owned [][]int32
}

// newIndex indexes the traits of each source. isExtra marks the sources after a user's first. It empties traits as it
// goes, to keep the peak of memory low.
func newIndex(traits [][]trait, isExtra []bool) index {
	counted, class := countedSources(traits, isExtra)
	all := slices.Concat(traits...)
	slices.Sort(all)
	x := index{holders: make([]int32, len(all)), owned: make([][]int32, len(traits))}
	for i := range all {
		if i == 0 || all[i] != all[i-1] {
			x.starts = append(x.starts, int32(i))
		}
	}
	x.starts = append(x.starts, int32(len(all)))
	all = slices.Compact(all)
	next := slices.Clone(x.starts) // where each trait's next holder goes
	countedHolders := make([]int32, len(all))
	for source, own := range traits {
		x.owned[source] = make([]int32, len(own))
		traits[source] = nil
		for i, t := range own {
			number, _ := slices.BinarySearch(all, t)
			x.owned[source][i] = int32(number)
			x.holders[next[number]] = int32(source)
			next[number]++
			if counted[source] {
				countedHolders[number]++
			}
		}
	}
	x.weights = make([]float32, len(all))
	for number, t := range all {
		x.weights[number] = float32(t.weight() * rarity(int(countedHolders[number]), class))
	}
	return x
}

// eachSimilarity calls found for each a < b that share a trait, in that order.
// The similarity is the weight of the shared traits over the geometric mean of the two totals.
func (x index) eachSimilarity(found func(a, b int, similarity float64)) {
	totals := make([]float64, len(x.owned))
	for source, own := range x.owned {
		for _, number := range own {
			totals[source] += float64(x.weights[number])
		}
	}
	shared := make([]float64, len(x.owned))
	for a, own := range x.owned {
		clear(shared)
		for _, number := range own {
			weight := float64(x.weights[number])
			holders := x.holders[x.starts[number]:x.starts[number+1]]
			self, _ := slices.BinarySearch(holders, int32(a))
			for _, b := range holders[self+1:] {
				shared[b] += weight
			}
		}
		for b, common := range shared {
			if common > 0 {
				found(a, b, min(1, common/max(enoughEvidence, math.Sqrt(totals[a]*totals[b]))))
			}
		}
	}
}
