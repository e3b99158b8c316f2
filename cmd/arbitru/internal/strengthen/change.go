package strengthen

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/author"
	"arbitru/cmd/arbitru/internal/manifest"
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
	Has []string
}

// A small input is kept as a file, which a teacher can read and no change to the description touches.
const (
	largestFile = 4 << 10
	filesFolder = "found"
)

// An addition is a change that is being written.
type addition struct {
	*site
	Change
	// blocks are the tables of the old tests, by their lines.
	blocks map[int]*manifest.Table
	splits map[*oldTest]int
}

// add writes finds as tests after the others, so that no test changes its number, and checks the result.
func (s *site) add(ctx context.Context, finds []*find, solutions []*listed) (Change, error) {
	if len(finds) == 0 {
		return Change{}, nil
	}
	p := s.tools.Problem
	a := addition{site: s, blocks: map[int]*manifest.Table{}, splits: map[*oldTest]int{}}
	a.Files, a.Replaces = map[string][]byte{}, s.asRead
	old, tables := p.Tests(p.Seed), s.manifest.All("tests")
	for _, test := range old {
		if a.blocks[test.Line] == nil {
			a.blocks[test.Line], tables = tables[0], tables[1:]
		}
	}
	for i, f := range finds {
		a.write(f, strconv.Itoa(len(old)+i+1))
	}
	if err := a.load(); err != nil {
		return Change{}, err
	}
	if err := a.checkInputs(ctx, finds, len(old)); err != nil {
		return Change{}, err
	}
	err := a.restateAll(ctx, solutions)
	return a.Change, err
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
		table.Copy("run", a.blocks[f.generator.Line])
		table.Set("seed", f.seed)
	default:
		if table.Set("with", f.drawn.With); f.drawn.Size > 0 {
			table.Set("size", f.drawn.Size)
		}
		table.Set("seed", f.seed)
	}
	from := a.blocks[host.Line]
	for _, key := range []string{"groups", "flags", "validator_args"} {
		table.Copy(key, from)
	}
	if !host.Points.IsZero() {
		test.Splits = cmp.Or(from.Text("splits"), host.Name)
		table.SetRaw("splits", test.Splits)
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
	for _, had := range t.Has {
		lines = append(lines, "catches what goes wrong when "+had)
	}
	return lines
}

// hostOf prefers a test that is whole, and then one of about the same size, which a slow solution passes or fails alike.
func (a *addition) hostOf(f *find) *oldTest {
	unfitness := func(test *oldTest) float64 {
		halved := a.splits[test] + oneIf(a.isSplit(test))
		return 2*float64(halved) + math.Abs(math.Log10(float64(test.size+100)/float64(len(f.input)+100)))
	}
	host := slices.MinFunc(f.hosts, func(a, b *oldTest) int { return cmp.Compare(unfitness(a), unfitness(b)) })
	a.splits[host]++
	return host
}

func (a *addition) isSplit(test *oldTest) bool {
	return a.blocks[test.Line].Has("splits") ||
		slices.ContainsFunc(a.manifest.All("tests"), func(t *manifest.Table) bool { return t.Text("splits") == test.Name })
}

// freeName finds a file that does not exist, has no answer beside it, and that no pattern would list again.
func (a *addition) freeName() string {
	for n := 1; ; n++ {
		for _, name := range []string{fmt.Sprintf("%s/%d.in", filesFolder, n), fmt.Sprintf("%s-%d/tests/input", filesFolder, n)} {
			others, _ := fs.Glob(a.tools.Problem.FS, strings.TrimSuffix(name, ".in")+"*") // the pattern is valid
			if a.Files[name] != nil || len(others) > 0 {
				break
			} else if !a.lists(name) {
				return name
			}
		}
	}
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
		if digest := sha256.Sum256(f.input); files.InputDigest() != hex.EncodeToString(digest[:]) {
			return &Unfit{fmt.Sprintf("%s gave another input the second time; take all randomness from {seed}", f)}
		}
	}
	return nil
}

func (a *addition) restateAll(ctx context.Context, solutions []*listed) error {
	tables, before := a.manifest.All("solutions"), a.tools.Problem.Solutions
	for _, l := range solutions {
		at := slices.Index(before, l.Solution)
		if at < 0 {
			continue
		}
		got, err := a.judge(ctx, a.Problem, l)
		if err != nil {
			return err
		} else if l.isRight() && got.Verdict != l.got.Verdict {
			return &Unfit{fmt.Sprintf("%s is right, but gets %s with the new test; nothing was changed", l.File, got.Verdict)}
		}
		restate(a.Problem, tables[at], a.manifest.Under(tables[at], "groups"), l, got)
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
