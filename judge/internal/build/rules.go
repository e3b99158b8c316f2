package build

import (
	"maps"
	"slices"
	"strings"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/multifile"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Allows reports whether a problem takes sources in a language.
func (b *Builder) Allows(p *problems.Problem, l *language.Language) bool {
	rules := p.Task.Rules
	// In a language that a user has added, we could not tell a forbidden name from a comment.
	if !canHost(p, l) || rules.Forbid != nil && familyOf(l) == nil {
		return false
	}
	return rules.Languages == nil || slices.ContainsFunc(rules.Languages, func(id string) bool {
		listed, _ := b.Languages.Pick(id, "")
		// cpp and cpp17 are one language under two ids.
		return listed != nil && (l.IsKindOf(listed.ID) || l.Name == listed.Name)
	})
}

// canHost reports whether a problem has what a source in a language is built with, whatever its rules.
func canHost(p *problems.Problem, l *language.Language) bool {
	if joins[p.Task.Type] == nil {
		return p.Task.Type != problems.OutputTask
	}
	// Borland's C++ is too old for the graders that are written from a signature.
	if p.Task.Function != nil && l.Dialect != "" {
		return false
	}
	f := familyOf(l)
	return f.Hosts() && slices.ContainsFunc(p.Task.Files, func(name string) bool { return multifile.OfSource(name) == f })
}

// Taken names the languages that a problem takes. A language's name stands for its dialects too.
func (b *Builder) Taken(p *problems.Problem) (names []string) {
	for _, l := range b.Languages.All() {
		family, _ := b.Languages.Pick(l.Family(), "")
		if b.Allows(p, l) && (l == family || !b.Allows(p, family)) && !slices.Contains(names, l.Name) {
			names = append(names, l.Name)
		}
	}
	return names
}

// CheckLanguages finds an id among a problem's languages that this judge does not know, or that has no grader.
func (b *Builder) CheckLanguages(p *problems.Problem) error {
	for _, id := range p.Task.Rules.Languages {
		l, unknown := b.Languages.Pick(id, "")
		switch {
		case l == nil:
			return HostError{message.With("setter.host.bad_language", "why", unknown)}
		case !canHost(p, l):
			return HostError{message.With("setter.host.language_without_grader", "language", l.Name)}
		case !b.Allows(p, l):
			return HostError{message.With("setter.host.unsearchable_language", "language", l.Name)}
		}
	}
	return nil
}

// RefuseLanguage says that the problem does not take a language. That is the source's fault, an Error, unless the
// problem's own list is at fault: a misspelt id must not give a pupil 0.
func (b *Builder) RefuseLanguage(p *problems.Problem, l *language.Language) error {
	if err := b.CheckLanguages(p); err != nil {
		return err
	}
	allowed := b.Taken(p)
	if allowed == nil {
		return HostError{message.New("setter.host.no_grader")}
	}
	return &Error{Notes: message.New("task.language", message.Public("language", l.Name),
		message.Public("allowed", strings.Join(allowed, ", ")))}
}

// CheckRules fails for a submission that breaks a problem's rules. It leaves any other fault for the build to find.
func (b *Builder) CheckRules(source Source, p *problems.Problem) error {
	if p.Task.Rules.Digest() == "" {
		return nil
	}
	l, files, err := b.LayOut(source, p, p.Limits.Source)
	switch {
	case l != nil && !b.Allows(p, l):
		return b.RefuseLanguage(p, l)
	case err == nil && p.Task.Rules.Forbid != nil:
		return files.refuseNames(familyOf(l), p.Task.Rules.Forbid)
	}
	return nil
}

// refuseNames tells where each forbidden name first stands in the files that were handed in.
func (f Files) refuseNames(family *multifile.Family, forbidden []string) error {
	unseen := map[string]bool{}
	for _, name := range forbidden {
		unseen[family.Fold(name)] = true
	}
	own := f.Own
	if own == nil {
		own = slices.Collect(maps.Keys(f.Texts))
	}
	var notes message.Text
	for _, file := range own {
		for _, name := range family.Names(f.Texts[file]) {
			if !unseen[family.Fold(name.Text)] {
				continue
			}
			delete(unseen, family.Fold(name.Text))
			found, line := message.Public("name", name.Text), message.Public("line", name.Line)
			if handed := f.handedAs[file]; handed != "" {
				notes += message.New("task.forbidden_in_file", found, line, message.Public("file", handed))
			} else {
				notes += message.New("task.forbidden", found, line)
			}
		}
	}
	if notes == "" {
		return nil
	}
	return &Error{Notes: notes + message.New("task.forbidden_own")}
}
