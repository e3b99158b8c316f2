package classlist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestListsAsTeachersSaveThem(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"Clasa a V-a"}, {}, {"Nr.", "Elev"}, {1, "Pop Ana"}, {2, "Țurcan Ștefan"}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	workbook, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	const two, inClass = "[{Pop Ana } {Țurcan Ștefan }]", "[{Pop Ana 5A} {Țurcan Ștefan 5A}]"
	for text, want := range map[string]string{
		"Pop Ana\nȚurcan Ștefan":                                 two,
		"Lista elevilor\n1. Pop  Ana\n\n2) Ţurcan\u00a0Ştefan\n": two,
		"Catalog, 2026;;\r\n;;\r\nNr. crt.;Nume;Prenume\r\n1;Pop;Ana\r\n2;\xdeurcan;\xaatefan\r\nTotal;2;\r\n": two,
		"\ufeffsep=,\nname,class,email\nPop Ana,5A,a@b.ro\n\"Țurcan Ștefan\",5A,":                              inClass,
		"Numele și prenumele elevului\tClasa\nPop Ana\t5A\nȚurcan Ștefan\t5A\nDiriginte: X\t":                  inClass,
		"1;Pop;Ana;5A\n2;Țurcan;Ștefan;5A":                                                                     inClass,
		workbook.String():                                                                                      two,
		"Pop Ana,5A,F\nȚurcan Ștefan,5A,M":                                                                     inClass,
		"Pop Ana,5A,Admis":                                                                                     "no heading",
		"Nume;Prenume\n?urcan;?tefan":                                                                          "CSV UTF-8",
		"Pop;Ana;Brașov\nIon;Dan;Cluj":                                                                         "no heading",
		"\n":                                                                                                   "no names",
		"PK\x03\x04broken":                                                                                     "cannot be read",
		strings.Repeat("Ana\n", MostPupils+1):                                                                  "more than 2000",
	} {
		if list, err := Read([]byte(text)); !strings.Contains(fmt.Sprint(list.Pupils, err), want) {
			t.Errorf("%.80q gives %.200v, %v; want %s", text, list, err, want)
		}
	}
}
