package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/protocol"
)

// WithJudge completes the user's options with what a judge can do, and a way to show progress.
func WithJudge(o Options, local *judge.Local, status func(format string, args ...any)) Options {
	for _, language := range local.Languages() {
		o.Extensions = append(o.Extensions, language.Extensions...)
	}
	o.Judge, o.Status = local, status
	o.Slowest = func(ctx context.Context, p *problems.Problem) (time.Duration, error) {
		return author.Tools{Judge: local, Problem: p, Status: status}.Slowest(ctx)
	}
	o.Progress = func(done, total int) { status("%d of %d tests copied", done, total) }
	return o
}

var unnamedIO = i18n.Text("import.unnamed_io")

func (p *conversion) settleIO() error {
	switch name := strings.TrimSuffix(p.Options.IO, ".in"); {
	case name == "":
	case strings.EqualFold(name, "stdio"):
		p.IOName, p.IOFrom = "", "--io"
	case !isSafeName(name):
		return fmt.Errorf("--io %.70q cannot be a file name; "+
			"write it like --io sums for sums.in and sums.out, or --io stdio", name)
	case p.Check.Interactor != "":
		return errors.New("an interactive problem uses the standard streams; remove --io")
	default:
		p.IOName, p.IOFrom, p.Name = name, "--io", cmp.Or(p.Name, name)
	}
	if p.IOName != "" && !isSafeName(p.IOName) {
		return fmt.Errorf("%.70q, from %s, cannot name the input and output files; give --io NAME or --io stdio",
			p.IOName, p.IOFrom)
	}
	if p.IOFrom == "" {
		p.Advise(unnamedIO)
	}
	p.Name = cmp.Or(p.name, incoming.Slug(p.Name), incoming.Slug(p.FolderName()), "problem")
	return nil
}

// ErrNoLimits matches the refusal of an archive that lacks a limit, where the options give none.
var ErrNoLimits = errors.New("it states no")

func (p *conversion) settleLimits() error {
	p.Limits.Time = cmp.Or(p.Options.Time, p.Limits.Time)
	p.Limits.Memory = cmp.Or(p.Options.Memory, p.Limits.Memory)
	switch noTime, noMemory := p.Limits.Time == 0, p.Limits.Memory == 0; {
	case p.Task.Type == problems.OutputTask:
	case noTime && noMemory:
		return fmt.Errorf("%w limits; give those of the statement, like --time 0.5s --memory 64MB", ErrNoLimits)
	case noTime:
		return fmt.Errorf("%w time limit; give one, like --time 0.5s", ErrNoLimits)
	case noMemory:
		return fmt.Errorf("%w memory limit; give one, like --memory 64MB", ErrNoLimits)
	}
	return nil
}

var safeName = regexp.MustCompile(`^[\pL\d][\pL\d_.-]*$`)

// isSafeName counts apart from the pattern, which a counted repeat would make slow to compile at every start.
func isSafeName(name string) bool {
	return safeName.MatchString(name) && utf8.RuneCountInString(name) <= 50
}

// settleChecker applies --checker and --protocol.
func (p *conversion) settleChecker() error {
	name, chosen := p.Options.Checker, p.Options.Protocol
	switch hasOwn := p.Check.From != ""; {
	case name == incoming.NoChecker && chosen != "":
		return errors.New("--protocol does not go with --checker none")
	case name == incoming.NoChecker, name == "" && (chosen == "" || chosen == p.Check.Protocol):
		return nil
	case name == "" && !hasOwn && chosen == "kattis":
		p.Check.Protocol = chosen
		return nil
	case name == "":
		return fmt.Errorf("it has no checker of the protocol %s; give one with --checker FILE", chosen)
	case chosen == "":
		return fmt.Errorf("--checker needs --protocol, one of %s; each passes the files in another order",
			strings.Join(protocol.Names(), ", "))
	}
	if chosen != "kattis" {
		for _, t := range p.Tests {
			t.Flags = nil
		}
	}
	text, err := "", fs.ErrNotExist
	if !p.Options.CheckerInside {
		text, err = readText(name)
	}
	if inside, found := p.Find(path.Clean(name)); found && errors.Is(err, fs.ErrNotExist) {
		return p.TakeChecker(inside, chosen)
	} else if err != nil {
		return fmt.Errorf("the checker %q: %w; it must be a source", name, err)
	}
	if inside, found := p.Find(filepath.Base(name)); found {
		p.Use(inside)
	}
	return p.AddChecker(name, text, chosen, func(header string) (string, error) {
		return readText(filepath.Join(filepath.Dir(name), header))
	})
}

// readText reads a source on disk. It may lie in an untrusted folder, so no link leads out of its own.
func readText(name string) (string, error) {
	root, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return "", cmp.Or(errors.Unwrap(err), err)
	}
	defer root.Close()
	info, err := root.Stat(filepath.Base(name))
	switch {
	case err != nil:
		return "", cmp.Or(errors.Unwrap(err), err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > int64(incoming.MaxTextFile):
		return "", syscall.EFBIG
	}
	data, err := root.ReadFile(filepath.Base(name))
	if err != nil {
		return "", cmp.Or(errors.Unwrap(err), err)
	}
	return plaintext.Decode(data)
}
