package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems"
)

func (a *app) resultsCommand() *cobra.Command {
	var filter store.Filter
	var json bool
	command := &cobra.Command{
		Use:   "results",
		Short: "List the stored submissions, each with its current judgement",
		Example: `  arbitru results
  arbitru results --problem gondola --user "Ana Pop" --json`,
		Args: wants,
		RunE: func(c *cobra.Command, _ []string) error { return a.results(c.Context(), filter, json) },
	}
	command.Flags().StringVar(&filter.Problem, "problem", "", "only the problem of this `NAME`")
	command.Flags().StringVar(&filter.User, "user", "", "only the user of this `NAME`")
	jsonFlag(command, &json)
	_ = command.RegisterFlagCompletionFunc("problem", completeProblem)
	return command
}

func (a *app) results(ctx context.Context, filter store.Filter, json bool) (err error) {
	if filter.User != "" {
		if filter.User, err = cleanName(filter.User); err != nil {
			return err
		}
	}
	// A problem's folder stands for its name here too.
	if _, err := os.Stat(filter.Problem); err == nil {
		if p, err := problems.Open(filter.Problem); err == nil {
			filter.Problem = p.Name
			p.Close()
		}
	}
	if a.dbPath != "" && !exists(a.dbPath) {
		a.Logf("warning: there was no database at %s\n", a.dbPath)
	}
	db, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	var rows [][]terminal.Cell
	err = db.Results(ctx, filter, func(r store.Result) error {
		if json {
			a.JSON(report.AsJSON(r))
			return a.Err()
		}
		j, note := r.Judgement, ""
		if r.Overridden() {
			note = "other limits"
		}
		rows = append(rows, []terminal.Cell{
			terminal.Number(r.ID), terminal.Text(r.SubmittedAt.Format("2006-01-02 15:04")), terminal.Text(r.User), terminal.Text(r.Problem),
			terminal.Text(r.FileName), terminal.Verdict(j.Verdict), terminal.Number(terminal.Score(j.Verdict, j.Score, j.MaxScore)), terminal.Text(note),
		})
		return nil
	})
	switch {
	case err != nil || json:
	case len(rows) == 0:
		a.Logf("No submissions found.\n")
	default:
		a.Table([]string{"id", "submitted", "user", "problem", "file", "verdict", "score"}, rows)
	}
	return err
}
