package report

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A spreadsheet would run such text as a formula. Excel in Romania splits at semicolons, even inside
// a field that it then does not see as quoted.
var formula = regexp.MustCompile(`(^|;)([=+@-])`)

// writeCSV starts with a byte order mark, without which Excel misreads Romanian letters.
func writeCSV(w io.Writer, table [][]string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	for _, cells := range table {
		for i := range cells {
			cells[i] = formula.ReplaceAllString(cells[i], "$1'$2")
		}
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer.WriteAll(table)
}

// writeXLSX stores scores as numbers and all else as text. The columns up to that of the names, which counts from 0,
// stay in view. Names stay text, as do the columns that isText lists.
func writeXLSX(w io.Writer, sheet string, table [][]string, names int, isText ...int) error {
	file := excelize.NewFile()
	defer file.Close()
	bold, errBold := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	right, errRight := file.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Horizontal: "right"}})
	lastColumn, errColumn := excelize.ColumnNumberToName(len(table[0]))
	namesColumn, nextColumn := string(rune('A'+names)), string(rune('B'+names))
	failures := []error{
		errBold, errRight, errColumn, file.SetSheetName("Sheet1", sheet),
		file.SetColWidth(sheet, namesColumn, namesColumn, 32), file.SetColWidth(sheet, nextColumn, lastColumn, 14),
		file.SetColStyle(sheet, nextColumn+":"+lastColumn, right),
		file.SetPanes(sheet, &excelize.Panes{
			Freeze: true, XSplit: names + 1, YSplit: 1, TopLeftCell: nextColumn + "2", ActivePane: "bottomRight",
		}),
	}
	for y, cells := range table {
		values := make([]any, len(cells))
		for x, text := range cells {
			mayBeNumber := y > 0 && x != names && !slices.Contains(isText, x)
			if number, err := strconv.ParseFloat(text, 64); err == nil && mayBeNumber {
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
