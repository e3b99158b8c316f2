package main

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) resultsCommand() *cobra.Command {
	var problem, user string
	var json bool
	command := &cobra.Command{
		Use:   "results",
		Short: "List the stored submissions, each with its current judgement",
		Example: `  arbitru results
  arbitru results --problem gondola --user "Ana Pop" --json`,
		Args: wants,
		RunE: func(c *cobra.Command, _ []string) error { return a.results(c.Context(), problem, user, json) },
	}
	command.Flags().StringVar(&problem, "problem", "", "only the problem of this `NAME`")
	command.Flags().StringVar(&user, "user", "", "only the user of this `NAME` or login")
	jsonFlag(command, &json)
	_ = command.RegisterFlagCompletionFunc("problem", completeProblem)
	return command
}

func (a *app) results(ctx context.Context, problem, user string, json bool) (err error) {
	if user != "" {
		if user, err = cleanName(user); err != nil {
			return err
		}
	}
	if a.dbPath != "" && !exists(a.dbPath) {
		a.Logf("warning: there was no database at %s\n", a.dbPath)
	}
	records, everyone, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	var filter store.Filter
	if problem != "" {
		filter, _, _ = a.storedUnder(ctx, problem) // a name that nothing has selects nothing
	}
	if user != "" {
		filter.People = roster.IDs(roster.Where(everyone.People, func(p *roster.Person) bool {
			return p.Name == user || p.Login == user
		}))
	}
	if json {
		return a.resultsAsJSON(ctx, records.Store, filter)
	}
	var rows [][]terminal.Cell
	err = records.Store.Results(ctx, filter, func(r store.Result) error {
		if kept := everyone.Published[r.BankID].Name; bank.NamesExercise(kept) {
			r.Problem = kept
		}
		rows = append(rows, resultRow(r))
		return nil
	})
	switch {
	case err != nil:
	case len(rows) == 0:
		a.Logf("No submissions found.\n")
	default:
		a.Table([]string{"id", "submitted", "user", "problem", "file", "verdict", "score"}, rows)
	}
	return err
}

// resultsAsJSON reads and encodes batches on every core, and prints them in order.
func (a *app) resultsAsJSON(ctx context.Context, records *store.Store, filter store.Filter) error {
	const batchSize = 100
	// Little is kept and much is thrown away, so it pays to collect less often.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU() + 1)
	printed := make(chan struct{})
	close(printed)
	var batch []store.Result
	start := func() {
		results, previous, own := batch, printed, make(chan struct{})
		batch, printed = nil, own
		group.Go(func() error {
			lines, err := encodedResults(ctx, records, results)
			if err != nil {
				return err
			}
			select {
			case <-previous:
			case <-ctx.Done():
				return ctx.Err()
			}
			a.JSONLines(lines...)
			close(own)
			return a.Err()
		})
	}
	err := records.Results(ctx, filter, func(r store.Result) error {
		batch = append(batch, r)
		if len(batch) == batchSize {
			start()
		}
		return ctx.Err()
	})
	start()
	return cmp.Or(group.Wait(), err)
}

func encodedResults(ctx context.Context, records *store.Store, results []store.Result) (lines []terminal.JSONLine, _ error) {
	if err := records.DetailAll(ctx, results); err != nil {
		return nil, err
	}
	for _, r := range results {
		lines = append(lines, terminal.EncodeJSON(report.AsJSON(r)))
	}
	return lines, nil
}

func resultRow(r store.Result) []terminal.Cell {
	j, note := r.Judgement, ""
	if r.Overridden() {
		note = "other limits"
	}
	return []terminal.Cell{
		terminal.Number(r.ID), terminal.Text(r.SubmittedAt.Format(toTheMinute)), terminal.Text(r.User),
		terminal.Text(r.Problem), terminal.Text(r.FileName), terminal.Verdict(j.Verdict),
		terminal.Number(terminal.Score(j.Verdict, j.Score, j.MaxScore)), terminal.Text(note),
	}
}

const toTheMinute = "2006-01-02 15:04"
