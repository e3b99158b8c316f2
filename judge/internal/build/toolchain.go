package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Toolchain is an installed language, as one problem uses it.
type Toolchain struct {
	*language.Toolchain
	// general, if set, differs only by not defining ONLINE_JUDGE. The two share all that is made for a toolchain.
	general *Toolchain
	// task is the digest of what the problem builds a submission with, if anything.
	task string
	// unvaried, if set, is the toolchain that Vary made this one of.
	unvaried *Toolchain
}

func (t *Toolchain) shared() *Toolchain { return cmp.Or(t.general, t) }

// ForProblem adds the problem's flags, and tells a program on the standard streams that it is at a judge.
func (t *Toolchain) ForProblem(p *problems.Problem) *Toolchain {
	t = &Toolchain{Toolchain: t.With(t.ExtraFlags(p.BuildFlags)), task: p.Task.Digest}
	if p.IO != (problems.IO{}) {
		return t
	}
	stdio, l := *t.Toolchain, *t.Language
	l.Flags, l.Env = slices.Concat(l.StdioFlags, l.Flags), append([]string{"ONLINE_JUDGE=1"}, l.Env...)
	stdio.Language, stdio.Identity = &l, t.Identity+" stdio"
	return &Toolchain{Toolchain: &stdio, general: t, task: t.task}
}

// Definition is equal on two machines if they compile and run the language with the same options.
func (t *Toolchain) Definition() string {
	options := [][]string{t.Flags, t.StdioFlags, t.Compile, t.CompileEnv, t.Run, t.Env, t.OutOfMemory, {t.MemoryReport}}
	return string(cache.KeyOf(fmt.Sprintf("%q %d", options, t.MemoryStatus))[:16])
}

// Digest identifies how the toolchain builds. It is stored with judgements, so a new key must change it only when the
// key is set; otherwise every old judgement would look stale.
func (t *Toolchain) Digest() string {
	rest := [][]string{t.Prepare, t.Keep, t.Paths, {t.Release, t.Source, t.SourceName, t.CodingMark, t.MainMarker}}
	if t.task != "" {
		rest = append(rest, []string{t.task})
	}
	return string(cache.KeyOf(t.Definition(), fmt.Sprintf("%q %t", rest, t.ByteStrings))[:16])
}

// Toolchain finds a language's tool. An error says what to install.
func (b *Builder) Toolchain(ctx context.Context, l *language.Language) (*Toolchain, error) {
	return b.toolchains.Get(ctx, l.ID, func() (*Toolchain, error) {
		found, err := l.Find(ctx)
		if err != nil {
			return nil, err
		}
		cacheDir, _ := filepath.EvalSymlinks(b.cache.Dir())
		for _, path := range found.Visible {
			shown, err := filepath.EvalSymlinks(path)
			if err == nil && strings.HasPrefix(cacheDir+"/", shown+"/") {
				return nil, fmt.Errorf("the cache lies in %s, which %s programs can read; "+
					"set ARBITRU_CACHE to another folder", path, l.Name)
			}
		}
		return &Toolchain{Toolchain: found}, nil
	})
}

// buildCommand is the sandboxed form of a compile or prepare command.
func (t *Toolchain) buildCommand(args []string, values language.Values, limits trace.Limits) sandbox.Command {
	usual := []string{"PATH={home}/bin:/usr/bin:/bin", "TMPDIR={box}", "HOME={box}", "LC_ALL=C"}
	return sandbox.Command{
		Args:   t.Expand(args, values),
		Env:    t.Environment(append(usual, t.CompileEnv...), values),
		Paths:  t.Visible,
		Build:  true,
		Limits: limits,
	}
}

var prepareLimits = trace.Limits{
	CPU: 10 * time.Minute, Wall: 20 * time.Minute, Memory: 4 * units.GiB, Output: 2 * units.GiB,
}

// prepare runs a language's one-time step, and returns the folder of what it made.
func (b *Builder) prepare(ctx context.Context, t *Toolchain) (string, error) {
	t = t.shared()
	command := t.buildCommand(t.Prepare, nil, prepareLimits)
	return b.builtFolder(ctx, cache.KeyOf("prepare", t.Identity), command, func(result *sandbox.Result) error {
		failure := compilerError(result, prepareLimits)
		return t.broken(failure.Notes.Lines(), failure.Log)
	})
}

// builtFolder keeps the whole box of a command in the cache, and runs the command only if it is not there.
func (b *Builder) builtFolder(
	ctx context.Context, key cache.Key, command sandbox.Command, explain func(*sandbox.Result) error,
) (string, error) {
	unlock, err := b.working.Lock(ctx, key)
	if err != nil {
		return "", err
	}
	defer unlock()
	return b.cache.Folder(key, func(add func(string, io.Reader) error) error {
		result, err := b.runner.Sandboxed(ctx, command)
		if err != nil {
			return err
		}
		defer result.Close()
		if !result.Succeeded() {
			return explain(result)
		}
		return eachFile(result, func(string) bool { return true }, add)
	})
}

func (t *Toolchain) broken(what, log string) error {
	said := fmt.Sprintf("%s is installed but does not work in the sandbox: %s", t.Name, what)
	if t.Install != "" {
		said += "; a part of it may be missing (" + t.Install + ")"
	}
	return errors.New(strings.TrimSpace(said + "\n" + log))
}
