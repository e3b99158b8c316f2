package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) verifyCommand() *cobra.Command {
	var confirmed []string
	command := &cobra.Command{
		Use:   "verify PROBLEM",
		Short: "Check a problem's tests, points, claims and solutions",
		Long: `Verify checks that every input is valid, the examples match the model, generation repeats, the
points add up, each claim holds and each listed solution gets its stated result. A question that an
import left open is a fault until --confirm answers it. Nothing else is stored.`,
		Example: `  arbitru verify ./sums
  arbitru verify ./covor --confirm answers,partial`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			return a.verify(c.Context(), args[0], confirmed)
		},
	}
	command.Flags().StringSliceVar(&confirmed, "confirm", nil,
		"answer yes to the folder's open questions on these `TOPICS`, such as limits,points")
	a.jobsFlag(command)
	return command
}

func (a *app) authorTools(ctx context.Context, problem string) (author.Tools, error) {
	opened, local, err := a.openBoth(ctx, problem)
	return author.Tools{Judge: local, Problem: opened, Status: a.Progress}, err
}

func (a *app) verify(ctx context.Context, problem string, confirmed []string) error {
	tools, err := a.authorTools(ctx, problem)
	if err != nil {
		return err
	}
	if len(confirmed) > 0 {
		if err := confirm(tools.Problem, confirmed); err != nil {
			return err
		}
	}
	found, err := bank.Examine(ctx, tools)
	a.Verification(found)
	if len(found.Questions) > 0 {
		a.Questions(tools.Problem, found.Questions)
		a.Printf("%s\n", howToAnswer(tools.Problem, found.Questions))
	}
	switch faults := found.Faults(); {
	case err != nil:
		return err
	case faults > 0:
		a.Line(terminal.Bad, "%s has %s.", tools.Problem.Name, counted(faults, "fault"))
		return &exitError{status: statusNo}
	case !found.Proved():
		a.Line(terminal.Doubt, "%s has no faults, but is not proved: no solution scores %v.",
			tools.Problem.Name, tools.Problem.MaxScore)
		return nil
	default:
		a.Line(terminal.Good, "%s is sound, with %s.", tools.Problem.Name, counted(len(found.Warnings), "warning"))
		return nil
	}
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
