package judge

import (
	"fmt"

	"arbitru/judge/internal/language"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Source is a program's text as it was handed in, in any usual encoding.
type Source struct {
	// Name is the file's name; its extension gives the language.
	Name string
	Data []byte
	// Language, if set, is the id to use whatever the extension.
	Language string
}

// MaxSourceSize bounds every source, whatever the problem allows.
const MaxSourceSize = 4 * units.MiB

// Identify returns the id of a source's language. It fails if no judge could
// take the source: it is not text, or its language is unknown.
func (j *Local) Identify(source Source) (string, error) {
	l, _, err := j.read(source)
	if err != nil {
		return "", err
	}
	return l.ID, nil
}

func (j *Local) read(source Source) (*language.Language, string, error) {
	text, err := plaintext.Decode(source.Data)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w; give the source, not the compiled program", source.Name, err)
	}
	l, err := j.languages.Pick(source.Language, source.Name)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", source.Name, err)
	}
	return l, l.WithoutCodingMark(text), nil
}

// checkSize does not charge a pupil for the editor's line ends or encoding.
func checkSize(source Source, text string, limit units.Bytes) error {
	if limit == 0 || limit > MaxSourceSize {
		limit = MaxSourceSize
	}
	if size := min(len(source.Data), len(text)); units.Bytes(size) > limit {
		return &CompileError{Message: fmt.Sprintf("the source has %d bytes; the limit is %v (%d bytes)", size, limit, int64(limit))}
	}
	return nil
}
