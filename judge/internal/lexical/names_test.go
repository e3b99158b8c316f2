package lexical

import (
	"fmt"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for _, c := range []struct {
		syntax     *Syntax
		text, want string
	}{
		{C, "std::sort(a); // b\n/* c\n*/ d.e(\"f\", 'g', 10ll, 1'000e5)", "std:1 sort:1 a:1 d:3 e:3"},
		{C, "so\\\nrt \\ \nx // y \\\nz\nw", "sort:1 x:3 w:5"},
		{C, "#include <string.h>\n# include<set>\n#include \"a.h\"", "string.h:1 set:2 include:3"},
		{C, "#if A\n#define S sort\n#else\n#ifdef B", "A:1 define:2 S:2 sort:2 ifdef:4 B:4"},
		{C, "R\"(a\n\" b)\" c u8R\"x(d)\" e)x\" f", "c:2 f:2"},
		{C, "sortează ăsort", "sortează:1 ăsort:1"},
		{Pascal, "{ a { b } c } d (* e *) 'f''g' {$I h} i", "d:1 i:1"},
		{Pascal, "{ a { b } c { d } e", "c:1 e:1"},
		{Rust, "/* a /* b */ c */ d r#\"e \" f\"# /** g **/ h", "d:1 h:1"},
		{Go, "`a\nb` + c", "c:2"},
		{Python, "from math import gcd as g # a\n'''b\n''' + rb'c' + ｓｏｒｔ", "from:1 math:1 import:1 gcd:1 as:1 g:1 sort:3"},
		{Python, `f"a {b.c()!r:d>{e}} {{g}} {h['i']} \N{DASH} {j != k}" + "{l}"`, "b:1 c:1 e:1 h:1 j:1 k:1"},
		{Python, `F'{a["b"]} {f"{c}"} {d[1:e]}' if"{g}"`, "a:1 c:1 d:1 e:1 if:1"},
		{Python, `f"{a["b"]} c" + d`, "a:1 d:1"},
		{Python, "rf'''a'\n{b}\\{c}''' d", "b:2 c:2 d:2"},
		{Python, `f"{a" b`, "a:1"},
	} {
		var got []string
		for _, name := range c.syntax.Names(c.text) {
			got = append(got, fmt.Sprintf("%s:%d", name.Text, name.Line))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q has %s, want %s", c.text, got, c.want)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add(`f"{a:{f'{b}'}}\` + "\n" + `" so\` + "\n" + strings.Repeat(`f"{`, 300))
	f.Fuzz(func(t *testing.T, text string) {
		for _, syntax := range []*Syntax{C, Python} {
			for _, name := range syntax.Names(text) {
				if name.Line < 1 || name.Line > 1+strings.Count(text, "\n") {
					t.Errorf("%+v is outside the text", name)
				}
			}
		}
	})
}
