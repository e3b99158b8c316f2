package diagnose

import (
	"math"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/outputs"
	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
	"arbitru/judge/message"
)

// A comparison is a wrong output beside the answer, with what is known of both.
type comparison struct {
	input, expected, got string
	// agreed counts the values at the start that the problem takes for the same.
	agreed int
	// isFree is set if a checker may take other outputs too.
	isFree, ignoresCase, ignoresSpaces bool
	vocabulary                         vocabulary
	// alwaysFails is set if the source passes none of the short tests.
	alwaysFails bool

	source string
	// printing is nil if the source's printing could not be followed.
	printing *mutate.Printing
	// authors has the printer of each byte of got, as far as that is known.
	authors []*mutate.Printer
}

// A slip is a mistake in an output's form, and not in what was worked out.
type slip struct {
	name string
	// line is 0 if it is not known.
	line          int
	expected, got string
	// isSure is false if a mistake on another line could look the same.
	isSure bool
}

func (s slip) text() message.Text {
	said := message.New("slip." + s.name)
	switch {
	case s.expected != "" && s.got != "":
		said += message.New("slip.in_place_of", message.Secret("got", s.got), message.Secret("expected", s.expected))
	case s.got != "":
		said += message.New("slip.too_much", message.Secret("got", s.got))
	case s.expected != "":
		said += message.New("slip.too_little", message.Secret("expected", s.expected))
	}
	return said
}

// outline says how an output differs, where no slip is known.
func (c comparison) outline(trial judge.Trial) message.Text {
	first, _ := outputs.FirstDifference(c.expected, c.got, c.agreed)
	switch {
	// The answer may have gone to the wrong file, or have been printed by a function that should return it.
	case trial.Advice != "" && trial.Advice.Code() != "advice.printed_nothing":
		return trial.Advice
	case strings.TrimSpace(c.got) == "":
		return message.New("case.nothing")
	case c.isFree:
		return message.New("case.refused")
	case !first.OfSpaces && first.Got.In(c.got) == "":
		return message.New("case.ends_early")
	case !first.OfSpaces && first.Expected.In(c.expected) == "":
		return message.New("case.goes_on")
	}
	return message.New("case.differs")
}

// lacksResult reports whether a function's giving None is what shows in the output.
func (c comparison) lacksResult(trial judge.Trial) bool {
	return trial.Reason.Code() == "task.no_result" || strings.Contains(c.got, "None") && !c.vocabulary["None"]
}

func (c comparison) authorAt(offset int) *mutate.Printer {
	if offset < 0 || offset >= len(c.authors) {
		return nil
	}
	return c.authors[offset]
}

func (c comparison) lineAt(offset int) int {
	if author := c.authorAt(offset); author != nil {
		return author.Line
	}
	return 0
}

// slips gives at most one for each line.
func (c comparison) slips(trial judge.Trial) (all []slip) {
	const most = 2
	found := c.strayTexts()
	if len(found) == 0 && trial.Advice.Code() == "task.printed" {
		found = []slip{{name: "function_prints", line: c.lineAt(0), isSure: true}}
	}
	if c.printing != nil && !c.printing.HasPrinters() && c.got == "" && c.alwaysFails {
		found = []slip{{name: "nothing", line: c.printing.End}}
	}
	if first, differs := c.firstSlip(); len(found) == 0 && differs {
		found = []slip{first}
	}
	if c.lacksLastLineEnd() {
		found = append(found, slip{name: "last_line_end", line: c.placeOfLastLineEnd(), isSure: true})
	}
	for _, s := range found {
		if len(all) < most && !slices.ContainsFunc(all, func(other slip) bool { return other.line == s.line }) {
			all = append(all, s)
		}
	}
	return all
}

func (c comparison) lacksLastLineEnd() bool {
	return !c.ignoresSpaces && !c.isFree && c.got != "" && strings.HasSuffix(c.expected, "\n") &&
		strings.TrimRight(c.got, " \t\n") == strings.TrimRight(c.expected, " \t\n") && !strings.HasSuffix(c.got, "\n")
}

// placeOfLastLineEnd is the line that printed last. If no branch ends its line, one line at the end mends them all.
func (c comparison) placeOfLastLineEnd() int {
	last := c.authorAt(len(c.got) - 1)
	if last != nil && last.IsInBranch && c.alwaysFails {
		return c.printing.End
	}
	return c.lineAt(len(c.got) - 1)
}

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

// firstSlip looks at the first difference.
func (c comparison) firstSlip() (_ slip, found bool) {
	first, differs := outputs.FirstDifference(c.expected, c.got, c.agreed)
	if !differs || c.isFree || strings.TrimSpace(c.got) == "" {
		return slip{}, false
	}
	if first.OfSpaces || withoutSpaces(c.expected[first.Expected.Start:]) == withoutSpaces(c.got[first.Got.Start:]) {
		return c.spacingSlip(first)
	}
	wanted, written := atomsOf(c.expected, first.Expected.Start), atomsOf(c.got, first.Got.Start)
	for len(wanted) > 0 && len(written) > 0 && wanted[0].text == written[0].text {
		wanted, written = wanted[1:], written[1:]
	}
	if len(wanted) > 0 && len(written) > 0 && isNumber(wanted[0].text) && isNumber(written[0].text) {
		return c.numberSlip(wanted[0].text, written[0])
	}
	return c.textSlip(wanted, written)
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// spacingSlip is for outputs that differ only in their white space.
func (c comparison) spacingSlip(first outputs.Difference) (_ slip, found bool) {
	wanted, written := c.expected[first.Expected.Start:], c.got[first.Got.Start:]
	same := 0
	for same < min(len(wanted), len(written)) && wanted[same] == written[same] {
		same++
	}
	at := first.Got.Start + same
	switch {
	case c.lacksLastLineEnd() && at == len(c.got):
		return slip{}, false
	// The line that printed a space is as often right as the loop or the condition round it, so none is named.
	case first.OfSpaces:
		return slip{name: "spaces"}, true
	case same < len(written) && strings.TrimSpace(written[same:same+1]) == "":
		return slip{name: "spaces", line: c.lineAt(at), isSure: true}, true
	}
	return slip{name: "separator", line: c.lineAt(at - 1), isSure: true}, true
}

func (c comparison) numberSlip(expected string, got atom) (_ slip, found bool) {
	s := slip{line: c.lineAt(got.at), expected: expected, got: got.text, isSure: true}
	wantedDecimals, decimals := decimalsOf(expected), decimalsOf(got.text)
	switch {
	case strings.Contains(got.text, "e") && !strings.Contains(expected, "e"):
		// That form keeps six digits.
		s.name, s.isSure = "exponent", false
		return s, within(expected, got.text, math.Pow10(len(wholePart(expected))-6))
	case decimals == wantedDecimals:
		s.name = "zeros"
		return s, wholePart(expected) == wholePart(got.text) && within(expected, got.text, 0)
	case decimals == 0 || wantedDecimals == 0:
		// A division may have been made in the wrong type.
		s.name, s.isSure = "decimals", false
		return s, within(expected, got.text, 0)
	}
	s.name = "decimals"
	return s, within(expected, got.text, 0.51*math.Pow10(-min(wantedDecimals, decimals)))
}

// textSlip is for outputs that have the same values, with other words or signs round them.
func (c comparison) textSlip(wanted, written []atom) (_ slip, found bool) {
	s := slip{line: c.lineAt(len(strings.TrimRight(c.got, " \t\n")) - 1), isSure: true}
	if len(written) > 0 {
		s.line, s.got = c.lineAt(written[0].at), written[0].text
	}
	if len(wanted) > 0 {
		s.expected = wanted[0].text
	}
	only := func(text string, kept func(string) bool) (texts []string) {
		for _, a := range atomsOf(text, 0) {
			if kept(a.text) {
				texts = append(texts, a.text)
			}
		}
		return texts
	}
	agreeIn := func(kept func(string) bool) bool {
		values := only(c.expected, kept)
		return len(values) > 0 && slices.Equal(values, only(c.got, kept))
	}
	switch {
	case agreeIn(func(text string) bool { return !isSign(text) }):
		// A sign that is in the input may have been lost or kept by mistake, as in an exercise on texts.
		s.name, s.isSure = "signs", len(only(c.expected, isWord)) == 0
	case isWord(s.expected) && c.cannotPrint(s.expected) && (agreeIn(isNumber) || c.isPartOfSentence()):
		s.name = "words"
	default:
		return slip{}, false
	}
	// Of two atoms of different sorts, one is missing or too much.
	if isSign(s.expected) != isSign(s.got) || isNumber(s.expected) != isNumber(s.got) {
		if s.name == "signs" && isSign(s.got) {
			s.expected = ""
		} else {
			s.got = ""
		}
	}
	return s, true
}

// isPartOfSentence reports whether the output is the answer with some words left out.
func (c comparison) isPartOfSentence() bool {
	written := atomsOf(c.got, 0)
	hasWord := slices.ContainsFunc(textsOf(written), isWord)
	for _, a := range atomsOf(c.expected, 0) {
		if len(written) > 0 && written[0].text == a.text {
			written = written[1:]
		} else if isNumber(a.text) {
			return false
		}
	}
	return hasWord && len(written) == 0 && !strings.Contains(strings.TrimSpace(c.expected), "\n")
}
