package classlist

import (
	"bytes"

	"github.com/xuri/excelize/v2"

	"arbitru/cmd/arbitru/internal/i18n"
)

var errUnreadable = i18n.Refuse(i18n.Invalid, "list.unreadable")

func readWorkbook(data []byte) (sheets []*sheet, err error) {
	const unpacked, mostSheets, mostInAll = 16 << 20, 200, 10 * mostRows
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: unpacked, UnzipXMLSizeLimit: unpacked})
	if err != nil {
		return nil, errUnreadable
	}
	defer book.Close()
	all, open, total := book.GetSheetList(), book.GetActiveSheetIndex(), 0
	switch {
	case len(all) == 0:
		return nil, errUnreadable
	case len(all) > mostSheets:
		return nil, i18n.Refuse(i18n.TooLarge, "list.too_many_sheets", "limit", mostSheets)
	}
	for i, name := range all {
		visible, _ := book.GetSheetVisible(name) // fails only for a name that readSheet refuses too
		s := &sheet{name: name, hidden: !visible, open: i == open}
		if s.rows, s.err = readSheet(book, name); len(s.rows) == 0 && s.err == nil {
			continue
		}
		total += len(s.rows)
		if total > mostInAll {
			return nil, errTooManyRows
		}
		if len(s.rows) > 0 {
			s.bold = boldRows(book, i, s.rows[min(len(s.rows), 2*headingDepth)-1].Number)
		}
		s.study()
		sheets = append(sheets, s)
	}
	return sheets, nil
}

func readSheet(book *excelize.File, name string) (rows []Row, err error) {
	stream, err := book.Rows(name)
	if err != nil {
		return nil, errUnreadable
	}
	defer stream.Close()
	for number := 1; stream.Next(); number++ {
		values, err := stream.Columns()
		if err != nil {
			return nil, errUnreadable
		} else if number > mostRows && len(values) > 0 {
			return nil, errTooManyRows
		}
		rows = appendRow(rows, name, number, values)
	}
	return rows, nil
}
