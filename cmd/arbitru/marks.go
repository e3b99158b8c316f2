package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/terminal"
)

type marksOptions struct {
	scope    scopeOptions
	files    []string
	language string
	json     bool
}

func (a *app) marksCommand() *cobra.Command {
	var o marksOptions
	command := &cobra.Command{
		Use:   "marks",
		Short: "Print or save a class's marks in all its assignments",
		Long: `A mark is 1 + 9 × points ÷ max_points, after any penalty for lateness, unless the class or the assignment
has another scale. Where there is no mark, the cell says why: missing, not due, not owed, refused, excused, pending
or JE. Missing work, which is past its due time, counts in the mean as the lowest mark.
"arbitru class" can round the marks, and leave an assignment out of the mean.`,
		Example: `  arbitru marks --class 9A --out 9A.xlsx
  arbitru marks --class 9A --assignment 3 --json`,
		Args: wants,
		RunE: func(c *cobra.Command, _ []string) error { return a.marks(c.Context(), o) },
	}
	o.scope.classFlag(command, "the `CLASS`")
	o.scope.assignmentFlag(command, "only the assignment of this `ID`")
	command.MarkFlagsOneRequired("class", "assignment")
	command.Flags().StringArrayVar(&o.files, "out", nil, "write the marks to a .csv or .xlsx `FILE`; may be repeated")
	inFlag(command, &o.language)
	jsonFlag(command, &o.json)
	return command
}

func (a *app) marks(ctx context.Context, o marksOptions) error {
	records, everyone, within, err := a.openMarks(ctx, o)
	if err != nil {
		return err
	}
	book, err := records.Sheets.OfClass(ctx, everyone, within.class, within.assignment)
	if err != nil {
		return err
	}
	a.printMarks(everyone, book, o.json)
	return a.writeSpreadsheets(o.files, func(path string) func(io.Writer) error {
		return report.ClassWriter(path, o.language, report.ClassTable(o.language, everyone, book))
	})
}

// openMarks is openScope for a command that shows marks, and may save them.
func (a *app) openMarks(ctx context.Context, o marksOptions) (school.Records, *roster.Roster, scope, error) {
	for _, path := range o.files {
		if report.ClassWriter(path, o.language, nil) == nil {
			return school.Records{}, nil, scope{}, badInput("--out %s: the name must end in .csv or .xlsx", path)
		}
	}
	db, err := a.openStore(ctx)
	if err != nil {
		return school.Records{}, nil, scope{}, err
	}
	// A mark says if a correction waits, also where no server has run since the upgrade.
	if err := school.RecordsIn(db).UpdateExercises(ctx); err != nil {
		a.Logf("warning: the corrections to the course cannot be shown: %v\n", err)
	}
	return a.openScope(ctx, o.scope)
}

func (a *app) writeSpreadsheets(paths []string, writerOf func(path string) func(io.Writer) error) error {
	for _, path := range paths {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), disk.Replace(path, writerOf(path))); err != nil {
			return cannotWrite(path, err)
		}
		a.Logf("Wrote %s\n", path)
	}
	return nil
}

func (a *app) printMarks(everyone *roster.Roster, book marks.ClassMarks, json bool) {
	table := report.ClassTable("en", everyone, book)
	var rows [][]terminal.Cell
	for i, pupil := range book.Rows {
		row := textRow(table[i+1][0])
		// The marks and the mean come after the name, and any remarks after them.
		remarks := 1 + len(pupil.Marks) + 1
		for _, text := range table[i+1][1:remarks] {
			row = append(row, terminal.Number(text))
		}
		row = append(row, textRow(table[i+1][remarks:]...)...)
		rows = append(rows, row)
		for _, mark := range pupil.Marks {
			if json && mark != nil {
				a.JSON(report.MarkAsJSON(everyone, *mark))
			}
		}
	}
	a.printList(json, "There are no pupils.", table[0], rows)
	if !json {
		a.logRecordedMoves(everyone, book)
	}
}

func (a *app) logRecordedMoves(everyone *roster.Roster, book marks.ClassMarks) {
	for _, pupil := range book.Rows {
		for _, mark := range pupil.Marks {
			if mark == nil {
				continue
			}
			for _, move := range mark.Moves {
				a.Logf("%s, %s: from %s to %s, as %s (%s, %s)\n",
					everyone.Label(pupil.Person), report.Title("en", mark.Assignment),
					i18n.English(move.Was), i18n.English(move.Became), i18n.English(move.Reason),
					i18n.English(report.Mover(everyone, move)), move.MovedAt.Format(toTheMinute))
			}
		}
	}
}
