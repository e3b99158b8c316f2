package bank

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// The limits on one file that is changed by itself.
const (
	LargestFile = 32 * units.MiB
	LargestText = 512 * units.KiB
)

// An Edit is a problem's folder on its way to a new version. Only the files that change are in memory.
type Edit struct {
	bank   *Bank
	folder storedFolder
	// from is nil for a new problem.
	from     *problems.Problem
	manifest *manifest.Manifest
	changed  bool
	// shown is the form as the teacher first saw it, and typed as it was sent. They are nil for any other edit.
	shown, typed *Form
	// repointed is set if the form changed points, which must then add up.
	repointed bool
	// plan is the one by which the form draws more tests.
	plan string
	// manifestReplaced is set if problem.toml was replaced or removed as a file, so that manifest is out of date.
	manifestReplaced bool
}

// New starts a problem from nothing.
func (b *Bank) New(name string) *Edit {
	e := &Edit{bank: b, folder: storedFolder{files: map[string]store.BankFile{}, tree: fstest.MapFS{}}}
	e.manifest, _ = manifest.Parse("format = 1") // it is valid
	e.Rename(name)
	return e
}

// Edit starts from a version, or from a built-in problem.
func (b *Bank) Edit(ctx context.Context, p Problem) (*Edit, error) {
	folder, err := b.files(ctx, p.VersionID)
	if err != nil {
		return nil, err
	}
	e := &Edit{bank: b, folder: folder, from: p.Problem}
	if p.VersionID == 0 {
		err = e.copyIn(p.FS)
	}
	if err == nil {
		e.manifest, err = manifest.Read(e.folder)
	}
	return e, err
}

func (e *Edit) copyIn(folder fs.FS) error {
	all, err := listFiles(folder)
	for i := 0; err == nil && i < len(all); i++ {
		var data []byte
		data, err = fs.ReadFile(folder, all[i])
		e.write(all[i], data)
	}
	return err
}

// Rename makes it a problem of its own, with generated tests that no one can work out from the original's.
func (e *Edit) Rename(name string) {
	source := ""
	if e.from != nil {
		source = e.from.Task.Source
	}
	e.manifest.Rename(name, source)
	author.Reseed(e.manifest, e.from)
	e.writeManifest()
}

func (e *Edit) writeManifest() {
	e.write(manifest.Name, []byte(e.manifest.String()))
	e.manifestReplaced = false
}

func (e *Edit) write(name string, data []byte) {
	e.remove(name)
	e.folder.tree[name] = &fstest.MapFile{Data: data}
}

func (e *Edit) remove(name string) {
	delete(e.folder.files, name)
	delete(e.folder.tree, name)
	e.changed = true
	if name == manifest.Name {
		e.manifestReplaced = true
	}
}

func (e *Edit) has(name string) bool { return e.folder.tree[name] != nil }

// Put adds or replaces a file.
func (e *Edit) Put(name string, data []byte) error {
	const longest = 200
	unfit := !fs.ValidPath(name) || len(name) > longest || strings.Contains("/"+name, "/.") ||
		strings.ContainsAny(name, `\:`) || strings.ContainsFunc(name, names.Invisible) ||
		databaseFile.MatchString(name)
	for other := range e.folder.tree {
		unfit = unfit || strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/")
	}
	if unfit && !e.has(name) {
		return i18n.Refuse(i18n.Invalid, "bank.bad_path")
	}
	if units.Bytes(len(data)) > LargestFile {
		return i18n.Refuse(i18n.TooLarge, "bank.file_too_large", "limit", LargestFile)
	}
	e.write(name, data)
	return nil
}

// PutTyped is Put for a text that was typed in a page.
func (e *Edit) PutTyped(name, text string) error {
	isInput := func(test problems.Test) bool { return test.InputFile == name }
	if path.Ext(name) == ".in" || slices.ContainsFunc(e.from.Tests(e.from.Seed), isInput) {
		text = withLineFeed(text)
	}
	return e.Put(name, []byte(text))
}

// Delete removes a file. With a test's input it also removes the answer, and the input's place in problem.toml.
func (e *Edit) Delete(name string) {
	for _, test := range e.from.Tests(e.from.Seed) {
		if test.InputFile == name {
			e.removeTest(name)
			e.writeManifest()
			return
		}
	}
	e.remove(name)
}

// Changed reports whether there is anything to save.
func (e *Edit) Changed() bool { return e.changed }

// Save stores the folder as a draft, if it makes a valid problem, and has it verified.
func (e *Edit) Save(ctx context.Context, d Draft) (Problem, error) {
	if d.After == 0 && d.Name == "" {
		return Problem{}, InField("title", i18n.Refuse(i18n.Invalid, "refusal.no_problem_title"))
	}
	if d.After == 0 && !problems.IsName(d.Name) {
		return Problem{}, InField("name", i18n.Refuse(i18n.Invalid, "refusal.bad_problem_name"))
	}
	if e.from != nil && !e.manifestReplaced {
		e.keepSplits()
	}
	p, err := e.load()
	if err != nil {
		return Problem{}, err
	}
	d.findings, err = e.bank.findingsFor(ctx, d, e.folder)
	if err != nil {
		return Problem{}, err
	}
	return e.bank.saveDraft(ctx, d, p)
}

// Trial gives the problem that a form would make, and stores nothing. It uses up the edit.
func (e *Edit) Trial(f Form) (*problems.Problem, error) {
	if err := e.Apply(f); err != nil {
		return nil, err
	}
	return e.load()
}

func (e *Edit) load() (*problems.Problem, error) {
	p, err := problems.Load(e.folder)
	if err == nil {
		_, err = p.Statements()
	}
	if err == nil && e.repointed && !p.MaxScore.Equal(p.Total) {
		return e.retotal(p)
	} else if err == nil {
		return p, nil
	}
	if fault, ok := errors.AsType[*problems.Fault](err); ok && e.shown != nil {
		return nil, e.refusal(fault)
	}
	return nil, i18n.Refuse(i18n.Invalid, "bank.invalid", "why", err)
}

// retotal refuses points that do not add up. It takes 100 from a problem that stated another total, as an import
// does until it is given its free points.
func (e *Edit) retotal(p *problems.Problem) (*problems.Problem, error) {
	if !p.MaxScore.Equal(hundred) {
		return nil, e.wrongTotal(p.MaxScore, p.FreePoints)
	}
	e.manifest.Set("", "total", "")
	e.writeManifest()
	return problems.Load(e.folder)
}

// Text reads a file that is short enough, and plain enough, to be edited in a page.
func Text(folder fs.FS, name string, limit units.Bytes) (text string, ok bool) {
	if info, err := fs.Stat(folder, name); err != nil || units.Bytes(info.Size()) > limit {
		return "", false
	}
	data, err := fs.ReadFile(folder, name)
	if err == nil {
		text, err = plaintext.Decode(data)
	}
	return text, err == nil
}
