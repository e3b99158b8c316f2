// Package class reads a download of pupils' work: whose each file is, and for
// which problem. It drops and guesses nothing silently, and judges nothing.
package class

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// Class is all that a download holds.
type Class struct {
	// Pupils are in alphabetical order, those without a usable source included.
	Pupils []*Pupil
	Unused []Unused
}

// Pupil is one person's work.
type Pupil struct {
	// User is unique in the class: the name, with the id if another pupil shares it.
	User, Name string
	// ID is the platform's number for the pupil, if the download has one.
	ID string
	// Attempts holds, for each problem, the sources from the earliest to the latest.
	Attempts [][]Attempt
}

// Attempt is a source matched to a problem.
type Attempt struct {
	// Path is where it lies in the download, through any nested zips.
	Path     string
	Language string
	Evidence Evidence
	// Doubt, if set, is something about the match that the teacher should know.
	Doubt string

	file   archive.File
	upload int
}

// Source reads the attempt from the download, which must still be open.
func (a Attempt) Source(ctx context.Context) (judge.Source, error) {
	data, err := a.file.ReadAll(ctx, largestFile)
	return judge.Source{Name: path.Base(a.Path), Data: data, Language: a.Language}, err
}

// Unused is a file that was not graded.
type Unused struct {
	Path, Reason string
	// Routine is set for what a project folder always holds, such as compiled programs.
	Routine bool
}

// Options say what to look for.
type Options struct {
	Problems []*problems.Problem
	// Pattern, if set, replaces the known layouts.
	Pattern *Pattern
	// Identify returns a source's language, or why it is not a source.
	Identify func(judge.Source) (string, error)
}

const largestFile = judge.MaxSourceSize

// An entry is a file, or a folder, with the nested zips on its path read as folders.
type entry struct {
	path   string
	file   archive.File
	folder bool
	// fault is why the file cannot be used, if that is already known.
	fault string
}

// Read fails only if ctx ends.
func Read(ctx context.Context, download *archive.Archive, o Options) (Class, error) {
	r := reader{Options: o, matcher: newMatcher(o.Problems), pupils: map[string]*Pupil{}}
	entries := flatten(ctx, download, "")
	layout := newLayout(entries, r.matcher, o.Pattern)
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return Class{}, err
		}
		r.take(ctx, e, layout.owner(e))
	}
	return r.finish(), nil
}

func flatten(ctx context.Context, a *archive.Archive, prefix string) (entries []entry) {
	for _, skipped := range a.Skipped {
		entries = append(entries, entry{path: prefix + skipped.Name, fault: skipped.Reason})
	}
	for _, folder := range a.Empty {
		entries = append(entries, entry{path: prefix + folder, folder: true})
	}
	for _, file := range a.Files {
		e := entry{path: prefix + file.Name, file: file}
		if file.IsZip() {
			nested, err := a.OpenNested(ctx, file)
			if err == nil && len(nested.Files)+len(nested.Skipped) > 0 {
				entries = append(entries, flatten(ctx, nested, e.path+"/")...)
				continue
			}
			if e.fault = "it is an empty zip"; err != nil {
				e.fault = err.Error()
			}
		}
		entries = append(entries, e)
	}
	return entries
}

type reader struct {
	Options
	matcher matcher
	pupils  map[string]*Pupil
	unused  []Unused
}

func (r *reader) pupil(o owner) *Pupil {
	// A platform's id is one pupil's, however the name is spelt.
	key := cmp.Or(o.id, " "+Key(o.name))
	if r.pupils[key] == nil {
		r.pupils[key] = &Pupil{Name: tidyName(o.name), ID: o.id, Attempts: make([][]Attempt, len(r.Problems))}
	}
	return r.pupils[key]
}

func (r *reader) take(ctx context.Context, e entry, o owner) {
	if o.name != "" && o.certain {
		// Even a pupil with nothing to grade gets a row.
		r.pupil(o)
	}
	if e.folder {
		return
	}
	if isRoutine(o.rest) {
		r.unused = append(r.unused, Unused{e.path, "it belongs to the editor or was made by the compiler", true})
		return
	}
	attempt, text, reason := r.open(ctx, e)
	if reason == "" && o.name == "" {
		reason = o.whyNot
	}
	if reason == "" {
		var problem int
		pupil := r.pupil(o)
		attempt.upload = o.upload
		if problem, reason = r.matcher.match(o, text, &attempt); reason == "" {
			pupil.Attempts[problem] = append(pupil.Attempts[problem], attempt)
			return
		}
	}
	r.unused = append(r.unused, Unused{Path: e.path, Reason: reason})
}

// open returns a reason if the entry is not a source.
func (r *reader) open(ctx context.Context, e entry) (attempt Attempt, text, reason string) {
	name := path.Base(e.path)
	switch _, unknown := r.Identify(judge.Source{Name: name}); {
	case e.fault != "":
		return attempt, "", e.fault
	case isOtherArchive(name):
		return attempt, "", "only zip archives can be opened; unpack it in place and grade again"
	case unknown != nil:
		return attempt, "", "it is not a source in a known language"
	case e.file.Size == 0:
		return attempt, "", "it is empty"
	case e.file.Size > largestFile:
		return attempt, "", fmt.Sprintf("it is larger than %v, which no source is", largestFile)
	}
	attempt = Attempt{Path: e.path, file: e.file}
	source, err := attempt.Source(ctx)
	if err != nil {
		return attempt, "", err.Error()
	}
	if attempt.Language, err = r.Identify(source); err != nil {
		return attempt, "", "it is a binary file, not a source"
	}
	text, _ = plaintext.Decode(source.Data) // Identify has read it
	return attempt, text, ""
}

func (r *reader) finish() Class {
	c := Class{Unused: r.unused}
	namesakes := map[string]int{}
	for _, pupil := range r.pupils {
		namesakes[Key(pupil.Name)]++
		c.Pupils = append(c.Pupils, pupil)
	}
	for _, pupil := range c.Pupils {
		if pupil.User = pupil.Name; namesakes[Key(pupil.Name)] > 1 && pupil.ID != "" {
			pupil.User += " (" + pupil.ID + ")"
		}
		for problem, attempts := range pupil.Attempts {
			pupil.Attempts[problem] = c.ordered(attempts, r.Problems[problem].Name)
		}
	}
	order := alphabet()
	slices.SortFunc(c.Pupils, func(a, b *Pupil) int { return cmp.Or(order.CompareString(a.User, b.User), cmp.Compare(a.User, b.User)) })
	slices.SortFunc(c.Unused, func(a, b Unused) int { return strings.Compare(a.Path, b.Path) })
	return c
}

// ordered sorts attempts by age. A source that was matched only for want of another problem gives way to any that names this one.
func (c *Class) ordered(attempts []Attempt, problem string) []Attempt {
	if slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Evidence != OnlyProblem }) {
		attempts = slices.DeleteFunc(attempts, func(a Attempt) bool {
			if a.Evidence == OnlyProblem {
				c.Unused = append(c.Unused, Unused{Path: a.Path, Reason: "nothing in it points to " + problem + ", and another of the pupil's sources does"})
			}
			return a.Evidence == OnlyProblem
		})
	}
	slices.SortFunc(attempts, func(a, b Attempt) int {
		// Unpacking a zip gives all its files one time, give or take.
		byTime := a.file.Modified.Compare(b.file.Modified)
		if a.file.Modified.Sub(b.file.Modified).Abs() < 5*time.Second {
			byTime = 0
		}
		return cmp.Or(cmp.Compare(a.upload, b.upload), cmp.Compare(copyNumber(a.Path), copyNumber(b.Path)), byTime, strings.Compare(a.Path, b.Path))
	})
	return attempts
}
