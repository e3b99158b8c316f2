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

	"arbitru/judge/message"
	"arbitru/problems/units"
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
			if forms[code] == nil && !strings.HasSuffix(code, message.PageForm) {
				t.Errorf("%s has no %s", language, code)
			}
		}
		for code, wordings := range forms {
			want, got := argumentsOf(english[code]), argumentsOf(wordings)
			if onPage := english[code+message.PageForm]; onPage != nil && language != "en" {
				want = argumentsOf(onPage)
			}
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
	`(?:message\.(?:New|NewError|With)\(|return With\(|i18n\.(?:Text|Fail)\(|i18n\.Refuse\([\w.]+, |\.Say\(|[{(]-? ?t (?:\(print )?)\s*"([\w.]+)"`)

// The loader and testgen pass codes to functions of their own, after a line or a key.
var codeOfFault = regexp.MustCompile(
	`\b(?:fail|failBehind|errorAt|Fail|FailAt|c\.limit)\((?:[^\n]*?, )??"([a-z]+\.[a-z_]+)"[,)]`)

func TestCodesInTheSourceAreThoseInTheCatalogue(t *testing.T) {
	unused := In("en").Forms()
	maps.DeleteFunc(unused, func(code string, _ map[string]string) bool {
		if base, isForPages := strings.CutSuffix(code, message.PageForm); isForPages && In("en").Has(base) {
			return true
		}
		return strings.HasSuffix(code, "_public") || code == "quote" || code == "decimal_mark"
	})
	err := filepath.WalkDir("../../../..", func(path string, _ fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || extension != ".go" && extension != ".html" || strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "i18n.go" {
			return err
		}
		source, err := os.ReadFile(path)
		matches := codeInUse.FindAllStringSubmatch(string(source), -1)
		if strings.HasPrefix(path, "../../../../testgen/") || strings.HasPrefix(path, "../../../../problems/") {
			matches = append(matches, codeOfFault.FindAllStringSubmatch(string(source), -1)...)
		}
		for _, match := range matches {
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

func TestASentenceKeepsTheCaseOfAFilesName(t *testing.T) {
	for text, want := range map[string]string{"bon.out este gol": "bon.out este gol.", "șirul e gol": "Șirul e gol."} {
		if got := Sentence(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
