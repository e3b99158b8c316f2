package incoming

import (
	"context"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/plaintext"
)

// Contents are the files of an archive, named from the folder that holds the problem.
type Contents struct {
	ctx     context.Context
	Files   []archive.File
	byName  map[string]archive.File // in lower case
	folders []string                // the archive's name, then the folders down to the problem
	used    map[string]bool
}

// NewContents names files from the innermost folder that holds them all. They can be read until ctx ends.
func NewContents(ctx context.Context, archiveName string, files []archive.File) *Contents {
	c := &Contents{ctx: ctx, Files: files, folders: []string{archiveName}, used: map[string]bool{}}
	c.Reroot(archive.CommonFolder(files))
	return c
}

// Reroot names the files from folder, which is "" or ends in a slash. Those outside it get "../".
func (c *Contents) Reroot(folder string) {
	c.folders = append(c.folders, strings.FieldsFunc(folder, func(r rune) bool { return r == '/' })...)
	c.byName = map[string]archive.File{}
	for i := range c.Files {
		f := &c.Files[i]
		if inside, found := strings.CutPrefix(f.Name, folder); found {
			f.Name = inside
		} else {
			f.Name = strings.Repeat("../", strings.Count(folder, "/")) + f.Name
		}
		c.byName[strings.ToLower(f.Name)] = *f
	}
}

// FolderName is the innermost name that could be the problem's.
func (c *Contents) FolderName() string {
	for _, name := range slices.Backward(c.folders) {
		if !IsGeneric(name) {
			return strings.ToLower(name)
		}
	}
	return strings.ToLower(c.folders[0])
}

// Find looks a file up by its name, whatever the letter case.
func (c *Contents) Find(name string) (archive.File, bool) {
	f, found := c.byName[strings.ToLower(name)]
	return f, found
}

// Matching returns the wanted files, in order.
func (c *Contents) Matching(wanted func(archive.File) bool) (files []archive.File) {
	for _, f := range c.Files {
		if wanted(f) {
			files = append(files, f)
		}
	}
	return files
}

// Under returns the files below a folder, whose name is in lower case.
func (c *Contents) Under(folder string) []archive.File {
	return c.Matching(func(f archive.File) bool { return strings.HasPrefix(strings.ToLower(f.Name), folder+"/") })
}

// Use keeps files out of the report's list of those left behind.
func (c *Contents) Use(files ...archive.File) {
	for _, f := range files {
		c.used[f.Name] = true
	}
}

// Unused returns the files that nothing has read or kept.
func (c *Contents) Unused() []archive.File {
	return c.Matching(func(f archive.File) bool { return !c.used[f.Name] })
}

// Text reads and uses a source, a statement or a file of settings.
func (c *Contents) Text(f archive.File) (text string, err error) {
	c.Use(f)
	data, err := f.ReadAll(c.ctx, MaxTextFile)
	if err == nil {
		text, err = plaintext.Decode(data)
	}
	if err != nil {
		return "", i18n.Fail("import.in_file", "file", f.Name, "why", err)
	}
	return text, nil
}
