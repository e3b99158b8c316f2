// Package classlist reads pupils' names from a list as teachers keep it: CSV in any of Excel's forms, a
// workbook, or one name a line. It says where it found them, so that a teacher can correct it. It makes no accounts.
package classlist

import (
	"bytes"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// The limits on one list.
const (
	MostPupils = 2000
	Largest    = 2 * units.MiB

	mostRows    = 10 * MostPupils
	mostColumns = 100 // those further right are not read
)

// Pupil is a row of the list. Without a class column, Class is the sheet's name if that looks like a class.
type Pupil struct {
	Name, Class string
	Row         int // its index in List.Rows
}

// Layout says where the pupils are. The zero value leaves all to be worked out.
type Layout struct {
	Sheets []string // nil: work it out
	Name   []int    // columns, from 0, joined in order; nil: work out Name, Class and First for each sheet
	Class  int      // column + 1, or 0 for none
	First  int      // how many non-empty rows of each sheet come before the first pupil
}

// Row is a row that holds something.
type Row struct {
	Sheet  string
	Number int      // as the spreadsheet or editor numbers it
	Cells  []string // up to the last that holds something
}

// List is what was read. It has no Pupils if the columns are ambiguous, or if those asked for hold no names.
type List struct {
	// Layout is what was used, and gives the same list again. Its Name is nil if the columns are
	// ambiguous, or if they differ from sheet to sheet.
	Layout   Layout
	Sheets   []string // all sheets of a workbook that hold anything; nil for text
	Columns  []string // a label for each column: its heading, or else its first value
	Rows     []Row    // every non-empty row of the sheets used
	Pupils   []Pupil
	Skipped  []int // indexes in Rows that are neither pupils nor a known heading
	Doubtful bool  // some sheet has no known heading, so the columns are a guess
}

// Read fails with an i18n.Error that says what to change.
func Read(data []byte, layout Layout) (List, error) {
	if units.Bytes(len(data)) > Largest {
		return List{}, i18n.Refuse(i18n.TooLarge, "list.too_large", "limit", Largest)
	}
	read := readText
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		read = readWorkbook
	}
	all, err := read(data)
	if err != nil {
		return List{}, err
	}
	used, err := chooseSheets(all, layout.Sheets)
	if err != nil {
		return List{}, err
	}
	if err := layout.check(used); err != nil {
		return List{}, err
	}
	var list List
	if len(layout.Name) > 0 {
		list = follow(used, layout)
	} else if list = workOut(used); len(list.Pupils) == 0 && !slices.ContainsFunc(used, (*sheet).ambiguous) {
		return List{}, errNoNames
	}
	list.Sheets, list.Layout.Sheets = sheetNames(all), sheetNames(used)
	if err := list.check(); err != nil {
		return List{}, err
	}
	return list, nil
}

var (
	errNoNames     = i18n.Refuse(i18n.Invalid, "list.no_names")
	errTooManyRows = i18n.Refuse(i18n.TooLarge, "list.too_many_rows", "limit", mostRows)
)

func (l List) check() error {
	for _, pupil := range l.Pupils {
		// Excel writes ? for ș and ț, which its code pages lack.
		if strings.ContainsAny(pupil.Name, "?\ufffd") {
			return i18n.Refuse(i18n.Invalid, "list.lost_letter",
				"name", shorten(pupil.Name), "row", l.Rows[pupil.Row].Number)
		}
	}
	switch {
	case len(l.Pupils) > MostPupils:
		return i18n.Refuse(i18n.TooLarge, "list.too_many_pupils", "limit", MostPupils)
	case len(l.Rows) > mostRows:
		return errTooManyRows
	}
	return nil
}

func shorten(text string) string {
	const longest = 60
	runes := []rune(text)
	return string(runes[:min(len(runes), longest)])
}
