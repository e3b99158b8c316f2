package classlist

import (
	"strings"

	"arbitru/cmd/arbitru/internal/delimited"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/plaintext"
)

func readText(data []byte) ([]*sheet, error) {
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, i18n.Refuse(i18n.Invalid, "list.not_a_list")
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	// The separator is the one that reveals the most headings, or else the most cells.
	cells, _ := delimited.Read(text, ";\t,|", func(rows [][]delimited.Cell) int {
		_, known := findHeading(rowsOf(text, rows, headingDepth))
		worth := known * len(text)
		for _, row := range rows {
			worth += min(len(row)-1, 1)
		}
		return worth
	})
	s := &sheet{rows: rowsOf(text, cells, mostRows+1)}
	if len(s.rows) == 0 {
		return nil, errNoNames
	}
	s.study()
	return []*sheet{s}, nil
}

// rowsOf numbers rows by the line they start on, since blank lines and quoted line breaks make no rows.
func rowsOf(text string, cells [][]delimited.Cell, most int) (rows []Row) {
	line, counted := 1, 0
	for _, row := range cells {
		if len(rows) == most {
			break
		}
		start := max(counted, row[0].Start)
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		values := make([]string, len(row))
		for i, cell := range row {
			values[i] = cell.Value
		}
		rows = appendRow(rows, "", line, values)
	}
	return rows
}
