// Package importer turns the archives of other judges into problem folders. It owns the table
// of formats, the user's options, the writing and the account of what was kept. It does not know
// how any format is laid out, runs programs only through a judge, and prints nothing.
package importer

import (
	"cmp"
	"context"
	"os"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/olympiad/problemset"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Options are what the user says of an archive.
type Options = incoming.Options

// ErrNoTests is the answer for an archive in no known format.
var ErrNoTests = incoming.ErrNoTests

// A WriteError is the destination's fault. Any other error is the archive's or the options'.
type WriteError struct{ Err error }

func (e *WriteError) Error() string { return e.Err.Error() }
func (e *WriteError) Unwrap() error { return e.Err }

// Import writes the problem in the folder or archive at from to the folder to, which
// must be new or empty. After a failure, to is as it was.
func Import(ctx context.Context, from, to string, o Options) (Report, error) {
	return publishAs(to, func(dir string) (*problems.Problem, Report, error) {
		return convert(ctx, from, dir, o)
	})
}

func publishAs(to string, build func(dir string) (*problems.Problem, Report, error)) (Report, error) {
	d, err := openDestination(to)
	if err != nil {
		return Report{}, &WriteError{err}
	}
	defer d.folder.Remove()
	problem, report, err := build(problemIn(d.folder))
	if err != nil {
		return Report{}, err
	}
	problem.Close()
	if err := d.publish(); err != nil {
		return Report{}, &WriteError{err}
	}
	return report, nil
}

// Temporary is a problem that was imported for one command.
type Temporary struct {
	Problem *problems.Problem
	Report  Report
	folder  *disk.Staging
}

// OpenTemporary imports into a folder under scratch, and removes those that killed processes left there.
func OpenTemporary(ctx context.Context, from, scratch string, o Options) (*Temporary, error) {
	return buildTemporary(scratch, func(dir string) (*problems.Problem, Report, error) {
		return convert(ctx, from, dir, o)
	})
}

func buildTemporary(scratch string, build func(dir string) (*problems.Problem, Report, error)) (*Temporary, error) {
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return nil, &WriteError{err}
	}
	folder, err := disk.NewStaging(scratch)
	if err != nil {
		return nil, &WriteError{err}
	}
	problem, report, err := build(problemIn(folder))
	if err != nil {
		folder.Remove()
		return nil, err
	}
	return &Temporary{problem, report, folder}, nil
}

// Close removes the folder.
func (t *Temporary) Close() {
	t.Problem.Close()
	t.folder.Remove()
}

// A conversion takes one archive's problem from its format's reader to the disk.
type conversion struct {
	*incoming.Problem
	skipped  []archive.Skipped
	verbatim bool   // the archive has its own problem.toml
	name     string // if set, it wins over the archive's

	// The rest is for an olympiad's problem.
	found     *problemset.Problem
	joined    *problemset.Joined
	facts     []Fact
	bestScore *units.Points
	proved    bool
	// lacksChecker is set if the archive has one that was left out.
	lacksChecker bool
}

func convert(ctx context.Context, from, dir string, o Options) (*problems.Problem, Report, error) {
	opened, err := archive.Open(ctx, from, cmp.Or(o.Limits, archive.DefaultLimits()))
	if err != nil {
		return nil, Report{}, err
	}
	defer opened.Close()
	p, err := openOne(ctx, opened, o)
	if err != nil {
		return nil, Report{}, err
	}
	return p.build(ctx, dir)
}

func (p *conversion) build(ctx context.Context, dir string) (*problems.Problem, Report, error) {
	if err := p.read(); err != nil {
		return nil, Report{}, err
	}
	if err := p.prove(ctx, dir); err != nil {
		return nil, Report{}, err
	}
	if err := p.write(ctx, dir); err != nil {
		return nil, Report{}, err
	}
	if err := p.deriveTime(ctx, dir); err != nil {
		return nil, Report{}, err
	}
	problem, err := load(ctx, dir)
	if err != nil {
		return nil, Report{}, err
	}
	p.doubtChecker(ctx, problem)
	open, err := p.keepQuestions(problem)
	if err != nil {
		problem.Close()
		return nil, Report{}, err
	}
	return problem, p.report(problem, open), nil
}

func (p *conversion) read() error {
	if _, p.verbatim = p.Find(manifestName); p.verbatim {
		return p.readProblemFolder()
	}
	if err := readAnyFormat(p.Problem); err != nil {
		return err
	}
	if len(p.Tests) > incoming.MaxTests {
		return i18n.Fail("import.refusal.many_tests", "tests", len(p.Tests), "most", incoming.MaxTests)
	}
	if len(p.Groups) > incoming.MaxEntries {
		return i18n.Fail("import.refusal.many_groups", "groups", len(p.Groups), "most", incoming.MaxEntries)
	}
	if err := p.settleChecker(); err != nil {
		return err
	}
	if err := p.join(); err != nil {
		return err
	}
	if err := p.settleIO(); err != nil {
		return err
	}
	p.allowForMeasuring()
	return p.settleLimits()
}

// readProblemFolder copies a problem that is already ours, as from a zip.
func (p *conversion) readProblemFolder() error {
	if p.Options.ChangesTests() {
		return i18n.Fail("import.refusal.own_manifest", "file", manifestName)
	}
	if o := p.Options; !o.OverOwnLimits && (o.Time != 0 || o.Memory != 0) {
		p.Advise(i18n.Text("import.own_limits"))
	}
	p.Format = i18n.Text("import.format.ours")
	p.Use(p.Files...)
	for _, f := range p.Files {
		p.Copies = append(p.Copies, incoming.Copied{File: f, To: f.Name})
	}
	return nil
}

// load opens the folder as a problem. That reads every test, so after Ctrl-C it returns without waiting.
func load(ctx context.Context, dir string) (*problems.Problem, error) {
	type result struct {
		problem *problems.Problem
		err     error
	}
	done := make(chan result)
	go func() {
		problem, err := problems.Open(dir)
		select {
		case done <- result{problem, err}:
		case <-ctx.Done():
			if err == nil {
				problem.Close()
			}
		}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case r := <-done:
		if r.err != nil {
			return nil, i18n.Fail("import.refusal.invalid", "why", r.err)
		}
		return r.problem, nil
	}
}
