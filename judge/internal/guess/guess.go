// Package guess keeps a program that only guesses from earning points. It chooses inputs whose answers differ, and
// pairs the tests that one guess would still pass. It runs no program.
//
// Stored problems get their tests and their points from it, so what it decides must never change.
package guess

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/internal/stream"
)

// Longest is how much of an input or an answer is looked at. Answers that agree for so long count as the same.
const Longest = 64 << 10

// longestText is the most that a guess prints of its own.
const longestText = 4 << 10

// A label is shared by the tests that one guess seems to pass, in whole or in part. Only checking can tell for sure.
type label struct {
	name string
	// usesInput is set unless the guess always prints the same.
	usesInput bool
}

// Profile is what matters here of a test.
type Profile struct {
	// Size is the input's, in bytes.
	Size int64

	// labels begins with answer, which is shared by the tests that have the same answer.
	answer label
	labels []label
	// guesses holds those that can be written out, by their labels.
	guesses map[label]Guess
	// text is the answer, if a guess could print it.
	text string
	// opening is the input's first word, which often says which requirement a test is for.
	opening string
	traits  []trait
	// variety counts the input's different bytes. It is 0 for an input that is too short for that to tell anything.
	variety int
}

// IsRead is false of the zero Profile.
func (p Profile) IsRead() bool { return p.labels != nil }

// scale is the same for inputs of about one size.
func (p Profile) scale() int { return bits.Len64(uint64(p.Size)) }

// A trait is a kind of answer that some test should have: a word of the model's, or the sign of a number.
type trait struct {
	name   string
	isWord bool
}

// Reader makes profiles for one problem.
type Reader struct {
	// Lines is how many lines of an answer earn points by themselves.
	Lines     int
	Tolerance float64
	// Words are those that the model may print.
	Words []string
}

// Profile reads the start of a test's input and answer.
func (r Reader) Profile(input, answer *io.SectionReader) Profile {
	inputText := stream.ReadAt(input, 0, Longest)
	answerText := stream.ReadAt(answer, 0, Longest)
	inputWords, words := strings.Fields(inputText), strings.Fields(answerText)
	p := Profile{
		Size: input.Size(), answer: r.labelOf("all", answerText), guesses: map[label]Guess{},
		traits: r.traitsOf(words), variety: varietyOf(inputText),
	}
	p.labels = []label{p.answer}
	if len(inputWords) > 0 {
		p.opening = strings.Clone(inputWords[0])
	}
	if len(answerText) <= longestText && !hasMark(answerText) {
		p.text = answerText
		p.guesses[p.answer] = Guess{text: answerText}
		if template := withMarks(answerText, inputWords); template != answerText {
			p.add(r.labelOf("all", template), Guess{text: template})
		}
	}
	for at, line := range r.scoredLines(answerText) {
		p.labels = append(p.labels, r.labelOf(strconv.Itoa(at), line))
	}
	for e := wholeInput; e <= withoutEitherLine; e++ {
		g := Guess{echo: e}
		echoed := strings.Fields(stream.ReadAt(g.Output(input), 0, Longest))
		if len(echoed) > 0 && isSame(echoed, words, answer.Size()) {
			p.add(label{fmt.Sprint("echo ", e), true}, g)
		}
	}
	return p
}

func (p *Profile) add(l label, g Guess) {
	p.labels = append(p.labels, l)
	p.guesses[l] = g
}

var anyWord = regexp.MustCompile(`\S+`)

// withMarks puts marks in a short answer for the first words of the input, as in "… is not prime".
func withMarks(answer string, input []string) string {
	const mostWords = 10
	if len(strings.Fields(answer)) > mostWords {
		return answer
	}
	return anyWord.ReplaceAllStringFunc(answer, func(w string) string {
		if at := slices.Index(input[:min(len(input), len(marks))], w); at >= 0 {
			return marks[at]
		}
		return w
	})
}

// scoredLines splits an answer into the parts that earn points by themselves. It has none unless there are several.
func (r Reader) scoredLines(answer string) []string {
	if r.Lines < 2 {
		return nil
	}
	return strings.SplitN(answer+strings.Repeat("\n", r.Lines), "\n", r.Lines)
}

func (r Reader) labelOf(part, text string) label {
	words := strings.Fields(text)
	for at := range words {
		words[at] = r.rounded(words[at])
	}
	return label{fmt.Sprintf("%s %x", part, sha256.Sum256([]byte(strings.Join(words, " ")))), hasMark(text)}
}

// rounded writes alike most of the real numbers that one guess is close enough to.
func (r Reader) rounded(w string) string {
	if r.Tolerance == 0 || !strings.Contains(w, ".") {
		return w
	}
	number, err := strconv.ParseFloat(w, 64)
	if err != nil {
		return w
	}
	_, exponent := math.Frexp(max(1, math.Abs(number)))
	step := math.Ldexp(2*r.Tolerance, exponent)
	return fmt.Sprint(exponent, int64(math.Round(number/step)))
}

func varietyOf(text string) (count int) {
	const shortest = 4
	if len(text) < shortest {
		return 0
	}
	var seen [256]bool
	for _, b := range []byte(text) {
		if !seen[b] {
			seen[b] = true
			count++
		}
	}
	return count
}

// isSame compares the words that were read. Those of a long answer end anywhere, so only their first half counts.
func isSame(input, answer []string, answerSize int64) bool {
	if half := len(answer) / 2; answerSize > Longest && half > 0 && len(input) > half {
		return slices.Equal(input[:half], answer[:half])
	}
	return slices.Equal(input, answer)
}

func (r Reader) traitsOf(answer []string) (traits []trait) {
	const fewNumbers = 3
	if len(answer) == 0 {
		return []trait{{name: "nothing"}}
	}
	for at, w := range answer {
		found := trait{name: strings.Trim(w, punctuation), isWord: true}
		if slices.Contains(r.Words, found.name) && !slices.Contains(traits, found) {
			traits = append(traits, trait{strings.Clone(found.name), true})
		}
		if number, err := strconv.ParseFloat(w, 64); err == nil && len(answer) <= fewNumbers {
			traits = append(traits, trait{name: fmt.Sprint(at, number < 0, number == 0)})
		}
	}
	return traits
}

const punctuation = ".,:;!?"

var (
	literal = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'`)
	// notPrinted matches escapes, the marks of a format and the names of files.
	notPrinted = regexp.MustCompile(`\\.|%[-+.\d]*[a-z]+|\S+\.\w+`)
	plainWord  = regexp.MustCompile(`^\pL{2,40}$`)
)

// WordsIn finds the words that a source has in quotes, such as NO or IMPOSSIBLE. A word that is never printed
// does no harm, so it does not matter that this knows no language.
func WordsIn(source string) (words []string) {
	const most = 100
	for _, quoted := range literal.FindAllString(source, -1) {
		for word := range strings.FieldsSeq(notPrinted.ReplaceAllString(quoted[1:len(quoted)-1], " ")) {
			word = strings.Trim(word, punctuation)
			if plainWord.MatchString(word) && !slices.Contains(words, word) && len(words) < most {
				words = append(words, word)
			}
		}
	}
	return words
}
