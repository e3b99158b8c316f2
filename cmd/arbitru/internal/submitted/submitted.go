// Package submitted makes submissions of what one person hands in for one problem: a folder, an archive,
// a project or loose files. It knows nothing of whose they are, and judges nothing.
package submitted

import (
	"errors"
	"path"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Reader says what to look for. Why gives the words of its refusals.
type Reader struct {
	// Graded is set if the problem's own files call the work, as for a function.
	Graded bool
	// Identify returns a source's language, or why it is not a source.
	Identify func(judge.Source) (string, error)
	// Outputs is set to take an output task's files, and no program.
	Outputs bool
	// Language, if set, replaces the one that the extensions name.
	Language string
	// LeftOut, if set, is told of the sources that are part of no program.
	LeftOut func(names []string)
}

// OutputsName is the file name of a submission of outputs.
const OutputsName = "outputs.zip"

// Largest bounds what is read for a submission of any kind.
const Largest = max(bundle.MaxOutputsSize, bundle.MaxSize)

// A pile is those of the files handed in that may be part of the work.
type pile struct {
	Reader
	files []bundle.File
	size  units.Bytes
	// unread names the sources that were taken for build products.
	unread []string
}

// A refusedWork is like a bundle.Error, but may also hold the application's codes, such as an archive's.
type refusedWork struct{ why message.Text }

func (r refusedWork) Error() string         { return i18n.English(r.why) }
func (r refusedWork) Message() message.Text { return r.why }

func refusal(why message.Text) error { return refusedWork{why} }

func unreadable(name string, cause error) error {
	return refusal(i18n.Text("bundle.unreadable", "file", name, "cause", message.TextOf(cause)))
}

// standsAlone reports whether a file is a source in a language whose programs are one file.
func (r Reader) standsAlone(name string) bool {
	_, err := r.Identify(judge.Source{Name: name})
	return err == nil && !bundle.Wanted(name) && !bundle.IsMade(name)
}

func (r Reader) wants(name string) bool {
	if r.Outputs {
		return bundle.OutputName(name) != ""
	}
	return bundle.Wanted(name) || r.standsAlone(name)
}

func (r Reader) limits() (files int, size units.Bytes) {
	if r.Outputs {
		return bundle.MaxOutputs, bundle.MaxOutputsSize
	}
	return bundle.MaxFiles, bundle.MaxSize
}

func (r Reader) tooLarge() error {
	_, largest := r.limits()
	return refusal(message.New("bundle.too_large", message.Public("limit", largest)))
}

// add reads a file only if it matters, and only while the limits hold.
func (p *pile) add(name string, size units.Bytes, read func() ([]byte, error)) error {
	if !p.wants(name) {
		if !p.Outputs && bundle.IsDoubtful(name) && len(p.unread) < bundle.MaxFiles {
			p.unread = append(p.unread, name)
		}
		return nil
	}
	most, largest := p.limits()
	if len(p.files) == most {
		return refusal(message.New("bundle.too_many", message.Public("count", most)))
	}
	p.size += size
	if p.size > largest {
		return p.tooLarge()
	}
	data, err := read()
	if err != nil {
		return unreadable(name, err)
	}
	p.files = append(p.files, bundle.File{Name: name, Data: data})
	return nil
}

// sources gives one for each program, and at least one.
func (p *pile) sources() (all []judge.Source, err error) {
	if p.Outputs {
		data, err := bundle.PackOutputs(p.files)
		return []judge.Source{{Name: OutputsName, Data: data, Language: bundle.OutputLanguage}}, err
	}
	programs := bundle.Submissions(p.files, p.Graded)
	for _, f := range p.files {
		if p.standsAlone(f.Name) {
			programs = append(programs, bundle.Program{Files: []bundle.File{f}})
		}
	}
	if len(programs) == 0 {
		return nil, refusal(message.New("bundle.no_source"))
	}
	if unused := append(p.unusedBy(programs), p.unread...); unused != nil && p.LeftOut != nil {
		p.LeftOut(unused)
	}
	for _, program := range programs {
		source := judge.Source{Language: p.Language}
		if source.Name, source.Data, err = program.Pack(); err != nil {
			return nil, err
		}
		if source.Language, err = p.Identify(source); err != nil {
			return nil, err
		}
		all = append(all, source)
	}
	return all, nil
}

func (p *pile) unusedBy(programs []bundle.Program) (names []string) {
	used := map[string]bool{}
	for _, program := range programs {
		for _, f := range program.Files {
			used[f.Name] = true
		}
	}
	for _, f := range p.files {
		if !used[f.Name] && !bundle.IsProject(f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
}

// One returns a Reader's result if it is a single submission, and refuses it otherwise.
func One(all []judge.Source, err error) (judge.Source, error) {
	if err != nil {
		return judge.Source{}, err
	}
	if len(all) == 1 {
		return all[0], nil
	}
	const shown = 5
	var names []string
	for _, source := range all[:min(len(all), shown)] {
		names = append(names, path.Base(source.Name))
	}
	if len(all) > shown {
		names = append(names, "…")
	}
	programs := message.Public("programs", strings.Join(names, ", "))
	return judge.Source{}, refusal(message.New("bundle.several", programs))
}

// Why gives the words of a Reader's refusal, or "" for any other error.
func Why(err error) message.Text {
	if refused, ok := errors.AsType[refusedWork](err); ok {
		return refused.why
	}
	if refused, ok := errors.AsType[*bundle.Error](err); ok {
		return refused.Notes
	}
	if refused, ok := errors.AsType[*judge.CompileError](err); ok {
		return refused.Notes
	}
	return ""
}
