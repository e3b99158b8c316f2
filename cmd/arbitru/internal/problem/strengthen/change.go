package strengthen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Change is new tests for a problem. With none, it is empty.
type Change struct {
	Tests    []Test
	Restated []Restated
	// Files holds problem.toml and the small inputs, by their paths. Problem is the folder with them.
	Files   map[string][]byte
	Problem *problems.Problem
	// Replaces is the problem.toml that the change was made to.
	Replaces []byte
}

// Test is one new test.
type Test struct {
	Name string
	// Origin is its file, or how it is drawn.
	Origin string
	Size   int
	// Splits names the test whose points it shares, unless it earns through its Groups.
	Splits  string
	Groups  []string
	Catches []Suspect
	// Has says what it has that no test had, such as a bound or a kind of answer.
	Has message.Text
}

// A small input is kept as a file, which a teacher can read and no change to the description touches.
const (
	largestFile = 4 << 10
	filesFolder = "found"
)

// foundBefore counts the small tests of earlier runs.
func (s *baseline) foundBefore() (count int) {
	for _, test := range s.scored {
		count += oneIf(strings.HasPrefix(test.InputFile, filesFolder))
	}
	return count
}

// An addition is a change that is being written.
type addition struct {
	*baseline
	Change
	// blocks are the tables of the old tests, by their names.
	blocks map[string]*manifest.Table
	hosts  []problems.Test
	splits map[*oldTest]int
}

// add writes finds as tests after the others, so that no test changes its number, and checks the result.
func (s *baseline) add(ctx context.Context, finds []*find, solutions []*listed) (Change, error) {
	if len(finds) == 0 {
		return Change{}, nil
	}
	a := addition{baseline: s, hosts: s.tools.Problem.Hosts(), splits: map[*oldTest]int{}}
	a.Files, a.Replaces = map[string][]byte{}, s.asRead
	if err := a.findBlocks(); err != nil {
		return Change{}, err
	}
	old := len(a.blocks)
	for i, f := range finds {
		a.write(f, strconv.Itoa(old+i+1))
	}
	if err := a.load(); err != nil {
		return Change{}, err
	}
	if err := a.checkInputs(ctx, finds, old); err != nil {
		return Change{}, err
	}
	err := a.restateAll(ctx, solutions)
	return a.Change, err
}

// findBlocks loads the problem again, as blocks that shared a line now have their own.
func (a *addition) findBlocks() error {
	tables := a.manifest.All("tests")
	if err := a.load(); err != nil {
		return err
	}
	a.blocks = map[string]*manifest.Table{}
	tests, at := a.Problem.Tests(a.Problem.Seed), 0
	for i, test := range tests {
		at += oneIf(i > 0 && test.Line != tests[i-1].Line)
		a.blocks[test.Name] = tables[at]
	}
	return nil
}

func (a *addition) write(f *find, name string) {
	host := a.hostOf(f)
	test := Test{Name: name, Origin: f.String(), Size: len(f.input), Groups: host.Groups, Has: worded(f.traits)}
	slices.SortStableFunc(f.catches, func(a, b *suspect) int {
		return cmp.Or(oneIf(b.isFree())-oneIf(a.isFree()), oneIf(a.family != nil)-oneIf(b.family != nil),
			a.smallCatches-b.smallCatches, oneIf(a.isGuess())-oneIf(b.isGuess()), a.hits-b.hits)
	})
	for _, s := range f.catches {
		test.Catches = append(test.Catches, s.Suspect)
	}
	table := a.manifest.Add("tests", a.manifest.After("tests"))
	table.Explain(test.Reasons()...)
	switch {
	case len(f.input) <= largestFile || f.seed == 0:
		test.Origin = a.freeName()
		a.Files[test.Origin] = f.input
		table.Set("files", test.Origin)
	case f.generator != nil:
		table.Copy("run", a.blocks[f.generator.Name])
		table.Set("seed", f.seed)
	default:
		table.Set("with", f.drawn.With)
		if f.drawn.Size > 0 {
			table.Set("size", f.drawn.Size)
		}
		table.Set("seed", f.seed)
	}
	from := a.blocks[host.Name]
	for _, key := range []string{"groups", "flags", "validator_args"} {
		table.Copy(key, from)
	}
	if !host.Points.IsZero() {
		rank, _ := strconv.Atoi(from.Text("splits"))
		rank = cmp.Or(rank, 1+slices.IndexFunc(a.hosts, func(t problems.Test) bool { return t.Name == host.Name }))
		test.Splits = a.hosts[rank-1].Name
		table.Set("splits", rank)
	}
	a.Tests = append(a.Tests, test)
}

// Leading gives the few of its catches that say most.
func (t Test) Leading() []Suspect { return t.Catches[:min(len(t.Catches), 3)] }

// Reasons says why the test is there, as its comment does.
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

// hostOf prefers a test that is whole, and then one of about the same size, which a slow solution passes or fails alike.
func (a *addition) hostOf(f *find) *oldTest {
	unfitness := func(test *oldTest) float64 {
		halved := a.splits[test] + oneIf(!test.Unsplit.IsZero())
		return 2*float64(halved) + math.Abs(math.Log10(float64(test.size+100)/float64(len(f.input)+100)))
	}
	host := slices.MinFunc(f.hosts, func(a, b *oldTest) int { return cmp.Compare(unfitness(a), unfitness(b)) })
	a.splits[host]++
	return host
}

// freeName finds a file that does not exist, has no answer beside it, and that no pattern would list again.
func (a *addition) freeName() string {
	for n := 1; ; n++ {
		for _, name := range []string{fmt.Sprintf("%s/%d.in", filesFolder, n), fmt.Sprintf("%s-%d/tests/input", filesFolder, n)} {
			others, _ := fs.Glob(a.tools.Problem.FS, strings.TrimSuffix(name, ".in")+"*") // the pattern is valid
			if a.Files[name] != nil || len(others) > 0 {
				break
			} else if a.mayHold(path.Dir(name)) && !a.lists(name) {
				return name
			}
		}
	}
}

// mayHold is false where a file stands in a folder's way.
func (a *addition) mayHold(folder string) bool {
	info, err := fs.Stat(a.tools.Problem.FS, folder)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir()
}

func (a *addition) lists(name string) bool {
	return slices.ContainsFunc(a.manifest.All("tests"), func(block *manifest.Table) bool {
		return slices.ContainsFunc(block.Texts("files"), func(pattern string) bool {
			matched, _ := path.Match(path.Clean(pattern), name) // it has loaded
			return matched
		})
	})
}

func (a *addition) load() (err error) {
	a.Files[manifest.Name] = a.manifest.Bytes()
	changed := fstest.MapFS{}
	for name, data := range a.Files {
		changed[name] = &fstest.MapFile{Data: data}
	}
	if a.Problem, err = problems.Load(overlay{a.tools.Problem.FS, changed}); err != nil {
		return fmt.Errorf("the problem would not load with its new tests: %w", err)
	}
	a.Problem.Name = a.tools.Problem.Name
	return nil
}

// An overlay is a folder with some files replaced or added.
type overlay struct {
	under fs.FS
	over  fstest.MapFS
}

func (o overlay) Open(name string) (fs.File, error) {
	if file, err := o.under.Open(name); o.over[name] == nil && !errors.Is(err, fs.ErrNotExist) {
		return file, err
	} else if err == nil {
		file.Close()
	}
	return o.over.Open(name)
}

// checkInputs makes each new test again from what problem.toml now says.
func (a *addition) checkInputs(ctx context.Context, finds []*find, old int) error {
	bench, tests := a.tools.Judge.Workbench(a.Problem), a.Problem.Tests(a.Problem.Seed)
	defer bench.Close()
	for i, f := range finds {
		files, err := bench.Files(ctx, tests[old+i])
		if err != nil {
			return fmt.Errorf("the new test %s: %w", a.Tests[i].Name, err)
		}
		files.Close()
		if files.InputDigest() != digestOf(f.input) {
			return &Unfit{fmt.Sprintf("%s gave another input the second time; take all randomness from {seed}", f)}
		}
	}
	return nil
}

func (a *addition) restateAll(ctx context.Context, solutions []*listed) error {
	tables, before := a.manifest.All("solutions"), a.tools.Problem.Solutions
	for _, l := range solutions {
		got, err := a.judge(ctx, a.Problem, l)
		if err != nil {
			return err
		} else if l.isRight() && got.Verdict != l.got.Verdict {
			return &Unfit{fmt.Sprintf("%s is right, but gets %s with the new test; nothing was changed", l.File, got.Verdict)}
		}
		isThisOne := func(s problems.Solution) bool {
			return s.File == l.File && s.Line == l.Line && author.Stated(s) == author.Stated(l.Solution)
		}
		if at := slices.IndexFunc(before, isThisOne); at >= 0 {
			restate(a.Problem, tables[at], a.manifest.Under(tables[at], "groups"), l, got)
		}
	}
	if err := a.load(); err != nil {
		return err
	}
	for i, now := range a.Problem.Solutions {
		if was := author.Stated(before[i]); was != author.Stated(now) {
			a.Restated = append(a.Restated, Restated{now.File, was, author.Stated(now)})
		}
	}
	return nil
}
