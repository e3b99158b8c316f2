package judge

import (
	"context"
	"errors"

	"arbitru/judge/internal/build"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// Confinement tells which mechanisms confine programs on this machine, beside
// the seccomp filter and the resource limits, which always do.
type Confinement struct {
	Namespaces bool
	// NoNamespaces is the reason that there are none.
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

// Build gives what Judgement.Build would be now, or "" if the language does not work here.
func (j *Local) Build(ctx context.Context, p *problems.Problem, language string) string {
	t, _, err := j.builder.Admit(ctx, build.Source{Language: language}, 0)
	if err != nil {
		return ""
	}
	return t.ForProblem(p).Digest()
}
