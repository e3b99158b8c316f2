package exporter

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/problems"
)

// scattered is a problem whose groups all have every second test, which no range can shorten.
func scattered(t *testing.T, groups int) *problems.Problem {
	t.Helper()
	var names []string
	manifest := "name = 'a'\nlimits = {time = '1s', memory = '2MB'}\n"
	for i := range groups {
		names = append(names, fmt.Sprintf("'g%d'", i))
		manifest += fmt.Sprintf("[[groups]]\nname = %s\npoints = 1\n", names[i])
	}
	folder := fstest.MapFS{}
	for i := range 400 {
		folder[fmt.Sprint(i, ".in")], folder[fmt.Sprint(i, ".ok")] = &fstest.MapFile{}, &fstest.MapFile{}
		manifest += fmt.Sprintf("[[tests]]\nfiles = '%d.in'\ngroups = [%s]\n",
			i, strings.Join(names[:max(1, groups*(i%2))], ", "))
	}
	folder["problem.toml"] = &fstest.MapFile{Data: []byte(manifest)}
	p, err := problems.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestGroupsFitKilonovasLineOrAreRefused(t *testing.T) {
	if got := inRanges([]int{0, 1, 2, 4, 6, 7}); got != "1-3;5;7-8" {
		t.Errorf("got %s", got)
	}
	fits, tooLong := scattered(t, 80), scattered(t, 100)
	if _, err := Plan(fits, fits.Tests(1), "kilonova"); err != nil {
		t.Error(err)
	}
	if _, err := Plan(tooLong, tooLong.Tests(1), "kilonova"); err == nil || !strings.Contains(err.Error(), "64 KB") {
		t.Errorf("got %v", err)
	}
}

func TestAJavaSourceIsNamedAfterItsMainClass(t *testing.T) {
	for source, want := range map[string]string{
		"public class Sum { public static void main(String[] a) {} }":                         "Sum.java",
		"class A {} // class B { void main(\nclass C { class D {} static void main() {} }":    "C.java",
		`class A { char c = '{'; String s = "void main("; } class B { static void main() {}}`: "B.java",
		"class A {}": "",
	} {
		if got := javaFileName(source); got != want {
			t.Errorf("%s gives %q, want %q", source, got, want)
		}
	}
}
