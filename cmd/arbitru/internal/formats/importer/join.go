package importer

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/formats/olympiad/problemset"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
)

// openOne finds an archive's one problem. An olympiad's may lie in several branches, each packed by itself.
func openOne(ctx context.Context, opened *archive.Archive, o Options) (*conversion, error) {
	files, skipped, err := unpack(ctx, opened)
	if _, several := errors.AsType[severalArchives](err); several {
		files, skipped = slices.Clone(opened.Files), opened.Skipped
	} else if err != nil {
		return nil, err
	}
	p := &conversion{Problem: &incoming.Problem{Options: o}, skipped: skipped}
	if p.Contents = incoming.NewContents(ctx, opened.Name, slices.Clone(files)); hasOwnFormat(p.Contents) {
		return p, err
	}
	inner, unread := unpackAll(ctx, opened, files, o)
	all, failure := problemset.Survey(ctx, incoming.NewContents(ctx, opened.Name, numbered.Respell(inner)), o)
	if failure != nil {
		return nil, failure
	} else if err != nil && len(all.Problems()) == 0 {
		return nil, err
	}
	if p.found, failure = all.One(); failure != nil {
		return nil, failure
	}
	p.Contents, p.Hints, p.skipped = p.found.Contents(), p.found.Hints, slices.Concat(skipped, unread)
	if err != nil && hasOwnFormat(p.Contents) {
		return nil, err
	}
	return p, refuseIncomplete(p.skipped, func(string) bool { return true })
}

// hasOwnFormat is false for loose tests, which the last of the formats reads.
func hasOwnFormat(c *incoming.Contents) bool {
	_, isOurs := c.Find(manifestName)
	for _, format := range formats[:len(formats)-1] {
		isOurs = isOurs || format.detect(c)
	}
	return isOurs
}

// unpackAll puts a folder of the same name in the place of every archive. One that cannot be read is listed.
func unpackAll(
	ctx context.Context, a *archive.Archive, packed []archive.File, o Options,
) (files []archive.File, skipped []archive.Skipped) {
	for _, f := range packed {
		if !archive.IsArchiveName(f.Name) {
			files = append(files, f)
			continue
		}
		o.Tell(i18n.Text("progress.opening", "file", path.Base(f.Name)))
		nested, err := a.OpenNested(ctx, f)
		if err != nil {
			skipped = append(skipped, archive.Skipped{Name: f.Name, Reason: message.TextOf(err)})
			continue
		}
		inside, unread := unpackAll(ctx, nested, nested.Files, o)
		for _, each := range inside {
			each.Name = f.Name + "/" + each.Name
			files = append(files, each)
		}
		for _, entry := range slices.Concat(nested.Skipped, unread) {
			entry.Name = f.Name + "/" + entry.Name
			skipped = append(skipped, entry)
		}
	}
	return files, skipped
}

// join adds what lies around an olympiad's tests.
func (p *conversion) join() (err error) {
	if p.found == nil {
		return nil
	}
	if p.joined, err = p.found.Join(p.Problem); err != nil {
		return err
	}
	switch name := p.joined.IOName; {
	case name == "" || name == p.IOName || p.Options.IO != "":
	case p.Options.Prove:
		p.IOName = name
		p.IOFrom = i18n.Text("import.io.statement")
	default:
		p.Ask(questions.Files, i18n.Text("import.statement_files", "name", name))
	}
	p.facts = append(p.facts, p.joined.Facts...)
	if p.Texts == nil {
		p.Texts = map[string]string{}
	}
	maps.Copy(p.Texts, p.joined.Texts)
	return nil
}
