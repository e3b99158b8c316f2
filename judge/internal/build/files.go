package build

import (
	"maps"
	"path"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
)

// Files is all that one build is given.
type Files struct {
	// Main names the one that the compiler is called on.
	Main  string
	Texts map[string]string
	// Own names those that were handed in, where that is not just Main. Any others are the problem's.
	Own []string

	// The rest is set only for a program of several files. units go to the compiler after Main.
	family *multifile.Family
	units  []string
	host   *host
	// handedAs gives the names that those of Own have in the bundle, if they came in one.
	handedAs map[string]string
}

// Files saves a text under the name that its language wants, beside others such as headers.
func (t *Toolchain) Files(text string, beside map[string]string) Files {
	files := Files{Main: t.SourceFile(text), Texts: map[string]string{}}
	maps.Copy(files.Texts, beside)
	files.Texts[files.Main] = text
	return files
}

// Text is all that was handed in.
func (f Files) Text() string {
	if f.Own == nil {
		return f.Texts[f.Main]
	}
	var texts []string
	for _, name := range f.Own {
		texts = append(texts, f.Texts[name])
	}
	return strings.Join(texts, "\n")
}

// recoded converts the program's own files, and those of its grader.
func (f Files) recoded(convert func([]byte) []byte) Files {
	f.Texts = maps.Clone(f.Texts)
	for name, text := range f.Texts {
		if name == f.Main || f.family != nil && f.family.Holds(name) {
			f.Texts[name] = string(convert([]byte(text)))
		}
	}
	return f
}

// opening is the text whose leading includes may be precompiled: such a header would reach every unit.
func (f Files) opening() string {
	switch {
	case len(f.units) > 0:
		return ""
	case f.Own == nil, f.isCalled() && !strings.HasPrefix(f.Texts[f.Main], usualOpening):
		return f.Text()
	default:
		// With the submission's text, each one counts as another source that wants the header.
		return f.Texts[f.Main] + "\n;" + f.Text()
	}
}

// arguments are what the compiler gets beside Main.
func (f Files) arguments() (args []string) {
	if f.family == nil {
		return nil
	}
	folders := map[string]bool{}
	for name := range f.Texts {
		folders[path.Dir(name)] = true
	}
	if len(folders) > 1 {
		for _, folder := range slices.Sorted(maps.Keys(folders)) {
			for _, flag := range f.family.FolderFlags {
				args = append(args, flag+"./"+folder)
			}
		}
	}
	for _, unit := range f.units {
		args = append(args, asArgument(unit))
	}
	return args
}

// asArgument keeps a file's name from being read as an option, or as a file of options.
func asArgument(name string) string {
	if strings.IndexAny(name, "-@") == 0 {
		return "./" + name
	}
	return name
}
