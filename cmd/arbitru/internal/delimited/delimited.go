// Package delimited reads rows of separated values as spreadsheets save them, and finds
// their separator. It does not know what the rows mean, nor how the text was encoded.
package delimited

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// Cell is a value without the spaces round it, and the place of its written form in the text.
type Cell struct {
	Value      string
	Start, End int
}

// Read splits text by the separator whose rows are worth the most, or the first of several such.
func Read(text, separators string, worth func(rows [][]Cell) int) (rows [][]Cell, separator rune) {
	// These replacements keep the text's length, so the cells' places stay right.
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	hint := len(excelHint.FindString(text))
	text = strings.Repeat("\n", hint) + text[hint:]
	most := -1
	for _, candidate := range separators {
		found := split(text, candidate)
		if score := worth(found); score > most {
			rows, separator, most = found, candidate, score
		}
	}
	return rows, separator
}

var excelHint = regexp.MustCompile(`(?i)^"?sep=."?\r?\n`)

func split(text string, separator rune) (rows [][]Cell) {
	lineStarts := []int{0, 0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		values, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows
		} else if err != nil {
			return nil
		}
		row := make([]Cell, len(values))
		end := len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))
		for i, value := range slices.Backward(values) {
			line, column := reader.FieldPos(i)
			// The reader's position is past any leading spaces, which belong to the cell.
			start := strings.LastIndexAny(text[:min(lineStarts[line]+column-1, end)], string(separator)+"\n") + 1
			row[i], end = Cell{strings.TrimSpace(value), start, end}, start-1
		}
		rows = append(rows, row)
	}
}
