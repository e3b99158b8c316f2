package highlight

import (
	"html"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var span = regexp.MustCompile(`<span class="hl-(.)">([^<]*)</span>`)

// marked writes a coloured piece as k‹if›.
func marked(text, language, fileName string) string {
	var lines []string
	for _, line := range Lines(text, language, fileName) {
		lines = append(lines, html.UnescapeString(span.ReplaceAllString(string(line), "$1‹$2›")))
	}
	return strings.Join(lines, "\n")
}

func TestColours(t *testing.T) {
	for _, c := range []struct{ language, file, text, want string }{
		{"c", "", "#include <stdio.h>\nint x = 12; /* a\n\nb */\n", "p‹#include <stdio.h>›\nt‹int› x = n‹12›; c‹/* a›\n\nc‹b */›"},
		{"cpp20", "a.py", `if (c == '"') s = "a\"//"; // 1'000`, `k‹if› (c == s‹'"'›) s = s‹"a\"//"›; c‹// 1'000›`},
		{"", "A.PAS", "BEGIN {x} s := 'a\\'; (* y *) End.", "k‹BEGIN› c‹{x}› s := s‹'a\\'›; c‹(* y *)› k‹End›."},
		{"python", "", "def f(): '''a\nb''' # if", "k‹def› f(): s‹'''a›\ns‹b'''› c‹# if›"},
		{"java", "", "@Override long sumă", "p‹@Override› t‹long› sumă"},
		{"unknown", "a.go.txt", "var s = `a\nb`", "k‹var› s = s‹`a›\ns‹b`›"},
		{"rust", "", "fn f(x: &'a str) { 'b' }", "k‹fn› f(x: &'a t‹str›) { s‹'b'› }"},
		{"unknown", "notes", "int x = 1;", "int x = 1;"},
	} {
		if diff := cmp.Diff(c.want, marked(c.text, c.language, c.file)); diff != "" {
			t.Errorf("%s %s: %s", c.language, c.file, diff)
		}
	}
}

func TestSourceStaysText(t *testing.T) {
	const text = "</td><script>alert(\"<b>&amp;\")</script> // <img src=x>\n\x1b[2J\u202e\x00\xff"
	for family := range syntaxes {
		for _, line := range Lines(text, family, "") {
			if bare := span.ReplaceAllString(string(line), "$2"); strings.ContainsAny(bare, "<>\"\x1b\u202e\x00") {
				t.Errorf("%s: %q is not escaped", family, line)
			}
		}
	}
}

func TestGiantSourcesLoseNothing(t *testing.T) {
	slow(t)
	for _, piece := range []string{"a+1;", "/*", `"\`, "ăș'", "(*\n"} {
		text := strings.Repeat(piece, 1<<16) + "end"
		for _, language := range []string{"cpp", "pascal"} {
			if got := regexp.MustCompile(".‹|›").ReplaceAllString(marked(text, language, ""), ""); got != text {
				t.Errorf("%s, %q repeated: %d bytes became %d", language, piece, len(text), len(got))
			}
		}
	}
}

func TestContrastOnWhite(t *testing.T) {
	colours := regexp.MustCompile(`#(..)(..)(..)`).FindAllStringSubmatch(string(CSS), -1)
	if len(colours) != len(classes) {
		t.Fatalf("%d colours for %d classes", len(colours), len(classes))
	}
	for _, colour := range colours {
		luminance := 0.0
		for i, share := range []float64{0.2126, 0.7152, 0.0722} {
			level, _ := strconv.ParseUint(colour[i+1], 16, 8)
			luminance += share * math.Pow((float64(level)/255+0.055)/1.055, 2.4)
		}
		if contrast := 1.05 / (luminance + 0.05); contrast < 6 {
			t.Errorf("%s has a contrast of %.1f", colour[0], contrast)
		}
	}
}

func BenchmarkLines(b *testing.B) {
	for name, text := range map[string]string{
		"ordinary": strings.Repeat("for (int i = 0; i < n; i++) s += v[i]; // sum\n", 30),
		"4MB line": strings.Repeat("a+1;", 1<<20),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Lines(text, "cpp", "")
			}
		})
	}
}
