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

// printList has nothing to add to JSON.
func (a *app) printList(json bool, ifNone string, heading []string, rows [][]terminal.Cell) {
	switch {
	case json:
	case len(rows) == 0:
		a.Logf("%s\n", ifNone)
	default:
		a.Table(heading, rows)
	}
}
