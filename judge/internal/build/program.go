package build

import (
	"context"
	"debug/elf"
	"fmt"
	"io"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Program is what a build made, with what it was made from.
type Program struct {
	runner.Program
	Source Files
	// Log holds the compiler's warnings.
	Log string
	// Globals is the size of an executable's global variables.
	Globals units.Bytes

	image     cache.Digest
	builder   *Builder
	toolchain *Toolchain
}

// Alone returns the same program, to run while the judge runs no other.
func (p *Program) Alone() *Program {
	same := *p
	same.Slots = p.Runner.Jobs
	return &same
}

func (b *Builder) load(t *Toolchain, files Files, built product) (*Program, error) {
	p := &Program{Source: files, Log: built.Log, builder: b, toolchain: t, Program: runner.Program{
		Runner: b.runner, Toolchain: t.Toolchain, Slots: 1,
		Files: map[string]*io.SectionReader{}, Values: language.Values{"source": asArgument(files.Main)},
		Allowance: func(ctx context.Context, limits runner.Limits) (units.Bytes, error) {
			return b.allowance(ctx, t, limits)
		},
	}}
	if files.host != nil {
		p.Redact = files.redact
	}
	contents := map[string][]byte{}
	for name, digest := range built.Files {
		file, err := b.cache.File(digest)
		if err != nil {
			return nil, err
		}
		if t.Native() {
			defer file.Close()
			p.image = digest
			return p, p.loadExecutable(file.Content())
		}
		contents[name], err = io.ReadAll(file.Content())
		file.Close()
		if err != nil {
			return nil, err
		}
		p.Files[name] = stream.Of(contents[name])
	}
	var found bool
	if p.Values["main"], found = t.Entry(contents, files.Main); !found {
		return nil, &Error{Notes: message.New("build.no_main"), Log: built.Log}
	}
	return p, nil
}

func (p *Program) loadExecutable(content *io.SectionReader) (err error) {
	file, err := elf.NewFile(content)
	if err != nil || file.Type != elf.ET_EXEC && file.Type != elf.ET_DYN {
		// A compiler may succeed and make no executable: Go makes a library of a package that is not main.
		return &Error{Notes: message.New("build.library"), Log: p.Log}
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			return fmt.Errorf("%s makes programs that need shared libraries; add -static to its flags",
				p.Toolchain.Name)
		}
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_W != 0 {
			p.Globals += units.Bytes(segment.Memsz)
		}
	}
	p.Executable, err = sandbox.Load(content)
	return err
}
