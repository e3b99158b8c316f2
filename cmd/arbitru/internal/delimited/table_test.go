package delimited

import (
	"fmt"
	"slices"
	"testing"
)

func TestCellsKnowWhereTheyAreWritten(t *testing.T) {
	for text, want := range map[string]string{
		"a;b,c;\r\n":            `["a=a" "b,c=b,c" "="]`,
		"sep=,\r\na, \"b,\nc\"": `["a=a" "b,\nc= \"b,\nc\""]`,
		"a, , \r\nb":            `["a=a" "= " "= " "b=b"]`,
		"a\t\tb\rc":             `["a=a" "=" "b=b" "c=c"]`,
	} {
		rows, _ := Read(text, ";,\t", func(rows [][]Cell) int { return len(rows[0]) })
		var cells []string
		for _, cell := range slices.Concat(rows...) {
			cells = append(cells, cell.Value+"="+text[cell.Start:cell.End])
		}
		if got := fmt.Sprintf("%q", cells); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
