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

// A trait is something that an input or its answer has. A program that goes wrong only there, as one with too small
// an infinity or without a special case does, passes if no test has it; and no right solution need have a mutant like it.
type trait struct{ subject, value string }

func (t trait) String() string { return t.subject + " " + t.value }

// A summary is what the traits need of an answer.
type summary struct {
	traits []trait
	// extremes holds the greatest size of the positive and of the negative numbers, by subject.
	extremes map[string]float64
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
	scale := "the input is small and"
	if inputSize > smallInput {
		scale = "the input is large and"
	}
	sum, seen := summary{extremes: map[string]float64{}}, map[trait]bool{}
	note := func(t trait) {
		if !seen[t] {
			seen[t], sum.traits = true, append(sum.traits, t)
		}
	}
	for i, word := range words {
		part := "the answer"
		if s.answerParts > mostParts {
			part = "a value in the answer"
		} else if s.answerParts > 1 {
			part = fmt.Sprintf("value %d of the answer", min(i+1, s.answerParts))
		}
		value, err := strconv.ParseFloat(string(word), 64)
		if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
			// A word that the model spells out names a case, such as NO. Any other is data.
			if len(word) > 1 && strings.Contains(s.modelText, `"`+string(word)) {
				note(trait{scale + " " + part + " is", string(word)})
			}
			continue
		}
		note(trait{scale + " " + part + " is", kindOf(value)})
		if whole, err := strconv.ParseInt(string(word), 10, 64); err == nil && int64(value) != whole {
			note(trait{part, "has more digits than a double keeps"})
		}
		subject := part + " is above"
		if value < 0 {
			subject = part + " is below minus"
		}
		sum.extremes[subject] = max(sum.extremes[subject], math.Abs(value))
	}
	for _, subject := range slices.Sorted(maps.Keys(sum.extremes)) {
		// A small input with a great answer takes a solution far, where a large one may only make it count.
		for _, scaled := range []string{subject, scale + " " + subject}[:1+oneIf(inputSize <= smallInput)] {
			for _, step := range steps {
				if sum.extremes[subject] > step.size {
					note(trait{scaled, step.name})
				}
			}
		}
	}
	return sum
}

func kindOf(value float64) string {
	switch {
	case value < 0:
		return "negative"
	case value == 0:
		return "0"
	case value == 1:
		return "1"
	}
	return "positive"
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

// worded leaves out the traits that a later one implies.
func worded(traits []trait) (lines []string) {
	for i, t := range traits {
		isImplied := i+1 < len(traits) && traits[i+1].subject == t.subject && !strings.HasSuffix(t.subject, " is")
		if !isImplied || t.subject == boundSubject {
			lines = append(lines, t.String())
		}
	}
	return lines
}

const boundSubject = "the input has"

// caseSubject is for the cases that a plan of the usual length would have.
const (
	caseSubject = "the input is the case"
	usualCases  = 16
)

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
			traits = append(traits, trait{boundSubject, bound.Text})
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
		func(_ *oldTest, answer *io.SectionReader) {
			start, _ := io.ReadAll(io.NewSectionReader(answer, 0, 200)) // less only gives fewer parts
			s.answerParts = max(s.answerParts, len(bytes.Fields(start)))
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
	isMissed := func(bound testgen.Bound) bool { return !s.traits[trait{boundSubject, bound.Text}] }
	s.reachesBounds = !slices.ContainsFunc(s.scored[0].bounds, isMissed)
	return nil
}
