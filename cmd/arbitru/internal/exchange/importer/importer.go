// Package importer turns the test archives of other judges into problem folders.
// It owns what each outside layout means and the account of what was kept. It
// runs no program and prints nothing.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Options are what the user says of an archive. Each wins over the archive itself.
type Options struct {
	Time   time.Duration
	Memory units.Bytes
	IO     string // "stdio", or the NAME of NAME.in and NAME.out
	// Checker is a source on disk or in the archive, or "none" to ignore the archive's.
	Checker, Protocol string
	Groups            string // as infoarena writes them
	SkipAnswerLines   int

	// Extensions are those of the languages that can be judged, in lower case.
	Extensions []string
	Progress   func(done, total int) // may be nil
}

// ChangesTests says whether any option but the limits is given.
func (o Options) ChangesTests() bool {
	return o.IO != "" || o.Checker != "" || o.Protocol != "" || o.Groups != "" || o.SkipAnswerLines != 0
}

// ErrNoTests is the answer for an archive in no known layout.
var ErrNoTests = errors.New("it holds no tests, such as 1-sums.in with 1-sums.ok")

// A WriteError is the destination's fault. Any other error is the archive's or the options'.
type WriteError struct{ Err error }

func (e *WriteError) Error() string { return e.Err.Error() }
func (e *WriteError) Unwrap() error { return e.Err }

// Import writes the problem in the folder or zip at from to the folder to, which
// must be new or empty. After a failure, to is as it was.
func Import(ctx context.Context, from, to string, o Options) (Report, error) {
	d, err := draftFor(to)
	if err != nil {
		return Report{}, &WriteError{err}
	}
	defer d.remove()
	problem, report, err := convert(ctx, from, d.problemDir(), o)
	if err != nil {
		return Report{}, err
	}
	problem.Close()
	if report.verbatim && (o.Time != 0 || o.Memory != 0) {
		report.Warnings = append(report.Warnings, "it has a problem.toml of its own, whose limits --time and --memory do not change")
	}
	if err := d.publish(to); err != nil {
		return Report{}, &WriteError{err}
	}
	return report, nil
}

// Temporary is a problem that was imported for one command.
type Temporary struct {
	Problem *problems.Problem
	Report  Report
	draft   *draft
}

// OpenTemporary imports into a folder under scratch, and removes those that killed processes left there.
func OpenTemporary(ctx context.Context, from, scratch string, o Options) (*Temporary, error) {
	d, err := scratchDraft(scratch)
	if err != nil {
		return nil, &WriteError{err}
	}
	problem, report, err := convert(ctx, from, d.problemDir(), o)
	if err != nil {
		d.remove()
		return nil, err
	}
	return &Temporary{problem, report, d}, nil
}

// Close removes the folder.
func (t *Temporary) Close() {
	t.Problem.Close()
	t.draft.remove()
}

func convert(ctx context.Context, from, dir string, o Options) (*problems.Problem, Report, error) {
	opened, err := archive.Open(ctx, from, archive.DefaultLimits())
	if err != nil {
		return nil, Report{}, err
	}
	defer opened.Close()
	s, err := newSource(ctx, opened)
	if err != nil {
		return nil, Report{}, err
	}
	p := &plan{source: s, options: o}
	if err := p.read(); err != nil {
		return nil, Report{}, err
	}
	if err := p.write(dir); err != nil {
		return nil, Report{}, err
	}
	problem, err := load(ctx, dir)
	if err != nil {
		return nil, Report{}, err
	}
	return problem, p.report(problem), nil
}

func (p *plan) read() error {
	if _, found := p.find(manifestName); found {
		return p.readProblemFolder()
	}
	root, isKattis, err := p.kattisRoot()
	switch {
	case err != nil:
	case isKattis:
		p.reroot(root)
		err = p.readKattis()
	default:
		err = p.readFlat()
	}
	if err != nil {
		return err
	}
	if len(p.tests) > maxTests {
		return fmt.Errorf("it has %d tests; a problem may have %d", len(p.tests), maxTests)
	}
	if len(p.groups) > maxEntries {
		return fmt.Errorf("its scoring needs %d groups; a problem may have %d", len(p.groups), maxEntries)
	}
	if err := p.settleChecker(); err != nil {
		return err
	}
	if err := p.settleIO(); err != nil {
		return err
	}
	return p.settleLimits()
}

// readProblemFolder copies a problem that is already ours, as from a zip.
func (p *plan) readProblemFolder() error {
	if p.options.ChangesTests() {
		return fmt.Errorf("it already has a %s; make such changes there, not with flags", manifestName)
	}
	p.format, p.verbatim = "an arbitru problem", true
	for _, f := range p.files {
		p.copy(f, f.Name)
	}
	return nil
}

func (p *plan) settleIO() error {
	switch name := strings.TrimSuffix(p.options.IO, ".in"); {
	case name == "":
	case strings.EqualFold(name, "stdio"):
		p.ioName, p.ioFrom = "", "--io"
	case !isSafeName(name):
		return fmt.Errorf("--io %.70q cannot be a file name; write it like --io sums for sums.in and sums.out, or --io stdio", name)
	case p.check.interactor != "":
		return errors.New("an interactive problem uses the standard streams; remove --io")
	default:
		p.ioName, p.ioFrom, p.name = name, "--io", cmp.Or(p.name, name)
	}
	if p.ioName != "" && !isSafeName(p.ioName) {
		return fmt.Errorf("%.70q, from %s, cannot name the input and output files; give --io NAME or --io stdio", p.ioName, p.ioFrom)
	}
	if p.ioFrom == "" {
		p.warn("nothing names the problem's files, so programs must use standard input and output; if they use NAME.in and NAME.out, give --io NAME")
	}
	p.name = cmp.Or(slug(p.name), slug(p.folderName()), "problem")
	return nil
}

func (p *plan) settleLimits() error {
	p.limits.Time, p.limits.Memory = cmp.Or(p.options.Time, p.limits.Time), cmp.Or(p.options.Memory, p.limits.Memory)
	switch noTime, noMemory := p.limits.Time == 0, p.limits.Memory == 0; {
	case noTime && noMemory:
		return errors.New("it states no limits; give those of the statement, like --time 0.5s --memory 64MB")
	case noTime:
		return errors.New("it states no time limit; give one, like --time 0.5s")
	case noMemory:
		return errors.New("it states no memory limit; give one, like --memory 64MB")
	}
	return nil
}

// load proves the folder. It reads every test, so it is not waited for after Ctrl-C.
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
			return nil, fmt.Errorf("it makes no valid problem: %w", r.err)
		}
		return r.problem, nil
	}
}
