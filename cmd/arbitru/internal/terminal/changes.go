package terminal

import (
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/judge"
)

// Changes prints submissions with their results before and after a rejudge.
func (t *Terminal) Changes(changes []judging.Change) {
	var rows [][]Cell
	for _, c := range changes {
		row := []Cell{Number(c.Result.ID), Text(c.Result.User), Text(c.Result.FileName)}
		for _, j := range []judge.Judgement{c.Before, c.Result.Judgement} {
			row = append(row, Verdict(j.Verdict), Number(Score(j.Verdict, j.Score, j.MaxScore)))
		}
		rows = append(rows, row)
	}
	if len(rows) > 0 {
		t.Table([]string{"id", "user", "file", "was", "", "now", ""}, rows)
	}
}
