// Package multifile owns how the files of a program fit together in each built-in language, as data:
// which are sources, which starts the program, and what one needs of another. It runs no compiler.
package multifile

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/lexical"
)

// Family is a language with its dialects.
type Family struct {
	// ID is that of the language.
	ID string
	// Sources and Headers are extensions. Borrowed are another family's sources, which this one compiles too.
	Sources, Headers, Borrowed []string
	// EveryUnit is set if the compiler must be given each source, and not only the main one.
	EveryUnit bool
	// WholeFolder is set if every source beside the main one is part of its program, even if nothing names it.
	WholeFolder bool
	// FolderFlags, with a folder's name after each, make the compiler look for files there.
	FolderFlags []string
	// ObjectFlag makes the compiler stop before linking, if it can.
	ObjectFlag string
	// Caseless is set if names ignore letter case, and the compiler looks for files in lower case.
	Caseless bool
	// SpareMains is set if a program may hold a main that is never started.
	SpareMains bool
	// Interpreted is set if nothing looks for a function before the program runs.
	Interpreted bool
	// NoInclude is set if the language cannot include a file, so the judge must paste a fragment in.
	NoInclude bool
	// Module is what a function must be written in: "unit", "class" or nothing.
	Module string
	// MainEnds is set if the compiler reads nothing after a main program.
	MainEnds bool
	// Include matches an include; its group is the file.
	Include *regexp.Regexp
	// Undefined matches a compiler's complaint of a name that nothing defines; its group is the name.
	Undefined *regexp.Regexp

	syntax *lexical.Syntax
	// main matches the code of a program that does work of its own when it is started.
	main *regexp.Regexp
	// declaration has the groups name and parameters; and head and end where a prototype looks like a call.
	declaration *regexp.Regexp
	links       linker
}

// Extension gives a file's extension, with its dot, in lower case.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem is a file's name without its folder and extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// OfSource gives the family of a source by its extension, or nil if it is in none.
func OfSource(name string) *Family {
	return find(func(f *Family) bool { return slices.Contains(f.Sources, Extension(name)) })
}

// Named gives the family with a language's id, or nil if that language's programs are always one file.
func Named(id string) *Family { return find(func(f *Family) bool { return f.ID == id }) }

// IsCode reports whether a file is a source or a header in any family.
func IsCode(name string) bool { return find(func(f *Family) bool { return f.Holds(name) }) != nil }

func find(wanted func(*Family) bool) *Family {
	if at := slices.IndexFunc(families(), wanted); at >= 0 {
		return families()[at]
	}
	return nil
}

// Compiles reports whether a file can be one of a program's sources.
func (f *Family) Compiles(name string) bool {
	return slices.Contains(f.Sources, Extension(name)) || slices.Contains(f.Borrowed, Extension(name))
}

// Holds reports whether a file can be one of a program's sources or headers.
func (f *Family) Holds(name string) bool {
	return f.Compiles(name) || slices.Contains(f.Headers, Extension(name))
}

// Hosts reports whether functions and fragments can be judged in the language.
func (f *Family) Hosts() bool { return f != nil && f.declaration != nil }

// HasMain reports whether a text does work of its own when it is started.
func (f *Family) HasMain(text string) bool { return f.main.MatchString(f.Code(text)) }

// Code drops the comments of a text, and empties its literals.
func (f *Family) Code(text string) string { return f.syntax.Code(text) }

// Names lists the names in the code of a text, with their lines.
func (f *Family) Names(text string) []lexical.Name { return f.syntax.Names(text) }

// Includes lists the base names, in lower case, of the files that a text includes.
func (f *Family) Includes(text string) (names []string) {
	for _, included := range f.IncludedPaths(text) {
		names = append(names, path.Base(included))
	}
	return names
}

// IncludedPaths lists the files that a text includes as it writes them, but in lower case and with slashes.
func (f *Family) IncludedPaths(text string) (paths []string) {
	if f.Include == nil {
		return nil
	}
	for _, match := range f.Include.FindAllStringSubmatch(f.syntax.WithoutComments(text), -1) {
		paths = append(paths, path.Clean(strings.ToLower(strings.ReplaceAll(match[1], `\`, "/"))))
	}
	return paths
}

var word = regexp.MustCompile(`\w+`)

// Fold gives the form in which two names are compared.
func (f *Family) Fold(name string) string {
	if f.Caseless {
		return strings.ToLower(name)
	}
	return name
}

// Mentions reports whether a text has a name as a whole word.
func (f *Family) Mentions(text, name string) bool {
	return slices.Contains(word.FindAllString(f.Fold(text), -1), f.Fold(name))
}
