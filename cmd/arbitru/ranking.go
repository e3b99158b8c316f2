package main

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) rankingCommand() *cobra.Command {
	var o marksOptions
	command := &cobra.Command{
		Use:   "ranking --assignment ID",
		Short: "Print or save an assignment's ranking, with places",
		Long: `Equal totals share a place. Those who were absent are left out.
In a test with rows, places go by the share that each pupil earned of their own row's points.
A pupil whose work waits for the judge, or on whose work the judge failed, is listed last with no place.`,
		Example: `  arbitru ranking --assignment 3 --out clasament.xlsx --in ro`,
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.ranking(c.Context(), o) },
	}
	o.scope.assignmentFlag(command, "the `ID` of the assignment")
	o.scope.classFlag(command, "rank only this `CLASS`")
	_ = command.MarkFlagRequired("assignment")
	command.Flags().StringArrayVar(&o.files, "out", nil, "write the ranking to a .csv or .xlsx `FILE`; may be repeated")
	inFlag(command, &o.language)
	jsonFlag(command, &o.json)
	return command
}

func (a *app) ranking(ctx context.Context, o marksOptions) error {
	records, everyone, within, err := a.openMarks(ctx, o)
	if err != nil {
		return err
	}
	ranking, err := records.Ranking(ctx, everyone, within.assignment, within.class)
	if err != nil {
		return err
	}
	a.printRanking(everyone, ranking, o.json)
	return a.writeSpreadsheets(o.files, func(path string) func(io.Writer) error {
		return report.RankingWriter(path, o.language, ranking)
	})
}

func (a *app) printRanking(everyone *roster.Roster, ranking marks.Ranking, json bool) {
	table := report.RankingTable("en", ranking)
	var rows [][]terminal.Cell
	for i, placing := range ranking.Rows {
		place, name, class, points := table[i+1][0], table[i+1][1], table[i+1][2], table[i+1][3:]
		row := []terminal.Cell{terminal.Number(place), terminal.Text(name), terminal.Text(class)}
		for _, text := range points {
			row = append(row, terminal.Number(text))
		}
		rows = append(rows, row)
		if json {
			a.JSON(report.PlacingAsJSON(ranking, placing))
		}
	}
	a.printList(json, "No one has taken part.", table[0], rows)
	var absent []string
	for _, p := range ranking.Absent {
		absent = append(absent, everyone.Label(p))
	}
	if absent != nil {
		a.logLine("Absent: %s", strings.Join(absent, ", "))
	}
	for _, caveat := range report.RankingCaveats(ranking) {
		a.Logf("warning: the ranking is provisional: %s\n", i18n.English(caveat))
	}
}
