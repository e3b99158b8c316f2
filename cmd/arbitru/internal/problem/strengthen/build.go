package strengthen

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
)

// A rewriting is a solution with code added to it, which can leave out the additions that a compiler refuses.
type rewriting interface {
	Program() string
	DropRefused(log string) bool
}

// compileRewritten compiles a rewriting, without what the compiler blames. It gives nil if that does not help.
func (r *run) compileRewritten(ctx context.Context, of *solution, rewritten rewriting) (*judge.Program, error) {
	for {
		source := judge.Source{Name: of.File, Language: of.got.Language, Data: []byte(rewritten.Program())}
		program, err := r.compile(ctx, source)
		refusal, refused := errors.AsType[*judge.CompileError](err)
		if !refused {
			return program, err
		}
		if ctx.Err() != nil || !rewritten.DropRefused(refusal.Log) {
			return nil, ctx.Err()
		}
	}
}

// build compiles a set of mutants, and reports whether that worked.
// With no switch on it must behave as the solution does, or a fault of ours would count as a catch.
func (r *run) build(ctx context.Context, set *mutantSet) (built bool, err error) {
	program, err := r.compileRewritten(ctx, set.of, set.Source)
	if program == nil {
		return false, err
	}
	passes, err := r.passesSmallestTest(ctx, program.With(set.Setting()))
	if passes {
		set.program = program
	}
	return passes, err
}

// buildParts gives the programs that hold a set's mutants: one, unless some mutant spoils it and cannot be named.
// If ctx ends, it gives those that it has.
func (r *run) buildParts(ctx context.Context, set *mutantSet) ([]*mutantSet, error) {
	built, err := r.build(ctx, set)
	switch {
	case built:
		return []*mutantSet{set}, nil
	case err != nil || set.bold:
		return nil, err
	}
	// If the solution cannot be rewritten at all, no mutant is to blame.
	if built, err := r.build(ctx, set.only(nil)); !built {
		return nil, err
	}
	parts, err := r.buildHalves(ctx, set)
	if err != nil || len(parts) < 2 {
		return parts, err
	}
	// Mutants of one program can share a run, so the sound ones are put together again.
	var sound []mutate.Mutant
	for _, part := range parts {
		sound = append(sound, part.Mutants...)
	}
	slices.SortStableFunc(sound, func(a, b mutate.Mutant) int { return a.Line - b.Line })
	whole := set.only(sound)
	if built, err = r.build(ctx, whole); built {
		return []*mutantSet{whole}, nil
	}
	return parts, err
}

// buildHalves halves a set that cannot be built, until each mutant that spoils it stands alone.
func (r *run) buildHalves(ctx context.Context, spoilt *mutantSet) (parts []*mutantSet, _ error) {
	for queue := []*mutantSet{spoilt}; len(queue) > 0; queue = queue[1:] {
		mutants := queue[0].Mutants
		if len(mutants) < 2 {
			continue
		}
		for some := range slices.Chunk(mutants, (len(mutants)+1)/2) {
			half := spoilt.only(some)
			built, err := r.build(ctx, half)
			switch {
			case err != nil:
				return parts, err
			case built:
				parts = append(parts, half)
			default:
				queue = append(queue, half)
			}
		}
	}
	return parts, nil
}

func (set *mutantSet) only(mutants []mutate.Mutant) *mutantSet {
	return &mutantSet{Source: set.Only(mutants), of: set.of, bold: set.bold}
}

func (r *run) passesSmallestTest(ctx context.Context, program *judge.Program) (bool, error) {
	files, err := r.bench.Files(ctx, r.scored[0].Test)
	if err != nil {
		return false, err
	}
	defer files.Close()
	trial, err := r.tryProgram(ctx, program, 3*r.limits.Time, files.Case)
	return trial.Verdict == judge.Accepted, err
}
