package diagnose

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/problem/mutate"
)

// An atom is a number, a word or one sign of an output.
type atom struct {
	text string
	at   int
}

// A byte that cannot be shown has become an escape such as \x00.
var atomPattern = regexp.MustCompile(`\\x[0-9a-f]{2}|-?\d+(?:\.\d+)?(?:e[-+]\d+)?|\pL+|\S`)

// atomsOf cuts up a text, from an offset on.
func atomsOf(text string, from int) (atoms []atom) {
	for _, span := range atomPattern.FindAllStringIndex(text[from:], -1) {
		atoms = append(atoms, atom{text[from+span[0] : from+span[1]], from + span[0]})
	}
	return atoms
}

// notPrinted matches the parts of a literal that do not come out as they are written.
var notPrinted = regexp.MustCompile(`^\w*["']+|["']$|%[-+ #\d.*]*[hlL]*[a-zA-Z]|\\[a-z0]|\\|\{[^}]*\}`)

func textsOf(atoms []atom) (texts []string) {
	for _, a := range atoms {
		texts = append(texts, a.text)
	}
	return texts
}

// phrasesOf gives the runs of atoms that a literal prints as they are written.
func phrasesOf(literal mutate.Literal) (phrases [][]string) {
	for _, part := range notPrinted.Split(literal.Text, -1) {
		phrases = append(phrases, textsOf(atomsOf(part, 0)))
	}
	return phrases
}

// has reports whether a literal prints some atoms one after the other.
func has(literal mutate.Literal, atoms ...string) bool {
	return slices.ContainsFunc(phrasesOf(literal), func(phrase []string) bool {
		return strings.Contains(" "+strings.Join(phrase, " ")+" ", " "+strings.Join(atoms, " ")+" ")
	})
}

// A vocabulary has the atoms that a right output may have, and each pair of them that may stand side by side.
type vocabulary map[string]bool

func (v vocabulary) learn(atoms []string) {
	for i, text := range atoms {
		v[text] = true
		if i > 0 {
			v[atoms[i-1]+" "+text] = true
		}
	}
}

func isWord(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first)
}

func isNumber(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && '0' <= digits[0] && digits[0] <= '9'
}

func isSign(text string) bool {
	return utf8.RuneCountInString(text) == 1 && !isWord(text) && !isNumber(text)
}

func decimalsOf(number string) int {
	_, after, _ := strings.Cut(number, ".")
	return len(after)
}

// wholePart is without its zeros in front, so that long numbers need not fit a float.
func wholePart(number string) string {
	digits, isNegative := strings.CutPrefix(number, "-")
	digits, _, _ = strings.Cut(digits, ".")
	digits = strings.TrimLeft(digits, "0")
	if isNegative {
		return "-" + digits
	}
	return digits
}

// within reports whether two numbers differ by no more than is allowed.
func within(a, b string, allowed float64) bool {
	// Atoms that are too large for a float give infinities, which are within nothing.
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return math.Abs(x-y) <= allowed
}
