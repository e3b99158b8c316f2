package submitted

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// archiveLimits let a project's compiled programs be of any size, as they are never read.
func archiveLimits() archive.Limits {
	l := archive.DefaultLimits()
	l.Entries, l.FileSize, l.TotalSize, l.SkipOversized = 2*bundle.MaxOutputs, Largest, 8*Largest, true
	return l
}

// IsSeveral reports whether a path names a folder, an archive or a project, and not one source.
func IsSeveral(location string) bool {
	info, err := os.Stat(location)
	return err == nil && (info.IsDir() || archive.IsArchiveName(location) || bundle.IsProject(location))
}

// Path reads a path for which IsSeveral holds.
func (r Reader) Path(ctx context.Context, location string) ([]judge.Source, error) {
	var project string
	if info, err := os.Stat(location); err == nil && !info.IsDir() && bundle.IsProject(location) {
		location, project = filepath.Dir(location), filepath.Base(location)
	}
	a, err := archive.Open(ctx, location, archiveLimits())
	if err != nil {
		return nil, err
	}
	defer a.Close()
	p := pile{Reader: r}
	if project == "" {
		err = p.addArchive(ctx, a)
	} else {
		err = p.addProject(ctx, a, project)
	}
	if err != nil {
		return nil, err
	}
	return p.sources()
}

// addArchive leaves out no file in silence that could be a part of the work.
func (p *pile) addArchive(ctx context.Context, a *archive.Archive) error {
	for _, skipped := range a.Skipped {
		if skipped.Reason == archive.TooLarge && p.wants(skipped.Name) {
			return p.tooLarge()
		} else if p.wants(skipped.Name) {
			return unreadable(skipped.Name, i18n.FailWith(skipped.Reason))
		}
	}
	for _, f := range a.Files {
		read := func() ([]byte, error) { return f.ReadAll(ctx, Largest) }
		// The folders that hold all the work may have any name, even bin.
		if err := p.add(f.Name[len(a.Top):], f.Size, read); err != nil {
			return err
		}
	}
	return nil
}

// addProject takes one project's files, of all that lie in its folder.
func (p *pile) addProject(ctx context.Context, a *archive.Archive, project string) error {
	if err := p.addArchive(ctx, a); err != nil {
		return err
	}
	for _, program := range bundle.Programs(p.files) {
		if program.Project == project {
			p.files = slices.DeleteFunc(p.files, func(f bundle.File) bool {
				isIt := func(member bundle.File) bool { return member.Name == f.Name }
				return f.Name != project && !slices.ContainsFunc(program.Files, isIt)
			})
			return nil
		}
	}
	return refusal(message.New("bundle.empty_project"))
}

// Loose reads files that were handed in together. One of them may be an archive.
func (r Reader) Loose(ctx context.Context, files []bundle.File) ([]judge.Source, error) {
	p, archives := pile{Reader: r}, 0
	for _, f := range files {
		// Each could unpack to the limits.
		if archive.IsArchiveName(f.Name) {
			archives++
			if archives > 1 {
				return nil, refusal(message.New("bundle.two_archives"))
			}
		}
		if err := p.addLoose(ctx, f); err != nil {
			return nil, err
		}
	}
	return p.sources()
}

func (p *pile) addLoose(ctx context.Context, f bundle.File) error {
	if !archive.IsArchiveName(f.Name) {
		return p.add(f.Name, units.Bytes(len(f.Data)), func() ([]byte, error) { return f.Data, nil })
	}
	a, err := archive.Read(ctx, f.Name, f.Data, archiveLimits())
	if err != nil {
		return unreadable(f.Name, err)
	}
	defer a.Close()
	return p.addArchive(ctx, a)
}

// Folder reads a folder of a problem's own.
func (r Reader) Folder(folder fs.FS) ([]judge.Source, error) {
	p := pile{Reader: r}
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := fs.Stat(folder, name)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		return p.add(name, units.Bytes(info.Size()), func() ([]byte, error) { return fs.ReadFile(folder, name) })
	})
	if err != nil {
		return nil, err
	}
	return p.sources()
}
