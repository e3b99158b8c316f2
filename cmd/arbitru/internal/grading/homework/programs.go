package homework

import (
	"context"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems/units"
)

// A member is one file of an attempt, under the name that the pupil gave it.
type member struct {
	name string
	file archive.File
}

func (e entry) attempt(o owner) Attempt {
	a := Attempt{
		Path: e.path, File: o.file(), Late: o.late, task: o.task, mayBeCode: o.mayBeCode,
		file: e.file, members: e.members, project: e.project, upload: o.upload, strangers: o.strangers,
	}
	for _, m := range e.members {
		if m.file.Modified.After(a.file.Modified) {
			a.file.Modified = m.file.Modified
		}
	}
	return a
}

func (a Attempt) pack(ctx context.Context) (source judge.Source, err error) {
	files := make([]bundle.File, len(a.members))
	for i, m := range a.members {
		files[i].Name = m.name
		if files[i].Data, err = m.file.ReadAll(ctx, largestFile); err != nil {
			return source, err
		}
	}
	source.Language = a.Language
	if a.Language == bundle.OutputLanguage {
		source.Name = submitted.OutputsName
		source.Data, err = bundle.PackOutputs(files)
	} else {
		source.Name, source.Data, err = bundle.Program{Files: files, Project: a.project}.Pack()
	}
	return source, err
}

// ownName is a file's name without what a platform put before it.
func ownName(file string) string {
	base := path.Base(file)
	if o, found := moodleOwner([]string{base}); found {
		return o.rest[0]
	}
	if o, found := canvasOwner(base); found {
		return o.rest[0]
	}
	return base
}

// withoutCopyNumber makes "util.h" of "util-1.h" and "util (1).h".
func withoutCopyNumber(name string) string {
	return numberedCopy.ReplaceAllString(stem(name), "") + name[len(stem(name)):]
}

// findPrograms marks, among each pupil's files, those that are built together.
func findPrograms(ctx context.Context, entries []entry, owners []owner) {
	code := map[string][]*entry{}
	for i, e := range entries {
		if o := owners[i]; o.name != "" && !e.folder && e.fault == "" && bundle.Wanted(ownName(e.path)) {
			code[o.key()] = append(code[o.key()], &entries[i])
		}
	}
	for _, own := range code {
		if len(own) > 1 {
			markPrograms(ctx, byOwnPath(own))
		}
	}
}

// byOwnPath gives a pupil's files the paths that they had at home.
func byOwnPath(own []*entry) map[string]*entry {
	var files []archive.File
	for _, e := range own {
		files = append(files, archive.File{Name: e.path})
	}
	top, named := archive.CommonFolder(files), map[string]*entry{}
	// Canvas adds a number to a file name that was used before. The latest upload of that name is the file to use.
	slices.SortStableFunc(own, func(a, b *entry) int { return copyNumber(b.path) - copyNumber(a.path) })
	for _, e := range own {
		folder, base := path.Split(strings.TrimPrefix(e.path, top))
		name := ownName(base)
		if _, renamed := canvasOwner(base); renamed {
			name = withoutCopyNumber(name)
		}
		if named[folder+name] != nil {
			name = base
		}
		named[folder+name] = e
	}
	return named
}

func markPrograms(ctx context.Context, own map[string]*entry) {
	// A pupil's folder may hold several programs at the limits.
	const programs = 10
	var files []bundle.File
	var size units.Bytes
	for name, e := range own {
		if !bundle.Wanted(name) {
			continue
		}
		size += e.file.Size
		if len(files) == programs*bundle.MaxFiles || size > programs*bundle.MaxSize {
			return
		}
		// A file that cannot be read is refused when its turn comes.
		if data, err := e.file.ReadAll(ctx, largestFile); err == nil {
			files = append(files, bundle.File{Name: name, Data: data})
		}
	}
	leads := map[*entry]bool{}
	for _, program := range bundle.Programs(files) {
		lead := own[program.Files[0].Name]
		if leads[lead] {
			continue
		}
		leads[lead] = true
		lead.project = program.Project
		if len(program.Files) == 1 {
			continue
		}
		for _, f := range program.Files {
			lead.members, own[f.Name].helps = append(lead.members, member{f.Name, own[f.Name].file}), true
		}
	}
	for lead := range leads {
		lead.helps = false
	}
}
