package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems"
	"arbitru/problems/units"
)

type toolchain struct {
	*language.Toolchain
	// general, if set, differs only by not defining ONLINE_JUDGE. The two share all that is made for a toolchain.
	general *toolchain
}

func (t *toolchain) shared() *toolchain { return cmp.Or(t.general, t) }

// forProblem adds the problem's flags, and tells a program on the standard streams that it is at a judge.
func (t *toolchain) forProblem(p *problems.Problem) *toolchain {
	t = &toolchain{Toolchain: t.With(t.ExtraFlags(p.BuildFlags))}
	if p.IO != (problems.IO{}) {
		return t
	}
	stdio, l := *t.Toolchain, *t.Language
	l.Flags, l.Env = slices.Concat(l.StdioFlags, l.Flags), append([]string{"ONLINE_JUDGE=1"}, l.Env...)
	stdio.Language, stdio.Identity = &l, t.Identity+" stdio"
	return &toolchain{&stdio, t}
}

// definition is equal on two machines if they compile and run the language with the same options.
func (t *toolchain) definition() string {
	options := [][]string{t.Flags, t.StdioFlags, t.Compile, t.CompileEnv, t.Run, t.Env, t.OutOfMemory, {t.MemoryReport}}
	return string(cache.KeyOf(fmt.Sprintf("%q %d", options, t.MemoryStatus))[:16])
}

// buildDigest is stored with judgements, so a new key must add to it only when set.
func (t *toolchain) buildDigest() string {
	rest := [][]string{t.Prepare, t.Keep, t.Paths, {t.Release, t.Source, t.SourceName, t.CodingMark, t.MainMarker}}
	return string(cache.KeyOf(t.definition(), fmt.Sprintf("%q %t", rest, t.ByteStrings))[:16])
}

// Build gives what Judgement.Build would be now, or "" if the language does not work here.
func (j *Local) Build(ctx context.Context, p *problems.Problem, language string) string {
	t, _, err := j.admit(ctx, Source{Language: language}, 0)
	if err != nil {
		return ""
	}
	return t.forProblem(p).buildDigest()
}

func (j *Local) toolchain(ctx context.Context, l *language.Language) (*toolchain, error) {
	return j.toolchains.get(ctx, l.ID, func() (*toolchain, error) {
		found, err := l.Find(ctx)
		if err != nil {
			return nil, err
		}
		cacheDir, _ := filepath.EvalSymlinks(j.cache.Dir())
		for _, path := range found.Visible {
			if shown, err := filepath.EvalSymlinks(path); err == nil && strings.HasPrefix(cacheDir+"/", shown+"/") {
				return nil, fmt.Errorf("the cache lies in %s, which %s programs can read; set ARBITRU_CACHE to another folder", path, l.Name)
			}
		}
		return &toolchain{Toolchain: found}, nil
	})
}

// buildCommand is the sandboxed form of a compile or prepare command.
func (t *toolchain) buildCommand(args []string, values language.Values, limits trace.Limits) sandbox.Command {
	usual := []string{"PATH={home}/bin:/usr/bin:/bin", "TMPDIR={box}", "HOME={box}", "LC_ALL=C"}
	return sandbox.Command{
		Args:   t.Expand(args, values),
		Env:    t.Environment(append(usual, t.CompileEnv...), values),
		Paths:  t.Visible,
		Build:  true,
		Limits: limits,
	}
}

var prepareLimits = trace.Limits{CPU: 10 * time.Minute, Wall: 20 * time.Minute, Memory: 4 * units.GiB, Output: 2 * units.GiB}

// prepare runs a language's one-time step, and returns the folder of what it made.
func (j *Local) prepare(ctx context.Context, t *toolchain) (string, error) {
	t = t.shared()
	return j.builtFolder(ctx, cache.KeyOf("prepare", t.Identity), t.buildCommand(t.Prepare, nil, prepareLimits), func(result *sandbox.Result) error {
		return t.broken(buildFailure(result, prepareLimits), head(result.Stdout()))
	})
}

// builtFolder keeps the whole box of a command in the cache, and runs the command only if it is not there.
func (j *Local) builtFolder(ctx context.Context, key cache.Key, command sandbox.Command, explain func(*sandbox.Result) error) (string, error) {
	unlock, err := j.working.lock(ctx, key)
	if err != nil {
		return "", err
	}
	defer unlock()
	return j.cache.Folder(key, func(add func(string, io.Reader) error) error {
		result, err := j.sandboxed(ctx, command)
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

func (t *toolchain) broken(what, log string) error {
	message := fmt.Sprintf("%s is installed but does not work in the sandbox: %s", t.Name, what)
	if t.Install != "" {
		message += "; a part of it may be missing (" + t.Install + ")"
	}
	return errors.New(strings.TrimSpace(message + "\n" + log))
}

type allowanceKey struct {
	toolchain     string
	memory, stack units.Bytes
}

// allowance is the memory that an interpreter or a virtual machine takes to run
// the empty program, under the same options as a submission.
func (j *Local) allowance(ctx context.Context, t *toolchain, limits Limits) (units.Bytes, error) {
	if t.Native() || t.Empty == "" {
		return 0, nil
	}
	t = t.shared()
	return j.allowances.get(ctx, allowanceKey{t.Identity, limits.Memory, limits.Stack}, func() (units.Bytes, error) {
		empty, err := j.emptyProgram(ctx, t)
		if err != nil {
			return 0, err
		}
		defer empty.Close()
		limits.Time = 10 * time.Second
		result, err := j.sandboxed(ctx, empty.command(invocation{limits: limits}, 512*units.MiB))
		if err != nil {
			return 0, err
		}
		defer result.Close()
		if !result.Succeeded() {
			what := "an empty program fails"
			if len(result.Refused) > 0 {
				what += " after the sandbox refused " + strings.Join(result.Refused, ", ")
			}
			return 0, t.broken(what, head(result.Stdout())+head(result.Stderr()))
		}
		return result.Memory, nil
	})
}

// emptyProgram proves that the toolchain works: if this fails, no pupil is to blame.
func (j *Local) emptyProgram(ctx context.Context, t *toolchain) (*Program, error) {
	program, err := j.build(ctx, t.shared(), t.Empty, nil)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		return nil, t.broken("an empty program does not compile", failure.Log)
	}
	return program, err
}

// limitValues are the placeholders by which a runtime learns the limits.
func limitValues(limits Limits) language.Values {
	kib := func(size units.Bytes) string { return strconv.FormatInt(int64(size/units.KiB), 10) }
	stack := limits.Stack
	if stack == 0 {
		stack = limits.Memory
	}
	return language.Values{
		"memory_kib":    kib(limits.Memory),
		"heap_kib":      kib(2*limits.Memory + 32*units.MiB),
		"heap_goal_kib": kib(max(limits.Memory*9/10, 16*units.MiB)),
		"stack_kib":     kib(min(max(stack, units.MiB), units.GiB)),
	}
}
