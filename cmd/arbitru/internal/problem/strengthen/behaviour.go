package strengthen

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/problem/strengthen/mutate"
	"arbitru/testgen"
)

// A behaviour is what a right solution does on one small input. Inputs that make it behave differently are likely to
// make a wrong program do so too, so the tests should have many behaviours, and above all the rare ones.
type behaviour struct {
	courses []mutate.Course
	// label is the answer's label, if it has one.
	label    string
	features []feature
}

// A feature is one thing in which behaviours can be alike.
type feature struct {
	of featureOf
	// index is that of the decision, the bound or the part of the answer.
	index   int16
	outcome int8
	// level is roughly how often the outcome came, or how great the answer is.
	level int8
	label string
}

type featureOf int8

const (
	ofDecision featureOf = iota
	ofBound
	ofAnswer
)

func (b *baseline) behaviourOf(d *testgen.Description, input []byte, answer string, courses []mutate.Course) *behaviour {
	seen := &behaviour{courses: courses, label: b.labelOf(answer)}
	for _, course := range courses {
		for outcome, times := range course.Times {
			seen.add(feature{of: ofDecision, index: int16(course.Decision), outcome: int8(outcome), level: levelOf(times)})
		}
	}
	if d != nil {
		report, _ := d.Validate(bytes.NewReader(input)) // a generator's input that is not valid only has fewer features
		for i, bound := range report.Bounds {
			seen.add(feature{of: ofBound, index: int16(i), level: int8(oneIf(bound.Reached))})
		}
	}
	words := strings.Fields(answer)
	for i, word := range words[:min(len(words), mostParts)] {
		seen.add(b.answerFeature(i, word))
	}
	return seen
}

func (b *behaviour) add(f feature) { b.features = append(b.features, f) }

// levelOf tells apart never, once, a few times, some, and many.
func levelOf(times int64) int8 {
	for level, above := range []int64{1, 2, 4, 16} {
		if times < above {
			return int8(level)
		}
	}
	return 4
}

func (b *baseline) answerFeature(part int, word string) feature {
	f := feature{of: ofAnswer, index: int16(part), label: b.labelOf(word)}
	value, err := strconv.ParseFloat(word, 64)
	if f.label == "" && err == nil && !math.IsNaN(value) {
		f.outcome = int8(oneIf(value < 0))
		f.level = int8(bits.Len64(uint64(min(math.Abs(value), math.MaxInt64)))+2) / 4
	}
	return f
}

// labelOf gives the first word of an answer if it names a case, and is not a result: a word that the model spells out,
// or 0, 1 or -1 alone. Otherwise it gives "".
func (b *baseline) labelOf(answer string) string {
	answer = strings.TrimSpace(answer)
	if answer == "0" || answer == "1" || answer == "-1" {
		return answer
	}
	for word := range strings.FieldsSeq(answer) {
		if b.isSpeltOut(word) {
			return word
		}
		break
	}
	return ""
}

// isSpeltOut reports whether a word of an answer is one of the model's own, such as NO. Any other is data.
func (b *baseline) isSpeltOut(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err != nil && len(word) > 1 && strings.Contains(b.modelText, `"`+word)
}
