package build

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/stream"
)

// Shortcuts make compiling faster and change nothing else. Each is tried on a
// small program before it is trusted, and a source that fails with them is
// compiled again without, so every compile error is the plain compiler's.
type shortcuts struct {
	// args are put where the compile command has its placeholder for shortcuts, and last at the command's end.
	args, last []string
	paths      []string
	// preload is a library to load into the compiler.
	preload string
}

func (s shortcuts) plus(more shortcuts) shortcuts {
	return shortcuts{
		slices.Concat(s.args, more.args), slices.Concat(s.last, more.last), slices.Concat(s.paths, more.paths),
		cmp.Or(s.preload, more.preload),
	}
}

func (b *Builder) shortcuts(ctx context.Context, t *Toolchain, text string) shortcuts {
	if t.Empty == "" || !slices.Contains(t.Compile, language.Shortcuts) {
		return shortcuts{}
	}
	// The header comes first, as it takes the longest to make.
	header := b.precompiledHeader(ctx, t.shared(), text)
	return b.withRuntime(ctx, t, language.LeadingIncludes(text), b.linker(ctx, t.shared()), header)
}

// withRuntime adds the prelinked runtime to the shortcuts. It is worth making once a precompiled header is.
func (b *Builder) withRuntime(
	ctx context.Context, t *Toolchain, includes []string, linker, header shortcuts,
) shortcuts {
	if linker.args == nil || !t.prelinks(includes) {
		return linker.plus(header)
	}
	return linker.plus(header).plus(b.runtime(ctx, t.shared(), linker, header.args != nil))
}

func (s shortcuts) apply(command *sandbox.Command) {
	at := slices.Index(command.Args, language.Shortcuts)
	if at < 0 {
		return
	}
	command.Args = append(slices.Replace(command.Args, at, at+1, s.args...), s.last...)
	command.Paths = slices.Concat(command.Paths, slices.Compact(slices.Clone(s.paths)))
	if len(s.args) > 0 {
		s.takeMemoryInBulk(command)
	}
}

func (t *Toolchain) linkerTrial() string { return cmp.Or(t.LinkerTrial, t.Empty) }

// linker picks the fastest that passes the language's trial. With none, the compiler uses its own.
func (b *Builder) linker(ctx context.Context, t *Toolchain) shortcuts {
	for _, l := range t.Linkers() {
		key, linker := cache.KeyOf("linker", t.Identity, l.Name, l.Stamp), shortcuts{args: l.Args}
		if b.trusts(ctx, t, key, t.linkerTrial(), linker) {
			return linker
		}
	}
	return shortcuts{}
}

// InForce tries a language's shortcuts. It gives the chosen linker, if any, and whether includes are precompiled.
func (b *Builder) InForce(ctx context.Context, t *Toolchain) (linker string, headers bool) {
	if t.Empty == "" || !slices.Contains(t.Compile, language.Shortcuts) {
		return "", false
	}
	chosen := b.linker(ctx, t)
	if chosen.args != nil {
		linker = strings.TrimPrefix(chosen.args[0], "-fuse-ld=")
	}
	return linker, len(t.Precompile) > 0 && b.header(ctx, t, []string{"stddef.h"}).args != nil
}

// Warm precompiles the includes that sources in a language usually start with.
func (b *Builder) Warm(ctx context.Context, id string) {
	t, _, err := b.Admit(ctx, Source{Language: id}, 0)
	if err != nil || t.Empty == "" || len(t.Precompile) == 0 {
		return
	}
	for _, opening := range t.Openings {
		includes := strings.Fields(opening)
		b.withRuntime(ctx, t, includes, b.linker(ctx, t), b.header(ctx, t, includes))
	}
}

// trusts reports whether a trial program compiles and runs with a shortcut.
func (b *Builder) trusts(ctx context.Context, t *Toolchain, key cache.Key, trial string, s shortcuts) (works bool) {
	unlock, err := b.working.Lock(ctx, key)
	if err != nil {
		return false
	}
	defer unlock()
	if b.cache.Recall(key, &works) {
		return works
	}
	works, err = b.runsWith(ctx, t, trial, s)
	if failure, failed := errors.AsType[*Error](err); failed && failure.rejected {
		// If the trial fails without the shortcut too, the toolchain is broken. The shortcut is not blamed, so it is
		// used once that is mended.
		_, err = b.runsWith(ctx, t, t.Empty, shortcuts{})
	}
	if err == nil {
		_ = b.cache.Remember(key, works) // if not, it is found out again
	}
	return works
}

func (b *Builder) runsWith(ctx context.Context, t *Toolchain, trial string, s shortcuts) (bool, error) {
	files := t.Files(trial, nil)
	built, err := b.runCompiler(ctx, t, files, s)
	// What the linker says of the runtime would be in every pupil's log.
	if err != nil || s.last != nil && built.Log != "" || s.failedToPreload(built.Log) {
		return false, err
	}
	program, err := b.load(t, files, built)
	if err != nil {
		return false, err
	}
	defer program.Close()
	run, err := program.Run(ctx, emptyRun)
	if err != nil {
		return false, err
	}
	defer run.Close()
	return run.Verdict == runner.OK, nil
}

// Precompiling costs as much as three plain compiles and takes up to 100 MB, so it
// waits for this many different sources; far more, where it would add only a little to a shorter header.
const (
	sourcesForHeader       = 4
	sourcesForLongerHeader = 32
	wholeLibrary           = "bits/stdc++.h"
	headerName             = "includes.h"
)

// demand is the cache's count of the sources that start with one sequence of includes.
type demand struct {
	// Sources identifies the first few of those sources.
	Sources []cache.Key
	// Useless is set if the includes could not be precompiled.
	Useless bool
}

func headerKey(t *Toolchain, includes []string) cache.Key {
	return cache.KeyOf(append([]string{"header", t.Identity, t.HeadersStamp}, includes...)...)
}

// Expect counts a source towards the headers that are worth precompiling.
func (b *Builder) Expect(ctx context.Context, source Source) {
	l, text, err := b.Read(source)
	if err != nil || len(l.Precompile) == 0 {
		return
	}
	if t, err := b.Toolchain(ctx, l); err == nil {
		b.countDemand(t, text)
	}
}

// countDemand returns the notes for the source's first include, its first two, and so on.
func (b *Builder) countDemand(t *Toolchain, text string) (includes []string, notes []demand) {
	b.counting.Lock()
	defer b.counting.Unlock()
	includes = language.LeadingIncludes(text)
	notes = make([]demand, len(includes))
	source := cache.KeyOf(text)[:16]
	for i := range includes {
		key, note := headerKey(t, includes[:i+1]), &notes[i]
		b.cache.Recall(key, note)
		if len(note.Sources) < sourcesForLongerHeader && !slices.Contains(note.Sources, source) {
			note.Sources = append(note.Sources, source)
			_ = b.cache.Remember(key, note) // a lost count only delays a shortcut
		}
	}
	return includes, notes
}

// precompiledHeader offers the longest start of the source's own includes that
// enough sources share. The compiler then finds those headers already read, in
// the source's own order, and sees nothing that the source did not ask for.
func (b *Builder) precompiledHeader(ctx context.Context, t *Toolchain, text string) shortcuts {
	if len(t.Precompile) == 0 {
		return shortcuts{}
	}
	includes, notes := b.countDemand(t, text)
	exists := func(length int) bool { return b.cache.HasFolder(headerKey(t, includes[:length])) }
	length := headerLength(includes, notes, exists)
	if length == 0 {
		return shortcuts{}
	}
	return b.header(ctx, t, includes[:length])
}

func (b *Builder) header(ctx context.Context, t *Toolchain, includes []string) shortcuts {
	folders, usable := b.folders(t)
	if !usable {
		return shortcuts{}
	}
	key, paging := headerKey(t, includes), b.paging(ctx, t, folders)
	folder, err := b.precompile(ctx, t, key, includes, paging)
	if _, refused := errors.AsType[*Error](err); refused && paging.preload != "" {
		folder, err = b.precompile(ctx, t, key, includes, shortcuts{})
	}
	if _, refused := errors.AsType[*Error](err); refused {
		_ = b.cache.Remember(key, demand{Useless: true}) // if not, it is found out again
	}
	if err != nil {
		return shortcuts{}
	}
	header := shortcuts{args: []string{"-include", filepath.Join(folder, headerName)}, paths: []string{folders}}
	linker := b.linker(ctx, t)
	for _, offer := range []shortcuts{header.plus(paging), header} {
		if b.trusts(ctx, t, cache.KeyOf("headers", t.Identity, offer.preload), t.Empty, linker.plus(offer)) {
			return offer
		}
	}
	return shortcuts{}
}

// headerLength says how many of a source's includes are worth having precompiled.
func headerLength(includes []string, notes []demand, exists func(length int) bool) (length int) {
	needed := sourcesForHeader
	for i, note := range notes {
		if includes[i] == wholeLibrary {
			needed = sourcesForHeader
		}
		if exists(i + 1) {
			length, needed = i+1, sourcesForLongerHeader
		} else if len(note.Sources) >= needed && !note.Useless {
			// One header should serve most of those who share this start.
			length, needed = i+1, max(needed, len(note.Sources)/2+1)
		}
	}
	return length
}

// folders holds all that is made for shortcuts, so that one launcher serves every compile.
func (b *Builder) folders(t *Toolchain) (path string, usable bool) {
	path, err := b.cache.Folders()
	return path, err == nil && !b.needsRoot(t, path)
}

// needsRoot reports whether showing folder would cost the compiler its change to an unprivileged user.
func (b *Builder) needsRoot(t *Toolchain, folder string) bool {
	// Sources that asked at the same time would each start a launcher.
	b.asking.Lock()
	defer b.asking.Unlock()
	with, err := b.runner.Sandbox.KeepsRoot(slices.Concat(t.Visible, []string{folder}))
	if err != nil || !with {
		return err != nil
	}
	without, _ := b.runner.Sandbox.KeepsRoot(t.Visible) // false on failure
	return !without
}

func (b *Builder) precompile(
	ctx context.Context, t *Toolchain, key cache.Key, includes []string, paging shortcuts,
) (string, error) {
	command := t.buildCommand(t.Precompile, language.Values{"header": headerName}, CompileLimits)
	command.Paths = slices.Concat(command.Paths, paging.paths)
	paging.takeMemoryInBulk(&command)
	text := "#include <" + strings.Join(includes, ">\n#include <") + ">\n"
	command.Files = map[string]*io.SectionReader{headerName: stream.Of([]byte(text))}
	return b.builtFolder(ctx, key, command, func(result *sandbox.Result) error {
		return compilerError(result, CompileLimits)
	})
}
