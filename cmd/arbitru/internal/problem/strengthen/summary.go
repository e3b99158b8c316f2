package strengthen

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"arbitru/testgen"
)

// A summary is what the traits need of an answer.
type summary struct {
	traits []trait
	words  int
	// extremes holds the greatest size that the numbers of each sign have, in each part of the answer.
	extremes map[extreme]float64
}

// An extreme is one of the two ways in which a part of the answer can be far from zero.
type extreme struct {
	part int
	fact fact // isAbove or isBelow
}

// An answer of up to so many words has a meaning for each; a longer one is a list.
const mostParts = 3

func (s *baseline) summarise(inputSize int64, answer *io.SectionReader) summary {
	const mostRead = 1 << 20
	text, _ := io.ReadAll(io.NewSectionReader(answer, 0, min(answer.Size(), mostRead))) // less only gives fewer traits
	words := bytes.Fields(text)
	if len(text) == mostRead {
		words = words[:max(0, len(words)-1)]
	}
	scale := smallScale
	if inputSize > smallInput {
		scale = largeScale
	}
	sum := summary{words: len(words), extremes: map[extreme]float64{}}
	seen := map[trait]bool{}
	note := func(t trait) {
		if !seen[t] {
			seen[t] = true
			sum.traits = append(sum.traits, t)
		}
	}
	for i, word := range words {
		part := wholeAnswer
		if s.answerParts > mostParts {
			part = anyValue
		} else if s.answerParts > 1 {
			part = min(i+1, s.answerParts)
		}
		value, err := strconv.ParseFloat(string(word), 64)
		if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
			if s.isSpeltOut(string(word)) {
				note(trait{fact: isWord, scale: scale, part: part, word: string(word)})
			}
			continue
		}
		note(signOf(value, scale, part))
		if whole, err := strconv.ParseInt(string(word), 10, 64); err == nil && int64(value) != whole {
			note(trait{fact: isLong, part: part})
		}
		which := extreme{part, isAbove}
		if value < 0 {
			which.fact = isBelow
		}
		sum.extremes[which] = max(sum.extremes[which], math.Abs(value))
	}
	scales := []inputScale{anyScale}
	if scale == smallScale {
		// A great answer to a small input tests more than one to a large input, which may be only a count.
		scales = append(scales, smallScale)
	}
	inOrder := func(a, b extreme) int { return cmp.Or(cmp.Compare(a.part, b.part), cmp.Compare(a.fact, b.fact)) }
	for _, which := range slices.SortedFunc(maps.Keys(sum.extremes), inOrder) {
		for _, scale := range scales {
			for _, step := range steps {
				if sum.extremes[which] > step.size {
					note(trait{fact: which.fact, scale: scale, part: which.part, word: step.name})
				}
			}
		}
	}
	return sum
}

// signOf tells 0 and 1 from the other numbers, as they often name a special case.
func signOf(value float64, scale inputScale, part int) trait {
	t := trait{scale: scale, part: part}
	switch {
	case value < 0:
		t.fact = isNegative
	case value == 0:
		t.fact = isWord
		t.word = "0"
	case value == 1:
		t.fact = isWord
		t.word = "1"
	default:
		t.fact = isPositive
	}
	return t
}

// A step is a size at which some type, array or infinity gives out.
type step struct {
	name string
	size float64
}

var steps = func() (all []step) {
	for power := 1; power <= 18; power++ {
		all = append(all, step{fmt.Sprint("10^", power), math.Pow10(power)})
	}
	for _, bits := range []int{8, 15, 16, 31, 32, 62} {
		all = append(all, step{fmt.Sprint("2^", bits), math.Exp2(float64(bits))})
	}
	slices.SortFunc(all, func(a, b step) int { return cmp.Compare(a.size, b.size) })
	return all
}()

// usualCases is how many named cases a plan of the usual length has.
const usualCases = 16

// lacks reports whether none of a kind's tests is of a case.
func (s *baseline) lacks(ctx context.Context, h *testKind, c testgen.Case) bool {
	narrowed, err := h.description.With(c.With)
	return err == nil && !slices.ContainsFunc(h.tests, func(test *oldTest) bool {
		files, err := s.bench.Files(ctx, test.Test)
		if err != nil {
			return true // the screening will meet the same error
		}
		defer files.Close()
		return narrowed.Fits(files.Input) == nil
	})
}

func boundsReached(bounds []testgen.Bound) (traits []trait) {
	for _, bound := range bounds {
		if bound.Reached {
			traits = append(traits, trait{fact: reachesBound, name: bound.Name})
		}
	}
	return traits
}

func (s *baseline) readTraits(ctx context.Context) error {
	if model := s.tools.Problem.Model; model != nil && model.File != "" {
		source, _ := s.tools.Source(model.File) // it has loaded
		s.modelText = strings.ReplaceAll(string(source.Data), "'", `"`)
	}
	s.traits = map[trait]bool{}
	for _, read := range []func(test *oldTest, answer *io.SectionReader){
		func(test *oldTest, answer *io.SectionReader) {
			start, _ := io.ReadAll(io.NewSectionReader(answer, 0, 200)) // less only gives fewer parts
			s.answerParts = max(s.answerParts, len(bytes.Fields(start)))
			test.label = s.labelOf(string(start))
		},
		func(test *oldTest, answer *io.SectionReader) {
			for _, t := range slices.Concat(boundsReached(test.bounds), s.summarise(test.size, answer).traits) {
				s.traits[t] = true
			}
		},
	} {
		for _, test := range s.scored {
			files, err := s.bench.Files(ctx, test.Test)
			if err != nil {
				return err
			}
			read(test, files.Answer)
			files.Close()
		}
	}
	isMissed := func(bound testgen.Bound) bool { return !s.traits[trait{fact: reachesBound, name: bound.Name}] }
	s.reachesBounds = !slices.ContainsFunc(s.scored[0].bounds, isMissed)
	return nil
}
