package lexical

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEachLanguagesCommentsAndLiteralsAreFound(t *testing.T) {
	letters := map[Kind]string{Directive: "D", Comment: "C", Block: "B", Literal: "L"}
	for _, c := range []struct {
		syntax     *Syntax
		text, want string
	}{
		{C, "a /* \"\n */ b // '\nc", "a C b C\nc"},
		{C, `f("// \" /*", '"', '\'', '\u0041', 'x')`, "f(L, L, L, L, L)"},
		{C, "n = 10'000; // it's small", "n = 10'000; C"},
		{C, "s = \"\"\"\n\" // \n\"\"\";", "s = B;"},
		{C, "puts(\"open);\nf(\"x\"); /* open", "puts(\"open);\nf(L); /* open"},
		{Go, "a := `\"\n//` + \"`\"", "a := B + L"},
		{Rust, "fn f<'a>(x: &'a str) { g('\"', \"a\nb\") }", "fn f<'a>(x: &'a str) { g(L, L) }"},
		{Pascal, `{$I a.inc} {it's} (* { *) write('C:\', '{') // x`, "D C C write(L, L) C"},
		{Python, "'''it's\n#''' + 'a # b' + \"'\" # 'x'\n7 // 2", "B + L + L C\n7 // 2"},
	} {
		if got := c.syntax.Replace(c.text, func(kind Kind, _ string) string { return letters[kind] }); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestOnlyATextFullOfUnclosedCommentsIsGivenUp(t *testing.T) {
	const times = 1000
	count := func(text string) int { return len(slices.Collect(C.Spans(text))) }
	if got := count(strings.Repeat(`/* "a" `, times)); got == 0 || got > times/10 {
		t.Errorf("%d literals were found among unclosed comments", got)
	}
	if got := count("/* /* /* " + strings.Repeat(`""'a'`, 10*times)); got != 20*times {
		t.Errorf("%d literals were found after three unclosed comments", got)
	}
}

func TestWithoutCommentsKeepsLineNumbers(t *testing.T) {
	if got := C.WithoutComments("a/*\n\n*/b \"//\" // c\nd"); got != "a \n\nb \"//\"  \nd" {
		t.Errorf("got %q", got)
	}
}

func TestAPatternHidesWhatIsInsideSpans(t *testing.T) {
	pattern := regexp.MustCompile(C.Pattern() + `|(long.)`)
	var found string
	for _, match := range pattern.FindAllStringSubmatch("long1 /* long2\n */ \"long3\" long4 long\n", -1) {
		found += match[1]
	}
	if found != "long1long4" {
		t.Errorf("found %q", found)
	}
}
