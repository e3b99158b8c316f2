package build

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/problems/units"
)

type allowanceKey struct {
	toolchain     string
	memory, stack units.Bytes
}

// allowance is the memory that an interpreter or a virtual machine takes to run
// the empty program, under the same options as a submission.
func (b *Builder) allowance(ctx context.Context, t *Toolchain, limits runner.Limits) (units.Bytes, error) {
	if t.Native() || t.Empty == "" {
		return 0, nil
	}
	t = t.shared()
	return b.allowances.Get(ctx, allowanceKey{t.Identity, limits.Memory, limits.Stack}, func() (units.Bytes, error) {
		empty, err := b.emptyProgram(ctx, t)
		if err != nil {
			return 0, err
		}
		defer empty.Close()
		limits.Time = 10 * time.Second
		result, err := b.runner.Sandboxed(ctx, empty.Command(runner.Request{Limits: limits}, 512*units.MiB))
		if err != nil {
			return 0, err
		}
		defer result.Close()
		if !result.Succeeded() {
			what := "an empty program fails"
			if len(result.Refused) > 0 {
				what += " after the sandbox refused " + strings.Join(result.Refused, ", ")
			}
			return 0, t.broken(what, stream.Head(result.Stdout())+stream.Head(result.Stderr()))
		}
		return result.Memory, nil
	})
}

// emptyProgram proves that the toolchain works: if this fails, no pupil is to blame.
func (b *Builder) emptyProgram(ctx context.Context, t *Toolchain) (*Program, error) {
	program, err := b.buildInDialect(ctx, t.shared(), t.Files(t.Empty, nil))
	return program, t.blamedFor(err)
}

// missingLibrary matches each linker's complaint that a library is missing.
var missingLibrary = regexp.MustCompile(`cannot find -l|unable to find library|library not found`)

// blamedFor turns the empty program's failure to compile into the toolchain's fault.
func (t *Toolchain) blamedFor(err error) error {
	switch failure, failed := errors.AsType[*Error](err); {
	case !failed:
		return err
	case missingLibrary.MatchString(failure.Log) && t.Install != "":
		return fmt.Errorf("%s is not available: its static libraries are missing; install them with: %s\n%s",
			t.Name, t.Install, strings.TrimSpace(failure.Log))
	default:
		return t.broken("an empty program does not compile", failure.Log)
	}
}

// proveToolchain fails if a source's compile error may be the toolchain's fault. The cached empty program is no proof,
// since a library may have been removed after it was built.
func (b *Builder) proveToolchain(ctx context.Context, t *Toolchain, log string) error {
	if t.Empty == "" {
		return nil
	}
	// The cache may hold an empty program from before the library was removed.
	if missingLibrary.MatchString(log) {
		files := t.Files(t.Empty, nil)
		if t.Dialect != "" {
			files.Texts = t.InDialect(files.Texts)
		}
		_, err := b.runCompiler(ctx, t.shared(), files, shortcuts{})
		return t.blamedFor(err)
	}
	empty, err := b.emptyProgram(ctx, t)
	if err == nil {
		empty.Close()
	}
	return err
}

var emptyRun = runner.Request{Limits: runner.Limits{Time: 5 * time.Second, Memory: 256 * units.MiB}}

// Probe compiles and runs the empty program, and reports whether the tool keeps root's user id.
func (b *Builder) Probe(ctx context.Context, t *Toolchain) (keepsRoot bool, err error) {
	command, err := b.compileCommand(ctx, t, t.Source, nil)
	if err != nil {
		return false, err
	}
	if keepsRoot, err = b.runner.Sandbox.KeepsRoot(command.Paths); err != nil || t.Empty == "" {
		return keepsRoot, err
	}
	empty, err := b.emptyProgram(ctx, t)
	if err != nil {
		return false, err
	}
	defer empty.Close()
	run, err := empty.Run(ctx, emptyRun)
	if err != nil {
		return false, err
	}
	defer run.Close()
	if run.Verdict != runner.OK {
		what := fmt.Sprintf("an empty program gets %s: %s", run.Verdict, run.Reason.Clauses())
		err = t.broken(what, stream.Head(run.Stderr()))
	}
	return keepsRoot, err
}
