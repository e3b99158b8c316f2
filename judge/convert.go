package judge

import (
	"context"
	"errors"
	"fmt"

	"arbitru/judge/internal/language"
)

// Converter is an installed program that reads untrusted documents.
type Converter struct {
	// Tool is its name on PATH, and VersionFlag an argument with which it does nothing and succeeds.
	Tool, VersionFlag string
	// Script is run by the shell, with the tool as $0 and the document as $1.
	Script string
	// Paths are the folders that it needs, beside those of programs and libraries.
	Paths []string
}

// ErrNoConverter matches the failure of a Converter that is not installed.
var ErrNoConverter = errors.New("it is not installed")

// Convert runs a converter in the sandbox, and returns the files that it wrote, by name.
func (j *Local) Convert(ctx context.Context, c Converter, document []byte) (map[string][]byte, error) {
	t, err := j.builder.Toolchain(ctx, &language.Language{
		ID: "converter " + c.Tool, Name: c.Tool, Tool: c.Tool, Version: []string{"{tool}", c.VersionFlag},
		Source: "document", Compile: []string{"/bin/sh", "-c", c.Script, "{tool}", "{source}"}, Paths: c.Paths,
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoConverter, err)
	}
	return j.builder.RunTool(ctx, t, document)
}
