package build

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/multifile"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// HostError is a fault in the files that a problem builds a submission with.
type HostError struct{ Text message.Text }

func (e HostError) Error() string { return e.Text.Clauses() }

// Message gives the fault in any language.
func (e HostError) Message() message.Text { return e.Text }

// A host is the problem's side of a function or a fragment.
type host struct {
	problem *problems.Problem
	// texts are its files in one language, by their names in the box; sources is those that are compiled.
	texts   map[string]string
	sources []string
	// apart are compiled by themselves, so that the submission's compiler never has their text.
	apart []string
	// pastedAt is the line of Main at which a fragment was pasted in, or 0.
	pastedAt int
}

// joins says, for each task type, how a submission is joined to the problem's files. It is the only place where their
// builds differ. Each function gets both sets of files, with the problem's main file as Main.
var joins = map[problems.TaskType]func(*Files) error{
	problems.FunctionTask: (*Files).link,
	problems.FragmentTask: (*Files).include,
}

func readText(p *problems.Problem, name string) (string, error) {
	data, err := fs.ReadFile(p.FS, name)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

func hostOf(p *problems.Problem, l *language.Language) (*host, error) {
	f, h := familyOf(l), &host{problem: p, texts: map[string]string{}}
	for _, file := range p.Task.Files {
		of := multifile.OfSource(file)
		// A header is as secret as its grader, so it is left out for a language that cannot include it.
		if of != f && (of != nil || f.Include == nil && multifile.IsCode(file)) {
			continue
		}
		text, err := readText(p, file)
		if err != nil {
			return nil, HostError{message.With("setter.in_file", "file", file, "why", err)}
		}
		name := f.Fold(path.Base(file))
		h.texts[name] = l.WithoutCodingMark(text)
		if of == f {
			h.sources = append(h.sources, name)
		}
	}
	return h, nil
}

// main is the first source that starts a program, or else simply the first.
func (h *host) main(f *multifile.Family) string {
	return h.sources[max(0, slices.IndexFunc(h.sources, func(name string) bool { return f.HasMain(h.texts[name]) }))]
}

// hosted puts a submission among the problem's files.
func (b *Builder) hosted(r reading, p *problems.Problem) (Files, error) {
	if !canHost(p, r.Language) {
		return Files{}, b.RefuseLanguage(p, r.Language)
	}
	h, err := hostOf(p, r.Language)
	if err != nil {
		return Files{}, err
	}
	f := familyOf(r.Language)
	saved := f.Fold(p.Task.Source + f.Sources[0])
	if _, taken := h.texts[saved]; taken {
		return Files{}, HostError{message.With("setter.host.same_name", "file", saved)}
	}
	files := Files{Main: h.main(f), Texts: maps.Clone(h.texts), family: f, host: h}
	text, chosen, helpers := h.guest(r, saved)
	// Java wants a public class in a file of its name.
	if name := r.SourceFile(text); name != r.Source && h.texts[name] == "" && p.Task.Type == problems.FunctionTask {
		saved = name
	}
	delete(helpers, saved)
	files.Own = append([]string{saved}, slices.Sorted(maps.Keys(helpers))...)
	files.Texts[saved] = text
	if r.several != nil {
		files.handedAs = map[string]string{saved: r.several.handedAs[chosen]}
		for name, was := range helpers {
			files.Texts[name], files.handedAs[name] = r.several.Texts[was], r.several.handedAs[was]
		}
	}
	err = joins[p.Task.Type](&files)
	return files, err
}

// guest picks from a project the file that the problem asks for, and its helpers. It leaves out the
// pupil's copies of the problem's files, and the program that the pupil tried the work with.
// helpers gives each one's name in the project, by its name in the box.
func (h *host) guest(r reading, saved string) (text, chosen string, helpers map[string]string) {
	if r.several == nil {
		return r.text, "", nil
	}
	f, all := r.several.family, r.several.Texts
	isSaved := func(name string) bool { return strings.EqualFold(path.Base(name), saved) }
	names := slices.DeleteFunc(slices.Clone(r.several.Own), func(name string) bool {
		_, copied := h.texts[path.Base(name)]
		return copied || !isSaved(name) && f.Compiles(name) && (f.HasMain(all[name]) || name == r.several.Main &&
			slices.ContainsFunc(r.several.Own, isSaved))
	})
	at := slices.IndexFunc(names, isSaved)
	if at < 0 {
		at = slices.IndexFunc(names, f.Compiles)
	}
	chosen = r.several.Main
	if at >= 0 {
		chosen = names[at]
	}
	helpers = map[string]string{}
	for _, name := range names {
		if name != chosen {
			helpers[strings.TrimPrefix(name, path.Dir(chosen)+"/")] = name
		}
	}
	maps.DeleteFunc(helpers, func(name, _ string) bool {
		top, _, _ := strings.Cut(name, "/")
		_, taken := h.texts[top]
		return taken || top == saved
	})
	return all[chosen], chosen, helpers
}
