package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/judge"
	"arbitru/problems"
)

func (a *app) genCommand() *cobra.Command {
	var out string
	var seed int64
	var scope scopeOptions
	command := &cobra.Command{
		Use:   "gen PROBLEM --out DIR",
		Short: "Write a problem's tests to a folder",
		Long: `Gen writes each test as ID-name.in and ID-name.ok, and their points in tests.txt.
An output task's tests have the names under which pupils get them.
Files of those names are replaced. The same seed gives the same bytes on every machine.`,
		Example: `  arbitru gen gondola --out teste
  arbitru gen gladiatori --out teste-noi --seed 2027`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			problem, local, err := a.openBoth(c.Context(), args[0])
			if err == nil && scope.assignment != 0 {
				problem, err = a.asAssignedIn(c.Context(), scope, args[0], problem.Name)
			}
			if err != nil {
				return err
			}
			if !c.Flags().Changed("seed") {
				seed = problem.Seed
			}
			return a.gen(c.Context(), local, problem, seed, out)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the folder `DIR` to write to")
	command.Flags().Int64Var(&seed, "seed", 0, "another set of tests for each number `N` (default: the set that judge uses)")
	scope.assignmentFlag(command, "the tests that the assignment of this `ID` has, which may be secret")
	command.MarkFlagsMutuallyExclusive("seed", "assignment")
	a.jobsFlag(command)
	_ = command.MarkFlagRequired("out")
	_ = command.MarkFlagDirname("out")
	return command
}

func (a *app) asAssignedIn(ctx context.Context, o scopeOptions, typed, name string) (*problems.Problem, error) {
	records, _, within, err := a.openScope(ctx, o)
	if err != nil {
		return nil, err
	}
	entry, err := entryFor(within.assignment, typed, name)
	if err != nil {
		return nil, err
	}
	if bank.IsOnlyOnDisk(entry) {
		return a.openProblem(ctx, entry.Folder)
	}
	p, err := records.Bank.Of(ctx, entry)
	return p.Problem, err
}

// gen writes a problem's tests. They are staged beside their final names first, so that a failure leaves an earlier set
// whole.
func (a *app) gen(ctx context.Context, local *judge.Local, problem *problems.Problem, seed int64, out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return cannotWrite(out, err)
	}
	staging, err := disk.NewStaging(out)
	if err != nil {
		return cannotWrite(out, err)
	}
	defer staging.Remove()
	bench := local.Workbench(problem)
	defer bench.Close()

	tests, worth := problem.Tests(seed), judge.Worth(problem)
	var list strings.Builder
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(local.Jobs())
	for i, test := range tests {
		fmt.Fprintf(&list, "%s %v\n", cmp.Or(test.Stem, test.Name), worth[i])
		group.Go(func() error {
			files, err := bench.Files(ctx, test)
			if err != nil {
				return fmt.Errorf("test %s: %w", test.Name, err)
			}
			defer files.Close()
			a.Statusf("%d of %d tests made", done.Add(1), len(tests))
			stem := filepath.Join(staging.Path, cmp.Or(test.Stem, test.Name+"-"+problem.Name))
			if err := disk.Write(stem+".in", disk.CopyOf(files.Input)); err != nil {
				return cannotWrite(out, err)
			}
			return cannotWrite(out, disk.Write(stem+".ok", disk.CopyOf(files.Answer)))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	err = disk.Write(filepath.Join(staging.Path, "tests.txt"), disk.CopyOf(strings.NewReader(list.String())))
	if err != nil {
		return cannotWrite(out, err)
	}
	if err := moveAll(staging.Path, out); err != nil {
		return cannotWrite(out, err)
	}
	if len(problem.Groups) > 0 {
		a.Logf("warning: tests.txt cannot hold groups, so each group's points are spread over its tests\n")
	}
	if problem.PairsTests {
		a.Logf("warning: tests.txt cannot pair tests, so each has its points to itself\n")
	}
	if !problem.FreePoints.IsZero() {
		a.Logf("warning: tests.txt cannot hold the %v free points\n", problem.FreePoints)
	}
	a.Printf("Wrote %s of %s, worth %v points, to %s\n",
		counted(len(tests), "test"), problem.Name, problem.MaxScore.Sub(problem.FreePoints), out)
	return nil
}

func moveAll(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		if err := os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return err
}
