package diagnose

import (
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/problem/mutate"
)

// strayTexts finds the words and signs that are written in the source and in no right output.
func (c comparison) strayTexts() (found []slip) {
	atoms := atomsOf(c.got[:min(len(c.got), longestShown)], 0)
	for i, a := range atoms {
		stray := []string{a.text}
		if c.vocabulary[a.text] && i > 0 {
			stray = []string{atoms[i-1].text, a.text}
		}
		// A drawing may put its signs together in any way.
		isText := len(stray) == 1 && isSign(a.text) || slices.ContainsFunc(stray, isWord)
		if !isText || slices.ContainsFunc(stray, isNumber) || c.vocabulary[strings.Join(stray, " ")] {
			continue
		}
		line, isWritten := c.whereWritten(a.at, stray)
		if !isWritten {
			continue
		}
		s := slip{name: "words", line: line, got: strings.Join(stray, " "), isSure: true}
		author, inOtherCase := c.authorAt(a.at), c.inOtherCase(s.got)
		switch {
		case author != nil && author.Asks && (len(stray) == 1 || !c.isFree):
			s.name, s.got = "prompt", ""
		case c.isFree, inOtherCase != "" && c.ignoresCase:
			continue
		case inOtherCase != "":
			s.name, s.expected = "letter_case", inOtherCase
		case isSign(s.got):
			s.name = "signs"
		}
		found = append(found, s)
	}
	return found
}

// whereWritten finds some printed atoms in the source. It gives no line if the source's printing could not be followed.
func (c comparison) whereWritten(offset int, atoms []string) (line int, found bool) {
	isLongWord := len(atoms) == 1 && isWord(atoms[0]) && len(atoms[0]) > 1
	if c.printing == nil {
		return 0, isLongWord && strings.Contains(c.source, atoms[0]) && !strings.Contains(c.input, atoms[0])
	}
	author := c.authorAt(offset)
	if author == nil {
		return 0, false
	}
	literals := author.Literals
	// A word may be kept in a variable. A sign or a letter that is written elsewhere is more likely only compared with.
	if isLongWord && !strings.Contains(c.input, atoms[0]) {
		literals = slices.Concat(literals, c.printing.Literals)
	}
	for _, literal := range literals {
		if has(literal, atoms...) {
			return literal.Line, true
		}
	}
	return 0, false
}

// cannotPrint reports whether a word is neither in the source's texts nor in the input.
func (c comparison) cannotPrint(word string) bool {
	if c.printing == nil || strings.Contains(c.input, word) {
		return !strings.Contains(c.source+c.input, word)
	}
	return !slices.ContainsFunc(c.printing.Literals, func(literal mutate.Literal) bool { return has(literal, word) })
}

// inOtherCase gives the word of a right output that differs from this one only in letter case. That of this answer
// comes first.
func (c comparison) inOtherCase(word string) (other string) {
	for known := range c.vocabulary {
		if strings.EqualFold(known, word) && (other == "" || strings.Contains(c.expected, known)) {
			other = known
		}
	}
	return other
}
