package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/problem/strengthen"
	"arbitru/cmd/arbitru/internal/terminal"
)

type stressOptions struct {
	out, language string
	duration      time.Duration
	save          bool
}

func (a *app) stressCommand() *cobra.Command {
	o := stressOptions{duration: 30 * time.Second}
	command := &cobra.Command{
		Use:   "stress PROBLEM SOURCE",
		Short: "Find the smallest input on which a source fails",
		Long: `Stress tries random inputs until the source disagrees with the model, crashes or passes a limit.
It then shrinks that input as far as it stays valid and still fails, and shows both outputs.`,
		Example: `  arbitru stress gondola gondola.cpp
  arbitru stress ./sums fast.cpp --for 2m --save`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			return a.stress(c.Context(), args[0], args[1], o)
		},
	}
	command.Flags().StringVar(&o.out, "out", "", "write the failing input to `FILE`")
	command.Flags().BoolVar(&o.save, "save", false, "add the failing input to the problem as a test")
	timeFlag(command, &o.duration, "for", "how long to search, a `TIME` such as 30s or 2m")
	a.languageFlag(command, &o.language)
	a.jobsFlag(command)
	return command
}

func (a *app) stress(ctx context.Context, problem, path string, o stressOptions) error {
	p, err := a.lookUpProblem(ctx, problem)
	if err == nil && o.save {
		err = a.checkEditable(ctx, p, "leave out --save")
	}
	if err != nil {
		return err
	}
	tools := author.Tools{Problem: p.Problem, Status: a.Progress}
	if tools.Judge, err = a.openJudge(); err != nil {
		return err
	}
	sources, err := readSources(ctx, tools.Judge, []string{path}, o.language)
	if err != nil {
		return err
	}
	a.Statusf("%s: compiling", path)
	bench := tools.Judge.Workbench(tools.Problem)
	defer bench.Close()
	program, err := bench.CompileSubmission(ctx, sources[0])
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer program.Close()
	// Each try on a program that hangs costs a whole time limit.
	const leastToShrink = 20 * time.Second
	result, err := tools.Stress(ctx, program, o.duration, max(o.duration, leastToShrink))
	if err != nil {
		return err
	}
	if result.Rejected > result.Tried {
		a.Logf("warning: %d of the %d generated inputs were not valid\n", result.Rejected, result.Rejected+result.Tried)
	}
	if result.Tried == 0 {
		return badInput("no generated input was valid, so nothing was tried")
	}
	if result.Failure == nil {
		a.Line(terminal.Good, "No failing input among %d tried in %.0f s.", result.Tried, result.Searched.Seconds())
		return nil
	}
	a.printFailure(path, result, tools.Problem.Description != nil)
	if o.out != "" {
		if err := disk.Replace(o.out, disk.CopyOf(bytes.NewReader(result.Failure.Input))); err != nil {
			return cannotWrite(o.out, err)
		}
		a.Printf("The input is in %s.\n", o.out)
	}
	if o.save {
		change, err := strengthen.Keep(ctx, tools.Judge, p.Problem, result.Failure.Input, filepath.Base(path))
		if err == nil {
			err = a.applyChange(ctx, p, change)
		}
		if err != nil {
			return fmt.Errorf("no test was added: %w", err)
		}
		a.Added(change)
		a.printApplied(problem, p, strengthen.Result{Change: change}, false)
	}
	return &exitError{status: statusNo}
}

func (a *app) printFailure(path string, result author.StressResult, described bool) {
	f := result.Failure
	a.Line(terminal.Bad, "%s: %s", f.Trial.Verdict, f.Trial.Reason.Clauses())
	a.Printf("Found after %s, and ", counted(result.Tried, "input"))
	switch {
	case !described:
		a.Printf("not shrunk: that needs an input description.\n")
	case f.Minimal:
		a.Printf("shrunk from %d bytes to %d.\n", f.FoundSize, len(f.Input))
	default:
		a.Printf("shrunk from %d bytes to %d before time ran out; a longer --for may shrink it further.\n", f.FoundSize,
			len(f.Input))
	}
	for _, part := range [][2]string{{"Input", string(f.Input)}, {"The model's answer", string(f.Answer)}, {"The output of " + path, f.Trial.Output}} {
		a.Line(terminal.Heading, "%s", part[0])
		a.Block(terminal.Opening(part[1]))
	}
}
