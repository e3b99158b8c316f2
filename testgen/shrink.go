package testgen

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"
)

// Shrink returns the smallest valid input it can find for which stillFails is
// true: the fewest values, then those nearest zero. The given input must be
// valid and is taken to fail. stillFails sees only valid inputs, none twice.
//
// When ctx ends, Shrink returns the best input so far and no error. When
// stillFails returns an error before that, it returns the best and that error.
func (d *Description) Shrink(
	ctx context.Context, input []byte, stillFails func(input []byte) (bool, error),
) ([]byte, error) {
	root, err := d.readTree(input)
	if err != nil {
		return nil, err
	}
	s := &shrinker{Description: d, ctx: ctx, stillFails: stillFails, tried: map[[sha256.Size]byte]bool{}}
	s.adopt(root, input)
	for s.running() {
		before := s.cost
		s.shorten()
		if s.cost[0] < before[0] {
			continue
		}
		s.simplify()
		if s.cost == before && !s.restart() {
			break
		}
		// On a long input, lowering values could go on almost for ever, and would not help the reader.
		if s.cost[0] == before[0] && s.cost[0] > thorough {
			break
		}
	}
	if ctx.Err() != nil {
		s.err = nil
	}
	return s.input, s.err
}

const (
	// thorough is the number of values up to which each gets its own attention.
	thorough = 200
	// maxCandidates ends a search that keeps finding tiny improvements.
	maxCandidates = 20_000
)

type shrinker struct {
	*Description
	ctx        context.Context
	stillFails func([]byte) (bool, error)
	tried      map[[sha256.Size]byte]bool
	restarts   int64
	err        error

	// The best input so far.
	root   node
	input  []byte
	cost   cost
	leaves [][]*node // by step; built on demand
}

func (s *shrinker) running() bool {
	return s.err == nil && s.ctx.Err() == nil && len(s.tried) < maxCandidates
}

func (s *shrinker) adopt(root node, input []byte) {
	s.root, s.input, s.cost, s.leaves = root, input, s.costOf(&root), nil
}

// valuesOf lists the values of step i in the best input. They go stale when it changes.
func (s *shrinker) valuesOf(i int) []*node {
	if s.leaves == nil {
		s.leaves = make([][]*node, len(s.steps))
		s.walk(&s.root, 0, func(j int, n *node) {
			s.steps[j].eachValue(n, func(leaf *node) { s.leaves[j] = append(s.leaves[j], leaf) })
		})
	}
	return s.leaves[i]
}

// attempt tries the best tree as the caller has edited it, and reports whether
// the result replaced it. If not, the caller undoes the edit.
func (s *shrinker) attempt(c cut) bool {
	if !s.running() {
		return false
	}
	candidate, ok := s.refit(&s.root, c)
	return ok && s.offer(candidate)
}

func (s *shrinker) offer(candidate node) bool {
	if price := s.costOf(&candidate); slices.Compare(price[:], s.cost[:]) >= 0 {
		return false
	}
	out := printer{held: true}
	s.writeBlock(&out, &candidate, 0)
	input := out.buffer
	digest := sha256.Sum256(input)
	if s.tried[digest] {
		return false
	}
	s.tried[digest] = true
	if s.newValidator(bytes.NewReader(input)).run() != nil {
		return false
	}
	var fails bool
	if fails, s.err = s.stillFails(input); !fails || s.err != nil {
		return false
	}
	s.adopt(candidate, input)
	return true
}

// shorten removes elements: by lowering each size, and from words and repeats of free length.
func (s *shrinker) shorten() {
	for i := range s.steps {
		if step := &s.steps[i]; step.sizes {
			for k := 0; k < min(len(s.valuesOf(i)), thorough) && s.running(); k++ {
				s.shortenSize(i, k)
			}
		} else if step.kind == textStep && step.lo != step.hi || step.isOpen() {
			for k := 0; k < min(len(s.wordsOf(i)), thorough) && s.running(); k++ {
				s.shortenWord(i, k)
			}
		}
	}
}

func (s *shrinker) shortenSize(i, k int) {
	length := func() int64 {
		if sizes := s.valuesOf(i); k < len(sizes) {
			return min(sizes[k].value, maxValues)
		}
		return 0
	}
	s.removeRanges(length, func(at, count int64) bool {
		size := s.valuesOf(i)[k]
		size.value -= count
		defer func() { size.value += count }()
		return s.attempt(cut{size, at, count})
	})
}

// wordsOf lists the words of step i. An open repeat is one word, whose letters are turns.
func (s *shrinker) wordsOf(i int) (words []*node) {
	if s.steps[i].isOpen() {
		return []*node{&s.root.kids[len(s.root.kids)-1]}
	}
	s.walk(&s.root, 0, func(j int, n *node) {
		for row := 0; j == i && row < len(n.kids); row++ {
			words = append(words, &n.kids[row])
		}
	})
	return words
}

func (s *shrinker) shortenWord(i, k int) {
	length := func() int64 {
		if words := s.wordsOf(i); k < len(words) {
			return int64(len(words[k].kids))
		}
		return 0
	}
	s.removeRanges(length, func(at, count int64) bool {
		word := s.wordsOf(i)[k]
		letters := word.kids
		word.kids = slices.Concat(letters[:at], letters[at+count:])
		defer func() { word.kids = letters }()
		return s.attempt(cut{})
	})
}

// removeRanges drives remove, which tries a list without count elements from at.
func (s *shrinker) removeRanges(length func() int64, remove func(at, count int64) bool) {
	// Short prefixes first: they are the cheapest to run, and most faults are local.
	for keep := int64(0); keep < length() && s.running(); keep = 2*keep + 1 {
		if remove(keep, length()-keep) {
			break
		}
	}
	// Then bisect for the shortest prefix and the shortest suffix.
	for _, fromFront := range [...]bool{false, true} {
		for count := length() / 2; count > 0 && s.running(); {
			at := length() - count
			if fromFront {
				at = 0
			}
			if count > length() || !remove(at, count) {
				count /= 2
			}
		}
	}
	// If the values turn out not to matter, most holes give the same input and cost no call.
	s.flatten()
	// Then holes: in a long list only big ones, in a tiny one all.
	for count := length() / 2; count > 0 && (length() <= thorough || count >= length()/16); {
		isTiny := length() <= 12
		for at := int64(0); at+count <= length() && s.running(); {
			switch {
			case remove(at, count):
			case isTiny || count <= 3:
				at++
			default:
				at += count
			}
		}
		if isTiny || count <= 4 {
			count--
		} else {
			count = max(count/2, 3)
		}
	}
}

// restart draws fresh, shorter inputs and keeps one that fails. It helps when no small change to the best input
// still fails.
func (s *shrinker) restart() bool {
	const samples = 150
	if s.cost[0] > thorough {
		return false
	}
	for range samples {
		s.restarts++
		text := boundedBuffer{room: 2 * len(s.input) * longestNumber}
		size := 1 + int(uint64(s.restarts)%min(s.cost[0]+1, 8))
		if !s.running() || s.Draw(&text, Case{Size: size}, s.restarts, 0) != nil {
			continue
		}
		if root, err := s.readTree(text.data); err == nil && s.costOf(&root)[0] < s.cost[0] && s.offer(root) {
			return true
		}
	}
	return false
}

// A boundedBuffer stops a sample that is already too long to be of use.
type boundedBuffer struct {
	data []byte
	room int
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > b.room {
		return 0, bytes.ErrTooLarge
	}
	b.data = append(b.data, data...)
	return len(data), nil
}
