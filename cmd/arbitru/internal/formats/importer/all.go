package importer

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/formats/olympiad/problemset"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Outcome is what became of one of many problems, or of an archive among them that cannot be read.
type Outcome struct {
	Name, Folder string
	Report       Report
	Err          error
}

// A batch is the import of many problems.
type batch struct {
	to      string
	options Options
	tell    func(Outcome)
	skipped []archive.Skipped
	taken   map[string]bool
}

// ImportAll writes each problem in the folder or archive at from to a folder of its own under to, and tells of
// it at once. A problem that fails stops no other: an error means that none could be looked for, or that ctx ended.
func ImportAll(ctx context.Context, from, to string, o Options, tell func(Outcome)) error {
	opened, err := archive.Open(ctx, from, cmp.Or(o.Limits, archive.DefaultLimits()))
	if err != nil {
		return err
	}
	defer opened.Close()
	files, unread := unpackAll(ctx, opened, opened.Files, o)
	b := &batch{to, o, tell, slices.Concat(opened.Skipped, unread), map[string]bool{}}
	packages, loose := splitPackages(ctx, opened.Name, files)
	// The files keep their names, which are also those of the skipped ones.
	everything := incoming.NewContents(ctx, opened.Name, nil).Part("", numbered.Respell(loose))
	o.AmongMany = true
	all, err := problemset.Survey(ctx, everything, o)
	if err != nil {
		return err
	}
	total := len(packages) + len(all.Problems())
	for _, c := range packages {
		p := &conversion{Problem: &incoming.Problem{Contents: c.contents}}
		holds := func(name string) bool { return strings.HasPrefix(name, c.folder) }
		b.convert(ctx, p, c.contents.FolderName(), total, holds)
	}
	for _, found := range all.Problems() {
		p := &conversion{Problem: &incoming.Problem{Contents: found.Contents(), Hints: found.Hints}, found: found}
		b.convert(ctx, p, found.Name, total, found.Holds)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if b.tellMissing(all.Testless(), loose) == 0 && total == 0 {
		return ErrNoTests
	}
	return nil
}

// Polygon calls a full package sums-7$linux.zip.
var polygonRevision = regexp.MustCompile(`-\d+\$(linux|windows).*`)

func (b *batch) convert(ctx context.Context, p *conversion, name string, total int, holds func(file string) bool) {
	if ctx.Err() != nil {
		return
	}
	name = polygonRevision.ReplaceAllString(name, "")
	for _, extension := range []string{path.Ext(name), ".tar"} {
		if archive.IsArchiveName(extension) {
			name = strings.TrimSuffix(name, extension)
		}
	}
	name = cmp.Or(incoming.Slug(name), "problem")
	for n, base := 2, name; b.taken[name]; n++ {
		name = fmt.Sprint(base, "-", n)
	}
	b.taken[name] = true
	p.Options, p.name = b.options, name
	p.Options.AmongMany = p.found != nil
	p.Options.Status = func(step message.Text) {
		b.options.Tell(i18n.Text("progress.one_of_many",
			"name", name, "number", len(b.taken), "total", total, "step", step))
	}
	p.Options.Progress = func(done, total int) {
		p.Options.Tell(i18n.Text("progress.copied",
			"done", done, "total", total))
	}
	outcome := Outcome{Name: name, Folder: filepath.Join(b.to, name), Err: refuseIncomplete(b.skipped, holds)}
	if outcome.Err == nil {
		outcome.Report, outcome.Err = publishAs(outcome.Folder, func(dir string) (*problems.Problem, Report, error) {
			return p.build(ctx, dir)
		})
	}
	if ctx.Err() == nil {
		b.tell(outcome)
	}
}

// tellMissing accounts for the archives that were not read, and the problems that have no tests.
func (b *batch) tellMissing(testless []problemset.Missing, files []archive.File) (count int) {
	fail := func(name string, why message.Text) {
		count++
		b.tell(Outcome{Name: name, Err: i18n.FailWith(why)})
	}
	for _, entry := range b.skipped {
		if archive.IsArchiveName(entry.Name) {
			fail(entry.Name, entry.Reason)
		}
	}
	unpackIt := i18n.Text("import.refusal.installer")
	why := i18n.Text("import.refusal.testless")
	installers := slices.DeleteFunc(files, func(f archive.File) bool { return incoming.ExtensionOf(f) != ".msi" })
	for i, f := range installers {
		installers[i].Name = path.Base(f.Name)
		if len(testless) == 0 {
			fail(f.Name, i18n.Text("import.refusal.only_installer", "advice", unpackIt))
		}
	}
	if len(installers) > 0 {
		why += i18n.Text("import.refusal.in_installer", "files", incoming.ListFiles(installers), "advice", unpackIt)
	}
	for _, missing := range testless {
		switch {
		case b.taken[missing.Name]:
		case missing.Trial != "":
			fail(missing.Name, i18n.Text("import.refusal.only_trial", "folder", missing.Trial))
		default:
			fail(missing.Name, why)
		}
	}
	return count
}

// A bundle is the folder of a problem in another judge's format, or in ours.
type bundle struct {
	folder   string
	contents *incoming.Contents
}

var packageFolder = regexp.MustCompile(`^(?i)(|.*?/)(?:(?:attachments|submissions)/[^/]*$|data/secret/)`)

// splitPackages takes out the folders that describe their own problem.
func splitPackages(ctx context.Context, from string, files []archive.File) (found []bundle, loose []archive.File) {
	marks := []string{
		manifestName, "problem.yaml", "problem.xml", "task.yaml", "task.yaml.orig", "gen/GEN", "grader.properties",
	}
	for _, format := range unread {
		marks = append(marks, format[0])
	}
	folders := incoming.NewContents(ctx, from, nil).Part("", files).FoldersWith(marks...)
	for _, f := range files {
		if match := packageFolder.FindStringSubmatch(f.Name); match != nil {
			folders = append(folders, match[1])
		}
	}
	loose = files
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		isOutside := func(f archive.File) bool { return !strings.HasPrefix(f.Name, folder) }
		inside := slices.DeleteFunc(slices.Clone(loose), isOutside)
		if contents := incoming.NewContents(ctx, from, inside); len(inside) > 0 && hasOwnFormat(contents) {
			found = append(found, bundle{folder, contents})
			loose = slices.DeleteFunc(slices.Clone(loose), func(f archive.File) bool { return !isOutside(f) })
		}
	}
	return found, loose
}
