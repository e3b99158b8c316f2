package problems

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// These tests run the folders' own sources, directly and without limits, to
// measure the tests rather than the judge.

var mutationSeeds = flag.Int64("seeds", 3, "how many seeds the mutants are tried under")

// A trial is an input on disk with its answer.
type trial struct {
	file, answer string
	size         int
}

func writeTrial(t *testing.T, p *Problem, dir, name string, input []byte) trial {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.WriteFile(file, input, 0o644); err != nil {
		t.Fatal(err)
	}
	return trial{file, modelAnswer(t, p, input), len(input)}
}

func smallestFirst(trials []trial) []trial {
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.size, b.size) })
	return trials
}

// scoredTrials leaves out the examples: failing only those would cost no points.
func scoredTrials(t *testing.T, p *Problem, seed int64) (trials []trial) {
	dir := t.TempDir()
	for _, test := range p.Tests(seed) {
		if !test.Points.IsZero() {
			trials = append(trials, writeTrial(t, p, dir, test.Name, inputOf(t, p, test)))
		}
	}
	return smallestFirst(trials)
}

// stressTrials decide whether a mutant that passes the tests is faulty.
func stressTrials(t *testing.T, p *Problem) (trials []trial) {
	dir := t.TempDir()
	for seed := range int64(200) {
		size := 3 + int(seed%20)
		if seed%40 == 0 {
			size = min(p.Description.MaxSize(), 1000)
		}
		var input bytes.Buffer
		if err := p.Description.Sample(&input, seed, size); err != nil {
			t.Fatal(err)
		}
		trials = append(trials, writeTrial(t, p, dir, fmt.Sprint(seed), input.Bytes()))
	}
	return smallestFirst(trials)
}

// A binaryInFolder is a compiled source in a folder of its own.
type binaryInFolder struct {
	dir string
	io  IO
}

func compile(p *Problem, dir, source string) (binaryInFolder, error) {
	gcc := exec.Command("gcc", "-O1", "-w", "-pipe", "-x", "c", "-o", filepath.Join(dir, "program"), "-")
	gcc.Stdin = strings.NewReader(source)
	if log, err := gcc.CombinedOutput(); err != nil {
		return binaryInFolder{}, fmt.Errorf("gcc: %w\n%s", err, log)
	}
	return binaryInFolder{dir, p.IO}, nil
}

// firstFailure returns the first trial that the program gets wrong, or nil.
func (b binaryInFolder) firstFailure(trials []trial) (*trial, error) {
	for i := range trials {
		if passed, err := b.passes(trials[i]); err != nil || !passed {
			return &trials[i], err
		}
	}
	return nil, nil
}

func (b binaryInFolder) passes(tr trial) (bool, error) {
	// Only an endless loop takes this long.
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	input, err := os.Open(tr.file)
	if err != nil {
		return false, err
	}
	defer input.Close()
	if b.io.Input != "" {
		link := filepath.Join(b.dir, b.io.Input)
		if err := os.Symlink(tr.file, link); err != nil {
			return false, err
		}
		defer os.Remove(link)
	}
	run := exec.CommandContext(ctx, filepath.Join(b.dir, "program"))
	run.Dir, run.Stdin = b.dir, input
	output, err := run.Output()
	if b.io.Output != "" {
		defer os.Remove(filepath.Join(b.dir, b.io.Output))
		if err == nil {
			output, err = os.ReadFile(filepath.Join(b.dir, b.io.Output))
		}
	}
	if _, crashed := errors.AsType[*exec.ExitError](err); crashed || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return string(output) == tr.answer, err
}

// A panel is what a mutant must get past.
type panel struct {
	bySeed [][]trial
	stress []trial
}

// judge reports whether the tests of every seed catch a source, and returns an
// error if those of some seed miss a fault that any other input shows.
func (pl panel) judge(program binaryInFolder) (caught bool, err error) {
	witness, err := program.firstFailure(pl.bySeed[0])
	missed := witness == nil
	if missed && err == nil {
		witness, err = program.firstFailure(pl.stress)
	}
	if witness == nil || err != nil {
		return false, err
	}
	for _, trials := range pl.bySeed[1:] {
		failure, err := program.firstFailure(trials)
		if err != nil {
			return false, err
		}
		missed = missed || failure == nil
	}
	if !missed {
		return true, nil
	}
	input, err := os.ReadFile(witness.file)
	return false, errors.Join(err, fmt.Errorf("the tests of some seed miss that it fails on %.200q", input))
}

var allMutants = flag.Bool("all-mutants", false, "mutate every built-in problem's solutions, as after changing its tests")

// The digests hold the tests of the slower problems as they were when this last passed on them.
func TestEveryFaultyMutantLosesPoints(t *testing.T) {
	names := []string{"gladiatori"}
	if *allMutants {
		names = Builtins()
	}
	for _, name := range names {
		p := mustOpen(t, name)
		pl := panel{stress: stressTrials(t, p)}
		for seed := range *mutationSeeds {
			pl.bySeed = append(pl.bySeed, scoredTrials(t, p, p.Seed+seed))
		}
		mutated := 0
		for _, solution := range p.Solutions {
			if solution.Verdict == "AC" && path.Ext(solution.File) == ".c" {
				t.Run(path.Join(name, solution.File), func(t *testing.T) { tryMutants(t, p, pl, string(mustRead(t, p, solution.File))) })
				mutated++
			}
		}
		if mutated == 0 {
			t.Errorf("%s has no right C solution to mutate", name)
		}
	}
}

func tryMutants(t *testing.T, p *Problem, pl panel, source string) {
	original, err := compile(p, t.TempDir(), source)
	if err != nil {
		t.Fatal(err)
	}
	if failure, err := original.firstFailure(slices.Concat(pl.bySeed[0], pl.stress)); failure != nil {
		t.Fatalf("the unchanged source fails on %s (%v)", failure.file, err)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var killed atomic.Int64
	mutants := mutate(source)
	for _, m := range mutants {
		dir := t.TempDir()
		group.Go(func() error {
			program, err := compile(p, dir, m.source)
			if err != nil {
				return fmt.Errorf("%s: %w", m.change, err)
			}
			switch caught, err := pl.judge(program); {
			case err != nil:
				t.Errorf("%s: %v", m.change, err)
			case caught:
				killed.Add(1)
			default:
				t.Logf("no input shows a fault in %s", m.change)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	t.Logf("%d of %d mutants lose points under each of %d seeds", killed.Load(), len(mutants), len(pl.bySeed))
	if killed.Load()*2 < int64(len(mutants)) {
		t.Error("most mutants behave like the original, so mutation is not working")
	}
}
