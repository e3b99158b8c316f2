// Package outputs finds where a program's output first differs from the right one. It knows no problem.
package outputs

import (
	"slices"
	"strings"
)

// A Span is a part of a text, in bytes.
type Span struct{ Start, End int }

// In gives the part.
func (s Span) In(text string) string { return text[s.Start:s.End] }

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// Values finds what stands between the white space of a text.
func Values(text string) (values []Span) {
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && !isSpace(text[at]) {
			at++
		}
		if at > start {
			values = append(values, Span{start, at})
		}
	}
	return values
}

// A Difference is a place in the right output and in the program's. A span is empty where a text has ended.
type Difference struct {
	Expected, Got Span
	// OfSpaces is set if the two have the same values, and only the white space differs.
	OfSpaces bool
}

// FirstDifference passes over as many values as are known to agree, as they may within a tolerance.
func FirstDifference(expected, got string, agreed int) (_ Difference, differs bool) {
	wanted, written := Values(expected), Values(got)
	for i := agreed; i < max(len(wanted), len(written)); i++ {
		d := Difference{Expected: valueAt(wanted, i), Got: valueAt(written, i)}
		if d.Expected.In(expected) != d.Got.In(got) {
			return d, true
		}
	}
	wanted, written = gaps(wanted, len(expected)), gaps(written, len(got))
	for i := range min(len(wanted), len(written)) {
		if wanted[i].In(expected) != written[i].In(got) {
			return Difference{wanted[i], written[i], true}, true
		}
	}
	return Difference{}, false
}

// valueAt gives the place after the last value, if there are too few.
func valueAt(values []Span, i int) Span {
	switch {
	case i < len(values):
		return values[i]
	case len(values) == 0:
		return Span{}
	}
	end := values[len(values)-1].End
	return Span{end, end}
}

// gaps gives what lies before, between and after the values.
func gaps(values []Span, length int) (between []Span) {
	start := 0
	for _, value := range slices.Concat(values, []Span{{length, length}}) {
		between = append(between, Span{start, value.Start})
		start = value.End
	}
	return between
}

// LineOf gives the number of the line that holds a byte, from 1.
func LineOf(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }
