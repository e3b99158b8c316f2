package report

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

func romanianPages() Pages {
	ana := row("Ana", judge.Partial, units.Ratio(200, 3))
	entry := ana.Entries[0]
	entry.Path, entry.Evidence = "Ana/<b>.c", i18n.Text("homework.evidence.folder")
	entry.Limits.Time, entry.Limits.Memory = 500*time.Millisecond, units.MiB
	entry.Judgement.ProblemDigest = "an earlier version"
	entry.Judgement.Notes = i18n.Text("homework.binary")
	entry.Judgement.Tests = []judge.TestResult{{Verdict: judge.WrongAnswer, Reason: message.Quote("<b>it is empty")}}
	problem := &problems.Problem{Name: "sum", MaxScore: units.Ratio(100, 1), FS: fstest.MapFS{}}
	return Pages{
		Language: "ro",
		Book: grading.Gradebook{
			Problems: []*problems.Problem{problem, problem}, Rule: marks.Last,
			Rows:   []grading.Row{ana, row("Dan", judge.JudgeError, units.Points{})},
			Unused: []homework.Unused{{Path: "x.c", Reason: i18n.Text("homework.no_folder")}},
		},
		Copies: []similar.Comparison{similar.Compare(repeated(similar.Source{Text: "int main() {}"}, 20), similar.Given{}), {}},
		Source: func(*grading.Entry) ([]byte, error) { return []byte("int main() {}"), nil },
	}
}

func wantAll(t *testing.T, html string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestReportInRomanian(t *testing.T) {
	var html strings.Builder
	if err := romanianPages().WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	wantAll(t, html.String(), `<html lang="ro">`, "contează ultima", "<dd>66,67</dd>", "Timp, din 0,5 s",
		"Cele două texte sunt la fel.", "dosarul niciunui elev", "este un fișier binar", "răspuns greșit", "<b>JE</b>",
		"Ana/&lt;b&gt;.c, atribuită problemei pe baza dosarului", "&lt;b&gt;it is empty")
}

func TestFeedbackHoldsBothLanguages(t *testing.T) {
	pages := romanianPages()
	for i, want := range [][2][]string{
		{{"Total: 66,67 din 200", "un fișier binar"}, {"Total: 66.67 out of 200", "a binary file"}},
		{{"încă nu se știe", "Nu este vina ta"}, {"not known yet", "not your fault"}},
	} {
		var html strings.Builder
		if err := pages.WriteFeedback(&html, pages.Book.Rows[i]); err != nil {
			t.Fatal(err)
		}
		romanian, english, _ := strings.Cut(html.String(), `<main lang="en">`)
		wantAll(t, romanian, want[0]...)
		wantAll(t, english, want[1]...)
	}
}

func TestOnlyTheSpreadsheetForPeopleIsTranslated(t *testing.T) {
	var csv, xlsx bytes.Buffer
	if err := romanianPages().WriteCSV(&csv); err != nil {
		t.Fatal(err)
	}
	wantAll(t, csv.String(), "user,sum,sum,total", "Ana,66.67,,66.67")
	if err := romanianPages().WriteXLSX(&xlsx); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&xlsx)
	if err != nil {
		t.Fatal(err)
	}
	if heading, err := file.GetCellValue("Punctaje", "A1"); heading != "elev" {
		t.Errorf("%q, %v", heading, err)
	}
}

func TestOnlyTheTeacherSeesAHiddenTestsValues(t *testing.T) {
	pages := romanianPages()
	thrown := message.New("explain.exception", message.Secret("error", "<i>7777"))
	pages.Book.Rows[0].Entries[0].Findings = []judge.Finding{
		{Kind: "exception", Line: 1, Test: "4242", Text: thrown},
		{Kind: "time", Line: 9, Text: message.New("explain.time")},
	}
	var teachers, pupils strings.Builder
	if err := errors.Join(pages.WriteHTML(&teachers), pages.WriteFeedback(&pupils, pages.Book.Rows[0])); err != nil {
		t.Fatal(err)
	}
	wantAll(t, teachers.String(), "&lt;i&gt;7777", "la testul 4242")
	wantAll(t, pupils.String(), `<a href="#ro0-1">Linia 1</a>`, `<mark class="faulty" id="ro0-1">`,
		`<mark class="faulty" id="en0-1">`, "Line 9: time", "The program stopped on this line with an error")
	if page := pupils.String(); strings.Contains(page, "7777") || strings.Contains(page, "4242") {
		t.Error("the pupil's page tells of the hidden test")
	}
}
