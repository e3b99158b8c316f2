package highlight

import (
	"testing"

	"arbitru/judge/bundle"
)

func TestALineIsFoundInItsOwnFile(t *testing.T) {
	_, source, err := bundle.Program{Files: []bundle.File{
		{Name: "<a>.c", Data: []byte("one\ntwo\n")}, {Name: "b.h", Data: []byte("three\nfour\n")},
	}}.Pack()
	lines := Source(source, "c", "a.zip")
	if err != nil || lines[0] != `<b class="file">&lt;a&gt;.c</b>` {
		t.Fatal(lines, err)
	}
	if at, shown := Find(lines, "b.h", 2); !shown || lines[at] != "four" {
		t.Errorf("line 2 of b.h is %d of %q", at, lines)
	}
	for file, line := range map[string]int{"<a>.c": 3, "b.h": 3, "c.h": 1, "": 0} {
		if at, shown := Find(lines, file, line); shown {
			t.Errorf("line %d of %q is taken for %q", line, file, lines[at])
		}
	}
}
