package classlist

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
)

// read also checks that the layout reported gives the same list.
func read(t *testing.T, data string, layout Layout) List {
	t.Helper()
	list, err := Read([]byte(data), layout)
	if err != nil {
		t.Fatalf("%.80q: %v", data, err)
	}
	if again, err := Read([]byte(data), list.Layout); !reflect.DeepEqual(again, list) {
		t.Errorf("%.80q gives\n%+v, then\n%+v, %v", data, list, again, err)
	}
	return list
}

func pupils(list List) string {
	var all []string
	for _, pupil := range list.Pupils {
		all = append(all, strings.TrimSuffix(pupil.Name+"/"+pupil.Class, "/"))
	}
	return strings.Join(all, ", ")
}

const two, inClass = "Pop Ana, Țurcan Ștefan", "Pop Ana/5A, Țurcan Ștefan/5A"

func TestListsAsTeachersSaveThem(t *testing.T) {
	for want, texts := range map[string][]string{
		two: {
			"Pop Ana\nȚurcan Ștefan",
			"Pop;Ana\nȚurcan;Ștefan",
			"Lista elevilor\n1. Pop  Ana\n\n2) Ţurcan\u00a0Ştefan\n",
			"Catalog, 2026;;\r\n;;\r\nNr. crt.;Nume;Prenume\r\n1;Pop;Ana\r\n2;\xdeurcan;\xaatefan\r\nTotal;2;\r\n",
		},
		inClass: {
			"\ufeffsep=,\nname,class,email\nPop Ana,5A,a@b.ro\n\"Țurcan Ștefan\",5A,",
			"Numele și prenumele elevului\tClasa\nPop Ana\t5A\nȚurcan Ștefan\t5A\nDiriginte: X\t",
			"1;Pop;Ana;5A\n2;Țurcan;Ștefan;5A",
			"Pop Ana,5A,F\nȚurcan Ștefan,5A,M",
		},
		"Ana, Dan, Ion Pop":                  {"Ana\nDan\nIon Pop"},
		"Anna Schüler, Dan Rus":              {"Anna Schüler\nDan Rus"},
		"Pop Ana, Rus Dan/5A, Dinu Ioana/5A": {"Pop Ana,\nRus Dan,5A\nDinu Ioana,5A"},
	} {
		for _, text := range texts {
			if got := pupils(read(t, text, Layout{})); got != want {
				t.Errorf("%q gives %s; want %s", text, got, want)
			}
		}
	}
}

func TestUnknownHeadingsAreSkipped(t *testing.T) {
	for _, c := range []struct {
		rows, want string
		tops       []string
	}{
		{"Pop Ana,5A\nȚurcan Ștefan,5A", inClass, []string{
			"Név,Osztály", "Cursant,Clasa", "Ad Soyad,Şube", "Okul Listesi\nAd Soyad,Şube", "Névsor 5A",
		}},
		{"Sting,5A\nPop Ana,5A", "Sting/5A, Pop Ana/5A", []string{"Név,Osztály"}},
		{"Pop Ana,5A", "Pop Ana/5A", []string{"Ad Soyad,Şube"}},
		{"Pop Ana\nȚurcan Ștefan", two, []string{
			"Cursant", "Nom", "Schüler", "Öğrenci", "Tanuló neve", "Nume Cursant", "Lista elevilor\nOpiskelija",
		}},
		{"Pop;Ana\nȚurcan;Ștefan", two, []string{"Nom;Prénom", "Vezetéknév;Keresztnév"}},
		{"1;Pop;Ana\n2;Țurcan;Ștefan", two, []string{"Sıra;Soyad;Ad"}},
		{"Ana\nDan", "Ana, Dan", []string{"Cursant", "Schüler"}},
	} {
		for _, top := range c.tops {
			list, skipped := read(t, top+"\n"+c.rows, Layout{}), strings.Count(top, "\n")+1
			if pupils(list) != c.want || !list.Doubtful || len(list.Skipped) != skipped ||
				list.Layout.First != skipped {
				t.Errorf("under %q: %+v", top, list)
			}
		}
	}
}

func TestTheListSaysWhatItUsed(t *testing.T) {
	text := "Catalog\n\n\"Nr.\ncrt.\";Elev;Clasa\n1;Pop Ana;5A;da\n;;\nNr. crt.;Elev;Clasa\nTotal;1\n"
	heading := []string{"Nr. crt.", "Elev", "Clasa"}
	want := List{
		Layout:  Layout{Name: []int{1}, Class: 3, First: 2},
		Columns: []string{"Nr. crt.", "Elev", "Clasa", "da"},
		Rows: []Row{
			{"", 1, []string{"Catalog"}}, {"", 3, heading}, {"", 5, []string{"1", "Pop Ana", "5A", "da"}},
			{"", 7, heading}, {"", 8, []string{"Total", "1"}},
		},
		Pupils:  []Pupil{{"Pop Ana", "5A", 2}},
		Skipped: []int{0, 4},
	}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got := read(t, strings.ReplaceAll(text, "\n", end), Layout{}); !reflect.DeepEqual(got, want) {
			t.Errorf("with %q: %+v", end, got)
		}
	}
}

func TestTheTeacherCorrectsTheGuess(t *testing.T) {
	for _, c := range []struct {
		text, guessed, columns string
		layout                 Layout
		want                   string
	}{
		{"Ana;Pop;Brașov\nDan;Rus;Cluj", "", "[Ana Pop Brașov]", Layout{Name: []int{1, 0}}, "Pop Ana, Rus Dan"},
		{"Ad,Sınıf,Not\nAna,5A,Bine", "", "[Ad Sınıf Not]", Layout{Name: []int{0}, Class: 2, First: 1}, "Ana/5A"},
		{"Sting\nPop Ana", "Pop Ana", "[Sting]", Layout{Name: []int{0}}, "Sting, Pop Ana"},
		{"Pop Ana;1", "Pop Ana", "[Pop Ana 1]", Layout{Name: []int{1}}, ""},
	} {
		list := read(t, c.text, Layout{})
		if pupils(list) != c.guessed || fmt.Sprint(list.Columns) != c.columns || !list.Doubtful || list.Rows == nil {
			t.Errorf("%q gives %+v", c.text, list)
		}
		if got := pupils(read(t, c.text, c.layout)); got != c.want {
			t.Errorf("%q with %v gives %s", c.text, c.layout, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	const text = "Pop Ana,5A"
	book := workbook(t, nil, "5A", text)
	for _, c := range []struct {
		data   string
		layout Layout
		reason i18n.Reason
		want   string
	}{
		{"Nume;Prenume\n?urcan;?tefan", Layout{}, i18n.Invalid, `"?urcan ?tefan" on row 2`},
		{"\n", Layout{}, i18n.Invalid, "no names"},
		{"Nume\n", Layout{}, i18n.Invalid, "no names"},
		{"Cursant\n", Layout{}, i18n.Invalid, "no names"},
		{"1\n2\n", Layout{}, i18n.Invalid, "no names"},
		{"PK\x03\x04broken", Layout{}, i18n.Invalid, "cannot be read"},
		{strings.Repeat("Ana\n", MostPupils+1), Layout{}, i18n.TooLarge, "2000 pupils"},
		{"Nume\nAna\n" + strings.Repeat("1\n", mostRows), Layout{}, i18n.TooLarge, "000 rows"},
		{workbook(t, nil, "5A", strings.Repeat("\n", mostRows)+text), Layout{}, i18n.TooLarge, "000 rows"},
		{strings.Repeat("a", int(Largest)+1), Layout{}, i18n.TooLarge, "larger than 2"},
		{text, Layout{Name: []int{-1}}, i18n.Invalid, "from 1 to 2"},
		{text, Layout{Name: []int{2}}, i18n.Invalid, "from 1 to 2"},
		{text, Layout{Name: []int{0, 0}}, i18n.Invalid, "column 1 is chosen twice"},
		{text, Layout{Name: []int{0}, Class: math.MinInt}, i18n.Invalid, "from 1 to 2"},
		{text, Layout{Name: []int{0}, Class: 3}, i18n.Invalid, "from 1 to 2"},
		{text, Layout{Name: []int{0}, First: -1}, i18n.Invalid, "outside the list"},
		{text, Layout{Name: []int{0}, First: math.MaxInt}, i18n.Invalid, "outside the list"},
		{text, Layout{Sheets: []string{"5A"}}, i18n.Invalid, `"5A" is missing`},
		{book, Layout{Sheets: []string{"5B"}}, i18n.Invalid, `"5B" is missing`},
		{book, Layout{Sheets: []string{"5A", "5A"}}, i18n.Invalid, `"5A" is chosen twice`},
	} {
		_, err := Read([]byte(c.data), c.layout)
		refusal, ok := errors.AsType[i18n.Error](err)
		if !ok || refusal.Reason != c.reason || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q with %v: %v; want %s", c.data, c.layout, err, c.want)
		}
	}
}

func FuzzTheLayoutGivesTheSameList(f *testing.F) {
	f.Add("Lista\nNév,Osztály\nAna Pop,9A\n\"Dan\nRus\",9A\nTotal,2")
	f.Add("sep=;\r\nNr;Nume;Prenume\r\n1;Pop;Ana")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Read([]byte(text), Layout{}); err == nil {
			read(t, text, Layout{})
		}
	})
}
