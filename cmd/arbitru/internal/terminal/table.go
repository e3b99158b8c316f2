package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"arbitru/judge"
)

// Cell is one entry of a table.
type Cell struct {
	Text  string
	Tone  Tone
	Right bool
	// Spans is set for the only cell of a row that runs across all the columns.
	Spans bool
}

// Text is a plain cell.
func Text(text string) Cell { return Cell{Text: text} }

// Number is a cell aligned to the right.
func Number(value any) Cell { return Cell{Text: fmt.Sprint(value), Right: true} }

// Verdict is a verdict in its colour.
func Verdict(verdict judge.Verdict) Cell {
	switch verdict {
	case judge.Accepted, judge.OK:
		return Cell{Text: string(verdict), Tone: Good}
	case judge.Partial, judge.Pending, judge.JudgeError:
		return Cell{Text: string(verdict), Tone: Doubt}
	case judge.Skipped:
		return Text(string(verdict))
	default:
		return Cell{Text: string(verdict), Tone: Bad}
	}
}

// Table prints rows in aligned columns, under a heading unless that is nil.
func (t *Terminal) Table(heading []string, rows [][]Cell) {
	if heading != nil {
		first := slices.IndexFunc(rows, func(row []Cell) bool { return len(row) == 0 || !row[0].Spans })
		top := make([]Cell, len(heading))
		for i, title := range heading {
			top[i] = Cell{Text: title, Tone: Heading, Right: first >= 0 && i < len(rows[first]) && rows[first][i].Right}
		}
		rows = append([][]Cell{top}, rows...)
	}
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			if !cell.Spans {
				widths[i] = max(widths[i], utf8.RuneCountInString(oneLine(cell.Text)))
			}
		}
	}
	var table strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			text := oneLine(cell.Text)
			padding := strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(text), 0))
			text = t.paint(cell.Tone, text)
			if cell.Right {
				line.WriteString(padding + text + "  ")
			} else {
				line.WriteString(text + padding + "  ")
			}
		}
		table.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	t.write(t.out, table.String())
}
