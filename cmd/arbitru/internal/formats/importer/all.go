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

// A Collection is an open folder or archive, with the problems that were found in it.
type Collection struct {
	Members []Member
	// Missing are the archives in it that cannot be read, and the problems that have no tests.
	Missing []Outcome

	opened  *archive.Archive
	skipped []archive.Skipped
}

// Member is one problem of a collection. It can be converted once.
type Member struct {
	// Name is like no other member's. Folder is where its tests lie.
	Name, Folder string

	conversion *conversion
	holds      func(file string) bool
}

// OpenAll finds the problems in the folder or archive at from. They can be read until ctx ends, or it is closed.
func OpenAll(ctx context.Context, from string, o Options) (*Collection, error) {
	opened, err := archive.Open(ctx, from, cmp.Or(o.Limits, archive.DefaultLimits()))
	if err != nil {
		return nil, err
	}
	c := &Collection{opened: opened}
	if err := c.find(ctx, o); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close frees the archive.
func (c *Collection) Close() { c.opened.Close() }

func (c *Collection) find(ctx context.Context, o Options) error {
	files, unread := unpackAll(ctx, c.opened, c.opened.Files, o)
	c.skipped = slices.Concat(c.opened.Skipped, unread)
	packages, loose := splitPackages(ctx, c.opened.Name, files)
	// The files keep their names, which are also those of the skipped ones.
	everything := incoming.NewContents(ctx, c.opened.Name, nil).Part("", numbered.Respell(loose))
	o.AmongMany = true
	all, err := problemset.Survey(ctx, everything, o)
	if err != nil {
		return err
	}
	for _, b := range packages {
		p := &conversion{Problem: &incoming.Problem{Contents: b.contents}}
		holds := func(name string) bool { return strings.HasPrefix(name, b.folder) }
		c.add(Member{b.contents.FolderName(), strings.TrimSuffix(b.folder, "/"), p, holds})
	}
	for _, found := range all.Problems() {
		p := &conversion{Problem: &incoming.Problem{Contents: found.Contents(), Hints: found.Hints}, found: found}
		c.add(Member{found.Name, found.Folder(), p, found.Holds})
	}
	c.findMissing(all.Testless(), loose)
	if len(c.Members)+len(c.Missing) == 0 {
		return ErrNoTests
	}
	return nil
}

// Polygon calls a full package sums-7$linux.zip.
var polygonRevision = regexp.MustCompile(`-\d+\$(linux|windows).*`)

// add gives a member a name that a folder can have, and that no other member has.
func (c *Collection) add(m Member) {
	name := polygonRevision.ReplaceAllString(m.Name, "")
	for _, extension := range []string{path.Ext(name), ".tar"} {
		if archive.IsArchiveName(extension) {
			name = strings.TrimSuffix(name, extension)
		}
	}
	name = cmp.Or(incoming.Slug(name), "problem")
	m.Name = name
	for n := 2; c.has(m.Name); n++ {
		m.Name = fmt.Sprint(name, "-", n)
	}
	c.Members = append(c.Members, m)
}

func (c *Collection) has(name string) bool {
	return slices.ContainsFunc(c.Members, func(m Member) bool { return m.Name == name })
}

// prepare gives a member its options, or says which of its files could not be read.
func (c *Collection) prepare(m Member, o Options) (*conversion, error) {
	p := m.conversion
	p.Options, p.name = o, m.Name
	p.Options.AmongMany = p.found != nil
	p.Options.Progress = func(done, total int) { o.Tell(i18n.Text("progress.copied", "done", done, "total", total)) }
	return p, refuseIncomplete(c.skipped, m.holds)
}

// ImportAll writes each problem in the folder or archive at from to a folder of its own under to, and tells of
// it at once. A problem that fails stops no other: an error means that none could be looked for, or that ctx ended.
func ImportAll(ctx context.Context, from, to string, o Options, tell func(Outcome)) error {
	c, err := OpenAll(ctx, from, o)
	if err != nil {
		return err
	}
	defer c.Close()
	for i, m := range c.Members {
		own := o
		own.Status = func(step message.Text) {
			o.Tell(i18n.Text("progress.one_of_many", "name", m.Name, "number", i+1, "total", len(c.Members), "step", step))
		}
		p, err := c.prepare(m, own)
		outcome := Outcome{Name: m.Name, Folder: filepath.Join(to, m.Name), Err: err}
		if err == nil {
			outcome.Report, outcome.Err = publishAs(outcome.Folder, func(dir string) (*problems.Problem, Report, error) {
				return p.build(ctx, dir)
			})
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		tell(outcome)
	}
	for _, missing := range c.Missing {
		tell(missing)
	}
	return nil
}

// OpenTemporary imports one member as the function of that name imports an archive.
func (c *Collection) OpenTemporary(ctx context.Context, m Member, scratch string, o Options) (*Temporary, error) {
	p, err := c.prepare(m, o)
	if err != nil {
		return nil, err
	}
	return buildTemporary(scratch, func(dir string) (*problems.Problem, Report, error) { return p.build(ctx, dir) })
}

// findMissing lists the archives that were not read, and the problems that have no tests.
func (c *Collection) findMissing(testless []problemset.Missing, files []archive.File) {
	fail := func(name string, why message.Text) {
		c.Missing = append(c.Missing, Outcome{Name: name, Err: i18n.FailWith(why)})
	}
	for _, entry := range c.skipped {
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
		case c.has(missing.Name):
		case missing.Trial != "":
			fail(missing.Name, i18n.Text("import.refusal.only_trial", "folder", missing.Trial))
		default:
			fail(missing.Name, why)
		}
	}
}
