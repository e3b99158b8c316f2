// Package report writes results as files: marks, feedback for each pupil, similar sources and the promised JSON.
// Names and sources stay text in all of them. It knows nothing of who may read them, or of the terminal.
package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/judge"
)

// Table gives the gradebook's cells under their heading: user, each problem, total.
// A cell is empty where nothing was handed in, "refused" where that could not be graded,
// and JE or PENDING where there is no score.
func Table(book marks.Gradebook) [][]string {
	heading := []string{"user"}
	for _, p := range book.Problems {
		heading = append(heading, p.Name)
	}
	table := [][]string{append(heading, "total")}
	for _, row := range book.Rows {
		cells := []string{row.User}
		for p, mark := range row.Marks {
			if len(row.Refused(p)) > 0 {
				cells = append(cells, "refused")
			} else {
				cells = append(cells, fmt.Sprint(markValue(mark)))
			}
		}
		table = append(table, append(cells, fmt.Sprint(totalValue(row))))
	}
	return table
}

// markValue and totalValue give points, or the verdict that stands for them.
func markValue(mark *marks.Mark) any {
	switch {
	case mark == nil:
		return ""
	case !mark.Judgement.Verdict.Scored():
		return mark.Judgement.Verdict
	default:
		return mark.Judgement.Score
	}
}

func totalValue(row marks.Row) any {
	if total, known := row.Total(); known {
		return total
	}
	for _, mark := range row.Marks {
		if mark != nil && mark.Judgement.Verdict == judge.JudgeError {
			return judge.JudgeError
		}
	}
	return judge.Pending
}

// WriteCSV starts with a byte order mark, without which Excel misreads Romanian letters.
func (p Pages) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	table := Table(p.Book)
	for _, cells := range table {
		// A spreadsheet would run such a name as a formula.
		if strings.ContainsAny(cells[0][:1], "=+-@") {
			cells[0] = "'" + cells[0]
		}
		// Excel in Romania splits at semicolons, even inside a field that it then does not see as quoted.
		cells[0] = strings.NewReplacer(";=", ";'=", ";+", ";'+", ";-", ";'-", ";@", ";'@").Replace(cells[0])
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer.WriteAll(table)
}

// WriteXLSX stores scores as numbers and all else as text.
func (p Pages) WriteXLSX(w io.Writer) error {
	words := i18n.In(orEnglish(p.Language))
	sheet := words.Say("report.marks")
	file := excelize.NewFile()
	defer file.Close()
	bold, errBold := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	right, errRight := file.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Horizontal: "right"}})
	table := Table(p.Book)
	table[0][0], table[0][len(table[0])-1] = words.Say("report.sheet.user"), words.Say("report.sheet.total")
	lastColumn, errColumn := excelize.ColumnNumberToName(len(table[0]))
	failures := []error{
		errBold, errRight, errColumn, file.SetSheetName("Sheet1", sheet),
		file.SetColWidth(sheet, "A", "A", 32), file.SetColWidth(sheet, "B", lastColumn, 14),
		file.SetColStyle(sheet, "B:"+lastColumn, right),
		file.SetPanes(sheet, &excelize.Panes{
			Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight",
		}),
	}
	for y, cells := range table {
		values := make([]any, len(cells))
		for x, text := range cells {
			if number, err := strconv.ParseFloat(text, 64); err == nil && x > 0 && y > 0 {
				values[x] = number
			} else if text != "" {
				values[x] = text
			}
		}
		failures = append(failures, file.SetSheetRow(sheet, "A"+strconv.Itoa(y+1), &values))
	}
	if err := errors.Join(append(failures, file.SetCellStyle(sheet, "A1", lastColumn+"1", bold))...); err != nil {
		return err
	}
	return file.Write(w)
}
