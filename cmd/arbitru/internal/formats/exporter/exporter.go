// Package exporter writes a problem in another judge's format, and tells what that judge will do otherwise.
// It runs a problem's programs only through the judge, and prints nothing.
package exporter

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

var targets = map[string]func(*Package) error{
	"kilonova": (*Package).planKilonova, "kattis": (*Package).planKattis, "cms": (*Package).planCMS,
}

// Targets lists the formats that can be written.
func Targets() []string { return []string{"kilonova", "kattis", "cms"} }

// Package is a problem laid out for another judge. Its files are made only as they are written.
type Package struct {
	// Losses may give a submission another score there. Notes are the other differences.
	Losses []message.Text
	Notes  []message.Text

	problem *problems.Problem
	tests   []problems.Test
	files   []file
	top     string // the folder that holds everything in a zip
	// attached gives, for a target that has no folders, the name there of each file that a statement refers to.
	attached map[string]string

	// These are set while it is written.
	judge *judge.Local
	bench *judge.Workbench
}

type file struct {
	name       string
	executable bool
	write      func(context.Context, io.Writer) error
	// rename, if set, gives a name that only judging can tell.
	rename func(context.Context) (string, error)
}

// Plan lays a problem out for a target, and runs no program. It fails if the target cannot hold such a problem.
// A package that is to be written needs the tests of Workbench.Tests, which know their partners.
func Plan(problem *problems.Problem, tests []problems.Test, target string) (*Package, error) {
	plan := targets[target]
	if plan == nil {
		return nil, i18n.Fail("export.refusal.target",
			"target", i18n.Clip(target), "targets", strings.Join(Targets(), ", "))
	}
	p := &Package{problem: problem, tests: tests, attached: map[string]string{}}
	if problem.Task.Type == problems.FragmentTask {
		return nil, i18n.Fail("export.refusal.fragment")
	}
	if problem.Limits.Stack != 0 && problem.Limits.Stack < problem.Limits.Memory {
		p.lose(i18n.Text("export.stack", "size", problem.Limits.Stack))
	}
	if function := problem.Task.Function; function != nil {
		p.lose(i18n.Text("export.signature", "signature", function.Cpp.Signature))
	}
	if languages := problem.Task.Rules.Languages; languages != nil {
		p.lose(i18n.Text("export.languages", "languages", strings.Join(languages, ", ")))
	}
	if names := problem.Task.Rules.Forbid; names != nil {
		p.lose(i18n.Text("export.forbid", "names", strings.Join(names, ", ")))
	}
	asked, err := questions.Read(problem.FS)
	if err != nil {
		return nil, err
	}
	for _, q := range asked.Open() {
		p.lose(i18n.Text("export.open_question", "question", q.Wording(problem)))
	}
	return p, plan(p)
}

func (p *Package) lose(loss message.Text) { p.Losses = addOnce(p.Losses, loss) }
func (p *Package) note(note message.Text) { p.Notes = addOnce(p.Notes, note) }

func addOnce(lines []message.Text, line message.Text) []message.Text {
	if !slices.Contains(lines, line) {
		return append(lines, line)
	}
	return lines
}

func (p *Package) has(name string) bool {
	return slices.ContainsFunc(p.files, func(f file) bool { return strings.EqualFold(f.name, name) })
}

// free returns name, with a number added if the package already has such a file.
func (p *Package) free(name string) string {
	extension := path.Ext(name)
	for n, stem := 2, strings.TrimSuffix(name, extension); p.has(name); n++ {
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
	return name
}

func (p *Package) add(name string, write func(context.Context, io.Writer) error) *file {
	p.files = append(p.files, file{name: name, write: write})
	return &p.files[len(p.files)-1]
}

func (p *Package) addText(name, text string) {
	p.add(name, func(_ context.Context, to io.Writer) error {
		_, err := io.WriteString(to, text)
		return err
	})
}

func (p *Package) addYAML(name string, value any) {
	p.add(name, func(_ context.Context, to io.Writer) error { return yaml.NewEncoder(to).Encode(value) })
}

func (p *Package) addCopy(name, from string) *file {
	return p.add(name, func(_ context.Context, to io.Writer) error {
		content, err := p.problem.FS.Open(from)
		if err != nil {
			return err
		}
		defer content.Close()
		_, err = io.Copy(to, content)
		return err
	})
}

func (p *Package) addTest(input, answer string, position int) {
	for i, name := range []string{input, answer} {
		p.add(name, func(ctx context.Context, to io.Writer) error {
			return p.withTest(ctx, position, func(c judge.Case) error {
				_, err := io.Copy(to, []*io.SectionReader{c.Input, c.Answer}[i])
				return err
			})
		})
	}
}

func (p *Package) withTest(ctx context.Context, position int, use func(judge.Case) error) error {
	files, err := p.bench.Files(ctx, p.tests[position])
	if err != nil {
		return i18n.Fail("check.in_test", "test", p.tests[position].Name, "why", err)
	}
	defer files.Close()
	return use(files.Case)
}

func (p *Package) isFile(name string) bool {
	info, err := fs.Stat(p.problem.FS, name)
	return err == nil && info.Mode().IsRegular()
}

func (p *Package) loseBuildFlags(there map[string][]string) {
	for _, id := range slices.Sorted(maps.Keys(p.problem.BuildFlags)) {
		for _, flag := range p.problem.BuildFlags[id] {
			if !slices.Contains(there[id], flag) {
				p.lose(i18n.Text("export.flag", "language", id, "flag", flag))
			}
		}
	}
}

// Progress is told how many files have been written.
type Progress func(done, total int)

func (p *Package) writeEach(
	ctx context.Context, local *judge.Local, progress Progress, create func(file) (io.WriteCloser, error),
) (err error) {
	p.judge, p.bench = local, local.Workbench(p.problem)
	defer p.bench.Close()
	for i, f := range p.files {
		if f.rename != nil {
			if f.name, err = f.rename(ctx); err != nil {
				return err
			}
		}
		to, err := create(f)
		if err != nil {
			return err
		}
		if err := errors.Join(f.write(ctx, to), to.Close(), ctx.Err()); err != nil {
			return err
		}
		progress(i+1, len(p.files))
	}
	return nil
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// WriteFolder fills dir, which must hold none of the package's files.
func (p *Package) WriteFolder(ctx context.Context, local *judge.Local, dir string, progress Progress) error {
	return p.writeEach(ctx, local, progress, func(f file) (io.WriteCloser, error) {
		name := filepath.Join(dir, f.name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return nil, err
		}
		return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode())
	})
}

// A zipEntry is closed by the next.
type zipEntry struct{ io.Writer }

func (zipEntry) Close() error { return nil }

// WriteZip writes the package as the target takes it in an upload.
func (p *Package) WriteZip(ctx context.Context, local *judge.Local, to io.Writer, progress Progress) error {
	packed, now := zip.NewWriter(to), time.Now()
	err := p.writeEach(ctx, local, progress, func(f file) (io.WriteCloser, error) {
		header := &zip.FileHeader{Name: path.Join(p.top, f.name), Method: zip.Deflate, Modified: now}
		header.SetMode(f.mode())
		entry, err := packed.CreateHeader(header)
		return zipEntry{entry}, err
	})
	if err != nil {
		return err
	}
	return packed.Close()
}
