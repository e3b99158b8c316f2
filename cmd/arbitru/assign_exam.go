package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

func (o *assignOptions) examFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&o.settings.Test, "test", false, "make it a test in class; it needs --due")
	flags.StringArrayVar(&o.rows, "row", nil,
		"the `PROBLEMS` of one row of a test, such as P1,P2, in place of --problem; repeat it for each row")
	flags.StringArrayVar(&o.networks, "network", nil,
		"take the test only from these `ADDRESSES`, such as 192.168.1.0/24; may be repeated")
}

func (o *assignOptions) checkExam() error {
	switch {
	case len(o.rows) == 0 && len(o.problems) == 0:
		return badInput(`required flag(s) "problem" not set`)
	case len(o.rows) > 0 && !o.settings.Test:
		return badInput("--row needs --test")
	case len(o.networks) > 0 && !o.settings.Test:
		return badInput("--network needs --test")
	case len(o.rows) > 0 && len(o.problems) > 0:
		return badInput("give either --row or --problem; name a problem that all get in every --row")
	case len(o.rows) > school.MostRows:
		return badInput("a test has at most %d rows", school.MostRows)
	case o.settings.Test && o.settings.DueAt.IsZero():
		return badInput("--test needs --due, the time at which the test ends")
	default:
		return nil
	}
}

// problemsInRows finds the problems of --problem or of --row, and notes which rows have each.
func (a *app) problemsInRows(ctx context.Context, o *assignOptions) ([]bank.Problem, error) {
	names, rowsOf := o.problems, map[string]store.RowSet{}
	for i, row := range o.rows {
		for name := range strings.SplitSeq(row, ",") {
			name = strings.TrimSpace(name)
			if name == "" || rowsOf[name].Has(i+1) {
				return nil, badInput("--row %q: name each of its problems once, with commas between them", row)
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			rowsOf[name] = rowsOf[name].With(i + 1)
		}
	}
	given, err := a.findProblems(ctx, names)
	// A single row is the same as none.
	if len(o.rows) > 1 {
		o.settings.Split = map[string]store.RowSet{}
		for i, p := range given {
			o.settings.Split[p.Name] = rowsOf[names[i]]
		}
	}
	return given, err
}

// problemList gives "a, b", or with rows "1: a, b; 2: c".
func problemList(given *roster.Assignment) string {
	list := func(entries []store.AssignmentProblem) string {
		var names []string
		for _, p := range entries {
			names = append(names, bank.FullName(p))
		}
		return strings.Join(names, ", ")
	}
	var rows []string
	for _, row := range given.RowNumbers() {
		rows = append(rows, fmt.Sprintf("%d: %s", row, list(given.ShownIn(row))))
	}
	if rows == nil {
		return list(given.Shown())
	}
	return strings.Join(rows, "; ")
}

// otherRowNotes tells of a pupil's files for a problem that is not in their row.
func otherRowNotes(row grading.Row, problem int) (notes []string) {
	for _, refusal := range row.Refused(problem) {
		notes = append(notes, fmt.Sprintf("%s is in row %d, and %s was not graded: %s; rows are changed in the browser",
			row.User, row.Mark.Row(), refusal.File, i18n.English(refusal.Reason)))
	}
	return notes
}
