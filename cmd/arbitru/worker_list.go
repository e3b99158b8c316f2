package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) listWorkersCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "Show the workers, with their speed and compilers against the server's",
		Example: `  arbitru worker list`,
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.listWorkers(c.Context(), asJSON) },
	}
	jsonFlag(command, &asJSON)
	return command
}

type workerJSON struct {
	Name        string   `json:"name"`
	State       string   `json:"state"`
	Allowed     bool     `json:"allowed"`
	Host        string   `json:"host"`
	Slots       int64    `json:"slots"`
	Speed       float64  `json:"speed"`
	Languages   []string `json:"languages"`
	Compilers   []string `json:"compilers"`
	Differences []string `json:"differences"`
}

func (a *app) listWorkers(ctx context.Context, asJSON bool) error {
	db, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	workers, err := db.Workers(ctx)
	switch {
	case err != nil:
	case asJSON:
		notNull := func(items []string) []string { return append([]string{}, items...) }
		for _, w := range workers {
			a.JSON(workerJSON{
				w.Name, w.State(), w.Allowed, w.Host, w.Slots, math.Round(w.Speed*100) / 100,
				notNull(w.Languages), notNull(w.Compilers), notNull(i18n.In("en").Render(w.Differences)),
			})
		}
	case len(workers) == 0:
		a.Logf("There are no workers; see \"arbitru worker invite --help\".\n")
	default:
		a.workerTable(workers)
	}
	return err
}

func (a *app) workerTable(workers []store.Worker) {
	var rows [][]terminal.Cell
	// A lab's computers are mostly alike, so each list of compilers is shown once.
	var details []string
	holders := map[string][]string{}
	for _, w := range workers {
		slots, speed := "", ""
		if !w.SeenAt.IsZero() {
			slots, speed = fmt.Sprint(w.Slots), fmt.Sprintf("%.2f", w.Speed)
		}
		rows = append(rows, []terminal.Cell{
			terminal.Text(w.Name), terminal.Text(w.State()), terminal.Text(w.Host),
			terminal.Number(slots), terminal.Number(speed), terminal.Text(strings.Join(w.Languages, " ")),
		})
		detail := strings.Join(w.Compilers, "\n")
		for _, difference := range i18n.In("en").Render(w.Differences) {
			detail += "\n! " + difference
		}
		if w.Allowed && w.Differences != "" {
			detail += "\nallowed all the same"
		}
		if detail == "" || w.Revoked {
			continue
		}
		if holders[detail] == nil {
			details = append(details, detail)
		}
		holders[detail] = append(holders[detail], w.Name)
	}
	a.Table([]string{"worker", "state", "host", "slots", "speed", "takes"}, rows)
	for _, detail := range details {
		a.Printf("\n%s\n", strings.Join(holders[detail], ", "))
		a.Block(detail)
	}
}
