package build

import (
	"context"
	"fmt"
	"io"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

// mostFromTool bounds all that a tool makes of one file.
const mostFromTool = 64 * units.MiB

// RunTool gives a file to an installed program, confined as a compiler is, and returns the files that it wrote.
func (b *Builder) RunTool(ctx context.Context, t *Toolchain, input []byte) (map[string][]byte, error) {
	limits := CompileLimits
	limits.Output = mostFromTool
	command := t.buildCommand(t.Compile, language.Values{"source": t.Source}, limits)
	command.Files = map[string]*io.SectionReader{t.Source: stream.Of(input)}
	result, err := b.runner.Sandboxed(ctx, command)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	if !result.Succeeded() {
		return nil, fmt.Errorf("%s cannot read it", t.Name)
	}
	files, room := map[string][]byte{}, int64(mostFromTool)
	isMade := func(name string) bool { return name != t.Source }
	return files, eachFile(result, isMade, func(name string, content io.Reader) (err error) {
		files[name], err = io.ReadAll(io.LimitReader(content, room))
		room -= int64(len(files[name]))
		if room == 0 {
			return fmt.Errorf("%s makes more than %v of it", t.Name, mostFromTool)
		}
		return err
	})
}
