package main

import (
	"arbitru/cmd/arbitru/internal/terminal"
)

func textRow(texts ...string) (cells []terminal.Cell) {
	for _, text := range texts {
		cells = append(cells, terminal.Text(text))
	}
	return cells
}

// printList prints a table, or a sentence if it has no rows. With --json it prints nothing, as the rows have been
// printed already.
func (a *app) printList(json bool, ifNone string, heading []string, rows [][]terminal.Cell) {
	switch {
	case json:
	case len(rows) == 0:
		a.Logf("%s\n", ifNone)
	default:
		a.Table(heading, rows)
	}
}
