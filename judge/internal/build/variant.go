package build

import (
	"context"
	"fmt"
	"io"
	"slices"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
)

// A Variation changes how a language is built.
type Variation struct {
	// Flags follow the language's own, and headers are precompiled with them.
	Flags []string
	// Last ends the compile command. Variations that differ only here share their precompiled headers.
	Last []string
	// Without lists arguments to leave out.
	Without []string
}

// Vary returns a toolchain whose programs are kept apart from this one's.
func (t *Toolchain) Vary(v Variation) *Toolchain {
	common := Variation{Flags: v.Flags, Without: v.Without}
	general := &Toolchain{Toolchain: common.apply(t.shared().Toolchain)}
	return &Toolchain{Toolchain: v.apply(t.Toolchain), general: general, task: t.task, unvaried: t}
}

func (v Variation) apply(t *language.Toolchain) *language.Toolchain {
	unwanted := func(arg string) bool { return slices.Contains(v.Without, arg) }
	varied, l := *t, *t.Language
	l.Flags = slices.DeleteFunc(slices.Concat(l.Flags, v.Flags), unwanted)
	l.Compile = slices.DeleteFunc(slices.Concat(l.Compile, v.Last), unwanted)
	varied.Language, varied.Identity = &l, fmt.Sprintf("%s %q", t.Identity, v)
	return &varied
}

// Object compiles a text in C with a toolchain of that family, and returns the object file.
func (b *Builder) Object(ctx context.Context, t *Toolchain, text string) ([]byte, error) {
	plain, l := *t.shared().Toolchain, *t.shared().Language
	l.Compile = []string{"{tool}", "-x", "c", "-O1", "-c", "-o", language.NativeProgram, "{source}"}
	plain.Language = &l
	key := cache.KeyOf("object", plain.Identity, text)
	unlock, err := b.working.Lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var digest cache.Digest
	if b.cache.Recall(key, &digest) {
		if object, err := b.contents(digest); err == nil {
			return object, nil
		}
	}
	built, err := b.runCompiler(ctx, &Toolchain{Toolchain: &plain}, t.Files(text, nil), shortcuts{})
	if err != nil {
		return nil, err
	}
	digest = built.Files[language.NativeProgram]
	if err := b.cache.Remember(key, digest); err != nil {
		return nil, err
	}
	return b.contents(digest)
}

// Image returns a native program's executable file.
func (p *Program) Image() ([]byte, error) { return p.builder.contents(p.image) }

func (b *Builder) contents(digest cache.Digest) ([]byte, error) {
	file, err := b.cache.File(digest)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, file.Content().Size())
	_, err = io.ReadFull(file.Content(), data)
	return data, err
}
