package message

import (
	"errors"
	"fmt"
	"testing"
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
