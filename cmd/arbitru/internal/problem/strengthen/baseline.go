package strengthen

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/testgen"
)

// A baseline is the problem before any test is added, with what is known of its tests.
type baseline struct {
	tools  author.Tools
	bench  *judge.Workbench
	limits judge.Limits
	// manifest is problem.toml, ready to be edited, and asRead is its bytes before any edit.
	manifest *manifest.Manifest
	asRead   []byte
	// scored are the tests that a program must pass to keep its points, smallest first.
	scored []*oldTest
	kinds  []*testKind
	// traits holds every trait that some scored test has.
	traits map[trait]bool
	// answerParts is the greatest number of words in the answer of a scored test.
	answerParts int
	modelText   string
	// reachesBounds is set if every bound of the input's description is reached by some test.
	reachesBounds bool
}

// An oldTest is a test that the problem has already.
type oldTest struct {
	problems.Test
	// position is its index among all of the problem's tests.
	position int
	// size and digest are those of its input.
	size   int64
	digest string
	// meets says, for each of the problem's claims, whether the input meets it.
	meets  []bool
	bounds []testgen.Bound
	// label is that of its answer.
	label string
	// Only a small test has these.
	input     []byte
	behaviour *behaviour
}

func readBaseline(ctx context.Context, tools author.Tools) (*baseline, error) {
	p := tools.Problem
	switch {
	case p.Task.Type == problems.OutputTask:
		return nil, i18n.Refuse(i18n.Invalid, "strengthen.output_only")
	case p.Model == nil && p.Check.Interactor == nil:
		return nil, i18n.Refuse(i18n.Invalid, "strengthen.no_model")
	}
	b := &baseline{tools: tools, bench: tools.Judge.Workbench(p), limits: judge.Job{Problem: p}.Limits()}
	if err := b.read(ctx); err != nil {
		b.bench.Close()
		return nil, err
	}
	b.findKinds()
	slices.SortStableFunc(b.scored, func(x, y *oldTest) int { return cmp.Compare(x.size, y.size) })
	return b, nil
}

func (b *baseline) read(ctx context.Context) (err error) {
	folder := b.tools.Problem.FS
	if b.asRead, err = fs.ReadFile(folder, manifest.Name); err != nil {
		return err
	}
	if b.manifest, err = manifest.Read(folder); err != nil {
		return err
	}
	if err := b.readScoredTests(ctx); err != nil {
		return err
	}
	return b.readTraits(ctx)
}

func (b *baseline) readScoredTests(ctx context.Context) error {
	p := b.tools.Problem
	worth := judge.Worth(p)
	for position, test := range p.Tests(p.Seed) {
		needsIt := func(g problems.Group) bool { return !g.Points.IsZero() && slices.Contains(g.Tests, position) }
		if !worth[position].IsZero() || slices.ContainsFunc(p.Groups, needsIt) {
			b.scored = append(b.scored, &oldTest{Test: test, position: position})
		}
	}
	if len(b.scored) == 0 {
		return i18n.Refuse(i18n.Invalid, "strengthen.no_scored_test")
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.tools.Judge.Jobs())
	for _, test := range b.scored {
		group.Go(func() error { return b.readInput(ctx, test) })
	}
	return group.Wait()
}

func (b *baseline) readInput(ctx context.Context, test *oldTest) error {
	files, err := b.bench.Files(ctx, test.Test)
	if isProblemsFault(err) {
		return i18n.Refuse(i18n.Invalid, "strengthen.broken_test", "name", test.Name, "why", err)
	} else if err != nil {
		return err
	}
	defer files.Close()
	test.size = files.Input.Size()
	test.digest = files.InputDigest()
	report, err := b.claimsAndBounds(files.Input)
	test.meets = report.Holds
	test.bounds = report.Bounds
	return err
}

// claimsAndBounds finds which claims an input meets and which bounds it reaches.
// It saves the work if the problem has no claims and its tests reach every bound.
func (b *baseline) claimsAndBounds(input *io.SectionReader) (testgen.Report, error) {
	p := b.tools.Problem
	var claims []*testgen.Claim
	for _, claim := range p.Claims {
		claims = append(claims, claim.Condition)
	}
	if p.Description == nil || claims == nil && b.reachesBounds {
		return testgen.Report{}, nil
	}
	return p.Description.Validate(io.NewSectionReader(input, 0, input.Size()), claims...)
}

func digestOf(input []byte) string { return fmt.Sprintf("%x", sha256.Sum256(input)) }
