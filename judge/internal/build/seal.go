package build

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
)

var (
	//go:embed python/seal.py
	sealScript string
	//go:embed python/unseal.py
	unsealScript string
)

// standIn takes the place of one of the problem's sources. However it is started, imported or executed,
// it does what that source would.
const standIn = "# This file is the problem's own, and its text is not shown.\nexec(__import__('_sealed').codes[%q])\n"

// seal takes the text of the problem's Python sources out of the folder that a submission runs in.
func (b *Builder) seal(ctx context.Context, p *Program) error {
	h, t := p.Source.host, p.toolchain
	if h == nil || !p.Source.family.Interpreted || t.Native() {
		return nil
	}
	sources := Files{Main: "_seal.py", Texts: map[string]string{"_seal.py": sealScript}}
	for _, name := range h.sources {
		sources.Texts[name] = h.texts[name]
	}
	// As a language with no run command, it keeps only the file that the script writes.
	sealer, l := *t.Toolchain, *t.Language
	l.Compile, l.Run = []string{"{tool}", "-E", "-s", "{flags}", "{source}"}, nil
	sealer.Language = &l
	var code []byte
	err := b.made(ctx, &Toolchain{Toolchain: &sealer}, sources, noShortcuts, func(built product) (err error) {
		code, err = b.contents(built.Files[language.NativeProgram])
		return err
	})
	if failure, ok := errors.AsType[*Error](err); ok {
		why := message.With("setter.host.grader", "why", failure.Notes)
		return HostError{WithLog(why, failure.Log)}
	} else if err != nil {
		return err
	}
	p.Files["_sealed.bin"], p.Files["_sealed.py"] = stream.Of(code), textOf(unsealScript)
	for _, name := range h.sources {
		p.Files[name] = textOf(fmt.Sprintf(standIn, name))
	}
	return nil
}

func noShortcuts() shortcuts { return shortcuts{} }

func textOf(text string) *io.SectionReader { return stream.Of([]byte(text)) }
