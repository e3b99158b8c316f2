package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/sandbox"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// CompileError is a source's own fault. Any other error of Compile is the judge's.
type CompileError struct {
	// Message gives the cause and any hints; Log is the start of what the compiler printed.
	Message, Log string
	// Notes is Message as codes.
	Notes message.Text
}

func (e *CompileError) Error() string { return strings.TrimSpace(e.Message + "\n" + e.Log) }

var compileLimits = trace.Limits{
	CPU: 20 * time.Second, Wall: 30 * time.Second, Memory: 1536 * units.MiB, Stack: 64 * units.MiB, Output: 256 * units.MiB,
}

// Compile builds a source in the sandbox, or finds it already built.
func (j *Local) Compile(ctx context.Context, source Source) (*Program, error) {
	return j.compile(ctx, source, nil, nil)
}

// Compile builds a source as a submission to the problem is built, whatever its size.
func (w *Workbench) Compile(ctx context.Context, source Source) (*Program, error) {
	return w.judge.compile(ctx, source, nil, w.problem)
}

// compile puts includes, such as a generator's headers, beside the source. solves is nil but for a solution.
func (j *Local) compile(ctx context.Context, source Source, includes map[string]string, solves *problems.Problem) (*Program, error) {
	t, text, err := j.admit(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	if solves != nil {
		t = t.forProblem(solves)
	}
	return j.compileText(ctx, t, text, includes)
}

// admit does all that comes before the compiler.
func (j *Local) admit(ctx context.Context, source Source, sizeLimit units.Bytes) (*toolchain, string, error) {
	l, text, err := j.read(source)
	if err != nil {
		return nil, "", &CompileError{Message: plaintext.Printable(err.Error())}
	}
	if err := checkSize(source, text, sizeLimit); err != nil {
		return nil, "", err
	}
	t, err := j.toolchain(ctx, l)
	return t, text, err
}

func (j *Local) compileText(ctx context.Context, t *toolchain, text string, includes map[string]string) (*Program, error) {
	program, err := j.build(ctx, t, text, includes)
	failure, failed := errors.AsType[*CompileError](err)
	if !failed {
		return program, err
	}
	// A letter such as 'â' fits where one byte must only in a code page.
	if program, err := j.buildInCodePage(ctx, t, text, includes); program != nil || err != nil {
		return program, err
	}
	if t.Empty != "" {
		empty, err := j.emptyProgram(ctx, t)
		if err != nil {
			return nil, err
		}
		empty.Close()
	}
	failure.Message = lines(append([]string{failure.Message}, compileHints(text, failure.Log)...))
	return nil, failure
}

// A build is the cache's note of a source that compiled.
type build struct {
	Files map[string]cache.Digest
	Log   string
}

func (j *Local) build(ctx context.Context, t *toolchain, text string, includes map[string]string) (*Program, error) {
	parts := []string{"build", t.Identity, text}
	for _, name := range slices.Sorted(maps.Keys(includes)) {
		parts = append(parts, name, includes[name])
	}
	key := cache.KeyOf(parts...)
	unlock, err := j.working.lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var built build
	if j.cache.Recall(key, &built) {
		if program, err := j.load(t, text, includes, built); err == nil {
			return program, nil
		}
	}
	faster := j.shortcuts(ctx, t, text)
	built, err = j.runCompiler(ctx, t, text, includes, faster)
	if failure, failed := errors.AsType[*CompileError](err); failed && len(faster.args) > 0 && failure.Message == doesNotCompile {
		built, err = j.runCompiler(ctx, t, text, includes, shortcuts{})
	}
	if err != nil {
		return nil, err
	}
	if err := j.cache.Remember(key, built); err != nil {
		return nil, err
	}
	return j.load(t, text, includes, built)
}

func (j *Local) runCompiler(ctx context.Context, t *toolchain, text string, includes map[string]string, faster shortcuts) (build, error) {
	built := build{Files: map[string]cache.Digest{}}
	keep := func(name string, content io.Reader) (err error) {
		built.Files[name], err = j.cache.Write(copyFrom(content))
		return err
	}
	sourceFile := t.SourceFile(text)
	if len(t.Compile) == 0 {
		return built, keep(sourceFile, strings.NewReader(text))
	}
	command, err := j.compileCommand(ctx, t, sourceFile)
	if err != nil {
		return build{}, err
	}
	if at := slices.Index(command.Args, language.Shortcuts); at >= 0 {
		command.Args, command.Paths = slices.Replace(command.Args, at, at+1, faster.args...), slices.Concat(command.Paths, faster.paths)
	}
	command.Files = map[string]*io.SectionReader{}
	for name, content := range includes {
		command.Files[name] = section([]byte(content))
	}
	command.Files[sourceFile] = section([]byte(text))
	result, err := j.sandboxed(ctx, command)
	if err != nil {
		return build{}, err
	}
	defer result.Close()
	built.Log = head(result.Stdout())
	if !result.Succeeded() {
		return build{}, &CompileError{Message: buildFailure(result, compileLimits), Log: built.Log}
	}
	if err := eachFile(result, t.Keeps, keep); err != nil {
		return build{}, err
	}
	if len(built.Files) == 0 {
		return build{}, &CompileError{Message: "the compiler made no program", Log: built.Log}
	}
	return built, nil
}

func (j *Local) compileCommand(ctx context.Context, t *toolchain, sourceFile string) (sandbox.Command, error) {
	values := language.Values{"source": sourceFile}
	paths := t.Visible
	if len(t.Prepare) > 0 {
		prepared, err := j.prepare(ctx, t)
		if err != nil {
			return sandbox.Command{}, err
		}
		values["prepared"] = prepared
		paths = append(slices.Clip(paths), prepared)
	}
	command := t.buildCommand(t.Compile, values, compileLimits)
	command.Paths = paths
	return command, nil
}

const doesNotCompile = "the source does not compile"

func buildFailure(result *sandbox.Result, limits trace.Limits) string {
	switch result.Stopped {
	case trace.OverCPU, trace.OverWall:
		return "compiling took more than " + units.Seconds(limits.CPU)
	case trace.OverMemory:
		return fmt.Sprintf("compiling took more than %v of memory", limits.Memory)
	case trace.OverOutput:
		return fmt.Sprintf("the compiler wrote more than %v; a huge array with starting values is stored whole in the program", limits.Output)
	default:
		return doesNotCompile
	}
}

func eachFile(result *sandbox.Result, wanted func(name string) bool, use func(name string, content io.Reader) error) error {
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

// Program is a compiled source. It is safe for concurrent use until it is closed.
type Program struct {
	// CompileLog holds the compiler's warnings.
	CompileLog string

	judge     *Local
	toolchain *toolchain
	text      string
	// A program is one executable, or else files for the language's run command.
	executable *sandbox.Executable
	files      map[string]*io.SectionReader
	values     language.Values
	staticData units.Bytes
	// slots is how many of the judge's a run takes.
	slots    int
	includes map[string]string
}

// alone returns the same program, to run while the judge runs no other.
func (p *Program) alone() *Program {
	same := *p
	same.slots = p.judge.jobs
	return &same
}

// Close frees the program.
func (p *Program) Close() {
	if p.executable != nil {
		p.executable.Close()
	}
}

func (j *Local) load(t *toolchain, text string, includes map[string]string, built build) (*Program, error) {
	sourceFile := t.SourceFile(text)
	p := &Program{
		CompileLog: built.Log, judge: j, toolchain: t, text: text, includes: includes, slots: 1,
		files: map[string]*io.SectionReader{}, values: language.Values{"source": sourceFile},
	}
	contents := map[string][]byte{}
	for name, digest := range built.Files {
		file, err := j.cache.File(digest)
		if err != nil {
			return nil, err
		}
		if t.Native() {
			defer file.Close()
			return p, p.loadExecutable(file.Content())
		}
		contents[name], err = io.ReadAll(file.Content())
		file.Close()
		if err != nil {
			return nil, err
		}
		p.files[name] = section(contents[name])
	}
	var found bool
	if p.values["main"], found = t.Entry(contents, sourceFile); !found {
		return nil, &CompileError{Message: "the source has no main method", Log: built.Log}
	}
	return p, nil
}
