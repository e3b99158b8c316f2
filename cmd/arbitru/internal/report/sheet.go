// Package report writes results as files: marks, feedback for each pupil, similar sources and the promised JSON.
// Names and sources stay text in all of them. It knows nothing of who may read them, or of the terminal.
package report

import (
	"fmt"
	"io"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/judge"
)

// Table gives the gradebook's cells under their heading: user, each problem, total.
// A cell is empty where nothing was handed in, "refused" where that could not be graded,
// and JE or PENDING where there is no score.
func Table(book grading.Gradebook) [][]string {
	heading := []string{"user"}
	for _, p := range book.Problems {
		heading = append(heading, p.Name)
	}
	table := [][]string{append(heading, "total")}
	for _, row := range book.Rows {
		cells := []string{row.User}
		for p, entry := range row.Entries {
			switch {
			case entry == nil && row.Appeals[p] != nil:
				cells = append(cells, row.Appeals[p].Points.String())
			case len(row.Refused(p)) > 0:
				cells = append(cells, "refused")
			default:
				cells = append(cells, fmt.Sprint(markValue(entry)))
			}
		}
		table = append(table, append(cells, fmt.Sprint(totalValue(row))))
	}
	return table
}

// markValue and totalValue give points, or the verdict that stands for them.
func markValue(entry *grading.Entry) any {
	switch {
	case entry == nil:
		return ""
	case !entry.Judgement.Verdict.Scored():
		return entry.Judgement.Verdict
	default:
		return entry.Judgement.Score
	}
}

func totalValue(row grading.Row) any {
	if total, known := row.Total(); known {
		return total
	}
	for _, entry := range row.Entries {
		if entry != nil && entry.Judgement.Verdict == judge.JudgeError {
			return judge.JudgeError
		}
	}
	return judge.Pending
}

// WriteCSV has the same headings in every language, for scripts.
func (p Pages) WriteCSV(w io.Writer) error {
	return writeCSV(w, withStale("en", withRows("en", Table(p.Book), p.Book), p.Book))
}

// withRows adds each pupil's row, and what their total is out of, if the pupils have different problems.
func withRows(language string, table [][]string, book grading.Gradebook) [][]string {
	if !book.HasRows() {
		return table
	}
	var numbers, totals []string
	for _, row := range book.Rows {
		numbers, totals = append(numbers, fmt.Sprint(row.Mark.Row())), append(totals, book.OutOf(row).String())
	}
	words := i18n.In(language)
	table = withColumn(table, words.Say("exam.sheet.out_of"), totals)
	return withColumn(table, words.Say("exam.sheet.row"), numbers)
}

// withStale adds the column that names a stale mark, if there is one.
func withStale(language string, table [][]string, book grading.Gradebook) [][]string {
	var rows []marks.PupilRow
	for _, row := range book.Rows {
		rows = append(rows, marks.PupilRow{Marks: []*marks.Mark{row.Mark}})
	}
	return withFixesWaiting(language, table, rows)
}

// WriteXLSX writes a workbook.
func (p Pages) WriteXLSX(w io.Writer) error {
	words, table := i18n.In(orEnglish(p.Language)), Table(p.Book)
	table[0][0], table[0][len(table[0])-1] = words.Say("report.sheet.user"), words.Say("report.sheet.total")
	table = withRows(orEnglish(p.Language), table, p.Book)
	return writeXLSX(w, words.Say("report.marks"), withStale(orEnglish(p.Language), table, p.Book), 0)
}
