package build

import (
	"slices"
	"strings"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/multifile"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
)

// familyOf returns nil for a language whose programs are one file.
func familyOf(l *language.Language) *multifile.Family { return multifile.Named(l.Family()) }

// readProject reads a program of several files.
func (b *Builder) readProject(source Source) (reading, error) {
	if bundle.IsOutputs(source.Data) {
		return reading{}, &Error{Notes: message.New("task.wants_source")}
	}
	all, err := Unbundle(source)
	if err != nil {
		return reading{}, err
	}
	main := bundle.Main(all)
	if main == "" {
		return reading{}, refused(source, message.New("bundle.no_source"))
	}
	l, unknown := b.Languages.Pick(source.Language, main)
	if l == nil {
		return reading{}, refused(source, unknown)
	}
	f := familyOf(l)
	if f == nil || !f.Compiles(main) {
		return reading{}, refused(source, message.New("bundle.other_language", message.Public("language", l.Name)))
	}
	files := Files{Main: f.Fold(main), Texts: map[string]string{}, Own: []string{f.Fold(main)}, family: f}
	files.handedAs = map[string]string{}
	for _, file := range all {
		text, err := plaintext.Decode(file.Data)
		if err != nil || !f.Holds(file.Name) {
			continue
		}
		files.handedAs[f.Fold(file.Name)] = file.Name
		files.Texts[f.Fold(file.Name)] = l.WithoutCodingMark(text)
		if file.Name != main {
			files.Own = append(files.Own, f.Fold(file.Name))
		}
	}
	files.mendIncludes()
	files.units = files.unitsAmong(files.Own)
	return reading{l, files.Text(), &files}, nil
}

// unitsAmong picks what the compiler must be given beside Main: the sources that no other file includes.
func (f Files) unitsAmong(names []string) []string {
	if !f.family.EveryUnit {
		return nil
	}
	var included []string
	for _, text := range f.Texts {
		for _, written := range f.family.IncludedPaths(text) {
			included = append(included, strings.TrimLeft(written, "./"))
		}
	}
	isIncluded := func(name string) bool {
		return slices.ContainsFunc(multifile.Tails(strings.ToLower(name)), func(tail string) bool {
			return slices.Contains(included, tail)
		})
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return name == f.Main || !f.family.Compiles(name) || isIncluded(name)
	})
}

// mendIncludes lets a project from Windows name its files with backslashes, and in any letter case.
func (f Files) mendIncludes() {
	include := f.family.Include
	if include == nil {
		return
	}
	for _, name := range f.Own {
		f.Texts[name] = include.ReplaceAllStringFunc(f.Texts[name], func(line string) string {
			written := include.FindStringSubmatch(line)[1]
			wanted := strings.ReplaceAll(written, `\`, "/")
			tail := strings.TrimLeft(wanted, "./")
			for _, own := range f.Own {
				start := len(own) - len(tail)
				if start >= 0 && strings.EqualFold(own[start:], tail) && (start == 0 || own[start-1] == '/') &&
					!strings.HasSuffix(line, ">") {
					at := strings.LastIndex(line, written)
					return line[:at] + strings.TrimSuffix(wanted, tail) + own[start:] + line[at+len(written):]
				}
			}
			return line
		})
	}
}
