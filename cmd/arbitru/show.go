package main

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

func (a *app) showCommand() *cobra.Command {
	var json, source bool
	command := &cobra.Command{
		Use:   "show ID",
		Short: "Show a stored submission's tests, or its source",
		Example: `  arbitru show 7
  arbitru show 7 --source > gondola.cpp`,
		Args:              wants,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, args []string) error {
			return a.show(c.Context(), args[0], json, source)
		},
	}
	command.Flags().BoolVar(&source, "source", false, "print the source as it was handed in")
	jsonFlag(command, &json)
	command.MarkFlagsMutuallyExclusive("source", "json")
	return command
}

func (a *app) show(ctx context.Context, argument string, json, source bool) error {
	id, err := strconv.ParseInt(argument, 10, 64)
	if err != nil || id < 1 {
		return badInput(`%q is not a submission's id; "arbitru results" lists them`, argument)
	}
	records, everyone, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	db := records.Store
	result, err := db.Result(ctx, id, store.Latest)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return badInput(`there is no submission %d; "arbitru results" lists them`, id)
	case err != nil:
		return err
	case source:
		stored, err := db.Source(ctx, id)
		a.Verbatim(stored.Data)
		return err
	}
	a.printResult(result, records.ProblemOf(ctx, everyone, result.Submission), json)
	j := result.Judgement
	if json || j.Verdict == judge.Pending {
		return nil
	}
	a.Printf("\nSubmitted %s\nToolchain %s\nSandbox   %s\nProblem   %.16s\n",
		result.SubmittedAt.Format(time.DateTime), j.Toolchain, j.Confinement, j.ProblemDigest)
	if j.Worker != "" {
		a.Printf("Worker    %s\n", j.Worker)
	}
	history, err := db.History(ctx, id)
	for _, e := range history {
		a.Printf("Earlier   %s: %s %s\n",
			e.JudgedAt.Format(time.DateTime), e.Verdict, terminal.Score(e.Verdict, e.Score, e.MaxScore))
	}
	return err
}
