package problems

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbitru/problems/units"
	"arbitru/reference"
	"arbitru/testgen"
)

var update = flag.Bool("update", false, "rewrite testdata/digests.txt")

func mustOpen(t testing.TB, nameOrPath string) *Problem {
	t.Helper()
	p, err := Open(nameOrPath)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p
}

func mustOpenBuiltin(t testing.TB, name string, edition, seed int64) *Problem {
	t.Helper()
	p, err := OpenBuiltin(name, edition, seed)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func inputOf(t testing.TB, p *Problem, test Test) []byte {
	t.Helper()
	if test.InputFile != "" {
		return mustRead(t, p, test.InputFile)
	}
	var input bytes.Buffer
	if err := test.Draw(&input, 0); err != nil {
		t.Fatalf("test %s: %v", test.Name, err)
	}
	return input.Bytes()
}

func mustRead(t testing.TB, p *Problem, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(p.FS, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func modelAnswer(t testing.TB, p *Problem, input []byte) string {
	t.Helper()
	solve, _ := reference.Lookup(p.Model.Builtin)
	var answer strings.Builder
	if err := solve(bytes.NewReader(input), &answer); err != nil {
		t.Fatal(err)
	}
	return answer.String()
}

func TestBuiltinTestsDoNotDrift(t *testing.T) {
	var got strings.Builder
	for _, name := range Builtins() {
		for edition := range Edition(name) + 1 {
			p, hash := mustOpenBuiltin(t, name, edition, 0), sha256.New()
			for _, test := range p.Tests(p.Seed) {
				input := inputOf(t, p, test)
				fmt.Fprintf(hash, "%s %s\n%s%s", test.Name, test.Points.Exact(), input, modelAnswer(t, p, input))
			}
			fmt.Fprintf(&got, "%s %d tests and answers %x\n", name, edition, hash.Sum(nil))
			fmt.Fprintf(&got, "%s %d problem %s\n", name, edition, p.Digest)
		}
	}
	const golden = "testdata/digests.txt"
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), got.String()); err != nil || diff != "" {
		t.Errorf("an edition never changes; add a new one, and run with -update (%v)\n%s", err, diff)
	}
}

func TestEverySeedKeepsThePromises(t *testing.T) {
	slow(t)
	for _, name := range Builtins() {
		p := mustOpen(t, name)
		if p.Name != name || !p.MaxScore.Equal(hundred) {
			t.Errorf("%s is called %s and is worth %v", name, p.Name, p.MaxScore)
		}
		for _, seed := range []int64{p.Seed, 0, 2, 77, -5, 1 << 40} {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) { checkPromises(t, p, seed) })
		}
	}
}

func checkPromises(t *testing.T, p *Problem, seed int64) {
	var conditions []*testgen.Claim
	for _, claim := range p.Claims {
		conditions = append(conditions, claim.Condition)
	}
	worth, reached, seen := make([]units.Points, len(p.Claims)), map[string]bool{}, map[[sha256.Size]byte]string{}
	for _, test := range p.Tests(seed) {
		input := inputOf(t, p, test)
		report, err := p.Description.Validate(bytes.NewReader(input), conditions...)
		if err != nil {
			t.Fatalf("test %s (%s): %v", test.Name, test.Origin, err)
		}
		for i, holds := range report.Holds {
			if holds {
				worth[i] = worth[i].Add(test.Points)
			}
		}
		for _, bound := range report.Bounds {
			reached[bound.Name.Clauses()] = reached[bound.Name.Clauses()] || bound.Reached && !test.Example
		}
		if earlier, repeated := seen[sha256.Sum256(input)]; repeated {
			t.Errorf("tests %s and %s are the same", earlier, test.Name)
		}
		seen[sha256.Sum256(input)] = test.Name
	}
	for i, claim := range p.Claims {
		if !worth[i].Equal(claim.Points) {
			t.Errorf("%s: worth %v, not %v", claim.Holds, worth[i], claim.Points)
		}
	}
	for bound, isReached := range reached {
		if !isReached {
			t.Errorf("no test has %s", bound)
		}
	}
}

func TestExamplesMatchTheModelAndTheStatements(t *testing.T) {
	for _, name := range Builtins() {
		p := mustOpen(t, name)
		statements, err := p.Statements()
		if err != nil || len(statements) != 2 || !p.Tests(p.Seed)[0].Example {
			t.Fatalf("%s needs an example and two statements, and has %d: %v", name, len(statements), err)
		}
		for _, test := range p.Tests(p.Seed) {
			if !test.Example {
				continue
			}
			input, answer := inputOf(t, p, test), string(mustRead(t, p, test.AnswerFile))
			if got := modelAnswer(t, p, input); got != answer {
				t.Errorf("%s %s: the model gives %q", name, test.InputFile, got)
			}
			for _, language := range []string{"en", "ro"} {
				if text := statements[language]; !strings.Contains(text, "```\n"+string(input)+"```") || !strings.Contains(text, "```\n"+answer+"```") {
					t.Errorf("%s: statement.%s.md lacks %s", name, language, test.InputFile)
				}
			}
		}
	}
}

func TestACopiedAndRenamedBuiltinIsTheSameProblem(t *testing.T) {
	for _, name := range Builtins() {
		original, dir := mustOpen(t, name), filepath.Join(t.TempDir(), "my copy")
		if err := os.CopyFS(dir, original.FS); err != nil {
			t.Fatal(err)
		}
		renamed := bytes.Replace(mustRead(t, original, manifest), fmt.Appendf(nil, "name = %q", name), []byte(`name = "other"`), 1)
		if err := os.WriteFile(filepath.Join(dir, manifest), renamed, 0o644); err != nil {
			t.Fatal(err)
		}
		if copied := mustOpen(t, dir); copied.Name != "other" || copied.Digest != original.Digest || copied.Dir != dir {
			t.Errorf("the copy of %s is %s in %s, with digest %s", name, copied.Name, copied.Dir, copied.Digest)
		}
	}
}
