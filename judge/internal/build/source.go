package build

import (
	"context"
	"maps"

	"arbitru/judge/internal/language"
	"arbitru/judge/message"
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

// Files is all that one build is given.
type Files struct {
	// Main names the one that the compiler is called on.
	Main  string
	Texts map[string]string
}

// Files saves a text under the name that its language wants, beside others such as headers.
func (t *Toolchain) Files(text string, beside map[string]string) Files {
	return Files{t.SourceFile(text), beside}.withText(text)
}

// Text is that of the main file.
func (f Files) Text() string { return f.Texts[f.Main] }

func (f Files) withText(text string) Files {
	texts := map[string]string{}
	maps.Copy(texts, f.Texts)
	texts[f.Main] = text
	return Files{f.Main, texts}
}

// Read decodes a source, and finds its language.
func (b *Builder) Read(source Source) (*language.Language, string, error) {
	file := message.Public("file", source.Name)
	text, err := plaintext.Decode(source.Data)
	if err != nil {
		return nil, "", &Error{Notes: message.New("build.not_text", file), Cause: err}
	}
	l, unknown := b.Languages.Pick(source.Language, source.Name)
	if l == nil {
		return nil, "", &Error{Notes: message.New("build.refused", file, message.Public("cause", unknown))}
	}
	return l, l.WithoutCodingMark(text), nil
}

// Admit does all that comes before the compiler. sizeLimit may be 0.
func (b *Builder) Admit(ctx context.Context, source Source, sizeLimit units.Bytes) (*Toolchain, string, error) {
	l, text, err := b.Read(source)
	if err != nil {
		return nil, "", err
	}
	if err := checkSize(source, text, sizeLimit); err != nil {
		return nil, "", err
	}
	t, err := b.Toolchain(ctx, l)
	return t, text, err
}

// checkSize does not charge a pupil for the editor's line ends or encoding.
func checkSize(source Source, text string, limit units.Bytes) error {
	if limit == 0 || limit > MaxSourceSize {
		limit = MaxSourceSize
	}
	if size := min(len(source.Data), len(text)); units.Bytes(size) > limit {
		return &Error{Notes: message.New("build.too_long",
			message.Public("count", size), message.Public("limit", limit), message.Public("bytes", int64(limit)))}
	}
	return nil
}
