package bank

import (
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

func wantRomanian(t *testing.T, err error, want string) {
	t.Helper()
	got := i18n.In("ro").Sentence(message.TextOf(err))
	if !strings.HasPrefix(got, want) || strings.Contains(got, "toml") || strings.Contains(got, "[[") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFormsFaultsNameItsFieldsInRomanian(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, handWritten)
	special := func(lines string) func(*Form) {
		return func(f *Form) { f.Description, f.Special = "n: 1..100", lines }
	}
	for _, c := range []struct {
		change func(*Form)
		want   string
	}{
		{func(f *Form) { f.Time = "1" }, "scrieți limita de timp cu unitatea ei"},
		{func(f *Form) { f.Memory = "640GB" }, `limita de memorie: "640GB" este în afara limitelor`},
		{func(f *Form) { f.Description = "m: 1..9\n1 <= n <= 100000" }, "linia 2 din descrierea datelor de intrare: " +
			"scrieți această linie așa: n: 1..100000"},
		{func(f *Form) { f.Description = "n: 1..9\na[n]: 1..5 distinct" },
			"linia 2 din descrierea datelor de intrare: când n = 9, a are nevoie de 9 valori distincte"},
		{special("n: min\n\nn: 500"), "linia 3 din testele speciale: 500 este în afara intervalului lui n"},
		{special("m: max"), `linia 1 din testele speciale: "m" nu apare în descriere`},
		{func(f *Form) { f.Output = "suma mea.out" }, `Fișier de ieșire: "suma mea.out" nu poate fi numele`},
		{func(f *Form) { f.Input = "stdin" }, `fișierul de intrare s-ar numi "stdin"; pentru citire de la tastatură`},
		{func(f *Form) { f.Input, f.Output = "a.txt", "A.txt" }, "fișierul de intrare și cel de ieșire au același nume"},
		{func(f *Form) { f.Title = strings.Repeat("ă", 101) }, "titlul trebuie să fie o singură linie"},
		{func(f *Form) { f.Tags = strings.Repeat("a", 41) }, `eticheta "aaa`},
	} {
		_, err := edited(t, b, p, c.change)
		wantRomanian(t, err, c.want)
	}
}

func TestAFormsFaultsExplainWhatItDoesNotShow(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, "name = 'sums'\nmodel = 'builtin:gondola'\n[limits]\ntime = '1s'\nmemory = '2MB'\n"+
		"[input]\ndescribe = 'n: 1..100'\n[[groups]]\nname = 'small'\npoints = 50\n"+
		"[[groups]]\nname = 'large'\npoints = 50\n[[tests]]\nfiles = 'tests/1.in'\ngroups = 'small'\n"+
		"[[tests]]\nwith = 'n: 50..100'\ncount = 2\ngroups = 'large'\n")
	for _, c := range []struct {
		change func(*Form)
		want   string
	}{
		{func(f *Form) { f.Description = "n: 1..9" }, "descrierea datelor de intrare nu se mai potrivește cu „n: 50..100”"},
		{func(f *Form) { f.Description = "" }, "descrierea datelor de intrare nu poate fi ștearsă"},
		{func(f *Form) { f.Tests[0] = PastedTest{File: "tests/1.in"} }, "subtaskul 1 nu are teste"},
		{func(f *Form) { f.Tests = append(f.Tests, PastedTest{"", "1", "1", ""}) }, "alegeți un subtask pentru acest test"},
	} {
		_, err := edited(t, b, p, c.change)
		wantRomanian(t, err, c.want)
	}
}

func TestRemovingTheSolutionNamesATestThatNeedsIt(t *testing.T) {
	b := newBank(t)
	p := must(edited(t, b, addSums(t, b, handWritten), func(f *Form) { f.Solution, f.Tests[0].Answer = "int main(){}", "" }))
	_, err := edited(t, b, p, func(f *Form) { f.Solution = "" })
	wantRomanian(t, err, `testul "tests/1.in" nu are răspuns; scrieți-i răspunsul sau o soluție`)
}

func TestAFaultInAnEditedFileKeepsItsLine(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, handWritten)
	e := must(b.Edit(t.Context(), p))
	if err := e.Put("problem.toml", []byte(strings.Replace(handWritten, `"64MB"`, "64", 1))); err != nil {
		t.Fatal(err)
	}
	_, err := e.Save(t.Context(), Draft{Name: p.Name, After: p.VersionID})
	const want = `problem.toml, linia 7: memory "64" nu are unitate de măsură; scrieți "64MB"`
	if got := i18n.In("ro").Sentence(message.TextOf(err)); !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
