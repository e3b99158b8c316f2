package build

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// CompileLimits bound a compiler.
var CompileLimits = trace.Limits{
	CPU: 20 * time.Second, Wall: 30 * time.Second,
	Memory: 1536 * units.MiB, Stack: 64 * units.MiB, Output: 256 * units.MiB,
}

// Compile builds a source, with files such as a generator's headers beside it. solves is nil but for a solution.
func (b *Builder) Compile(
	ctx context.Context, source Source, beside map[string]string, solves *problems.Problem,
) (*Program, error) {
	t, text, err := b.Admit(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	if solves != nil {
		t = t.ForProblem(solves)
	}
	return b.Build(ctx, t, t.Files(text, beside))
}

// Build compiles files in the sandbox, or finds them already built. Only an Error is their own fault.
func (b *Builder) Build(ctx context.Context, t *Toolchain, files Files) (*Program, error) {
	program, err := b.build(ctx, t, files)
	failure, failed := errors.AsType[*Error](err)
	if !failed {
		return program, err
	}
	// A letter such as 'â' fits where one byte must only in a code page.
	if program, err := b.buildInCodePage(ctx, t, files); program != nil || err != nil {
		return program, err
	}
	if t.Empty != "" {
		empty, err := b.emptyProgram(ctx, t)
		if err != nil {
			return nil, err
		}
		empty.Close()
	}
	return nil, &Error{Notes: failure.Notes + advice.OnCompileError(files.Text(), failure.Log), Log: failure.Log}
}

// A product is the cache's note of a source that compiled.
type product struct {
	Files map[string]cache.Digest
	Log   string
}

func (b *Builder) build(ctx context.Context, t *Toolchain, files Files) (*Program, error) {
	parts := []string{"build", t.Identity, files.Main}
	for _, name := range slices.Sorted(maps.Keys(files.Texts)) {
		parts = append(parts, name, files.Texts[name])
	}
	key := cache.KeyOf(parts...)
	unlock, err := b.working.Lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var built product
	if b.cache.Recall(key, &built) {
		if program, err := b.load(t, files, built); err == nil {
			return program, nil
		}
	}
	faster := b.shortcuts(ctx, t, files.Text())
	built, err = b.runCompiler(ctx, t, files, faster)
	if failure, failed := errors.AsType[*Error](err); failed && len(faster.args) > 0 && failure.rejected {
		built, err = b.runCompiler(ctx, t, files, shortcuts{})
	}
	if err != nil {
		return nil, err
	}
	if err := b.cache.Remember(key, built); err != nil {
		return nil, err
	}
	return b.load(t, files, built)
}

func (b *Builder) runCompiler(ctx context.Context, t *Toolchain, files Files, faster shortcuts) (product, error) {
	built := product{Files: map[string]cache.Digest{}}
	keep := func(name string, content io.Reader) (err error) {
		built.Files[name], err = b.cache.Write(stream.CopyFrom(content))
		return err
	}
	if len(t.Compile) == 0 {
		for name, text := range files.Texts {
			if err := keep(name, strings.NewReader(text)); err != nil {
				return product{}, err
			}
		}
		return built, nil
	}
	command, err := b.compileCommand(ctx, t, files.Main)
	if err != nil {
		return product{}, err
	}
	if at := slices.Index(command.Args, language.Shortcuts); at >= 0 {
		command.Args = slices.Replace(command.Args, at, at+1, faster.args...)
		command.Paths = slices.Concat(command.Paths, faster.paths)
	}
	command.Files = map[string]*io.SectionReader{}
	for name, content := range files.Texts {
		command.Files[name] = stream.Of([]byte(content))
	}
	result, err := b.runner.Sandboxed(ctx, command)
	if err != nil {
		return product{}, err
	}
	defer result.Close()
	built.Log = stream.Head(result.Stdout())
	if !result.Succeeded() {
		return product{}, compilerError(result, CompileLimits)
	}
	if err := eachFile(result, t.Keeps, keep); err != nil {
		return product{}, err
	}
	if len(built.Files) == 0 {
		return product{}, &Error{Notes: message.New("build.no_program"), Log: built.Log}
	}
	return built, nil
}

func (b *Builder) compileCommand(ctx context.Context, t *Toolchain, sourceFile string) (sandbox.Command, error) {
	values := language.Values{"source": sourceFile}
	paths := t.Visible
	if len(t.Prepare) > 0 {
		prepared, err := b.prepare(ctx, t)
		if err != nil {
			return sandbox.Command{}, err
		}
		values["prepared"] = prepared
		paths = append(slices.Clip(paths), prepared)
	}
	command := t.buildCommand(t.Compile, values, CompileLimits)
	command.Paths = paths
	return command, nil
}

func compilerError(result *sandbox.Result, limits trace.Limits) *Error {
	switch log := stream.Head(result.Stdout()); result.Stopped {
	case trace.OverCPU, trace.OverWall:
		return &Error{Notes: message.New("build.too_slow", message.Public("limit", limits.CPU)), Log: log}
	case trace.OverMemory:
		return &Error{Notes: message.New("build.used_memory", message.Public("limit", limits.Memory)), Log: log}
	case trace.OverOutput:
		return &Error{Notes: message.New("build.wrote_too_much", message.Public("limit", limits.Output)), Log: log}
	default:
		return &Error{Notes: message.New("build.rejected"), Log: log, rejected: true}
	}
}

func eachFile(result *sandbox.Result, wanted func(name string) bool, use func(string, io.Reader) error) error {
	names, err := result.Files()
	if err != nil {
		return err
	}
	for _, name := range names {
		if !wanted(name) {
			continue
		}
		file, err := result.Open(name)
		if err != nil {
			return err
		}
		err = use(name, file)
		file.Close()
		if err != nil {
			return err
		}
	}
	return nil
}
