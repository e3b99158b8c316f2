package worksheet

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"arbitru/problems/units"
)

// In each text, «old|new» marks what filling in participant 12 with three quarters must change.
var sheets = map[string]string{
	"as Moodle saves it": `Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)","Feedback comments"
"Participant 11","Elev, Unu",9,"No submission",50.00,100.00,Yes,"Monday, 7 December 2026, 10:15 AM","said ""hi""
twice"
"Participant 12","Elev Doi",9,Submitted,«|75.00»,100.00,Yes,-,«|"a: 1/2"»
`,
	"Romanian, with decimal commas": "Identificator,Nume,Stare,Notă,Notă maximă,Se poate schimba,Ultima modificare,Comentarii\r\n" +
		`Participantul 12,Ştefan,Trimis,«"5,00"|"7,50"»,"10,00",Da,-,«"vechi"|"a: 1/2"»` + "\r\n",
	"saved again by Excel, under a title": "Tema 1;;;;;;;\r\n\r\nID;Name;Status;Bewertung;Bestwertung;Änderbar;Geändert;Hinweis\r\n" +
		"Teilnehmer/in12;Zwei;;«|7,50»;10;Ja;-;«|\"a: 1/2\"»\r\n;;;;;;;\r\n",
	"tabs, no comments, everyone already at the maximum": "Identifier\tFull name\tYear\tGrade\tMaximum Grade\tCan change\tModified\tModified\r" +
		"Participant 12\tDoi\t9\t«10.00|7.50»\t10.00\tYes\t-\t-",
	"blind": "Identifier,Status,Grade,Maximum Grade,Can change,Modified\n" +
		"Participant 12,Submitted,«|7.50»,10.00,Yes,-\n",
	"numbers added at the end": "Identifier,Full name,Status,Grade,Maximum Grade,Can change,Modified,Bonus,Of\n" +
		"Participant 12,Doi,Submitted,«|7.50»,10.00,Yes,-,1,2\n",
	"a short row": "Identifier,Full name,Status,Grade,Maximum Grade,Can change,Feedback comments\nParticipant 12,Doi,,«|15.00»,20,Yes«|,\"a: 1/2\"»\n",
}

func versions(text string) (before, after string) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '«' || r == '»' })
	for i, part := range parts {
		old, changed := part, part
		if i%2 == 1 {
			old, changed, _ = strings.Cut(part, "|")
		}
		before, after = before+old, after+changed
	}
	return before, after
}

func TestOnlyTheGradeAndTheCommentChange(t *testing.T) {
	encodings := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, charmap.Windows1250, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}
	for name, text := range sheets {
		for _, as := range encodings {
			before, after := versions(text)
			before, _ = as.NewEncoder().String(before)
			after, _ = as.NewEncoder().String(after)
			// A sheet that is filled in already stays as it is.
			for _, given := range []string{before, after} {
				w, err := Parse([]byte(given))
				if err != nil {
					t.Fatalf("%s in %v: %v", name, as, err)
				}
				p := w.Participants[len(w.Participants)-1]
				w.Fill(p, w.Maximum().Mul(units.Ratio(3, 4)), "a: 1/2")
				if got, err := w.Bytes(); p.ID != "12" || string(got) != after || err != nil {
					t.Errorf("%s in %v: id %s, %v\n got %q\nwant %q", name, as, p.ID, err, got, after)
				}
			}
		}
	}
}

// The empty column before the year must not be taken for the grades instead.
func TestADamagedRowIsNamed(t *testing.T) {
	for cells, want := range map[string]string{
		"absent,10": `the row of "Unu" has "absent" under "Grade"`,
		"5,1O":      `"1O" under "Maximum Grade"`,
		"5,100":     `the row of "Unu"`,
	} {
		text := "Identifier,Full name,Status,Year,Grade,Maximum Grade\nParticipant 1,Unu,,9," + cells + "\nParticipant 2,Doi,,9,,10\nParticipant 3,Trei,,9,,10.00\n"
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", cells, err)
		}
	}
}

func TestAScaleIsRefusedWhateverNumbersPrecedeIt(t *testing.T) {
	for _, c := range [][2]string{
		{"Status,Grade,Scale,Can change,Modified", "Submitted,,\"Bad\nGood\",Yes,-"},
		{"Status,Grade,Scale", "Submitted,,10"},
		{"Tila,Eräpäivä,Arvosana,Asteikko,Muutettavissa,Muokattu", "Palautettu,-,2,\"1\n2\n3\",Kyllä,-"},
		{"Tila,Arvosana,Asteikko,Muutettavissa,Muokattu", "Palautettu,,Hyväksytty,Kyllä,-"},
	} {
		text := "Id,Name,ID number,Department," + c[0] + "\nP 1,Unu,1001,9," + c[1] + "\nP 2,Doi,1002,9," + c[1] + "\n"
		if _, err := Parse([]byte(text)); !errors.Is(err, errScale) {
			t.Errorf("%s: %v", c[0], err)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "no row starts with an identifier",
		"user,a,b,total\nana,1,2,3\n": "no row starts with an identifier",
		"PK\x03\x04":                  "spreadsheet, not CSV",
		"Identifier,Full name,Status,Grade,Scale\nParticipant 1,Unu,,,\"Bad\nGood\"\n": "graded in points",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
