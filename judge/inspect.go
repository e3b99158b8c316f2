package judge

import (
	"context"
	"fmt"
	"time"

	"arbitru/problems/plaintext"
	"arbitru/problems/units"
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
func (j *Local) Confinement() Confinement { return Confinement(j.sandbox.Confinement()) }

// Language describes one of the judge's languages.
type Language struct {
	ID, Name   string
	Extensions []string
}

// Languages lists the languages that the judge knows, installed or not, in order of id.
func (j *Local) Languages() []Language {
	var all []Language
	for _, l := range j.languages.All() {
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
	t, _, err := j.admit(ctx, Source{Language: id}, 0)
	if err != nil {
		return Toolchain{}, err
	}
	return t.described(), nil
}

func (t *toolchain) described() Toolchain {
	return Toolchain{Version: plaintext.Printable(t.Release), Definition: t.definition()}
}

// Probe compiles and runs a language's empty program. An error says what to install or change.
func (j *Local) Probe(ctx context.Context, id string) (Toolchain, error) {
	l, err := j.languages.Pick(id, "")
	if err != nil {
		return Toolchain{}, err
	}
	t, err := j.toolchain(ctx, l)
	if err != nil {
		return Toolchain{}, err
	}
	command, err := j.compileCommand(ctx, t, t.Source)
	if err != nil {
		return Toolchain{}, err
	}
	found := t.described()
	if found.KeepsRoot, err = j.sandbox.KeepsRoot(command.Paths); err != nil || t.Empty == "" {
		return found, err
	}
	empty, err := j.emptyProgram(ctx, t)
	if err != nil {
		return Toolchain{}, err
	}
	defer empty.Close()
	run, err := empty.Run(ctx, Limits{Time: 5 * time.Second, Memory: 256 * units.MiB}, nil)
	if err == nil && run.Verdict != OK {
		err = t.broken(fmt.Sprintf("an empty program gets %s: %s", run.Verdict, run.Message), run.Stderr)
	}
	return found, err
}
