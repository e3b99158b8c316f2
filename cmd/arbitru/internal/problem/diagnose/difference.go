package diagnose

import (
	"math"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/outputs"
)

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
	if !strings.HasPrefix(strings.TrimLeft(wanted[same:], " \t"), "\n") {
		return slip{name: "separator", line: c.lineAt(at - 1), isSure: true}, true
	}
	if last := c.authorAt(at - 1); last != nil && last.RowLoop > 0 {
		return slip{name: "row_end", line: last.RowLoop, isSure: true}, true
	}
	return slip{name: "line_end", line: c.lineAt(at - 1), isSure: true}, true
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
