// Package classlist reads pupils' names from a list as teachers keep it: CSV in
// any of Excel's forms, a workbook, or one name a line. It makes no accounts.
package classlist

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"

	"arbitru/cmd/arbitru/internal/exchange/table"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// The limits on one list.
const (
	MostPupils = 2000
	Largest    = 2 * units.MiB
)

// Pupil is a row of the list. Class is empty if the list has no such column.
type Pupil struct{ Name, Class string }

// List is what was read. Skipped holds the rows that are not pupils, such as titles and totals, for the teacher to see.
type List struct {
	Pupils  []Pupil
	Skipped []string
}

// Read fails with a message that says what to change.
func Read(data []byte) (List, error) {
	if units.Bytes(len(data)) > Largest {
		return List{}, fmt.Errorf("it is larger than %v", Largest)
	}
	rows, err := readRows(data)
	if err != nil {
		return List{}, err
	}
	list, err := pupilsOf(rows)
	switch {
	case err != nil:
		return List{}, err
	case len(list.Pupils) == 0:
		return List{}, errors.New("it holds no names; write one pupil on each row")
	case len(list.Pupils) > MostPupils:
		return List{}, fmt.Errorf("it has more than %d pupils; split it", MostPupils)
	}
	return list, nil
}

func readRows(data []byte) (rows [][]string, err error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return readWorkbook(data)
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, errors.New("it is neither CSV nor an .xlsx workbook; save it as one of those")
	}
	// The separator is the one that reveals the most headings, or else the most cells.
	cells, _ := table.Read(text, ";\t,|", func(rows [][]table.Cell) int {
		_, heading := findHeading(valuesOf(rows))
		worth := heading.known * len(text)
		for _, row := range rows {
			worth += min(len(row)-1, 1)
		}
		return worth
	})
	return valuesOf(cells), nil
}

func valuesOf(rows [][]table.Cell) [][]string {
	values := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			values[i] = append(values[i], cell.Value)
		}
	}
	return values
}

// readWorkbook takes the sheet that was open when the file was saved.
func readWorkbook(data []byte) (rows [][]string, err error) {
	const unpacked, mostRows, mostColumns = 16 << 20, 10 * MostPupils, 100
	unreadable := errors.New("it cannot be read as an .xlsx workbook; save it as CSV")
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: unpacked, UnzipXMLSizeLimit: unpacked})
	if err != nil {
		return nil, unreadable
	}
	defer book.Close()
	sheet, err := book.Rows(book.GetSheetName(book.GetActiveSheetIndex()))
	if err != nil {
		return nil, unreadable
	}
	defer sheet.Close()
	for sheet.Next() {
		row, err := sheet.Columns()
		if err != nil {
			return nil, unreadable
		}
		if len(rows) < mostRows {
			rows = append(rows, append([]string(nil), row[:min(len(row), mostColumns)]...))
		} else if len(row) > 0 {
			return nil, fmt.Errorf("it has more than %d rows; split it", mostRows)
		}
	}
	return rows, nil
}
