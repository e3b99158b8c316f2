package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

func (a *app) rejudgeCommand() *cobra.Command {
	var dry, afresh bool
	command := &cobra.Command{
		Use:   "rejudge PROBLEM",
		Short: "Bring the stored submissions up to date with a changed problem",
		Long: `Rejudge runs again only the tests that a change to the problem, a compiler or languages.toml touched,
and whatever has no score yet. It shows whose score moves.
The earlier judgements are kept, and "arbitru show" lists them.`,
		Example: `  arbitru rejudge ./sums --dry-run
  arbitru rejudge ./sums`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE:              func(c *cobra.Command, args []string) error { return a.rejudge(c.Context(), args[0], dry, afresh) },
	}
	command.Flags().BoolVar(&dry, "dry-run", false, "show what would change, and store nothing")
	command.Flags().BoolVar(&afresh, "afresh", false, "run every test again, whatever is stored")
	a.jobsFlag(command)
	return command
}

func (a *app) rejudge(ctx context.Context, name string, dry, afresh bool) error {
	problem, err := a.openProblem(name)
	if err != nil {
		return err
	}
	grader, err := a.openGrader(ctx, poolOptions{})
	if err != nil {
		return err
	}
	changes, current, err := grader.Rejudge(ctx, judging.Task{Problem: problem, DryRun: dry, Afresh: afresh})
	if err != nil {
		return err
	}
	var rows [][]terminal.Cell
	var failure error
	tests := 0
	for _, c := range changes {
		before, after := c.Before, c.Result.Judgement
		if tests += c.TestsRun; after.Verdict == judge.JudgeError {
			failure = fmt.Errorf("submission %d could not be judged, and keeps any score that it had: %s", c.Result.ID, after.Message)
		}
		if c.Moved() {
			rows = append(rows, []terminal.Cell{
				terminal.Number(c.Result.ID), terminal.Text(c.Result.User), terminal.Text(c.Result.FileName),
				terminal.Verdict(before.Verdict), terminal.Number(terminal.Score(before.Verdict, before.Score, before.MaxScore)),
				terminal.Verdict(after.Verdict), terminal.Number(terminal.Score(after.Verdict, after.Score, after.MaxScore)),
			})
		}
	}
	if len(rows) > 0 {
		a.Table([]string{"id", "user", "file", "was", "", "now", ""}, rows)
	}
	a.Printf("%s rejudged with %s run: %d changed. %d already current.\n", counted(len(changes), "submission"), counted(tests, "test"), len(rows), current)
	if dry {
		a.Printf("Nothing was stored.\n")
	}
	return failure
}
