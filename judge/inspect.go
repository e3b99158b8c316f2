package judge

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/distro"
	"arbitru/judge/internal/language"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// Confinement tells which mechanisms confine programs on this machine, beside
// the seccomp filter and the resource limits, which always do.
type Confinement struct {
	Namespaces bool
	// NoNamespaces says why namespaces cannot be used, if they cannot.
	NoNamespaces error
	// Landlock is its ABI version, or 0 if it is missing.
	Landlock int
}

// Confinement tells how programs are confined.
func (j *Local) Confinement() Confinement { return Confinement(j.runner.Sandbox.Confinement()) }

// Language describes one of the judge's languages.
type Language struct {
	ID, Name   string
	Extensions []string
}

// Languages lists the languages that the judge knows, installed or not, in order of id.
func (j *Local) Languages() []Language {
	var all []Language
	for _, l := range j.builder.Languages.All() {
		all = append(all, Language{l.ID, l.Name, l.Extensions})
	}
	return all
}

// LanguagesFor lists those that a problem takes sources in: none for an output task.
// It leaves out a standard that the installed compiler is too old for.
func (j *Local) LanguagesFor(p *problems.Problem) []Language {
	var allowed []Language
	for _, l := range j.builder.Languages.All() {
		if j.builder.Allows(p, l) && !j.tooOldFor(l) {
			allowed = append(allowed, Language{l.ID, l.Name, l.Extensions})
		}
	}
	return allowed
}

// OnlyLanguages names the languages that a problem takes, for a pupil to read. It is nil if the problem limits none.
func (w *Workbench) OnlyLanguages() []string {
	if w.problem.Task.Rules.Languages == nil && w.problem.Task.Files == nil {
		return nil
	}
	return w.judge.builder.Taken(w.problem)
}

// TakesFamily reports whether the problem takes a language, or any dialect of it.
func (w *Workbench) TakesFamily(id string) bool {
	b := w.judge.builder
	isTaken := func(l *language.Language) bool { return l.Family() == id && b.Allows(w.problem, l) }
	return slices.ContainsFunc(b.Languages.All(), isTaken)
}

// CheckLanguages gives a ProblemError if the problem lists a language that no submission can be in.
func (w *Workbench) CheckLanguages() error {
	return exported(w.judge.builder.CheckLanguages(w.problem))
}

func (j *Local) tooOldFor(l *language.Language) bool {
	if len(l.Since) == 0 {
		return false
	}
	_, err := j.builder.Toolchain(context.Background(), l)
	return errors.Is(err, language.ErrTooOld)
}

// Refusal says why a problem takes no submission in a language that Identify gave, or is "" if it may.
func (j *Local) Refusal(p *problems.Problem, language string) message.Text {
	wanted, given := p.Task.Type == problems.OutputTask, language == bundle.OutputLanguage
	switch l, _ := j.builder.Languages.Pick(language, ""); {
	case wanted && !given:
		return message.New("task.wants_outputs")
	case given && !wanted:
		return message.New("task.wants_source")
	case l != nil && !j.builder.Allows(p, l):
		if failure, ok := errors.AsType[*build.Error](j.builder.RefuseLanguage(p, l)); ok {
			return failure.Notes
		}
	}
	return ""
}

// Family is the id of the language that another is a dialect of, as "cpp" for "cpp20"; or else the id itself.
func (j *Local) Family(id string) string {
	if l, _ := j.builder.Languages.Pick(id, ""); l != nil {
		return l.Family()
	}
	return id
}

// Start gives the source that a problem offers pupils to start from in a language, or "".
func (j *Local) Start(p *problems.Problem, language string) string {
	for _, name := range p.Task.Start {
		if l, _ := j.builder.Languages.Pick("", name); l != nil && l.Family() == j.Family(language) {
			data, _ := fs.ReadFile(p.FS, name) // the problem holds it in memory
			text, _ := plaintext.Decode(data)  // what is not text starts nothing
			return text
		}
	}
	return ""
}

// Toolchain describes a language that works here.
type Toolchain struct {
	Version string
	// Definition is equal on two machines if they compile and run the language with the same options.
	Definition string
	// KeepsRoot is set if the tool runs under root's user id, though without its
	// capabilities, because no other user could read it and there are no namespaces.
	KeepsRoot bool
}

// Describe finds a language's tool, and runs no program of that language. An error says what to install.
func (j *Local) Describe(ctx context.Context, id string) (Toolchain, error) {
	t, _, err := j.builder.Admit(ctx, build.Source{Language: id}, 0)
	if err != nil {
		return Toolchain{}, exported(err)
	}
	return described(t), nil
}

func described(t *build.Toolchain) Toolchain {
	return Toolchain{Version: plaintext.Printable(t.Release), Definition: t.Definition()}
}

// Probe compiles and runs a language's empty program. An error says what to install or change.
func (j *Local) Probe(ctx context.Context, id string) (Toolchain, error) {
	l, unknown := j.builder.Languages.Pick(id, "")
	if l == nil {
		return Toolchain{}, errors.New(unknown.Clauses())
	}
	t, err := j.builder.Toolchain(ctx, l)
	if err != nil {
		return Toolchain{}, err
	}
	found := described(t)
	found.KeepsRoot, err = j.builder.Probe(ctx, t)
	return found, err
}

// Shortcuts tells what makes compiling in a language faster here. No verdict depends on it.
type Shortcuts struct {
	// Linker is the one that is used, or "" for the compiler's own.
	Linker string
	// Install is the command that would add a faster one, or "".
	Install string
	// Headers is set if the usual includes are precompiled.
	Headers bool
}

// Shortcuts tries a language's shortcuts, and tells which work. An error says what to install.
func (j *Local) Shortcuts(ctx context.Context, id string) (Shortcuts, error) {
	t, _, err := j.builder.Admit(ctx, build.Source{Language: id}, 0)
	if err != nil {
		return Shortcuts{}, exported(err)
	}
	var s Shortcuts
	if s.Linker, s.Headers = j.builder.InForce(ctx, t); t.WantsFasterThan(s.Linker) {
		s.Install = InstallCommand("binutils-gold")
	}
	return s, nil
}

// InstallCommand says how this machine's distribution installs what Debian has in these packages.
func InstallCommand(debian ...string) string { return distro.Here().Install(debian...) }

// Build gives what Judgement.Build would be now, or "" if the language does not work here.
func (j *Local) Build(ctx context.Context, p *problems.Problem, language string) string {
	t, _, err := j.builder.Admit(ctx, build.Source{Language: language}, 0)
	if err != nil {
		return ""
	}
	return t.ForProblem(p).Digest()
}
