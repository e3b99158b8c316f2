package build

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/sandbox"
)

//go:embed prelink.sh
var prelinkScript string

// A plain argument changes neither which libraries are linked, nor how.
var (
	plainArgument = regexp.MustCompile(
		`^([^-@]|-(std=|O|D|U|W[^l]|f)|-(static|pipe|s|o|lm|w|include|Xclang|Qunused-arguments)$)`)
	linkingFeature = regexp.MustCompile(`^-f(lto|sanitize|profile|openmp|use-ld|split-stack)`)
)

// prelinks reports whether a source may be linked with the prelinked runtime. It may only if it would draw in all of
// that anyway, so that the program is no larger. A source that defines one of the runtime's names fails to link with
// it, and is compiled again without.
func (t *Toolchain) prelinks(includes []string) bool {
	unusual := func(arg string) bool { return !plainArgument.MatchString(arg) || linkingFeature.MatchString(arg) }
	return t.unvaried == nil && !slices.ContainsFunc(slices.Concat(t.Flags, t.Compile), unusual) &&
		(slices.Contains(includes, "iostream") || slices.Contains(includes, wholeLibrary))
}

// runtime gives the usual part of the libraries as one object file, which links in a third of the time. It makes the
// file only if that is worthwhile.
func (b *Builder) runtime(ctx context.Context, t *Toolchain, linker shortcuts, worthwhile bool) shortcuts {
	stamp, err := b.librariesStamp(ctx, t)
	if err != nil {
		return shortcuts{}
	}
	key := cache.KeyOf("runtime", t.Identity, stamp, prelinkScript)
	trial, works := cache.KeyOf(append([]string{string(key)}, linker.args...)...), true
	b.cache.Recall(trial, &works)
	if !works || !worthwhile && !b.cache.HasFolder(key) {
		return shortcuts{}
	}
	folders, usable := b.folders(t)
	if !usable {
		return shortcuts{}
	}
	command := t.buildCommand([]string{"/bin/sh", "-c", prelinkScript, "sh", "{tool}", "{flags}"}, nil, CompileLimits)
	command.Paths = slices.Concat(command.Paths, []string{folders})
	linker.takeMemoryInBulk(&command)
	folder, err := b.builtFolder(ctx, key, command, func(result *sandbox.Result) error {
		return compilerError(result, CompileLimits)
	})
	if _, refused := errors.AsType[*Error](err); refused {
		_ = b.cache.Remember(trial, false) // if not, it is found out again
	}
	// Like a library it comes last, so that constructors run in the same order.
	runtime := shortcuts{last: []string{filepath.Join(folder, "runtime.o")}, paths: []string{folders}}
	if err != nil || !b.trusts(ctx, t, trial, t.linkerTrial(), linker.plus(runtime)) {
		return shortcuts{}
	}
	return runtime
}

// librariesStamp changes when a library is upgraded, even under a running server. A runtime that was prelinked before
// that would not fit the new library.
func (b *Builder) librariesStamp(ctx context.Context, t *Toolchain) (stamp string, err error) {
	for _, name := range []string{"libc.a", "libstdc++.a", "libgcc_eh.a"} {
		path, err := b.libraries.Get(ctx, t.Identity+name, func() (string, error) { return t.Library(ctx, name) })
		if err != nil {
			return "", err
		}
		info, err := os.Stat(path)
		if err != nil {
			return "", err
		}
		stamp += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
	}
	return stamp, nil
}
