package grading

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/judge/bundle"
	"arbitru/problems"
)

// These bound what is read of a problem for GivenBy.
const (
	mostGivenFiles = 200
	mostGivenBytes = 128 << 10 // of each file
)

// GivenBy gathers what a problem's pupils may all have had: its starters, offered sources and solutions, and its
// statements, hints and examples. It leaves out what cannot be read, and p may be nil.
func GivenBy(p *problems.Problem) (given similar.Given) {
	if p == nil || p.FS == nil {
		return given
	}
	for _, name := range codeOf(p) {
		given.Sources = append(given.Sources, similar.Source{FileName: name, Text: startOf(p.FS, name)})
	}
	prose := []string{p.Title, p.IO.Input, p.IO.Output}
	for _, pattern := range []string{"statement*.md", "teaching.toml", "examples/*"} {
		names, _ := fs.Glob(p.FS, pattern) // the patterns are well formed
		for _, name := range names[:min(len(names), mostGivenFiles)] {
			prose = append(prose, startOf(p.FS, name))
		}
	}
	given.Prose = strings.Join(prose, "\n")
	return given
}

// codeOf names a problem's starters, offered sources and solutions. A solution may be a folder.
func codeOf(p *problems.Problem) (names []string) {
	roots := slices.Concat(p.Task.Start, p.Task.Offer)
	if p.Model != nil && p.Model.File != "" {
		roots = append(roots, p.Model.File)
	}
	for _, solution := range p.Solutions {
		roots = append(roots, solution.File)
	}
	for _, root := range append(roots, "solutions") {
		_ = fs.WalkDir(p.FS, path.Clean(root), func(name string, entry fs.DirEntry, err error) error {
			isSource := err == nil && !entry.IsDir() && bundle.Wanted(name)
			if isSource && len(names) < mostGivenFiles && !slices.Contains(names, name) {
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}

// startOf gives the text of a file up to mostGivenBytes, or "" if it is no regular file.
func startOf(folder fs.FS, name string) string {
	if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := folder.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, mostGivenBytes))
	return bundle.Joined(data)
}
