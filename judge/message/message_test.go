package message

import (
	"testing"
	"time"

	"arbitru/problems/units"
)

func romanian(t *testing.T) *Catalogue {
	t.Helper()
	catalogue, err := NewCatalogue("ro")
	if err != nil {
		t.Fatal(err)
	}
	return catalogue
}

func TestPublic(t *testing.T) {
	slow := New("run.too_slow", Public("limit", time.Second))
	at := func(line Arg) Text { return New("check.wrong_length", Public("where", New("check.line", line))) }
	for name, c := range map[string]struct {
		text Text
		want string
	}{
		"public arguments":      {slow, "the program ran for more than 1 s"},
		"a public form":         {New("run.returned", Secret("status", 7)), "the program did not end with return 0"},
		"no public form":        {New("run.refused_call", Secret("calls", "kill")), ""},
		"a secret message":      {slow.Secret(), ""},
		"nested and public":     {at(Public("line", 3)), "line 3: a long value has the wrong length"},
		"a nested secret":       {at(Secret("line", 3)), ""},
		"a nested secret text":  {New("check.wrong_length", Public("where", slow.Secret())), ""},
		"a quote among others":  {Quote("42") + slow, "the program ran for more than 1 s"},
		"damaged":               {"expected 42\n", ""},
		"a quote that imitates": {Quote("\n" + string(slow)), ""},
	} {
		public := c.text.Public()
		if public.Clauses() != c.want || public.Public() != public {
			t.Errorf("%s: got %q, want %q", name, public, c.want)
		}
	}
}

func TestRomanian(t *testing.T) {
	files := func(count int) Text { return New("run.too_many_files", Public("count", count)) }
	const words = "the program aborted after 0.5 s {{.said}}"
	for text, want := range map[Text]string{
		files(1):     "programul a creat mai mult de un fișier",
		files(19):    "programul a creat mai mult de 19 fișiere",
		files(20):    "programul a creat mai mult de 20 de fișiere",
		Quote(words): words,

		New("run.too_slow", Public("limit", time.Second/2)): "programul a rulat mai mult de 0,5 s",
		New("quote", Public("words", units.Ratio(200, 3))):  "66,67",
		New("run.aborted", Secret("said", words)):           "programul s-a oprit forțat (SIGABRT): " + words,
		New("run.aborted", Secret("said", "")).Secret():     "programul s-a oprit forțat (SIGABRT)",
		New("from.a_later_version"):                         "from.a_later_version",
	} {
		if got := romanian(t).Sentence(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJoinKeepsTheFirstOfEach(t *testing.T) {
	if got := Join(Quote("a"), "", Quote("b")+Quote("a"), Quote("\x1b")).Lines(); got != "a\nb\n\\x1b" {
		t.Errorf("got %q", got)
	}
}
