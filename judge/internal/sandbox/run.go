package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"arbitru/judge/internal/sandbox/filter"
	"arbitru/judge/internal/sandbox/launcher"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems/units"
)

// Command is a program to run and all that it may see.
type Command struct {
	// Args[0] is the program's absolute path, or just its name if Executable is set.
	// In Args and Env, BoxVariable stands for the path of the box.
	Args, Env  []string
	Executable *Executable
	// Paths are the files and folders, beside the box, that the program may read.
	Paths []string
	// Build marks a compiler, which may start processes and read the files that it
	// writes. Its standard error goes to its standard output.
	Build bool
	// HugePages lets a compiler use huge pages. Its memory is then counted less exactly.
	HugePages bool
	// Stdin is empty if nil.
	Stdin *io.SectionReader
	// Files are put in the box, read-only.
	Files  map[string]*io.SectionReader
	Limits trace.Limits
	// Partner, if set, runs beside the program in a box of its own. Each reads
	// what the other prints, in place of Stdin and Stdout.
	Partner *Command

	wires [2]*os.File // standard input and output, in a conversation
}

// BoxVariable stands for the path of the box.
const BoxVariable = "{box}"

// Result holds a finished run's facts and files until it is closed.
type Result struct {
	trace.Report
	// Partner is the result of Command.Partner. It is closed with this one.
	Partner *Result
	// PartnerUnprompted is set if the program failed, and its partner then ended by itself, before it could learn that
	// the program had gone.
	PartnerUnprompted bool

	sandbox        *Sandbox
	lease          *lease
	stdout, stderr *os.File
}

const (
	// Each stop to read a program's memory costs it some microseconds. If the memory limit is large and a program
	// needs more than stopBudget stops, it is run again without them.
	stopBudget = 400
	largeLimit = 16 * units.MiB
)

// A disturbance is what the machine did to a run, such as killing it.
type disturbance string

func (d disturbance) Error() string { return string(d) }

// Run runs a command to its end or to a limit, and once more if the machine disturbed it.
// An error is never the program's fault.
func (s *Sandbox) Run(ctx context.Context, c Command) (*Result, error) {
	result, err := s.measure(ctx, c)
	if _, disturbed := errors.AsType[disturbance](err); disturbed || errors.Is(err, launcher.ErrDied) {
		return s.measure(ctx, c)
	}
	return result, err
}

// measure runs a command, and measures its memory exactly unless that would slow it too much.
func (s *Sandbox) measure(ctx context.Context, c Command) (*Result, error) {
	if c.Build {
		return s.runOnce(ctx, c, filter.Build, 0)
	}
	run := s.runOnce
	if c.Partner != nil {
		run = s.converse
	}
	if c.Limits.Memory < largeLimit {
		return run(ctx, c, filter.Exact, 0)
	}
	result, err := run(ctx, c, filter.Exact, stopBudget)
	if err != nil || result.Stopped != trace.TooManyStops {
		return result, err
	}
	result.Close()
	result, err = run(ctx, c, filter.Coarse, 0)
	if err != nil || result.MemoryHigh <= c.Limits.Memory || result.MemoryLow > c.Limits.Memory {
		return result, err
	}
	// The estimate is too near the limit to decide by.
	result.Close()
	return run(ctx, c, filter.Exact, 0)
}

func (s *Sandbox) runOnce(ctx context.Context, c Command, profile filter.Profile, budget int) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l, err := s.acquire(c.Paths)
	if err != nil {
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	result := &Result{sandbox: s, lease: l}
	job := trace.Job{
		Args: l.expand(c.Args), Env: l.expand(c.Env), Profile: profile, Limits: c.Limits,
		StopBudget: budget, Conversing: c.wires[0] != nil, HugePages: c.Build && c.HugePages,
	}
	if err := result.run(ctx, c, job); err != nil {
		result.closeStreams()
		l.Close()
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	return result, nil
}

func (l *lease) expand(texts []string) []string {
	expanded := make([]string, len(texts))
	for i, text := range texts {
		expanded[i] = strings.ReplaceAll(text, BoxVariable, l.BoxPath)
	}
	return expanded
}

func (r *Result) run(ctx context.Context, c Command, job trace.Job) (err error) {
	if job.Given, err = r.lease.makeBox(c); err != nil {
		return fmt.Errorf("prepare the box: %w", err)
	}
	stdin, err := r.lease.standardInput(c.Stdin)
	if err != nil {
		return fmt.Errorf("prepare standard input: %w", err)
	}
	defer stdin.Close()
	var stdout, stderr *os.File
	if r.stdout, stdout, err = capture(); err != nil {
		return err
	}
	defer stdout.Close()
	if r.stderr, stderr, err = capture(); err != nil {
		return err
	}
	defer stderr.Close()
	files := []*os.File{stdin, stdout, stderr}
	if c.Build {
		files[2] = stdout
	}
	if c.wires[0] != nil {
		copy(files, c.wires[:])
	}
	if c.Executable != nil {
		files = append(files, c.Executable.file)
	}
	if r.Report, err = r.lease.Run(ctx, job, files...); err != nil {
		return err
	}
	if r.Stopped == trace.Disturbed {
		return disturbance(r.Disturbance)
	}
	return r.checkRoom(c)
}

// Stdout returns what the program printed.
func (r *Result) Stdout() *io.SectionReader { return whole(r.stdout) }

// Stderr returns what the program printed on standard error.
func (r *Result) Stderr() *io.SectionReader { return whole(r.stderr) }

// Close removes the box.
func (r *Result) Close() {
	if r.Partner != nil {
		r.Partner.Close()
	}
	r.closeStreams()
	if r.lease.removeBox() == nil {
		r.sandbox.release(r.lease)
	} else {
		r.lease.Close()
	}
}

func (r *Result) closeStreams() {
	r.stdout.Close()
	r.stderr.Close()
}
