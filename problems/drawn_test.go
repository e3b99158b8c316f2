package problems

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func described(description, rest string) fstest.MapFS {
	text := "name = 'p'\nmodel = 'm.c'\nlimits = { time = '1s', memory = '64MB' }\n" +
		"[input]\ndescribe = '''\n" + description + "\n'''\n" + rest
	return fstest.MapFS{manifest: {Data: []byte(text)}, "m.c": {}, "v.c": {}}
}

func drawnInput(t *testing.T, test Test) string {
	t.Helper()
	var input bytes.Buffer
	if err := test.Draw(&input, 0); err != nil {
		t.Fatal(err)
	}
	return input.String()
}

// The file holds invented descriptions, with the digests that the first release gave their inputs and their problems.
func TestReleasedDescriptionsKeepTheirBytes(t *testing.T) {
	data, err := os.ReadFile("testdata/released-descriptions.jsonl")
	if err != nil || len(data) == 0 {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var released struct{ Describe, With, Inputs, Digest string }
		if err := json.Unmarshal(line, &released); err != nil {
			t.Fatal(err)
		}
		tests := "validator = 'v.c'\n[[tests]]\ncount = 3\n"
		if released.With != "" {
			tests += "[[tests]]\ncount = 3\nwith = '''" + released.With + "'''\n"
		}
		p, hash := mustLoad(t, described(released.Describe, tests)), sha256.New()
		for _, test := range p.Tests(p.Seed) {
			hash.Write([]byte(drawnInput(t, test)))
		}
		// That release left the validator out of the digest. All the rest must be as it was.
		for _, b := range p.blocks {
			b.drawn.omitsValidator = false
		}
		if inputs := fmt.Sprintf("%.8x", hash.Sum(nil)); inputs != released.Inputs || p.digest()[:16] != released.Digest {
			t.Errorf("the inputs are %s and the problem %.16s in %s", inputs, p.digest(), line)
		}
	}
}

const array = "n: 1..99\na[n]: 1..999"

func TestAPlanNamesItsTestsAndKeepsThemAsItGrows(t *testing.T) {
	short := mustLoad(t, described(array, "[[tests]]\nplan = 'cover'\ncount = 4")).Tests(1)
	long := mustLoad(t, described(array, "[[tests]]\nplan = 'cover'")).Tests(1)
	if len(long) != defaultCover || long[0].Origin.String() != "least input" || drawnInput(t, long[0]) != "1\n1\n" {
		t.Errorf("%d tests, starting with %s", len(long), long[0].Origin)
	}
	recipes := map[string]bool{}
	for _, test := range long {
		recipes[test.Recipe] = true
	}
	if len(recipes) != len(long) || slices.ContainsFunc(short, func(test Test) bool { return !recipes[test.Recipe] }) {
		t.Errorf("the %d recipes are not all different, or lack one of the shorter plan", len(recipes))
	}
}

func TestAStatedSeedGivesTheInputOfItsCase(t *testing.T) {
	for _, c := range mustLoad(t, described(array, "[[tests]]")).Description.Cases() {
		block := fmt.Sprintf("[[tests]]\nwith = %q\nseed = 77\n", c.With)
		if c.Size > 0 {
			block += fmt.Sprint("size = ", c.Size)
		}
		p := mustLoad(t, described(array, block))
		var drawn strings.Builder
		if err := p.Description.Draw(&drawn, c, 77, 0); err != nil || drawnInput(t, p.Tests(5)[0]) != drawn.String() {
			t.Errorf("%s is not written down by\n%s\n%v", c.Name, block, err)
		}
	}
}

func TestWhatShapesATestIsInItsDigest(t *testing.T) {
	const group = "[[groups]]\nname = 'g'\npoints = 100\n%s\n[[tests]]\ngroups = ['g']\n%s"
	digests := map[string]bool{}
	folders := []fstest.MapFS{
		described(array, fmt.Sprintf(group, "", "")),
		described(array, fmt.Sprintf(group, "with = 'n: 1..9'", "")),
		described(array, fmt.Sprintf(group, "", "size = 9")),
		described(array, fmt.Sprintf(group, "", "plan = 'cover'")),
		described(array, "validator = 'v.c'\n"+fmt.Sprintf(group, "", "plan = 'cover'")),
		described("s: /a#b/", "[[tests]]"),
		described("s: /a#c/", "[[tests]]"),
		described(array+"\nrequire all(a, # > 1)", "[[tests]]"),
		described(array+"\nrequire all(a, # > 2)", "[[tests]]"),
	}
	for i, folder := range folders {
		digests[mustLoad(t, folder).Digest] = true
		if len(digests) != i+1 {
			t.Fatalf("this has the digest of an earlier one:\n%s", folder[manifest].Data)
		}
	}
}

func TestPlansAndGroupsRefuse(t *testing.T) {
	const small = "[[groups]]\nname = 'small'\npoints = 100\nwith = 'n: 1..9'\n[[tests]]\n"
	const inSmall = small + "groups = ['small']\n"
	for rest, want := range map[string]string{
		"[[tests]]\nplan = 'all'":                    `:10: "all" is not a plan; write one of cover`,
		"[[tests]]\nplan = 'cover'\nseed = 4":        ":11: seed does not go with plan",
		"[[tests]]\ncount = 2\nseed = 4":             ":10: count does not go with seed",
		"[[tests]]\nplan = 'cover'\nrun = 'v.c'":     ":10: plan does not go with run",
		"[[groups]]\nname='g'\npoints=1\nwith='m:1'": `:12: with: "m" is not in the description`,
		inSmall + "with = 'n: 50'": `:15: with: n has no value, because 50..9 is empty; ` +
			`change its bounds (the group "small" has n: 1..9)`,
		small + "groups = ['small', 'b']\n[[groups]]\nname = 'b'\npoints = 0\nwith = 'n: 50'": ":14: no input is in all",
		inSmall + "[[solutions]]\nfile = 'm.c'\ngroups = { big = 'AC' }":                      `:17: there is no group "big"`,
		inSmall + "[[solutions]]\nfile = 'm.c'\ngroups = { small = 'OK' }":                    `:17: "OK" is not a verdict`,
	} {
		if _, err := Load(described(array, rest)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot %v, want %s", rest, err, want)
		}
	}
}
