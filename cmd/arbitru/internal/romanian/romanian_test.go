package romanian

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestTranslate(t *testing.T) {
	for english, want := range map[string]string{
		"the program used more than 2048 KB of memory":                     "programul a folosit mai mult de 2048 KB de memorie",
		"the program ran for more than 0.5 s":                              "programul a rulat mai mult de 0.5 s",
		"line 2, value 3: expected 7, got $1":                              "linia 2, valoarea 3: trebuia 7, dar ai scris $1",
		"gondola.out was not created; the program printed to the screen":   "gondola.out nu a fost creat; programul a afișat pe ecran",
		"the program returned 1 instead of 0: ZeroDivisionError: division": "programul a returnat 1 în loc de 0: ZeroDivisionError: division",
	} {
		if got := Translate(english); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// A message that is reworded or added in the judge must be translated too.
func TestEveryHintAndVerdictIsKnown(t *testing.T) {
	verbs := regexp.MustCompile(`%[sdv]`)
	english := regexp.MustCompile(`\b(the|is|was|and|than|instead|only)\b`)
	checked := 0
	for _, file := range []string{"assess.go", "hints.go"} {
		parsed, err := parser.ParseFile(token.NewFileSet(), "../../../../judge/"+file, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(parsed) {
			literal, ok := node.(*ast.BasicLit)
			if !ok || !strings.HasPrefix(literal.Value, `"`) {
				continue
			}
			text, _ := strconv.Unquote(literal.Value)
			// Where a message is put together from parts, a value comes before or after.
			text = "7" + strings.ReplaceAll(verbs.ReplaceAllString(text, "7"), "%%", "%") + "7"
			if english.MatchString(text) {
				checked++
			}
			if got := Translate(text); english.MatchString(got) {
				t.Errorf("%s: still in English: %s", file, got)
			}
		}
	}
	if checked < 30 {
		t.Errorf("only %d messages were found", checked)
	}
}
