package importer

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems/plaintext"
)

// A source is the files of an archive, named from the folder that holds the problem.
type source struct {
	ctx     context.Context
	files   []archive.File
	byName  map[string]archive.File // in lower case
	folders []string                // the archive's name, then the folders down to the problem
	skipped []archive.Skipped
	used    map[string]bool
}

func newSource(ctx context.Context, a *archive.Archive) (*source, error) {
	s := &source{ctx: ctx, files: slices.Clone(a.Files), folders: []string{a.Name}, skipped: a.Skipped, used: map[string]bool{}}
	// Tests often travel as a zip inside the zip or folder.
	for !slices.ContainsFunc(s.files, isInput) {
		zips := s.matching(archive.File.IsZip)
		if len(zips) == 0 {
			break
		} else if len(zips) > 1 {
			return nil, fmt.Errorf("it holds no tests but several zips (%s); name one of those", listFiles(zips))
		}
		var err error
		if a, err = a.OpenNested(ctx, zips[0]); err != nil {
			return nil, fmt.Errorf("%q: %w", zips[0].Name, err)
		}
		s.unpack(zips[0], a)
	}
	for _, skipped := range s.skipped {
		if isNeeded(archive.File{Name: skipped.Name}) {
			return nil, fmt.Errorf("%.200q: %s", skipped.Name, skipped.Reason)
		}
	}
	s.reroot(commonFolder(s.files))
	return s, nil
}

// isNeeded says whether the scores could come out wrong without a file.
func isNeeded(f archive.File) bool {
	return isInput(f) || answerRank(f) >= 0 || isScoreFile(f) || checkerStem.MatchString(strings.ToLower(stemOf(f))) ||
		slices.Contains([]string{".yaml", ".properties", ".toml", ""}, extensionOf(f))
}

// unpack puts a zip's files in its place.
func (s *source) unpack(zip archive.File, content *archive.Archive) {
	s.files = slices.DeleteFunc(s.files, archive.File.IsZip)
	folder, top := path.Dir(zip.Name), content.Top
	if len(s.files) == 0 {
		folder, top = path.Join(folder, content.Name), ""
	}
	for _, f := range content.Files {
		f.Name = path.Join(folder, strings.TrimPrefix(f.Name, top))
		s.files = append(s.files, f)
	}
	s.skipped = append(s.skipped, content.Skipped...)
}

func commonFolder(files []archive.File) (folder string) {
	for i, f := range files {
		if i == 0 {
			folder, _ = path.Split(f.Name)
		}
		for !strings.HasPrefix(f.Name, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

// reroot names the files from folder, which is "" or ends in a slash. Those outside it get "../".
func (s *source) reroot(folder string) {
	s.folders = append(s.folders, strings.FieldsFunc(folder, func(r rune) bool { return r == '/' })...)
	s.byName = map[string]archive.File{}
	for i := range s.files {
		f := &s.files[i]
		if inside, found := strings.CutPrefix(f.Name, folder); found {
			f.Name = inside
		} else {
			f.Name = strings.Repeat("../", strings.Count(folder, "/")) + f.Name
		}
		s.byName[strings.ToLower(f.Name)] = *f
	}
}

// folderName is the innermost name that could be the problem's.
func (s *source) folderName() string {
	for _, name := range slices.Backward(s.folders) {
		if !isGeneric(name) {
			return strings.ToLower(name)
		}
	}
	return strings.ToLower(s.folders[0])
}

// find ignores letter case.
func (s *source) find(name string) (archive.File, bool) {
	f, found := s.byName[strings.ToLower(name)]
	return f, found
}

func (s *source) matching(wanted func(archive.File) bool) (files []archive.File) {
	for _, f := range s.files {
		if wanted(f) {
			files = append(files, f)
		}
	}
	return files
}

func (s *source) under(folder string) []archive.File {
	return s.matching(func(f archive.File) bool { return strings.HasPrefix(strings.ToLower(f.Name), folder+"/") })
}

// use keeps files out of the report's list of those left behind.
func (s *source) use(files ...archive.File) {
	for _, f := range files {
		s.used[f.Name] = true
	}
}

func (s *source) text(f archive.File) (text string, err error) {
	s.use(f)
	data, err := f.ReadAll(s.ctx, maxTextFile)
	if err == nil {
		text, err = plaintext.Decode(data)
	}
	if err != nil {
		return "", fmt.Errorf("%q: %w", f.Name, err)
	}
	return text, nil
}

func extensionOf(f archive.File) string { return strings.ToLower(path.Ext(f.Name)) }
func stemOf(f archive.File) string      { return strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)) }

func inFolder(f archive.File, folder string) bool {
	return strings.Contains("/"+strings.ToLower(f.Name), "/"+folder+"/")
}

func listFiles(files []archive.File) string {
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	return listNames(names)
}

// listNames quotes the first few names and counts the rest.
func listNames(names []string) string {
	const shown = 8
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, fmt.Sprintf("%.120q", name))
	}
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-shown)
	}
	return strings.Join(quoted, ", ")
}
