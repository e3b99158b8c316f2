package strengthen

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// A site is a problem as it stands, which says where a new test may go.
type baseline struct {
	tools  author.Tools
	bench  *judge.Workbench
	limits judge.Limits
	// manifest is problem.toml, and asRead its bytes.
	manifest *manifest.Manifest
	asRead   []byte
	// scored are the tests that a program must pass to keep its points, smallest first.
	scored []*oldTest
	kinds  []*testKind
	// traits holds those of the scored tests. answerParts is the most words in one of their answers.
	traits      map[trait]bool
	answerParts int
	modelText   string
	// reachesBounds is set if each bound of the description is in some test.
	reachesBounds bool
}

type oldTest struct {
	problems.Test
	position int
	size     int64
	digest   string
	// meets says of each claim whether it holds for the input.
	meets  []bool
	bounds []testgen.Bound
}

// A home is the tests that have the same groups and the same arguments for their checker and validator.
type testKind struct {
	tests []*oldTest
	// description is the problem's, within the groups' with. It may be nil.
	description *testgen.Description
	// open is set if any valid input that fits the description belongs here.
	open bool
}

func (h *testKind) like() problems.Test { return h.tests[0].Test }

func survey(ctx context.Context, tools author.Tools) (*baseline, error) {
	p := tools.Problem
	switch {
	case p.Task.Type == problems.OutputTask:
		return nil, &Unfit{"pupils hand in outputs for this problem's inputs, so no program can be caught by a new one"}
	case p.Model == nil && p.Check.Interactor == nil:
		return nil, &Unfit{`new tests need a model to answer them; write model = "solutions/FILE" at the top of problem.toml`}
	}
	s := &baseline{tools: tools, bench: tools.Judge.Workbench(p), limits: judge.Job{Problem: p}.Limits()}
	var err error
	if s.asRead, err = fs.ReadFile(p.FS, manifest.Name); err == nil {
		s.manifest, err = manifest.Read(p.FS)
	}
	if err == nil {
		err = s.readTests(ctx)
	}
	if err == nil {
		err = s.readTraits(ctx)
	}
	if err != nil {
		s.bench.Close()
		return nil, err
	}
	s.findKinds()
	slices.SortStableFunc(s.scored, func(a, b *oldTest) int { return cmp.Compare(a.size, b.size) })
	return s, nil
}

func (s *baseline) readTests(ctx context.Context) error {
	p := s.tools.Problem
	tests, worth := p.Tests(p.Seed), judge.Worth(p)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.tools.Judge.Jobs())
	for position, test := range tests {
		needs := func(g problems.Group) bool { return !g.Points.IsZero() && slices.Contains(g.Tests, position) }
		if worth[position].IsZero() && !slices.ContainsFunc(p.Groups, needs) {
			continue
		}
		old := &oldTest{Test: test, position: position}
		s.scored = append(s.scored, old)
		group.Go(func() error {
			files, err := s.bench.Files(ctx, test)
			if isProblems(err) {
				return &Unfit{fmt.Sprintf("test %s: %v\nverify shows all that must be mended first", test.Name, err)}
			} else if err != nil {
				return err
			}
			defer files.Close()
			old.size, old.digest = files.Input.Size(), files.InputDigest()
			report, err := s.read(files.Input)
			old.meets, old.bounds = report.Holds, report.Bounds
			return err
		})
	}
	if len(s.scored) == 0 {
		return &Unfit{`no test is worth points, so a new one has none to share; add [[tests]] with plan = "cover"`}
	}
	return group.Wait()
}

// read decides the claims and the bounds on an input, unless neither is in question.
func (s *baseline) read(input *io.SectionReader) (testgen.Report, error) {
	var claims []*testgen.Claim
	for _, claim := range s.tools.Problem.Claims {
		claims = append(claims, claim.Condition)
	}
	if s.tools.Problem.Description == nil || claims == nil && s.reachesBounds {
		return testgen.Report{}, nil
	}
	return s.tools.Problem.Description.Validate(io.NewSectionReader(input, 0, input.Size()), claims...)
}

func (s *baseline) findKinds() {
	p := s.tools.Problem
	for _, test := range s.scored {
		at := slices.IndexFunc(s.kinds, func(h *testKind) bool {
			like := h.like()
			return slices.Equal(like.Groups, test.Groups) && slices.Equal(like.Flags, test.Flags) &&
				slices.Equal(like.ValidatorArgs, test.ValidatorArgs)
		})
		if test.Example {
			continue
		} else if at < 0 {
			at, s.kinds = len(s.kinds), append(s.kinds, &testKind{description: p.Description, open: true})
		}
		s.kinds[at].tests = append(s.kinds[at].tests, test)
	}
	widest := s.widestGroup()
	for _, h := range s.kinds {
		for _, group := range p.Groups {
			switch {
			case !slices.Contains(h.like().Groups, group.Name):
			case group.With == "":
				h.open = h.open && (group.Name == widest || len(h.like().ValidatorArgs) > 0)
			case h.description != nil:
				h.description, _ = h.description.With(group.With) // it is nil if no input is in all the groups
				h.open = h.open && h.description != nil
			}
		}
	}
}

// widestGroup is taken to allow every input. A group with no with may still promise something in the statement,
// so it is the last of those whose inputs are about the largest.
func (s *baseline) widestGroup() (name string) {
	largest := map[string]int64{}
	var most int64
	groups := slices.DeleteFunc(slices.Clone(s.tools.Problem.Groups), func(g problems.Group) bool { return g.With != "" })
	for _, group := range groups {
		for _, test := range s.scored {
			if slices.Contains(test.Groups, group.Name) && !test.Example {
				largest[group.Name], most = max(largest[group.Name], test.size), max(most, test.size)
			}
		}
	}
	for _, group := range groups {
		if size := largest[group.Name]; size > 0 && 2*size >= most {
			name = group.Name
		}
	}
	return name
}

// place finds the tests of a find's home beside which it keeps every claim true. If it is not valid there, there are none.
func (s *baseline) place(ctx context.Context, f *find) error {
	h, isDrawn := f.kind, f.generator == nil && f.seed != 0
	if !isDrawn && h.description != nil && h.description.Fits(bytes.NewReader(f.input)) != nil {
		return nil //nolint:nilerr // an input that does not fit has no hosts
	}
	err := s.bench.Validate(ctx, judge.Case{Test: h.like(), Input: section(f.input)})
	if errors.Is(err, judge.ErrInvalidInput) {
		return nil
	} else if err != nil {
		return err
	}
	report, err := s.read(section(f.input))
	if err != nil {
		return nil //nolint:nilerr // a claim that takes too long on it would fail verify
	}
	f.traits = boundsReached(report.Bounds)
	f.hosts = slices.DeleteFunc(slices.Clone(h.tests), func(host *oldTest) bool {
		for i, holds := range host.meets {
			// A claim that fails on one test of a group has lost that group, whatever joins it.
			if holds != report.Holds[i] && (holds || !host.Points.IsZero()) {
				return true
			}
		}
		return false
	})
	return nil
}

func digestOf(input []byte) string { return fmt.Sprintf("%x", sha256.Sum256(input)) }

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func (s *baseline) passesSmallest(ctx context.Context, program *judge.Program) (bool, error) {
	files, err := s.bench.Files(ctx, s.scored[0].Test)
	if err != nil {
		return false, err
	}
	defer files.Close()
	trial, err := s.bench.Try(ctx, program, s.roomy(3*s.limits.Time), files.Case)
	return trial.Verdict == judge.Accepted, err
}

// roomy leaves space for the switches of a family.
func (s *baseline) roomy(limit time.Duration) judge.Limits {
	limits := s.limits
	limits.Time, limits.Memory = limit, limits.Memory+256*units.KiB
	return limits
}
