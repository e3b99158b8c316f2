package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"arbitru/problems/units"
	"arbitru/testgen"
)

var placeholder = regexp.MustCompile(`\{\{[^}]*?\.(\w+)`)

func argumentsOf(forms map[string]string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(forms["other"], -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryCodeHasEveryTranslation(t *testing.T) {
	plurals := map[string][]string{"en": {"one", "other"}, "ro": {"few", "one", "other"}}
	english := In("en").Forms()
	for _, language := range Languages {
		forms := In(language).Forms()
		for code := range english {
			if forms[code] == nil {
				t.Errorf("%s has no %s", language, code)
			}
		}
		for code, wordings := range forms {
			want, got := argumentsOf(english[code]), argumentsOf(wordings)
			if english[code] == nil || !slices.Equal(want, got) {
				t.Errorf("%s: %s has the arguments %q; in English, %q", language, code, got, want)
			}
			if have := slices.Sorted(maps.Keys(wordings)); slices.Contains(got, "count") && !slices.Equal(have, plurals[language]) {
				t.Errorf("%s: %s counts, but has the forms %q", language, code, have)
			}
		}
	}
}

// A code that ends in a dot or an underscore is completed at run time, as "verdict." is.
var codeInUse = regexp.MustCompile(
	`(?:message\.(?:New|NewError|With)\(|i18n\.Text\(|i18n\.Refuse\([\w.]+, |\.Say\(|[{(]-? ?t (?:\(print )?)\s*"([\w.]+)"`)

func TestCodesInTheSourceAreThoseInTheCatalogue(t *testing.T) {
	unused := In("en").Forms()
	maps.DeleteFunc(unused, func(code string, _ map[string]string) bool {
		return strings.HasSuffix(code, "_public") || code == "quote" || code == "decimal_mark"
	})
	err := filepath.WalkDir("../../../..", func(path string, _ fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || extension != ".go" && extension != ".html" || strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "i18n.go" {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range codeInUse.FindAllStringSubmatch(string(source), -1) {
			code := match[1]
			if strings.HasSuffix(code, ".") || strings.HasSuffix(code, "_") {
				maps.DeleteFunc(unused, func(other string, _ map[string]string) bool { return strings.HasPrefix(other, code) })
				continue
			}
			delete(unused, code)
			if !In("en").Has(code) {
				t.Errorf("%s uses %s, which no catalogue has", path, code)
			}
		}
		return err
	})
	if err != nil || len(unused) > 0 {
		t.Errorf("nothing uses %q (%v)", slices.Sorted(maps.Keys(unused)), err)
	}
}

func TestRomanianPluralsAndCommas(t *testing.T) {
	for count, want := range map[int]string{1: "o sursă", 2: "2 surse", 19: "19 surse", 20: "20 de surse", 101: "101 surse"} {
		if got := In("ro").Sentence(Text("count.submissions", "count", count)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := Funcs("ro")["figure"].(func(any) string)(units.Ratio(200, 3)); got != "66,67" {
		t.Error(got)
	}
}

func TestNamesOfTestsInRomanian(t *testing.T) {
	for english, want := range map[string]string{
		"largest, least values":                                     "dimensiuni maxime, valori minime",
		"small, x and y with many ties (n: 1..9, x: min)":           "dimensiuni mici, x și y cu multe egalități (n: 1..9, x: min)",
		"least length of s, otherwise largest":                      "lungimea lui s la minim, în rest dimensiuni maxime",
		"largest, task = 2":                                         "dimensiuni maxime, task = 2",
		"gen.py 100 ascending":                                      "gen.py 100 ascending",
		"the input has sum of n = 10^5":                             "intrarea are suma pentru n = 10^5",
		"the input is the case “largest, a ascending”":              "intrarea este cazul „dimensiuni maxime, a în ordine crescătoare”",
		"the input is small and value 2 of the answer is above 2^8": "intrarea este mică și elementul 2 al răspunsului depășește 2^8",
	} {
		if got, same := testName(In("ro"), english), testName(In("en"), english); got != want || same != english {
			t.Errorf("%q gives %q, and in English %q", english, got, same)
		}
	}
}

func TestEveryNameOfAPlanIsTranslated(t *testing.T) {
	for _, text := range []string{
		"x: 1..10^9, y: 1..999, z: 1..999",
		"n: 1..999, m: 1..999\na[n]: -999..999\ns[1..99]: 'a-z'\nrepeat 1..9\n  l: 1..n, r: l..n",
		"n: 2..99, m: n-1..min(999, n*(n-1)/2)\nrepeat m\n  u v: connected graph n, w: 1..999",
	} {
		d, err := testgen.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range d.Cover(100) {
			for part := range strings.SplitSeq(c.Name, ", ") {
				if testName(In("ro"), part) == part {
					t.Errorf("%q stays in English", part)
				}
			}
		}
	}
}
