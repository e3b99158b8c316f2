package problems

import (
	"testing"
	"testing/fstest"
)

func TestAValidatorIsInTheDigestOnlyIfItChoosesTests(t *testing.T) {
	for tests, chooses := range map[string]bool{
		"[[tests]]\ncount = 3": true, "[[tests]]\nwith = 'n: 5'": true, "[[tests]]\nplan = 'cover'": true,
		"[[tests]]\nfiles = 'm.c'": false, "[[tests]]\nrun = 'builtin:cycle 1 1'": false,
	} {
		folder := described(array, "validator = 'v.c'\n"+tests)
		before := mustLoad(t, folder).Digest
		folder["v.c"] = &fstest.MapFile{Data: []byte("edited")}
		if changed := mustLoad(t, folder).Digest != before; changed != chooses {
			t.Errorf("%q: the digest changed: %t", tests, changed)
		}
	}
}

func TestOnlyAnUnendedInputChangesTheDigestOfItsProblem(t *testing.T) {
	digest := func(settings, input string) string {
		text := "name = 'p'\nlimits = { time = '1s', memory = '64MB' }\n" + settings + "[[tests]]\nfiles = '1.in'"
		return mustLoad(t, fstest.MapFS{manifest: {Data: []byte(text)}, "1.in": {Data: []byte(input)}, "1.ok": {}}).Digest
	}
	for input, changes := range map[string]bool{"a": true, "a\n": false, "a\r\n\x1a": false, "": false} {
		if changed := digest("", input) != digest("input.final_line_feed = true\n", input); changed != changes {
			t.Errorf("%q: the digest changed: %t", input, changed)
		}
	}
}
