package build

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/multifile"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Signatures gives, by language id, what a submission must define.
func (b *Builder) Signatures(p *problems.Problem) map[string][]string {
	all := map[string][]string{}
	for _, l := range b.Languages.All() {
		if joins[p.Task.Type] == nil || !canHost(p, l) || l.ID != l.Family() {
			continue
		}
		if h, err := hostOf(p, l); err == nil {
			for _, d := range h.wanted(familyOf(l)) {
				all[l.ID] = append(all[l.ID], d.Text)
			}
		}
	}
	return all
}

// wanted lists the functions that the problem's files use and do not define. Unless the problem states
// them, each is worded as in the starting source, a prototype of the problem's, or a right solution.
func (h *host) wanted(f *multifile.Family) (wanted []multifile.Declaration) {
	p := h.problem
	if stated := p.Task.Signatures[f.ID]; stated != nil {
		for _, text := range stated {
			wanted = append(wanted, f.Signature(text))
		}
		return wanted
	}
	declaredIn := func(files []string) (all []multifile.Declaration) {
		for _, name := range files {
			if text, err := readText(p, name); err == nil && multifile.OfSource(name) == f {
				all = append(all, f.Declarations(text)...)
			}
		}
		return all
	}
	var code string
	var prototypes []multifile.Declaration
	settled := map[string]bool{"main": true}
	for _, name := range slices.Sorted(maps.Keys(h.texts)) {
		if !f.Holds(name) {
			continue
		}
		code += f.Code(h.texts[name]) + "\n"
		for _, d := range f.Declarations(h.texts[name]) {
			if d.Defined {
				settled[f.Fold(d.Name)] = true
			} else if !d.Nested {
				prototypes = append(prototypes, d)
			}
		}
	}
	for _, d := range slices.Concat(declaredIn(p.Task.Start), prototypes, declaredIn(rightSolutions(p, f))) {
		if !settled[f.Fold(d.Name)] && f.Mentions(code, d.Name) {
			wanted, settled[f.Fold(d.Name)] = append(wanted, d), true
		}
	}
	return wanted
}

// rightSolutions lists the problem's own in one language.
func rightSolutions(p *problems.Problem, f *multifile.Family) (files []string) {
	if p.Model != nil {
		files = append(files, p.Model.File)
	}
	for _, s := range p.Solutions {
		if s.Verdict == "AC" {
			files = append(files, s.File)
		}
	}
	return slices.DeleteFunc(files, func(name string) bool { return multifile.OfSource(name) != f })
}

// Proofs lists, for each language of a function or a fragment, a right solution if the problem has one.
func Proofs(p *problems.Problem) (files []string) {
	for _, name := range p.Task.Files {
		if f := multifile.OfSource(name); f != nil {
			right := rightSolutions(p, f)
			files = append(files, right[:min(len(right), 1)]...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (f Files) guest() advice.Guest {
	guest, task := advice.Guest{Family: f.family, Text: f.Text(), Wanted: f.host.wanted(f.family)}, f.host.problem.Task
	guest.Checked = task.Function != nil
	module := regexp.QuoteMeta(task.Source)
	use := regexp.MustCompile(`\bfrom\s+` + module + `\s+import\s+(\w+)|\b` + module + `\.(\w+)\(`)
	for _, name := range f.host.sources {
		code := f.family.Code(f.host.texts[name])
		if task.Type == problems.FunctionTask && f.family.Mentions(code, task.Source) {
			guest.Module = task.Source
		}
		for _, match := range use.FindAllStringSubmatch(code, -1) {
			guest.Used = append(guest.Used, match[1]+match[2])
		}
	}
	return guest
}

// Misfits explains why a function or a fragment that compiled may have failed.
func (f Files) Misfits(passedAny bool) message.Text {
	if f.host == nil {
		return ""
	}
	return f.guest().OnFailure(passedAny)
}

// proveHost fails if a right solution does not build with the problem's files either.
func (b *Builder) proveHost(ctx context.Context, files Files) error {
	p := files.host.problem
	right := rightSolutions(p, files.family)
	if len(right) == 0 {
		return nil
	}
	text, err := readText(p, right[0])
	if err != nil {
		return HostError{message.With("setter.in_file", "file", right[0], "why", err)}
	}
	t, proof, err := b.Assemble(ctx, Source{Name: right[0], Data: []byte(text)}, p, 0)
	if err != nil {
		return err
	}
	program, err := b.buildInEitherEncoding(ctx, t, proof)
	if failure, ok := errors.AsType[*Error](err); ok {
		why := message.With("setter.host.unbuilt", "file", right[0], "why", failure.Notes)
		return HostError{WithLog(why, failure.Log)}
	} else if err == nil {
		program.Close()
	}
	return err
}
