package i18n

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"arbitru/judge/message"
)

func TestNoPageAdvisesAFlagOrACommand(t *testing.T) {
	aboutProblems := regexp.MustCompile(`^(archive|check|export|import|progress|question|setter)\.`)
	forTheTerminal := regexp.MustCompile(`--[a-z]|sudo |arbitru [a-z]+|TMPDIR`)
	// The first is the name "an arbitru problem". Only "import --all", which no page runs, says the second.
	exempt := []string{"import.format.ours", "import.refusal.installer"}
	for _, language := range Languages {
		pages := In(language).ForPages()
		for code := range pages.Forms() {
			said := pages.Sentence(Text(code, "count", 2))
			if aboutProblems.MatchString(code) && forTheTerminal.MatchString(said) && !slices.Contains(exempt, code) {
				t.Errorf("%s: a page says %q for %s", language, said, code)
			}
		}
	}
}

func TestAFailureNamesFlagsInTheTerminalAndFieldsOnAPage(t *testing.T) {
	inner := Fail("import.numbered.own_groups")
	err := Fail("import.in_file", "file", "a.zip", "why", inner)
	onPage := func(language string) string { return In(language).ForPages().Sentence(message.TextOf(err)) }
	for got, want := range map[string]string{
		err.Error():  `"a.zip": it has groups of its own; remove --groups`,
		onPage("en"): `"a.zip": it has groups of its own; leave the field "Groups of tests" empty`,
		onPage("ro"): "„a.zip”: are deja grupele ei; lăsați gol câmpul „Grupe de teste”",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if !errors.Is(Fail("import.in_file", "file", "a", "why", fs.ErrNotExist), fs.ErrNotExist) {
		t.Error("the cause is not wrapped")
	}
}
