package judge

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/problems/units"
)

// Shortcuts make compiling faster and change nothing else. Each is tried on the
// empty program before it is trusted, and a source that fails with them is
// compiled again without, so every compile error is the plain compiler's.
type shortcuts struct {
	args  []string
	paths []string
}

func (s shortcuts) plus(more shortcuts) shortcuts {
	return shortcuts{slices.Concat(s.args, more.args), slices.Concat(s.paths, more.paths)}
}

func (j *Local) shortcuts(ctx context.Context, t *toolchain, text string) shortcuts {
	if t.Empty == "" || !slices.Contains(t.Compile, language.Shortcuts) {
		return shortcuts{}
	}
	t = t.shared()
	linker := j.linker(ctx, t)
	return linker.plus(j.precompiledHeader(ctx, t, text, linker))
}

func (j *Local) linker(ctx context.Context, t *toolchain) shortcuts {
	if linker := (shortcuts{args: t.LinkerArgs()}); linker.args != nil && j.trusts(ctx, t, cache.KeyOf("linker", t.Identity), linker) {
		return linker
	}
	return shortcuts{}
}

// Warm precompiles the includes that sources in a language usually start with, so that the first to come is quick too.
func (j *Local) Warm(ctx context.Context, id string) {
	t, _, err := j.admit(ctx, Source{Language: id}, 0)
	if err != nil || t.Empty == "" || len(t.Precompile) == 0 {
		return
	}
	for _, opening := range t.Openings {
		j.header(ctx, t, strings.Fields(opening), j.linker(ctx, t))
	}
}

// trusts reports whether the empty program compiles and runs with a shortcut.
func (j *Local) trusts(ctx context.Context, t *toolchain, key cache.Key, s shortcuts) (works bool) {
	unlock, err := j.working.lock(ctx, key)
	if err != nil {
		return false
	}
	defer unlock()
	if j.cache.Recall(key, &works) {
		return works
	}
	built, err := j.runCompiler(ctx, t, t.Empty, nil, s)
	var run Run
	var empty *Program
	if err == nil {
		if empty, err = j.load(t, t.Empty, nil, built); err == nil {
			defer empty.Close()
			run, err = empty.Run(ctx, Limits{Time: 5 * time.Second, Memory: 256 * units.MiB}, nil)
		}
	}
	if _, refused := errors.AsType[*CompileError](err); err == nil || refused {
		_ = j.cache.Remember(key, run.Verdict == OK) // if not, it is found out again
	}
	return run.Verdict == OK
}

// Precompiling costs as much as three plain compiles and takes up to 100 MB, so it
// waits for this many different sources; far more, where it would add only a little to a shorter header.
const (
	sourcesForHeader       = 4
	sourcesForLongerHeader = 32
	wholeLibrary           = "bits/stdc++.h"
	headerName             = "includes.h"
)

// demand is the cache's note on one run of includes.
type demand struct {
	// Sources identifies the first few that began with the run.
	Sources []cache.Key
	// Useless is set if the run could not be precompiled.
	Useless bool
}

func headerKey(t *toolchain, includes []string) cache.Key {
	return cache.KeyOf(append([]string{"header", t.Identity, t.HeadersStamp}, includes...)...)
}

// Expect tells the judge of sources that it is about to get, so that even the
// first of them can use what they have in common. It runs nothing.
func (j *Local) Expect(ctx context.Context, source Source) {
	l, text, err := j.read(source)
	if err != nil || len(l.Precompile) == 0 {
		return
	}
	if t, err := j.toolchain(ctx, l); err == nil {
		j.countDemand(t, text)
	}
}

// countDemand returns the notes for the source's first include, its first two, and so on.
func (j *Local) countDemand(t *toolchain, text string) (includes []string, notes []demand) {
	j.counting.Lock()
	defer j.counting.Unlock()
	includes = language.LeadingIncludes(text)
	notes = make([]demand, len(includes))
	source := cache.KeyOf(text)[:16]
	for i := range includes {
		key, note := headerKey(t, includes[:i+1]), &notes[i]
		j.cache.Recall(key, note)
		if len(note.Sources) < sourcesForLongerHeader && !slices.Contains(note.Sources, source) {
			note.Sources = append(note.Sources, source)
			_ = j.cache.Remember(key, note) // a lost count only delays a shortcut
		}
	}
	return includes, notes
}

// precompiledHeader offers the longest start of the source's own includes that
// enough sources share. The compiler then finds those headers already read, in
// the source's own order, and sees nothing that the source did not ask for.
func (j *Local) precompiledHeader(ctx context.Context, t *toolchain, text string, linker shortcuts) shortcuts {
	if len(t.Precompile) == 0 {
		return shortcuts{}
	}
	includes, notes := j.countDemand(t, text)
	length := headerLength(includes, notes, func(length int) bool { return j.cache.HasFolder(headerKey(t, includes[:length])) })
	if length == 0 {
		return shortcuts{}
	}
	return j.header(ctx, t, includes[:length], linker)
}

func (j *Local) header(ctx context.Context, t *toolchain, includes []string, linker shortcuts) shortcuts {
	// All headers lie in one folder, so that one launcher serves every compile.
	folders, err := j.cache.Folders()
	if err != nil || j.needsRoot(t, folders) {
		return shortcuts{}
	}
	key := headerKey(t, includes)
	folder, err := j.precompile(ctx, t, key, includes)
	if _, refused := errors.AsType[*CompileError](err); refused {
		_ = j.cache.Remember(key, demand{Useless: true}) // if not, it is found out again
	}
	header := shortcuts{[]string{"-include", filepath.Join(folder, headerName)}, []string{folders}}
	if err != nil || !j.trusts(ctx, t, cache.KeyOf("headers", t.Identity), linker.plus(header)) {
		return shortcuts{}
	}
	return header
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

// needsRoot reports whether showing folder would cost the compiler its change to an unprivileged user.
func (j *Local) needsRoot(t *toolchain, folder string) bool {
	with, err := j.sandbox.KeepsRoot(slices.Concat(t.Visible, []string{folder}))
	if err != nil || !with {
		return err != nil
	}
	without, _ := j.sandbox.KeepsRoot(t.Visible) // false on failure
	return !without
}

func (j *Local) precompile(ctx context.Context, t *toolchain, key cache.Key, includes []string) (string, error) {
	command := t.buildCommand(t.Precompile, language.Values{"header": headerName}, compileLimits)
	command.Files = map[string]*io.SectionReader{headerName: section([]byte("#include <" + strings.Join(includes, ">\n#include <") + ">\n"))}
	return j.builtFolder(ctx, key, command, func(result *sandbox.Result) error {
		return &CompileError{Message: buildFailure(result, compileLimits)}
	})
}
