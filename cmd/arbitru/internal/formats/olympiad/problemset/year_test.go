package problemset

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
)

type files map[string]string

// tests adds count pairs, named by a pattern. Their content depends only on kind.
func (f files) tests(pattern string, count int, kind string) files {
	for i := 1; i <= count; i++ {
		f[fmt.Sprintf(pattern, i)+".in"], f[fmt.Sprintf(pattern, i)+".ok"] = fmt.Sprint(kind, i), "1"
	}
	return f
}

func uses(name string) string { return fmt.Sprintf("%q %q", name+".in", name+".out") }

func states(name string, seconds int) string {
	return fmt.Sprintf("Date de intrare, date de ieşire: %s\nTimp maxim de execuţie: %d s", uses(name), seconds)
}

// survey describes each problem: its name, time, sources, whether pupils get a statement, and its warnings.
func survey(t *testing.T, tree files) string {
	dir := t.TempDir()
	for name, text := range tree {
		name = filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	opened, err := archive.Open(t.Context(), dir, archive.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	y, err := Survey(t.Context(), incoming.NewContents(t.Context(), "year", opened.Files),
		incoming.Options{Extensions: []string{".c"}})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, p := range y.Problems() {
		to := &incoming.Problem{Contents: p.Contents(), Options: incoming.Options{Memory: 1}}
		joined, err := p.Join(to)
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprint(p.Name, " ", to.Limits.Time)
		for _, s := range joined.Sources {
			line += " " + s.File.Name
		}
		if len(joined.Texts) > 0 {
			line += " shown"
		}
		lines = append(lines, line+strings.Repeat("!", len(to.Warnings)))
	}
	return strings.Join(lines, "; ")
}

func TestWhatBelongsToWhichProblem(t *testing.T) {
	for want, tree := range map[string]files{
		// One name inside another, and sources that name no file.
		"sir 0s s/Sir_v2.c; siruri 0s s/5_siruriAB.c": files{"s/Sir_v2.c": "", "s/5_siruriAB.c": "", "s/desire.c": ""}.
			tests("t/%d-sir", 2, "a").tests("t/%d-siruri", 2, "b"),
		// Namesakes in two classes.
		"cub 1s 5/a.c shown!; cub 2s 6/a.c shown!": files{
			"5/a.c": uses("cub"), "5/e.txt": states("cub", 1), "6/a.c": uses("cub"), "6/e.txt": states("cub", 2),
		}.tests("5/t/%d-cub", 2, "a").tests("6/t/%d-cub", 2, "b"),
		// The same, in separate branches, where only the grade tells.
		"cub 1s s/V/cub_10.c shown!; cub 2s s/X/a.c shown!": files{
			"s/V/cub_10.c": uses("cub"), "e/5_cub.txt": states("cub", 1),
			"s/X/a.c": uses("cub"), "e/10_cub.txt": states("cub", 2),
		}.tests("t/clasa_05/%d-cub", 2, "a").tests("t/clasa_10/%d-cub", 2, "b"),
		// A namesake with no tests, whose statement comes first.
		"cub 2s shown!!": files{
			"e/5/cub.txt": states("cub", 1) + "\na b c d e f g h i j k l m n o p",
			"e/6/cub.txt": states("cub", 2),
		}.tests("t/VI/%d-cub", 2, "a"),
		// A record's fields are no files, and what opens the answer is no solution.
		"arc 0s arc/a.c; zid 0s": files{
			"arc/a.c": "v.in < v.out", "b.c": uses("arc") + `"arc.ok"`,
		}.tests("arc/t/%d", 2, "a").tests("zid/%d-zid", 2, "b"),
		// A solution that once wrote the answers.
		"arc 0s a.c b.c": files{
			"a.c": uses("arc") + `// "arc.ok"`, "b.c": `"arc.in" /* "arc.ok" */ fopen("arc.out", "w")`,
		}.tests("%d-arc", 2, "a"),
		// That a name begins like another is only a guess.
		"cuburi 1s shown!; z 0s": files{"e/1.txt": states("cuburi", 1)}.
			tests("a/%d-cub", 2, "a").tests("b/%d-z", 2, "b"),
		// Examples beside the sources, and what an evaluator left.
		"cub 0s s/a.c!": files{"s/a.c": uses("cub"), "w/cub.in": "", "w/arc.in": ""}.
			tests("s/cub%d", 2, "a").tests("t/%d-cub", 5, "b"),
		// Only the evaluator's script knows the name.
		"arc 1s shown; cub 2s shown": files{
			"e/1.txt": states("arc", 1), "e/2.txt": states("cub", 2),
			"x/test.bat": "copy %1.in arc.in\ncopy %1.ok arc.ok", "y/test.bat": uses("cub"),
		}.tests("x/t/%d", 2, "a").tests("y/t/%d", 2, "b"),
		// Nothing but elimination joins them.
		"arc 1s shown; cub 2s shown!": files{"e/1.txt": states("arc", 1), "e/2.txt": states("cub", 2)}.
			tests("p1/%d-arc", 2, "a").tests("p2/%d", 2, "b"),
		// A statement with its solution gives limits, and is not shown.
		"arc 3s": files{"arc.txt": states("arc", 3) + "\nDescrierea soluţiei\nSe sortează."}.tests("%d-arc", 2, "a"),
		// Another problem's statement is not taken.
		"arc 0s a.c": files{"a.c": uses("arc"), "enunt.txt": states("cub", 3)}.tests("%d-arc", 2, "a"),
	} {
		if got := survey(t, tree); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
