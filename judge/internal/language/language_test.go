package language

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func load(t *testing.T, text string) (*Set, error) {
	path := filepath.Join(t.TempDir(), "languages.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestPick(t *testing.T) {
	set, err := load(t, "\ufeff[cpp20]\r\nextensions\u00a0= ['.CC']\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{"", "Gondola.CPP", "cpp"}, {"", "a b.c", "c"}, {"", "gondola.cpp.txt", "cpp"}, {"", "X.PAS", "pascal"}, {"", "a.cc", "cpp20"},
		{"cpp11", "a.c", "cpp11"}, {"C++14", "a", "cpp14"}, {"py", "a", "python"},
	} {
		if l, unknown := set.Pick(c[0], c[1]); l == nil || l.ID != c[2] {
			t.Errorf("Pick(%q, %q): %v; want %s", c[0], c[1], unknown, c[2])
		}
	}
	for _, c := range [][2]string{{"", "a.txt"}, {"", "a"}, {"basic", "a.c"}} {
		if l, unknown := set.Pick(c[0], c[1]); l != nil || !strings.Contains(unknown.Clauses(), "pascal, python") {
			t.Errorf("Pick(%q, %q): %v", c[0], c[1], unknown)
		}
	}
}

func TestAChangeKeepsTheRestAndReachesThoseAlike(t *testing.T) {
	set, err := load(t, "[cpp]\ntool = 'clang++'")
	if err != nil {
		t.Fatal(err)
	}
	l := set.byID["cpp11"]
	if diff := cmp.Diff([]string{"clang++", "main.cpp", "-std=gnu++11"}, []string{l.Tool, l.Source, l.Flags[0]}); diff != "" {
		t.Error(diff)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"[cpp]\nflag = []":                      `languages.toml:2: unknown key "cpp.flag"`,
		"[cpp]\n\nflags = '-O3'":                "languages.toml:3:",
		"[[c.adjust]]\nflag = []":               `unknown key "c.adjust.flag"`,
		"[[c.adjust]]\nfor = ['gcc14']":         `"gcc14" names no compiler`,
		"[[c.adjust]]\nlog = '('":               "adjust: error parsing regexp",
		"[ruby]\nsource = 'a.rb'":               "[ruby]: tool is missing",
		"[ruby]\nlike = 'perl'":                 "names no language",
		"[c]\nlike = 'cpp'":                     "leads back to itself",
		"[c]\nsource = '../a.c'":                "plain file name",
		"[java]\nsource_name = 'no group'":      "one group",
		"[ruby]\ntool = 'r'\nsource = 'a.ruby'": "give compile, run or both",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", text, err, want)
		}
	}
}

func TestLeadingIncludes(t *testing.T) {
	for text, want := range map[string]string{
		"// Ana\n/* a\n * b **/ #include<bits/stdc++.h> // all\n\n  # include <math.h>\nint x;\n#include <set>\n": "bits/stdc++.h math.h",
		"#include <set>\n#define int long\n#include <map>\n":                                                      "set",
		"#pragma GCC optimize(3)\n#include <set>\n":                                                               "",
		"// hidden \\\n#include <set>\n":                                                                          "",
		"// hidden ??/\n#include <set>\n":                                                                         "",
		"/* #include <set>\n*/ int x;\n":                                                                          "",
		"/* a */ int x; /* b */\n#include <set>\n":                                                                "",
		"#include \"set\"\n":                                                                                      "",
		"#include <../../etc/passwd>\n":                                                                           "",
	} {
		if got := strings.Join(LeadingIncludes(text), " "); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestAnOversizedFileIsRefusedBeforeItIsDecoded(t *testing.T) {
	_, err := load(t, strings.Repeat("[[a]]\n", 60_000))
	if err == nil || !strings.Contains(err.Error(), "30000 tables") {
		t.Error(err)
	}
}
