package main

import (
	"strings"

	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/terminal"
)

func textRow(texts ...string) (cells []terminal.Cell) {
	for _, text := range texts {
		cells = append(cells, terminal.Text(text))
	}
	return cells
}

func classList(classes []*register.Class) string {
	return strings.Join(register.ClassNames(classes), ", ")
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
