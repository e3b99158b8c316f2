package report

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

func row(user string, verdict judge.Verdict, score units.Points) grading.Row {
	entry := &grading.Entry{Result: store.Result{Judgement: judge.Judgement{Verdict: verdict, Score: score}}}
	return grading.Row{
		User: user, Pupil: &homework.Pupil{Name: user}, Entries: []*grading.Entry{entry, nil},
		Refusals: make([][]homework.Refusal, 2),
	}
}

func TestXLSXKeepsTextAndNumbersApart(t *testing.T) {
	book := grading.Gradebook{
		Problems: []*problems.Problem{{Name: "2048"}, {Name: "b"}},
		Rows: []grading.Row{
			row("=1+1", judge.Partial, units.Ratio(200, 3)), row("007", judge.JudgeError, units.Points{}),
		},
	}
	var saved bytes.Buffer
	if err := (Pages{Book: book}).WriteXLSX(&saved); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&saved)
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := file.GetRows("Marks")
	want := [][]string{{"user", "2048", "b", "total"}, {"=1+1", "66.67", "", "66.67"}, {"007", "JE", "", "JE"}}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
	for cell, isText := range map[string]bool{"A2": true, "A3": true, "B1": true, "B2": false, "D2": false} {
		formula, _ := file.GetCellFormula("Marks", cell)
		kind, _ := file.GetCellType("Marks", cell)
		if formula != "" || (kind == excelize.CellTypeSharedString) != isText {
			t.Errorf("%s: type %v, formula %q", cell, kind, formula)
		}
	}
}

func TestSpreadKeepsZeroAndFullApart(t *testing.T) {
	var scores []units.Points
	for _, hundredths := range []int64{0, 1, 1999, 2000, 9999, 10000, 10000} {
		scores = append(scores, units.Ratio(hundredths, 100))
	}
	var counts []int
	for _, b := range spread(scores, units.Ratio(100, 1)) {
		counts = append(counts, b.Count)
	}
	if diff := cmp.Diff([]int{1, 2, 1, 0, 0, 1, 2}, counts); diff != "" {
		t.Error(diff)
	}
}
