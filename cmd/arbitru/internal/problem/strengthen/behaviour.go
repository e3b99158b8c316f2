package strengthen

import (
	"bytes"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/problem/mutate"
)

// A behaviour is what a right solution does on one small input. Inputs that make it behave differently are likely to
// make a wrong program do so too, so the tests should have many behaviours, and above all the rare ones.
type behaviour struct {
	courses []mutate.Course
	// label is the answer's label, if it has one.
	label    string
	features []feature
	// novelty is how rare the features were when it was found.
	novelty float64
}

// A feature is one thing in which behaviours can be alike. It is packed into a number, as thousands are looked up.
type feature uint64

// A featureKind says what a feature's index and value mean.
type featureKind int

// The index of the first three is that of a decision's outcome, and the value is a level.
const (
	cameSoOften featureKind = iota
	cameAtLeast
	wasNotReached
	// The index is that of the bound, and the value is 1 if it is reached.
	ofBound
	// The index is the part of the answer. The value is the size of the number there, or a digest of the label.
	ofAnswerSize
	ofAnswerLabel
)

func (b *behaviour) add(kind featureKind, index, value int) {
	b.features = append(b.features, feature(kind)<<56|feature(index)<<32|feature(uint32(value)))
}

func (r *run) behaviourOf(input []byte, answer string, courses []mutate.Course) *behaviour {
	b := &behaviour{courses: courses, label: r.labelOf(answer)}
	if r.watched != nil {
		b.addCourses(len(r.watched.Decisions))
	}
	if d := r.Problem.Description; d != nil {
		report, _ := d.Validate(bytes.NewReader(input)) // a generator's input that is not valid only has fewer features
		for i, bound := range report.Bounds {
			b.add(ofBound, i, oneIf(bound.Reached))
		}
	}
	words := strings.Fields(answer)
	for part, word := range words[:min(len(words), mostParts)] {
		if label := r.labelOf(word); label != "" {
			b.add(ofAnswerLabel, part, int(crc32.ChecksumIEEE([]byte(label))))
		} else {
			b.add(ofAnswerSize, part, sizeOf(word))
		}
	}
	return b
}

func (b *behaviour) addCourses(decisions int) {
	reached := make([]bool, decisions)
	for _, course := range b.courses {
		reached[course.Decision] = true
		for outcome, times := range course.Times {
			index := course.Decision*len(course.Times) + outcome
			level := levelOf(times)
			b.add(cameSoOften, index, level)
			// These make an input in which much happens count for more.
			for ; level > 0; level-- {
				b.add(cameAtLeast, index, level)
			}
		}
	}
	for decision, isReached := range reached {
		if !isReached {
			b.add(wasNotReached, decision, 0)
		}
	}
}

// levelOf tells apart never, once, a few times, some, many and very many.
func levelOf(times int64) int {
	level, isStep := slices.BinarySearch([]int64{1, 2, 4, 16, 128}, times)
	return level + oneIf(isStep)
}

// sizeOf is about the count of a number's digits, with its sign. It is 0 for any other word.
func sizeOf(word string) int {
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0
	}
	return int(math.Copysign(1+math.Log10(1+math.Abs(value)), value))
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
