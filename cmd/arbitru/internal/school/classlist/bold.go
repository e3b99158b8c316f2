package classlist

import (
	"bytes"
	"encoding/xml"
	"path"

	"github.com/xuri/excelize/v2"
)

// boldRows finds the rows up to last whose values are all bold. It is only a hint, so faults end it quietly.
// It streams the XML because GetCellStyle builds the whole grid, which a small file can make gigabytes large.
func boldRows(book *excelize.File, sheet, last int) map[int]bool {
	bold := map[int]bool{}
	decoder := xml.NewDecoder(bytes.NewReader(sheetXML(book, sheet)))
	for range last {
		row, found := nextRow(decoder)
		if !found {
			break
		}
		for _, cell := range row.Cells {
			if cell.Value == "" && cell.Inline == nil {
				continue
			}
			style, err := book.GetStyle(cell.Style)
			if bold[row.Number] = err == nil && style.Font != nil && style.Font.Bold; !bold[row.Number] {
				break
			}
		}
	}
	return bold
}

type styledRow struct {
	Number int `xml:"r,attr"`
	Cells  []struct {
		Style  int       `xml:"s,attr"`
		Value  string    `xml:"v"`
		Inline *struct{} `xml:"is"`
	} `xml:"c"`
}

func nextRow(decoder *xml.Decoder) (row styledRow, found bool) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return row, false
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "row" {
			found = decoder.DecodeElement(&row, &start) == nil
			return row, found
		}
	}
}

func sheetXML(book *excelize.File, sheet int) []byte {
	part := func(name string) []byte {
		value, _ := book.Pkg.Load(name)
		data, _ := value.([]byte)
		return data
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) != nil {
		return nil
	}
	for _, link := range links.All {
		if link.ID != book.WorkBook.Sheets.Sheet[sheet].ID {
			continue
		} else if path.IsAbs(link.Target) {
			return part(link.Target[1:])
		}
		return part(path.Join("xl", link.Target))
	}
	return nil
}
