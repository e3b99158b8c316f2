package main

import (
	"context"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/problems"
)

func (a *app) limitsCommand() *cobra.Command {
	rounds, language, json := 3, "", false
	command := &cobra.Command{
		Use:   "limits PROBLEM [SOURCE...]",
		Short: "Check whether a problem's time and memory limits are right",
		Long: `Limits runs the problem's solutions, and any SOURCE as one more that should pass, under wide limits.
It shows what each needs, and the range of limits under which each gets its stated result,
and says whether the time limit would still do on a machine half or twice as fast.`,
		Example: `  arbitru limits gondola
  arbitru limits ./sums sums.py --repeat 5`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			return a.limits(c.Context(), args[0], args[1:], language, rounds, json)
		},
	}
	countFlag(command, &rounds, "repeat", 100, "run each solution on every test `N` times")
	a.languageFlag(command, &language)
	a.jobsFlag(command)
	jsonFlag(command, &json)
	return command
}

func (a *app) limits(ctx context.Context, problem string, paths []string, language string, rounds int, json bool) error {
	tools, err := a.authorTools(ctx, problem)
	if err != nil {
		return err
	}
	sources, err := readSources(ctx, tools.Judge, paths, language)
	if err != nil {
		return err
	}
	report, err := tools.Limits(ctx, sources, rounds)
	if err != nil {
		return err
	}
	if json {
		a.LimitsJSON(report)
	} else {
		a.Limits(report)
	}
	if tools.Problem.Task.Type == problems.OutputTask {
		a.Logf("warning: pupils hand in outputs here, so these limits hold only for the problem's own programs\n")
	}
	if !report.Advice[author.Time].Fits() || !report.Advice[author.Memory].Fits() {
		return &exitError{status: statusNo}
	}
	return nil
}
