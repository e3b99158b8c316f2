package strengthen

import (
	"hash/crc32"
	"slices"
	"time"
)

// A candidate is an input that could become a test.
type candidate struct {
	recipe
	solvedCase
	input []byte
	// tiny is set for an input of only a few values, if the problem has longer ones.
	tiny bool
	// hosts are the tests whose points it could share, or whose groups it could join.
	hosts []*oldTest
	// tried holds the suspects that have run on it, and catches those that failed.
	tried   map[*suspect]bool
	catches []*suspect
	// traits are what it has and no test does.
	traits []trait
	// answerWords counts the words of its answer.
	answerWords int
	// runs counts the programs and batches that have run on it, and making is how long it took to make and to answer.
	runs   int
	making time.Duration
}

func newCandidate(r recipe) *candidate {
	return &candidate{recipe: r, input: r.written, tried: map[*suspect]bool{}}
}

// checksum stands for a random number that is the same in every run.
func (c *candidate) checksum() uint32 {
	return crc32.ChecksumIEEE(c.input[:min(len(c.input), smallInput)])
}

// isOrdinary reports whether it was observed, and did only what many inputs do.
func (c *candidate) isOrdinary() bool { return c.behaviour != nil && c.behaviour.novelty == 0 }

func (c *candidate) hasAll(traits []trait) bool {
	return !slices.ContainsFunc(traits, func(t trait) bool { return !slices.Contains(c.traits, t) })
}
