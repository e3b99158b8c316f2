package classlist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/names"
)

var (
	footer = regexp.MustCompile(`(?i)^(total|subtotal|dirigint[eă]|profesor|profesoară|director|` +
		`semnătura|semnatura|întocmit|intocmit)([^\pL]|$)|^[#*]|:`)
	titleLike = regexp.MustCompile(`(?i)(^|[^\pL])(clasa|clasei|class|lista|list|tabel|catalog|` +
		`elevi|elevii|elevilor|liceul|[șs]coala|colegiul)([^\pL]|$)|\d{4}`)
	numbering = regexp.MustCompile(`^\d{1,4}[.)]\s+`)
)

func tidy(cell string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }
	return strings.Join(strings.FieldsFunc(names.Spelling(cell), isGap), " ")
}

// appendRow leaves out a row that holds nothing.
func appendRow(rows []Row, sheet string, number int, values []string) []Row {
	var cells []string
	for i, value := range values[:min(len(values), mostColumns)] {
		if value = tidy(value); value != "" {
			cells = append(append(cells, make([]string, i-len(cells))...), value)
		}
	}
	if cells == nil {
		return rows
	}
	return append(rows, Row{sheet, number, cells})
}

func (r Row) cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// lone reports whether only one cell holds something.
func (r Row) lone() bool {
	return slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" }) == len(r.Cells)-1
}

func (r Row) isTitle() bool { return r.lone() && titleLike.MatchString(r.Cells[len(r.Cells)-1]) }

func widthOf(rows []Row) (width int) {
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	return width
}

func nameIn(row Row, columns []int) string {
	var parts []string
	for _, column := range columns {
		parts = append(parts, row.cell(column))
	}
	return numbering.ReplaceAllString(tidy(strings.Join(parts, " ")), "")
}

// isName reports whether a cell could be a pupil's name, and not a total, a signature or a comment.
func isName(row Row, name string) bool {
	return hasLetter(name) && !footer.MatchString(name) && !footer.MatchString(row.Cells[0])
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
