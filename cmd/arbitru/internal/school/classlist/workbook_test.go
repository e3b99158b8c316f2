package classlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// workbook takes a sheet's name and its comma-separated rows in turn. The first sheet is the open one.
func workbook(t *testing.T, edit func(*excelize.File) error, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	err := book.SetSheetName("Sheet1", sheets[0])
	for sheet := range slices.Chunk(sheets, 2) {
		_, failure := book.NewSheet(sheet[0])
		err = errors.Join(err, failure)
		for i, line := range strings.Split(sheet[1], "\n") {
			cells := strings.Split(line, ",")
			if line != "" {
				err = errors.Join(err, book.SetSheetRow(sheet[0], fmt.Sprint("A", i+1), &cells))
			}
		}
	}
	if edit != nil {
		err = errors.Join(err, edit(book))
	}
	data, failure := book.WriteToBuffer()
	if err = errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestOneClassOnEachSheet(t *testing.T) {
	book := workbook(t, func(book *excelize.File) error { return book.SetSheetVisible("8C", false) },
		"Note", "Cine aduce cretă?\nDe completat până vineri\nSe predă la secretariat",
		"5A", "Nr.,Elev\n1,Pop Ana", "Goală", "", "8C", "Nr.,Elev\n1,Dinu Ion",
		"a VI-a B", "Anul școlar,în curs\n\nNr.,Elev\n1,Rus Dan")
	list := read(t, book, Layout{})
	got := fmt.Sprintf("%s; %q %v %v %v", pupils(list), list.Sheets, list.Layout, list.Skipped, list.Rows[4])
	const want = `Pop Ana/5A, Rus Dan/a VI-a B; ["Note" "5A" "8C" "a VI-a B"] {[5A a VI-a B] [1] 0 1} [2] ` +
		`{a VI-a B 4 [1 Rus Dan]}`
	if got != want || list.Doubtful {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := pupils(read(t, book, Layout{Sheets: []string{"8C"}})); got != "Dinu Ion/8C" {
		t.Errorf("the hidden sheet gives %s", got)
	}
}

func TestWhichSheetsAreTaken(t *testing.T) {
	many := "Elev" + strings.Repeat("\nPop Ana", MostPupils)
	for want, sheets := range map[string][]string{
		"Pop Ana/5C, Rus Dan/5B":   {"5A", "Elev,Clasa\nPop Ana,5C", "5B", "Nr,Nume,Prenume\n1,Rus,Dan"},
		"Pop Ana, Rus Dan":         {"1", "Elev\nPop Ana", "Foaie2", "Rus Dan"},
		"Pop Ana":                  {"Sem 1", "Elev\nPop Ana", "Sem 2", "Elev\nPop Ana"},
		"ana, dan":                 {"Foaie1", "ana\ndan", "Foaie2", "de făcut"},
		"Rus Dan/5A":               {"5A", "Rus Dan", "5B", many},
		"Dinu Ion/Clasa 9 Mate":    {"Clasa 9 Mate", "Dinu Ion", "Date", strings.Repeat("\n", mostRows) + "x"},
		"Pop Ana/9A, Pop Ana/IX B": {"9A", "Név\nPop Ana", "IX B", "Pop Ana"},
	} {
		if got := pupils(read(t, workbook(t, nil, sheets...), Layout{})); got != want {
			t.Errorf("got %.80s; want %s", got, want)
		}
	}
}

func TestABoldFirstRowIsAHeading(t *testing.T) {
	for last, want := range map[string]string{"B1": two, "A1": "Soyad Ad, " + two, "B3": "Soyad Ad, " + two} {
		book := workbook(t, func(book *excelize.File) error {
			style, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
			return errors.Join(err, book.SetCellStyle("Liste", "A1", last, style))
		}, "Boş", "", "Liste", "Soyad,Ad\nPop,Ana\nȚurcan,Ștefan")
		if got := pupils(read(t, book, Layout{})); got != want {
			t.Errorf("bold up to %s gives %s", last, got)
		}
	}
}
