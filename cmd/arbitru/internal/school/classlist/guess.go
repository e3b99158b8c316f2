package classlist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	classLike  = regexp.MustCompile(`(?i)^(a )?(\d{1,2}|[IVX]{1,4})(-a)?[ -]?[A-Z]?$`)
	scientific = regexp.MustCompile(`^[\d.,]+E[+-]\d+$`)
	endsLower  = regexp.MustCompile(`^\p{Lu}.* \p{Ll}+$`)
)

// guess finds the layout of a sheet with no known heading from its shape.
func (s *sheet) guess() Layout {
	// Headings are skipped first, as their words would make every column look like one of names.
	first := s.skipTop(0, nil)
	layout := guessColumns(s.rows[first:])
	// Below a full row of headings, even a row that looks odd is a pupil.
	above := s.headingCells(first)
	if len(above) < max(2, widthOf(s.rows[first:])) || slices.ContainsFunc(above, isData) {
		first = s.skipTop(first, layout.Name)
	}
	layout.First = first
	return layout
}

// guessColumns gives a Name only if the shape leaves no doubt: one or two columns of words, and perhaps a class.
func guessColumns(rows []Row) (layout Layout) {
	for column := range widthOf(rows) {
		words, classes := 0, 0
		for _, row := range rows {
			switch cell := row.cell(column); {
			case !hasLetter(cell), strings.Contains(cell, "@"), len(cell) == 1, scientific.MatchString(cell):
			case classLike.MatchString(cell):
				classes++
			default:
				words++
			}
		}
		if 2*words >= len(rows) {
			layout.Name = append(layout.Name, column)
		} else if 2*classes >= len(rows) {
			layout.Class = column + 1
		}
	}
	if name := layout.Name; len(name) > 2 || len(name) == 2 && name[1] != name[0]+1 {
		layout.Name = nil
	}
	return layout
}

// skipTop passes the titles and unknown headings from row first on. The name's columns may be nil.
func (s *sheet) skipTop(first int, name []int) int {
	for i := first; i < min(len(s.rows), headingDepth); i++ {
		switch row := s.rows[i]; {
		case s.standsOut(i, name):
			first = i + 1
		case row.isTitle(), name != nil && !isName(row, nameIn(row, name)):
			if i == first {
				first++
			}
		case !row.lone() || mostly(s.below(i), Row.lone):
			return first
		}
		// A row with one cell is a title if a heading follows it. Otherwise it is a pupil with no class.
	}
	return first
}

// below is a sample of the rows under row i.
func (s *sheet) below(i int) []Row {
	const sample = 20
	rows := slices.Clone(s.rows[i+1 : min(i+1+sample, len(s.rows))])
	return slices.DeleteFunc(rows, func(row Row) bool { return row.isTitle() || footer.MatchString(row.Cells[0]) })
}

// standsOut reports whether row i is unlike those under it in a way that a heading is.
func (s *sheet) standsOut(i int, name []int) bool {
	row, below := s.rows[i], s.below(i)
	unlike := func(is func(Row) bool) bool { return is(row) && mostly(below, func(r Row) bool { return !is(r) }) }
	for column, cell := range row.Cells {
		repeated := mostly(below, func(r Row) bool { return r.cell(column) == cell })
		overData := mostly(below, func(r Row) bool { return isData(r.cell(column)) })
		if isHeadingWord(cell) && !repeated || hasLetter(cell) && !isData(cell) && overData {
			return true
		}
	}
	return unlike(func(r Row) bool { return s.bold[r.Number] }) ||
		unlike(func(r Row) bool { return !strings.Contains(nameIn(r, name), " ") }) ||
		unlike(func(r Row) bool { return strings.ContainsFunc(nameIn(r, name), unicode.IsDigit) }) ||
		unlike(func(r Row) bool { return endsLower.MatchString(nameIn(r, name)) })
}

// isData is true for a class, a number, a date or an address.
func isData(cell string) bool {
	return classLike.MatchString(cell) || strings.ContainsAny(cell, "0123456789@")
}

// mostly reports whether at least two thirds of the items pass a test. It is false if there are no items.
func mostly[T any](all []T, is func(T) bool) bool {
	count := 0
	for _, one := range all {
		if is(one) {
			count++
		}
	}
	return count > 0 && 3*count >= 2*len(all)
}
