package homework

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/problems"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipOf packs files written "name" or "name=content".
func zipOf(t *testing.T, files ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, file := range files {
		name, content, given := strings.Cut(file, "=")
		if !given && !strings.HasSuffix(name, "/") {
			content = "int main() {}"
		}
		entry, err := w.Create(name)
		check(t, err)
		_, err = entry.Write([]byte(content))
		check(t, err)
	}
	check(t, w.Close())
	return packed.String()
}

func readDownload(t *testing.T, names, pattern string, files ...string) Download {
	path := filepath.Join(t.TempDir(), "tema.zip")
	check(t, os.WriteFile(path, []byte(zipOf(t, files...)), 0o600))
	download, err := archive.Open(t.Context(), path, Limits())
	check(t, err)
	defer download.Close()
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	check(t, err)
	defer local.Close()
	o := Options{Identify: local.Identify}
	for name := range strings.FieldsSeq(names) {
		o.Problems = append(o.Problems, &problems.Problem{Name: name})
	}
	if pattern != "" {
		o.Pattern, err = ParsePattern(pattern, strings.Fields(names))
		check(t, err)
	}
	c, err := Read(t.Context(), download, o)
	check(t, err)
	return c
}

// read describes a download as lines: "user: problem=file,file problem=file", then "! file: reason".
func read(t *testing.T, names, pattern string, files ...string) []string {
	c := readDownload(t, names, pattern, files...)
	var lines []string
	for _, pupil := range c.Pupils {
		line := pupil.User + ":"
		for i, attempts := range pupil.Attempts {
			for n, attempt := range attempts {
				if n == 0 {
					line += " " + strings.Fields(names)[i] + "="
				} else {
					line += ","
				}
				line += filepath.Base(attempt.Path)
				if attempt.Doubt != "" {
					line += "?"
				}
			}
		}
		lines = append(lines, line)
	}
	for _, unused := range c.Unused {
		lines = append(lines, fmt.Sprintf("! %s: %.20s", filepath.Base(unused.Path), i18n.English(unused.Reason)))
	}
	return lines
}

func TestLayouts(t *testing.T) {
	const opensSplit = `=ifstream in("split.in");`
	for name, c := range map[string]struct {
		problems, pattern string
		files, want       []string
	}{
		"folders": {"gondola split", "", []string{
			"tema/enunt.pdf", "tema/Ana Pop/gondola (1).cpp", "tema/Ana Pop/Gondola.CPP", "tema/Ana Pop/main.cpp" + opensSplit,
			"tema/Dan/gondola/main.cpp", "tema/Dan/gondola/g.cbp", "tema/Dan/gondola/bin/Debug/x.cpp", "tema/Dan/split.cpp.txt",
			"tema/Eva/x.cpp", "tema/Eva/gondola_split.cpp", "tema/Eva/gondola.cpp=", "tema/Ion/gondola.c" + opensSplit, "tema/Zoe/",
		}, []string{
			"Ana Pop: gondola=Gondola.CPP,gondola (1).cpp split=main.cpp", "Dan: gondola=main.cpp split=split.cpp.txt", "Eva:", "Ion: gondola=gondola.c?", "Zoe:",
			"! x.cpp: it belongs to the ed", "! g.cbp: it belongs to the ed", "! gondola.cpp: it is empty", "! gondola_split.cpp: it is ambiguous: it ",
			"! x.cpp: its name, its folder", "! enunt.pdf: it is not a source i",
		}},
		"one pupil": {"gondola split", "", []string{"Ana/gondola/main.cpp", "Ana/split.cpp", "Ana/split2.cpp"},
			[]string{"Ana: gondola=main.cpp split=split.cpp,split2.cpp"}},
		"empty folders": {"gondola split", "", []string{"9B/", "9B/gondola/", "9B/gondola/Ana.cpp", "9B/gondola/Dan/", "9B/split/", "9B/gondola/Ana/bin/"},
			[]string{"Ana: gondola=Ana.cpp", "Dan:"}},
		"several classes": {"gondola", "", []string{"5A/Ana/gondola.c", "5A/Dan/split.c" + opensSplit, "6 B/Ana/main.c", "6 B/Eva_gondola.c"},
			[]string{"Ana (5A): gondola=gondola.c", "Ana (6 B): gondola=main.c", "Dan (5A): gondola=split.c?", "Eva (6 B): gondola=Eva_gondola.c"}},
		"filler words": {"gondola", "", []string{"Ana gondola.c", "Ana gondola final.c", "tema gondola Dan.c"},
			[]string{"Ana: gondola=Ana gondola final.c,Ana gondola.c", "Dan: gondola=tema gondola Dan.c"}},
		"problems first": {"gondola split", "", []string{"gondola/Ana.cpp", "gondola/Dan/main.c", "split/Ana.pas"},
			[]string{"Ana: gondola=Ana.cpp split=Ana.pas", "Dan: gondola=main.c"}},
		"loose files": {"gondola arc", "", []string{
			"9B/ana_pop_gondola.cpp", "9B/Ana Pop - arc (1).cpp", "9B/gondola_Marcel.py", "9B/gondola.cpp", "9B/dan_arc.docx", "9B/Eva.rar",
		}, []string{
			"Ana Pop: gondola=ana_pop_gondola.cpp arc=Ana Pop - arc (1).cpp", "dan:", "Eva:", "Marcel: gondola=gondola_Marcel.py",
			"! Eva.rar: it is not a zip, RAR", "! dan_arc.docx: it is not a source i", "! gondola.cpp: its name and folder ",
		}},
		"only one problem": {"gondola", "", []string{"Ana/main.cpp", "Dan/gondola.cpp", "Dan/other.cpp", "Eva.cpp"},
			[]string{"Ana: gondola=main.cpp", "Dan: gondola=gondola.cpp", "Eva: gondola=Eva.cpp", "! other.cpp: nothing in it points"}},
		"two spellings": {"gondola split", "", []string{"Ştefan Ţurcan/gondola.cpp", "S\u0326tefan Țurcan/split.cpp", "Tudor/split.c", "Sorin/split.c"},
			[]string{"Sorin: split=split.c", "Ștefan Țurcan: gondola=gondola.cpp split=split.cpp", "Tudor: split=split.c"}},
		"Moodle": {"gondola split", "", []string{
			"Ana Pop_1_assignsubmission_file/gondola.cpp", "Ana Pop_2_assignsubmission_file_/split.cpp", "Dan_3_assignsubmission_file_split.cpp",
			"Eva_4_assignsubmission_file/t.zip=" + zipOf(t, "in.zip="+zipOf(t, "gondola/main.cpp")), "Ion_5_assignsubmission_file/t.zip=broken",
			"Zoe_6_assignsubmission_onlinetext/onlinetext.html",
		}, []string{
			"Ana Pop (1): gondola=gondola.cpp", "Ana Pop (2): split=split.cpp", "Dan: split=split.cpp", "Eva: gondola=main.cpp", "Ion:", "Zoe:",
			"! t.zip: *", "! onlinetext.html: it is text pasted in",
		}},
		"Canvas": {"gondola", "", []string{"popana_11_900_gondola.cpp", "popana_LATE_11_1001_gondola-1.cpp", "popana_12_950_x.cpp"},
			[]string{"popana (11): gondola=900_gondola.cpp,1001_gondola-1.cpp", "popana (12): gondola=950_x.cpp"}},
		"zips and repositories": {"gondola", "", []string{"Ana.zip=" + zipOf(t, "src/main.cpp"), "tema1-dan/.git/config", "tema1-dan/src/gondola.cpp"},
			[]string{"Ana: gondola=main.cpp", "tema1-dan: gondola=gondola.cpp"}},
		"similar names": {"cifre cifre2", "", []string{"Ana/cifre2.cpp", "Dan/cifre.cpp"}, []string{"Ana: cifre2=cifre2.cpp", "Dan: cifre=cifre.cpp"}},
		"template": {"split gondola", "{user}{problem}", []string{"BV/BV_5_0031.cpp", "BV/BV_5_0032.PAS", "BV/BV_5_0103.cpp", "BV/x.cpp"},
			[]string{"BV_5_003: split=BV_5_0031.cpp gondola=BV_5_0032.PAS", "BV_5_010:", "! BV_5_0103.cpp: the pattern makes it", "! x.cpp: its name does not fi"}},
		"expression": {"split gondola", `(?P<user>\w+)(?P<problem>\d)\.cpp`, []string{"BV_5_0032.cpp"}, []string{"BV_5_003: gondola=BV_5_0032.cpp"}},
		"unsafe":     {"gondola", "", []string{"Ana/gondola.cpp", "Dan/gondola.cpp=\x7fELF\x00\x00\x00", "../x.cpp"}, []string{"Ana: gondola=gondola.cpp", "Dan:", "! x.cpp: its path leads outsi", "! gondola.cpp: it is a binary file,"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, c.problems, c.pattern, c.files...)
			for i := range got {
				// Platforms put their own words before a file's name.
				got[i] = strings.NewReplacer("Dan_3_assignsubmission_file_", "", "popana_11_", "", "popana_LATE_11_", "", "popana_12_", "").Replace(got[i])
				if strings.HasPrefix(got[i], "! t.zip: ") {
					got[i] = "! t.zip: *"
				}
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBadPatterns(t *testing.T) {
	for _, pattern := range []string{"*.cpp", "plain", "(?P<problem>.)"} {
		if _, err := ParsePattern(pattern, []string{"a"}); err == nil {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func TestANameOfSeveralWordsIsFoundHoweverTheyAreJoined(t *testing.T) {
	got := read(t, "suma suma-cifrelor cifre cifre-2", "",
		"ana_pop_suma_cifrelor.cpp", "Dan Ene/SumaCifrelor.cpp", "Dan Ene/suma.cpp", "Dan Ene/cifre_2.cpp")
	want := []string{
		"ana_pop: suma-cifrelor=ana_pop_suma_cifrelor.cpp",
		"Dan Ene: suma=suma.cpp suma-cifrelor=SumaCifrelor.cpp cifre=cifre_2.cpp",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
