package testgen

import (
	"slices"
	"strings"
	"testing"

	"arbitru/judge/message"
)

func romanian(t *testing.T, text message.Text) string {
	t.Helper()
	catalogue, err := message.NewCatalogue("ro")
	if err != nil {
		t.Fatal(err)
	}
	return catalogue.Sentence(text)
}

func TestEveryNameOfAPlanIsInBothLanguages(t *testing.T) {
	var all message.Text
	for _, text := range []string{
		"x: 1..10^9, y: 1..999, z: 1..999",
		"n: 1..999, m: 1..999\na[n]: -999..999\ns[1..99]: 'a-z'\nrepeat 1..9\n  l: 1..n, r: l..n",
		"n: 2..99, m: n-1..min(999, n*(n-1)/2)\nrepeat m\n  u v: connected graph n, w: 1..999",
		"task: 1..2, n: 1..99\nwhen task == 2\n  a[n]: 1..9",
	} {
		for _, c := range mustParse(t, text).Cover(100) {
			all += c.Name
		}
	}
	inRomanian := romanian(t, all)
	for _, names := range []string{all.Clauses(), inRomanian} {
		if strings.Contains(names, "test_name.") || strings.Contains(names, "<no value>") {
			t.Errorf("a name lacks its wording or an argument: %s", names)
		}
	}
	for _, want := range []string{
		"dimensiuni maxime, valori minime",
		"lungimea lui s la minim, în rest dimensiuni maxime",
		"dimensiuni maxime, task = 2",
		"dimensiuni maxime, puține muchii, o stea",
	} {
		if !slices.Contains(strings.Split(inRomanian, "; "), want) {
			t.Errorf("no test is called %q", want)
		}
	}
}

func TestFaultsInRomanian(t *testing.T) {
	validate := func(description, input string) error {
		_, err := mustParse(t, description).Validate(strings.NewReader(input))
		return err
	}
	_, unknownName := Parse("n: 1..9\nrequire m < 3")
	for want, err := range map[string]error{
		"linia 2: valoarea 2 din 2 a lui a este 0, în afara intervalului 1..9": validate("n: 2\na[n]: 1..9", "2\n1 0\n"),

		"linia 1: s are o literă, mai puțin de 2":     validate("s[2..20]: 'a'", "a\n"),
		"linia 1: s are mai mult de 20 de litere":     validate("s[2..20]: 'a'", strings.Repeat("a", 21)),
		"după n se aștepta sfârșitul liniei, dar mai": validate("n: 1..9", "1 2\n"),
		"(numele m nu este cunoscut)":                 unknownName,
	} {
		if got := romanian(t, message.TextOf(err)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
