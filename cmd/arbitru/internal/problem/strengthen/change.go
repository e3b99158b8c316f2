package strengthen

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Change is new tests for a problem, and a repair if its tests could be guessed. With neither, its fields are empty.
type Change struct {
	Tests    []Test
	Restated []Restated
	// Repair says what a guess earned, and what was changed to stop that.
	Repair message.Text
	// Files holds the new problem.toml and the small inputs, by their paths.
	Files map[string][]byte
	// Problem is the problem as it loads with those files.
	Problem *problems.Problem
	// Replaces is the problem.toml that the change was made to.
	Replaces []byte
}

// IsEmpty reports whether the problem is to stay as it is.
func (c Change) IsEmpty() bool { return len(c.Tests) == 0 && c.Repair == "" }

// Test is one new test.
type Test struct {
	Name string
	// File holds its input, if that is small. Otherwise File is empty, and Recipe says how the input is drawn.
	File   string
	Recipe message.Text
	Size   int
	// Splits names the test whose points it shares. It is empty if the test earns through its Groups.
	Splits string
	Groups []string
	// Catches begins with the suspects that matter most.
	Catches []Suspect
	// Has says what it has that no test had, such as a bound or a kind of answer.
	Has message.Text
}

// Origin gives the test's file or its recipe, in English.
func (t Test) Origin() string { return cmp.Or(t.File, i18n.English(t.Recipe)) }

// Leading gives the first few of its catches.
func (t Test) Leading() []Suspect { return t.Catches[:min(len(t.Catches), 3)] }

// Reasons says why the test is there, as its comment in problem.toml does.
func (t Test) Reasons() (lines []string) {
	for _, s := range t.Leading() {
		lines = append(lines, "catches "+s.String())
	}
	if more := len(t.Catches) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	for _, had := range i18n.In("en").Render(t.Has) {
		lines = append(lines, "catches what goes wrong when "+had)
	}
	return lines
}

// An addition is a change that is being written.
type addition struct {
	*baseline
	Change
	// blocks holds the [[tests]] block of each old test, by the test's name.
	blocks map[string]*manifest.Table
	// splittable lists the tests that the key splits can name; it counts them from 1.
	splittable []problems.Test
	// joined counts the new tests that have joined each old one.
	joined map[*oldTest]int
}

// addTests writes candidates as tests after the others, so that no test changes its number, and checks the result.
func (b *baseline) addTests(ctx context.Context, chosen []*candidate) (*addition, error) {
	a := &addition{
		baseline:   b,
		Change:     Change{Files: map[string][]byte{}, Replaces: b.asRead},
		splittable: b.tools.Problem.Hosts(),
		joined:     map[*oldTest]int{},
	}
	if err := a.findBlocks(); err != nil {
		return nil, err
	}
	oldTests := len(a.blocks)
	for i, c := range chosen {
		a.write(c, strconv.Itoa(oldTests+i+1))
	}
	if err := a.load(); err != nil {
		return nil, err
	}
	return a, a.checkInputs(ctx, chosen, oldTests)
}

// finish gives the change, with the listed solutions' results as they now are.
func (a *addition) finish(ctx context.Context, solutions []*solution) (Change, error) {
	if a.IsEmpty() {
		return Change{}, nil
	}
	err := a.restateAll(ctx, solutions)
	return a.Change, err
}

// findBlocks matches tests to blocks by their lines. Blocks that were written inline may share a line, so it first
// loads the problem from the manifest's own text, in which each block has a line to itself.
func (a *addition) findBlocks() error {
	tables := a.manifest.All("tests")
	if err := a.load(); err != nil {
		return err
	}
	a.blocks = map[string]*manifest.Table{}
	tests := a.Problem.Tests(a.Problem.Seed)
	at := 0
	for i, test := range tests {
		if i > 0 && test.Line != tests[i-1].Line {
			at++
		}
		a.blocks[test.Name] = tables[at]
	}
	return nil
}

// write adds a block for a candidate to problem.toml.
func (a *addition) write(c *candidate, name string) {
	host := a.chooseHost(c)
	test := Test{Name: name, Recipe: c.text(), Size: len(c.input), Groups: host.Groups, Has: worded(c.shownTraits())}
	slices.SortStableFunc(c.catches, weightiestFirst)
	for _, s := range c.catches {
		test.Catches = append(test.Catches, s.Suspect)
	}
	block := a.manifest.Add("tests", a.manifest.After("tests"))
	block.Explain(test.Reasons()...)
	test.File = a.writeInput(block, c)
	for _, key := range []string{"groups", "flags", "validator_args"} {
		block.Copy(key, a.blocks[host.Name])
	}
	if !host.Points.IsZero() {
		number := a.numberToSplit(host)
		block.Set("splits", number)
		test.Splits = a.splittable[number-1].Name
	}
	a.Tests = append(a.Tests, test)
}

// shownTraits adds to a candidate's traits, so that every test says why it is there.
func (c *candidate) shownTraits() []trait {
	switch {
	case c.holdsManyCases():
		return append(c.traits, trait{fact: isJoined})
	case len(c.traits) > 0 || len(c.catches) > 0:
		return c.traits
	case c.behaviour.label != "":
		return []trait{{fact: isWord, word: c.behaviour.label}}
	}
	return []trait{{fact: isUnusual}}
}

// weightiestFirst puts first the suspects that pass every test, then those that people wrote, then the rarely caught.
func weightiestFirst(a, b *suspect) int {
	return cmp.Or(
		trueFirst(a.passesAllTests(), b.passesAllTests()),
		trueFirst(!a.isMutant(), !b.isMutant()),
		a.smallCatches-b.smallCatches,
		trueFirst(!a.isBold(), !b.isBold()),
		a.hits-b.hits,
	)
}

// writeInput sets the keys that say where a block's input comes from. If that is a new file, it returns its path.
func (a *addition) writeInput(block *manifest.Table, c *candidate) (file string) {
	hasRecipe := c.seed != 0
	if len(c.input) <= largestFile || !hasRecipe {
		file = a.freeName()
		a.Files[file] = c.input
		block.Set("files", file)
		return file
	}
	if c.generator != nil {
		block.Copy("run", a.blocks[c.generator.Name])
	} else {
		block.Set("with", c.drawn.With)
		if c.drawn.Size > 0 {
			block.Set("size", c.drawn.Size)
		}
	}
	block.Set("seed", c.seed)
	return ""
}

// numberToSplit is the value of splits for a test that joins a host. A host that itself splits a test passes that on.
func (a *addition) numberToSplit(host *oldTest) int {
	if number, _ := strconv.Atoi(a.blocks[host.Name].Text("splits")); number > 0 {
		return number
	}
	return 1 + slices.IndexFunc(a.splittable, func(t problems.Test) bool { return t.Name == host.Name })
}

// chooseHost prefers a test whose points are not split yet, and one of about the candidate's size,
// as a slow solution passes or fails both alike.
func (a *addition) chooseHost(c *candidate) *oldTest {
	unfitness := func(test *oldTest) float64 {
		timesSplit := a.joined[test] + oneIf(!test.Unsplit.IsZero())
		sizeGap := math.Abs(math.Log10(float64(test.size+100) / float64(len(c.input)+100)))
		return 2*float64(timesSplit) + sizeGap
	}
	host := slices.MinFunc(c.hosts, func(x, y *oldTest) int { return cmp.Compare(unfitness(x), unfitness(y)) })
	a.joined[host]++
	return host
}

// checkInputs makes each new test again from what problem.toml now says, and wants the same input as in the search.
func (a *addition) checkInputs(ctx context.Context, chosen []*candidate, oldTests int) error {
	bench := a.tools.Judge.Workbench(a.Problem)
	defer bench.Close()
	newTests := a.Problem.Tests(a.Problem.Seed)[oldTests:]
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(a.tools.Judge.Jobs())
	for i, c := range chosen {
		group.Go(func() error {
			files, err := bench.Files(ctx, newTests[i])
			if err != nil {
				return &failure{i18n.Text("strengthen.new_test_unmade", "name", a.Tests[i].Name, "why", err), err}
			}
			files.Close()
			if files.InputDigest() != digestOf(c.input) {
				return i18n.Refuse(i18n.Invalid, "strengthen.unrepeatable", "recipe", c.text())
			}
			return nil
		})
	}
	return group.Wait()
}
