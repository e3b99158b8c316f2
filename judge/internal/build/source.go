package build

import (
	"context"
	"errors"

	"arbitru/judge/bundle"
	"arbitru/judge/internal/language"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Source is judge.Source.
type Source struct {
	Name     string
	Data     []byte
	Language string
}

// MaxSourceSize bounds every source.
const MaxSourceSize = 4 * units.MiB

// A reading is a decoded source with its language. several is nil unless the source has several files.
type reading struct {
	*language.Language
	text    string
	several *Files
}

// Read decodes a source, and finds its language. The text of several files starts with the main one's.
func (b *Builder) Read(source Source) (*language.Language, string, error) {
	r, err := b.read(source)
	return r.Language, r.text, err
}

func (b *Builder) read(source Source) (reading, error) {
	if bundle.Is(source.Data) {
		return b.readProject(source)
	}
	text, err := plaintext.Decode(source.Data)
	if err != nil {
		notes := message.New("build.not_text", message.Public("file", source.Name)) + message.New("build.save_as_utf8")
		return reading{}, &Error{Notes: notes, Cause: err}
	}
	l, unknown := b.Languages.Pick(source.Language, source.Name)
	if l == nil {
		return reading{}, refused(source, unknown)
	}
	return reading{Language: l, text: l.WithoutCodingMark(text)}, nil
}

func refused(source Source, cause message.Text) error {
	return &Error{Notes: message.New("build.refused", message.Public("file", source.Name),
		message.Public("cause", cause))}
}

// Unbundle lists the files of a source that is a bundle.
func Unbundle(source Source) ([]bundle.File, error) {
	files, err := bundle.Files(source.Data)
	if failure, ok := errors.AsType[*bundle.Error](err); ok {
		return nil, refused(source, failure.Notes)
	}
	return files, err
}

// Admit reads a source and finds its toolchain. sizeLimit may be 0.
func (b *Builder) Admit(ctx context.Context, source Source, sizeLimit units.Bytes) (*Toolchain, string, error) {
	r, err := b.readWithin(source, sizeLimit)
	if err != nil {
		return nil, "", err
	}
	t, err := b.Toolchain(ctx, r.Language)
	return t, r.text, err
}

// Assemble does all that comes before the compiler. p is nil unless the source is a solution, and sizeLimit may be 0.
func (b *Builder) Assemble(
	ctx context.Context, source Source, p *problems.Problem, sizeLimit units.Bytes,
) (*Toolchain, Files, error) {
	l, files, err := b.LayOut(source, p, sizeLimit)
	if err != nil {
		return nil, Files{}, err
	}
	t, err := b.Toolchain(ctx, l)
	if err == nil && p != nil {
		t = t.ForProblem(p)
	}
	return t, files, err
}

// LayOut is the part of Assemble that needs no toolchain.
func (b *Builder) LayOut(
	source Source, p *problems.Problem, sizeLimit units.Bytes,
) (l *language.Language, files Files, err error) {
	r, err := b.readWithin(source, sizeLimit)
	switch {
	case err != nil:
	case p != nil && joins[p.Task.Type] != nil:
		files, err = b.hosted(r, p)
	case r.several != nil:
		files = *r.several
	default:
		main := r.SourceFile(r.text)
		files = Files{Main: main, Texts: map[string]string{main: r.text}}
	}
	return r.Language, files, err
}

// readWithin reads a source and checks its size. Bytes that only the editor's line ends or encoding added are not
// counted.
func (b *Builder) readWithin(source Source, limit units.Bytes) (reading, error) {
	r, err := b.read(source)
	if limit == 0 || limit > MaxSourceSize {
		limit = MaxSourceSize
	}
	size := min(len(source.Data), len(r.text))
	if r.several != nil {
		size -= len(r.several.Own) - 1 // the line feeds that join them
	}
	if units.Bytes(size) > limit {
		return r, &Error{Notes: message.New("build.too_long",
			message.Public("count", size), message.Public("limit", limit), message.Public("bytes", int64(limit)))}
	}
	return r, err
}
