package importer

import (
	"cmp"
	"context"
	"errors"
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
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/protocol"
)

// WithJudge completes the user's options with what a judge can do, and a way to show progress.
func WithJudge(o Options, local *judge.Local, status func(message.Text)) Options {
	for _, language := range local.Languages() {
		o.Extensions = append(o.Extensions, language.Extensions...)
	}
	o.Judge, o.Status = local, status
	o.Slowest = func(ctx context.Context, p *problems.Problem) (time.Duration, error) {
		return author.Tools{Judge: local, Problem: p, Status: status}.Slowest(ctx)
	}
	o.Progress = func(done, total int) { status(i18n.Text("progress.copied", "done", done, "total", total)) }
	return o
}

var unnamedIO = i18n.Text("import.unnamed_io")

func (p *conversion) settleIO() error {
	switch name := strings.TrimSuffix(p.Options.IO, ".in"); {
	case name == "":
	case strings.EqualFold(name, "stdio"):
		p.IOName = ""
		p.IOFrom = i18n.Text("import.io.given")
	case !isSafeName(name):
		return i18n.Fail("import.refusal.bad_io", "name", i18n.Clip(name))
	case p.Check.Interactor != "":
		return i18n.Fail("import.refusal.interactive_io")
	default:
		p.IOName = name
		p.IOFrom = i18n.Text("import.io.given")
		p.Name = cmp.Or(p.Name, name)
	}
	if p.IOName != "" && !isSafeName(p.IOName) {
		return i18n.Fail("import.refusal.unsafe_io", "name", i18n.Clip(p.IOName), "source", p.IOFrom)
	}
	if p.IOFrom == "" {
		p.Advise(unnamedIO)
	}
	p.Name = cmp.Or(p.name, incoming.Slug(p.Name), incoming.Slug(p.FolderName()), "problem")
	return nil
}

// ErrNoLimits matches the refusal of an archive that lacks a limit, where the options give none.
var ErrNoLimits = errors.New("a limit is missing")

type missingLimit struct{ error }

func (missingLimit) Is(target error) bool { return target == ErrNoLimits }
func (e missingLimit) Unwrap() error      { return e.error }

func (p *conversion) settleLimits() error {
	p.Limits.Time = cmp.Or(p.Options.Time, p.Limits.Time)
	p.Limits.Memory = cmp.Or(p.Options.Memory, p.Limits.Memory)
	switch noTime, noMemory := p.Limits.Time == 0, p.Limits.Memory == 0; {
	case p.Task.Type == problems.OutputTask:
	case noTime && noMemory:
		return missingLimit{i18n.Fail("import.refusal.no_limits")}
	case noTime:
		return missingLimit{i18n.Fail("import.refusal.no_time")}
	case noMemory:
		return missingLimit{i18n.Fail("import.refusal.no_memory")}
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
		return i18n.Fail("import.refusal.needless_protocol")
	case name == incoming.NoChecker, name == "" && (chosen == "" || chosen == p.Check.Protocol):
		return nil
	case name == "" && !hasOwn && chosen == "kattis":
		p.Check.Protocol = chosen
		return nil
	case name == "":
		return i18n.Fail("import.refusal.no_such_checker", "protocol", chosen)
	case chosen == "":
		return i18n.Fail("import.refusal.no_protocol", "protocols", strings.Join(protocol.Names(), ", "))
	}
	if chosen != "kattis" {
		for _, t := range p.Tests {
			t.Flags = nil
		}
	}
	shown := cmp.Or(p.Options.CheckerName, name)
	text, err := "", fs.ErrNotExist
	if !p.Options.CheckerInside {
		text, err = readText(name)
	}
	if inside, found := p.Find(path.Clean(name)); found && errors.Is(err, fs.ErrNotExist) {
		return p.TakeChecker(inside, chosen)
	} else if p.Options.CheckerInside {
		return i18n.Fail("import.refusal.not_in_archive", "file", i18n.Clip(shown))
	} else if err != nil {
		return i18n.Fail("import.refusal.absent_checker", "file", shown, "why", err)
	}
	if inside, found := p.Find(filepath.Base(name)); found {
		p.Use(inside)
	}
	return p.AddChecker(shown, text, chosen, func(header string) (string, error) {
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
		return "", i18n.Fail("archive.not_regular")
	case info.Size() > int64(incoming.MaxTextFile):
		return "", syscall.EFBIG
	}
	data, err := root.ReadFile(filepath.Base(name))
	if err != nil {
		return "", cmp.Or(errors.Unwrap(err), err)
	}
	return plaintext.Decode(data)
}
