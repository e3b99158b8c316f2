package importer

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
)

// List says what a collection holds, for a user to choose from.
type List struct {
	// Problems are in the order of the collection's members.
	Problems []Preview
	Missing  []Outcome
}

// Preview is what can be told of a member without running anything.
type Preview struct {
	// Member is its name in the collection, and Name the one that it gives itself.
	Member, Name, Title, Folder string
	Tests                       int
	// Limits has no time if that is still to be derived.
	Limits problems.Limits
	// GuessesLimits is set if nothing states one of them, so that it is only the default.
	GuessesLimits bool
	Doubts        []message.Text
	// Err is why it cannot be imported as it is.
	Err error
}

// HasPackages reports whether any member is a folder that describes its own problem.
func (c *Collection) HasPackages() bool {
	return slices.ContainsFunc(c.Members, func(m Member) bool { return m.conversion.found == nil })
}

// List reads each member as far as it can without a judge, which uses the members up.
func (c *Collection) List(ctx context.Context, scratch string, o Options) (*List, error) {
	list := &List{Missing: c.Missing}
	for _, m := range c.Members {
		o.Tell(i18n.Text("progress.opening", "file", m.Name))
		preview := Preview{Member: m.Name, Name: m.Name, Folder: m.Folder}
		preview.Err = c.preview(ctx, m, scratch, o, &preview)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		list.Problems = append(list.Problems, preview)
	}
	return list, nil
}

func (c *Collection) preview(ctx context.Context, m Member, scratch string, o Options, to *Preview) error {
	if _, isOurs := m.conversion.Find(manifestName); isOurs {
		// Only the loader knows the tests of our own folder.
		read, err := c.OpenTemporary(ctx, m, scratch, o)
		if err != nil {
			return err
		}
		defer read.Close()
		p := read.Problem
		to.Name, to.Title, to.Tests, to.Limits = p.Name, p.Title, len(p.Tests(p.Seed)), p.Limits
		for _, question := range read.Report.Questions {
			to.Doubts = append(to.Doubts, question.Wording)
		}
		return nil
	}
	p, err := c.prepare(m, o)
	if err == nil {
		err = p.read()
	}
	to.Title, to.Tests = cleanTitle(p.Title), len(p.Tests)
	if p.TimeRule == nil {
		to.Limits = p.Limits
	}
	// The jury's sources may yet settle the files' names.
	to.Doubts = slices.DeleteFunc(p.Warnings, func(warning message.Text) bool { return warning == unnamedIO })
	to.GuessesLimits = slices.ContainsFunc(to.Doubts, func(doubt message.Text) bool {
		return doubt.Code() == "import.default_time" || doubt.Code() == "import.default_memory"
	})
	return err
}
