package bank

import (
	"slices"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

func TestAReportThatWasStoredInEnglishStillReads(t *testing.T) {
	report := ReportOf(store.BankVersion{Imported: `{"Name":"sum","Proved":true,
		"Understood":[{"Subject":"limits","Text":"0.5 s, 2 MB"}],
		"Warnings":["{\"code\":\"import.one_test\"}\n"],"Lost":["other files: \"a\"\nnull"]}`})
	got := i18n.EachInEnglish(slices.Concat(report.Warnings, report.Lost, []message.Text{report.Understood[0].Text}))
	want := []string{"it has a single test, which may be only an example", "other files: \"a\"\nnull", "0.5 s, 2 MB"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
