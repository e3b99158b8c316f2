package judge

import (
	"context"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/build"
)

// Source is a program's text as it was handed in, in any usual encoding; or several files, as a bundle.
type Source struct {
	// Name is the file's name; its extension gives the language.
	Name string
	Data []byte
	// Language, if set, is the id to use whatever the extension.
	Language string
}

// MaxSourceSize bounds every source, whatever the problem allows.
const MaxSourceSize = build.MaxSourceSize

// Identify returns the id of a source's language. It fails if no judge could
// take the source: it is not text, or its language is unknown. The error is a CompileError.
func (j *Local) Identify(source Source) (string, error) {
	if bundle.IsOutputs(source.Data) {
		return bundle.OutputLanguage, nil
	}
	l, _, err := j.builder.Read(build.Source(source))
	if err != nil {
		return "", exported(err)
	}
	return l.ID, nil
}

// Compile builds a source in the sandbox, or finds it already built.
func (j *Local) Compile(ctx context.Context, source Source) (*Program, error) {
	return programOf(j.builder.Compile(ctx, build.Source(source), nil, nil))
}

// CompileSubmission is Compile for a source that must keep to the problem's languages and forbidden names.
func (w *Workbench) CompileSubmission(ctx context.Context, source Source) (*Program, error) {
	if err := w.judge.builder.CheckRules(build.Source(source), w.problem); err != nil {
		return nil, exported(err)
	}
	return w.Compile(ctx, source)
}

// Compile builds a source as a submission to the problem is built, whatever its size and the problem's rules.
// For an output task it builds a whole program.
func (w *Workbench) Compile(ctx context.Context, source Source) (*Program, error) {
	return programOf(w.judge.builder.Compile(ctx, build.Source(source), nil, w.problem))
}

// Expect tells the judge of sources that it is about to get, so that even the
// first of them can use what they have in common. It runs nothing.
func (j *Local) Expect(ctx context.Context, source Source) {
	j.builder.Expect(ctx, build.Source(source))
}

// Warm precompiles the includes that sources in a language usually start with, so that the first is quick too.
func (j *Local) Warm(ctx context.Context, id string) { j.builder.Warm(ctx, id) }
