// Package guess keeps a program that only guesses from earning points. It chooses inputs whose answers differ, and
// pairs the tests that one guess would still pass. It runs no program.
//
// Stored problems get their tests and their points from it, so what it decides must never change.
package guess

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/internal/stream"
)

// A Guess names a program that solves nothing: one that always prints the same, or one that prints its input.
type Guess string

// The guesses that print the input: all of it, or all but its first line, which is often a count.
const (
	Echo     Guess = "echo"
	EchoRest Guess = "echo rest"
)

// IsEcho reports whether the guess prints its input.
func (g Guess) IsEcho() bool { return g == Echo || g == EchoRest }

// Longest is how much of an input or an answer is looked at. Answers that agree for so long count as the same.
const Longest = 64 << 10

// Profile is what matters here of a test.
type Profile struct {
	// Answer is the guess that always prints this test's answer.
	Answer Guess
	// Guesses are all those that earn something on the test: Answer, one for each scored line, and any echoes.
	Guesses []Guess
	// Size is the input's, in bytes.
	Size int64

	// opening is the input's first word, which often says which requirement a test is for.
	opening string
	traits  []trait
	// variety counts the input's different bytes. It is 0 for an input that is too short for that to tell anything.
	variety int
}

// scale is the same for inputs of about one size.
func (p Profile) scale() int { return bits.Len64(uint64(p.Size)) }

// OfLine is the guess that always prints one of the answer's scored lines, counted from 0.
func (p Profile) OfLine(at int) Guess { return p.Guesses[1+at] }

// A trait is a kind of answer that some test should have: a word of the model's, or the sign of a number.
type trait struct {
	name   string
	isWord bool
}

// Reader makes profiles for one problem.
type Reader struct {
	// Lines is how many lines of an answer earn points by themselves.
	Lines int
	// Words are those that the model may print.
	Words []string
}

// Profile reads the start of a test's input and answer.
func (r Reader) Profile(input, answer *io.SectionReader) Profile {
	inputText := stream.ReadAt(input, 0, Longest)
	answerText := stream.ReadAt(answer, 0, Longest)
	words := strings.Fields(answerText)
	p := Profile{Answer: constant("", words), Size: input.Size(), traits: r.traitsOf(words)}
	p.Guesses = []Guess{p.Answer}
	for at, line := range r.ScoredLines(answerText) {
		p.Guesses = append(p.Guesses, constant(strconv.Itoa(at), strings.Fields(line)))
	}
	p.variety = varietyOf(inputText)
	inputWords := strings.Fields(inputText)
	if len(inputWords) > 0 {
		p.opening = strings.Clone(inputWords[0])
	}
	if isSame(inputWords, words, answer.Size()) {
		p.Guesses = append(p.Guesses, Echo)
	}
	_, rest, _ := strings.Cut(inputText, "\n")
	if rest != "" && isSame(strings.Fields(rest), words, answer.Size()) {
		p.Guesses = append(p.Guesses, EchoRest)
	}
	return p
}

// ScoredLines splits an answer into the parts that earn points by themselves. It has none unless there are several.
func (r Reader) ScoredLines(answer string) []string {
	if r.Lines < 2 {
		return nil
	}
	return strings.SplitN(answer+strings.Repeat("\n", r.Lines), "\n", r.Lines)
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

func constant(line string, words []string) Guess {
	return Guess(fmt.Sprintf("%s=%x", line, sha256.Sum256([]byte(strings.Join(words, " ")))))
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
	for at, word := range answer {
		found := trait{name: strings.Trim(word, punctuation), isWord: true}
		if slices.Contains(r.Words, found.name) && !slices.Contains(traits, found) {
			traits = append(traits, trait{strings.Clone(found.name), true})
		}
		if number, err := strconv.ParseFloat(word, 64); err == nil && len(answer) <= fewNumbers {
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
