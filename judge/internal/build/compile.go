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

// Compile builds a source, with files such as a generator's headers beside it. solves is the problem if the source is
// a solution to it, and otherwise nil.
func (b *Builder) Compile(
	ctx context.Context, source Source, beside map[string]string, solves *problems.Problem,
) (*Program, error) {
	t, files, err := b.Assemble(ctx, source, solves, 0)
	if err != nil {
		return nil, err
	}
	for name, text := range beside {
		if _, taken := files.Texts[name]; !taken {
			files.Texts[name] = text
		}
	}
	return b.Build(ctx, t, files)
}

// Build compiles files in the sandbox, or finds them already built. A failure of the type Error is the files' fault;
// any other is the judge's.
func (b *Builder) Build(ctx context.Context, t *Toolchain, files Files) (*Program, error) {
	program, err := b.buildInDialect(ctx, t, files)
	if err == nil {
		program.Log = files.conceal(program.Log).Shown
	}
	failure, failed := errors.AsType[*Error](err)
	if !failed {
		return program, err
	}
	if err := b.proveToolchain(ctx, t, failure.Log); err != nil {
		return nil, err
	}
	log, notes := files.conceal(failure.Log), failure.Notes
	if files.host != nil {
		if err := b.proveHost(ctx, files); err != nil {
			return nil, err
		}
	}
	if other := otherLanguage(t, files); other != "" && failure.rejected {
		return nil, &Error{Notes: notes + other, Log: log.Shown}
	}
	if files.host == nil {
		notes += advice.OnMissingFile(files.Text(), log.Shown)
	} else if failure.rejected {
		notes += files.guest().OnCompileError(log)
	}
	return nil, &Error{Notes: notes + advice.OnCompileError(files.Text(), log.Shown), Log: log.Shown}
}

func (b *Builder) buildInEitherEncoding(ctx context.Context, t *Toolchain, files Files) (*Program, error) {
	program, err := b.build(ctx, t, files)
	if _, failed := errors.AsType[*Error](err); failed {
		// The source may use a letter such as 'â' as a char. That compiles only in a code page, where it is one byte.
		if program, err := b.buildInCodePage(ctx, t, files); program != nil || err != nil {
			return program, err
		}
	}
	return program, err
}

// A product is the cache's note of a source that compiled.
type product struct {
	Files map[string]cache.Digest
	Log   string
}

func (b *Builder) build(ctx context.Context, t *Toolchain, files Files) (program *Program, err error) {
	faster := func() shortcuts { return b.shortcuts(ctx, t, files.opening()) }
	err = b.made(ctx, t, files, faster, func(built product) (err error) {
		program, err = b.load(t, files, built)
		return err
	})
	if err == nil {
		err = b.seal(ctx, program)
	}
	if err != nil {
		return nil, err
	}
	return program, nil
}

// made calls use with what the compiler makes of the files. If the cache has lost a part of that, it compiles again.
func (b *Builder) made(
	ctx context.Context, t *Toolchain, files Files, offered func() shortcuts, use func(product) error,
) error {
	parts := []string{"build", t.Identity, files.Main}
	for _, name := range slices.Sorted(maps.Keys(files.Texts)) {
		parts = append(parts, name, files.Texts[name])
	}
	if files.family != nil {
		parts = append(append(parts, "several"), files.arguments()...)
	}
	if files.host != nil {
		parts = append(parts, files.host.problem.Task.Digest)
	}
	key := cache.KeyOf(parts...)
	unlock, err := b.working.Lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	var built product
	if b.cache.Recall(key, &built) && use(built) == nil {
		return nil
	}
	built, err = b.compileInSomeWay(ctx, t, files, offered())
	if failure, ok := errors.AsType[*Error](err); ok && failure.rejected && files.isCalled() {
		built, err = b.compileAsInSchool(ctx, t, files, failure)
	}
	if err != nil {
		return err
	}
	if err := b.cache.Remember(key, built); err != nil {
		return err
	}
	return use(built)
}

// compileInSomeWay tries a rejected source again without shortcuts, and with the remedies that its log calls for.
func (b *Builder) compileInSomeWay(ctx context.Context, t *Toolchain, files Files, faster shortcuts) (product, error) {
	built, err := b.runCompiler(ctx, t, files, faster)
	if faster.failedToPreload(built.Log) {
		return b.compileInSomeWay(ctx, t, files, shortcuts{})
	}
	failure, failed := errors.AsType[*Error](err)
	// Huge pages may be what took a compiler over its limit.
	if !failed || !failure.rejected && failure.Notes.Code() != "build.used_memory" {
		return built, err
	}
	again, texts := *t, strings.Join(slices.Collect(maps.Values(files.Texts)), "\n")
	if remedied := t.Remedied(texts, failure.Log); remedied != nil {
		again.Toolchain = remedied
	} else if len(faster.args) == 0 {
		return built, err
	}
	return b.compileInSomeWay(ctx, &again, files, shortcuts{})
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
	objects, err := b.objects(ctx, t, files)
	if err != nil {
		return product{}, err
	}
	more := files.arguments()
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		more = append(more, asArgument(name))
	}
	command, err := b.compileCommand(ctx, t, asArgument(files.Main), more)
	if err != nil {
		return product{}, err
	}
	faster.apply(&command)
	command.Files = map[string]*io.SectionReader{}
	for _, contents := range []map[string]string{files.Texts, objects} {
		for name, content := range contents {
			command.Files[name] = stream.Of([]byte(content))
		}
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
	kept := func(name string) bool {
		_, given := files.Texts[name]
		return t.Keeps(name) || given && files.family != nil && files.family.Interpreted
	}
	if err := eachFile(result, kept, keep); err != nil {
		return product{}, err
	}
	if len(built.Files) == 0 {
		return product{}, &Error{Notes: message.New("build.no_program"), Log: built.Log}
	}
	return built, nil
}

// compileCommand puts any more arguments after the source's.
func (b *Builder) compileCommand(
	ctx context.Context, t *Toolchain, sourceFile string, more []string,
) (sandbox.Command, error) {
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
	if at := slices.Index(command.Args, sourceFile); at >= 0 {
		command.Args = slices.Insert(command.Args, at+1, more...)
	}
	command.Paths = paths
	return command, nil
}

func compilerError(result *sandbox.Result, limits trace.Limits) *Error {
	log := stream.Head(result.Stdout())
	switch result.Stopped {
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
