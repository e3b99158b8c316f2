package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems"
)

type assignOptions struct {
	settings          school.Settings
	classes, problems []string
	json, withFaults  bool
}

func (a *app) assignCommand() *cobra.Command {
	o := assignOptions{settings: school.NewSettings()}
	command := &cobra.Command{
		Use:   "assign TITLE --class CLASS... --problem PROBLEM...",
		Short: "Give problems to classes, as homework or a contest",
		Long: `Assign makes an assignment, which a running server offers at once.
A problem's folder is checked, and copied to the bank.
TIME is local, such as "2027-01-15 20:00", or RFC 3339. The rest of its settings are in the browser.`,
		Example: `  arbitru assign "Tema 3" --class 9A --problem gondola --problem sums --due "2027-01-15 20:00"
  arbitru assign "Tema 1" --class 9A --problem course:suma-doua-numere
  arbitru assign "Tema 4" --class 9A --problem split --due "2027-01-22 20:00" \
      --late-until "2027-01-25 20:00" --late-penalty 20%`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error {
			o.settings.Title = strings.Join(strings.Fields(args[0]), " ")
			return a.assign(c.Context(), o)
		},
	}
	flags, s := command.Flags(), &o.settings
	deadline := func(value *store.Time) parsed[store.Time] {
		return parsed[store.Time]{value, school.ParseDeadline, store.Time.String}
	}
	flags.StringArrayVar(&o.classes, "class", nil, "a `CLASS` that gets it; may be repeated")
	problemsFlag(command, &o.problems)
	flags.Var(parsed[store.Time]{&s.StartsAt, school.ParseTime, store.Time.String},
		"from", "the `TIME` from which pupils see the problems (default: now)")
	flags.Var(deadline(&s.DueAt), "due", "the `TIME` at which it is due (default: never)")
	flags.Var(deadline(&s.LateUntil), "late-until", "take late work until this `TIME`")
	flags.Var(parsed[store.Points]{&s.LatePenalty, school.ParsePenalty, store.Points.String},
		"late-penalty", "the `SHARE` of its points that late work loses, such as 20%")
	flags.StringVar(&s.Scale, "scale", "",
		"the lowest and highest `MARKS`, such as 0-100 (default: the class's, or 1-10)")
	flags.BoolVar(&s.Scoreboard, "scoreboard", false, "let the pupils see each other's names and points")
	flags.BoolVar(&s.Explains, "explain", true, "tell the pupils which line of a failing source is wrong")
	skipFlag(command, &s.Skips)
	withFaultsFlag(command, &o.withFaults)
	jsonFlag(command, &o.json)
	_, _ = command.MarkFlagRequired("class"), command.MarkFlagRequired("problem")
	return command
}

func (a *app) assign(ctx context.Context, o assignOptions) error {
	given, err := a.findProblems(ctx, o.problems)
	if err != nil {
		return err
	}
	records, everyone, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	for _, name := range o.classes {
		class, err := everyone.FindClass(name)
		if err != nil {
			return err
		}
		o.settings.Classes = append(o.settings.Classes, class)
	}
	check := func(p *problems.Problem) error { return a.checkBeforePublishing(ctx, p, o.withFaults) }
	id, err := records.Assign(ctx, o.settings, given, check)
	if err == nil {
		everyone, err = records.Read(ctx)
	}
	if err == nil {
		a.printAssignments([]*roster.Assignment{everyone.Assignment(id)}, o.json)
	}
	return err
}

func (a *app) assignmentsCommand() *cobra.Command {
	var o scopeOptions
	var json bool
	command := &cobra.Command{
		Use:     "assignments",
		Short:   "List the assignments and contests, each with its id",
		Example: `  arbitru assignments --class 9A`,
		Args:    wants,
		RunE: func(c *cobra.Command, _ []string) error {
			_, everyone, within, err := a.openScope(c.Context(), o)
			if err == nil {
				a.printAssignments(roster.Where(everyone.Assignments, func(given *roster.Assignment) bool {
					return within.class == nil || given.GivenTo(within.class)
				}), json)
			}
			return err
		},
	}
	o.classFlag(command, "only those of this `CLASS`")
	jsonFlag(command, &json)
	return command
}

func (a *app) printAssignments(all []*roster.Assignment, json bool) {
	moment := func(t store.Time) string {
		if t.IsZero() {
			return "-"
		}
		return t.Format(toTheMinute)
	}
	var rows [][]terminal.Cell
	for _, given := range all {
		var names []string
		for _, p := range given.Shown() {
			names = append(names, bank.FullName(p))
		}
		rows = append(rows, textRow(fmt.Sprint(given.ID), report.Title("en", given),
			cmp.Or(roster.ClassList(given.Classes), "all"),
			strings.Join(names, ", "), moment(given.StartsAt), moment(given.DueAt)))
		if json {
			a.JSON(report.AssignmentAsJSON(given, given.Shown(), given.DueAt))
		}
	}
	a.printList(json, `There are no assignments; see "arbitru assign --help".`,
		[]string{"id", "title", "classes", "problems", "from", "due"}, rows)
}
