package message

import (
	"errors"
	"fmt"
	"testing"

	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

func TestTextOfAnError(t *testing.T) {
	coded := NewError("run.too_many_files", "count", 20)
	const inRomanian = "programul a creat mai mult de 20 de fișiere"
	for err, want := range map[error]string{
		coded:                           inRomanian,
		fmt.Errorf("test 3: %w", coded): inRomanian,
		errors.New("disk full"):         "disk full",
		nil:                             "",

		NewError("quote", "words", coded): inRomanian,
	} {
		if got := romanian(t).Sentence(TextOf(err)); got != want {
			t.Errorf("%v gives %q, want %q", err, got, want)
		}
	}
	if got, want := coded.Error(), "the program created more than 20 files"; got != want {
		t.Errorf("it prints as %q, want %q", got, want)
	}
}

func TestErrorsOfImportedPackagesHaveTheSameEnglishAndARomanian(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for _, err := range []error{
		second(units.ParseTime("soon")), second(units.ParseTime("2")), second(units.ParseTime("2 weeks")),
		second(units.ParseTime("9h")), second(units.ParseBytes("2,048KB")), second(units.ParseBytes("99GB")),
		second(units.ParsePoints("half")), plaintext.ErrBinary,
	} {
		text := TextOf(err)
		if text.Clauses() != err.Error() || romanian(t).Sentence(text) == err.Error() {
			t.Errorf("%q is worded %q and %q", err, text.Clauses(), romanian(t).Sentence(text))
		}
	}
}
