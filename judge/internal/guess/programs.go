package guess

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

// A Guess is a program that solves nothing. It prints a text, in which a mark may stand for one of the first words of
// its input, or it prints its input.
type Guess struct {
	text string
	echo echo
}

// An echo says which lines of the input are printed. The first is often a count, and the last a value to look for.
type echo int

const (
	noEcho echo = iota
	wholeInput
	withoutFirstLine
	withoutLastLine
	withoutEitherLine
)

// marks stand for the first words of an input. No answer that is kept has one of its own.
var marks = []string{"\x00", "\x01", "\x02", "\x03"}

func hasMark(text string) bool { return strings.ContainsAny(text, strings.Join(marks, "")) }

// IsEcho reports whether the guess prints whole lines of its input.
func (g Guess) IsEcho() bool { return g.echo != noEcho }

// Shown gives the text that the guess prints, with dots for the words that it takes from the input.
func (g Guess) Shown() string {
	return strings.Join(strings.Fields(g.filled(slices.Repeat([]string{"…"}, len(marks)))), " ")
}

func (g Guess) filled(words []string) string {
	var pairs []string
	for at, mark := range marks {
		word := ""
		if at < len(words) {
			word = words[at]
		}
		pairs = append(pairs, mark, word)
	}
	return strings.NewReplacer(pairs...).Replace(g.text)
}

// Output is what the guess prints for an input.
func (g Guess) Output(input *io.SectionReader) *io.SectionReader {
	if !g.IsEcho() {
		text := g.text
		if hasMark(text) {
			text = g.filled(strings.Fields(stream.ReadAt(input, 0, longestText)))
		}
		return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
	}
	from, to := int64(0), input.Size()
	if g.echo == withoutFirstLine || g.echo == withoutEitherLine {
		from = int64(strings.IndexByte(stream.ReadAt(input, 0, longestText), '\n') + 1)
	}
	if g.echo == withoutLastLine || g.echo == withoutEitherLine {
		start := max(0, to-longestText)
		end := strings.TrimSuffix(stream.ReadAt(input, start, longestText), "\n")
		to = start + int64(strings.LastIndexByte(end, '\n')+1)
	}
	return io.NewSectionReader(input, from, max(0, to-from))
}

// Likely lists the guesses that the tests' answers suggest, those worth most first.
func Likely(tests []Test, r Reader) []Guess {
	const mostCommon, mostSingle = 8, 3
	earned, passed, guesses := map[label]units.Points{}, map[label]int{}, map[label]Guess{}
	var order []label
	for _, test := range tests {
		for _, l := range test.labels {
			if g, runs := test.guesses[l]; runs && passed[l] == 0 {
				order = append(order, l)
				guesses[l] = g
			}
			earned[l] = earned[l].Add(test.Worth)
			passed[l]++
		}
	}
	slices.SortStableFunc(order, func(a, b label) int { return earned[b].Cmp(earned[a]) })
	var likely []Guess
	for at, l := range order {
		if at < mostSingle || at < mostCommon && passed[l] > 1 {
			likely = append(likely, guesses[l])
		}
	}
	return append(likely, lineMixes(tests, r)...)
}

// lineMixes puts together the commonest values of each scored line, as no one answer need have them all.
func lineMixes(tests []Test, r Reader) (mixes []Guess) {
	const mostMixes = 8
	if r.Lines < 2 {
		return nil
	}
	mixes = []Guess{{}}
	for at := range r.Lines {
		values := commonest(tests, func(test Test) string { return r.scoredLines(test.text)[at] })
		choices := min(len(values), 2, mostMixes/len(mixes))
		var longer []Guess
		for _, value := range values[:choices] {
			for _, mix := range mixes {
				longer = append(longer, Guess{text: mix.text + value + "\n"})
			}
		}
		mixes = longer
	}
	return mixes
}

func commonest(tests []Test, valueOf func(Test) string) []string {
	counts := map[string]int{}
	for _, test := range tests {
		counts[strings.TrimSpace(valueOf(test))]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// Possible lists further guesses for a problem that has several right outputs, where one may pass many tests though
// it is the answer of few or of none.
func Possible(tests []Test) (possible []Guess) {
	const mostAnswers = 20
	for _, text := range []string{"", "-1", "0", "1", "2", "3", marks[0]} {
		possible = append(possible, Guess{text: text})
	}
	for _, test := range tests[:min(len(tests), mostAnswers)] {
		if g := (Guess{text: test.text}); !slices.Contains(possible, g) {
			possible = append(possible, g)
		}
	}
	return possible
}
