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
	rows, networks    []string
	json, withFaults  bool
}

func (a *app) assignCommand() *cobra.Command {
	o := assignOptions{settings: school.NewSettings()}
	command := &cobra.Command{
		Use:   "assign TITLE --class CLASS... --problem PROBLEM...",
		Short: "Give problems to classes, as homework, a test or a contest",
		Long: `Assign makes an assignment, which a running server offers at once.
A problem's folder is checked, and copied to the bank.
While a test runs, its pupils reach nothing else, and each is signed in at one place.
TIME is local, such as "2027-01-15 20:00", or RFC 3339. The rest of its settings are in the browser.`,
		Example: `  arbitru assign "Tema 3" --class 9A --problem gondola --problem sums --due "2027-01-15 20:00"
  arbitru assign "Tema 1" --class 9A --problem course:suma-doua-numere
  arbitru assign "Tema 4" --class 9A --problem split --due "2027-01-22 20:00" \
      --late-until "2027-01-25 20:00" --late-penalty 20%
  arbitru assign "Lucrare" --class 9A --test --row gondola,sums --row split,sums \
      --from "2027-01-29 10:00" --due "2027-01-29 10:45" --network 192.168.1.0/24`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error {
			o.settings.Title = strings.Join(strings.Fields(args[0]), " ")
			if o.settings.Test && !c.Flags().Changed("explain") {
				o.settings.Explains = false
			}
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
	flags.BoolVar(&s.Explains, "explain", true,
		"tell the pupils which line of a failing source is wrong; a test does so only if this is given")
	o.examFlags(command)
	skipFlag(command, &s.Skips)
	withFaultsFlag(command, &o.withFaults)
	jsonFlag(command, &o.json)
	_ = command.MarkFlagRequired("class")
	return command
}

func (a *app) assign(ctx context.Context, o assignOptions) error {
	if err := o.checkExam(); err != nil {
		return err
	}
	given, err := a.problemsInRows(ctx, &o)
	if err != nil {
		return err
	}
	o.settings.Networks = strings.Join(o.networks, ", ")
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
	check := func(p *problems.Problem) (bank.Findings, error) { return a.checkBeforePublishing(ctx, p, o.withFaults) }
	id, err := records.Assign(ctx, o.settings, given, check)
	if err == nil {
		everyone, err = records.Read(ctx)
	}
	if err != nil {
		return err
	}
	a.printAssignments([]*roster.Assignment{everyone.Assignment(id)}, o.json)
	if o.settings.IdlePenalty() {
		a.Logf("warning: with no --late-until the pages take no late work, so the penalty is only for \"grade --late\"\n")
	}
	if o.settings.Test && o.settings.StartsAt.IsZero() && !o.settings.DueAt.Passed(records.Now()) {
		a.Logf("The test has begun, as there is no --from: until it is due, its pupils reach nothing else.\n")
	}
	if end := o.settings.End(); o.settings.Test && school.IsLongSitting(o.settings.StartsAt, end, records.Now()) {
		a.Logf("warning: the test keeps its pupils from all other work for many hours, until %s; "+
			"its times can be changed in the browser\n", end.Format(toTheMinute))
	}
	return nil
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
		title := report.Title("en", given)
		if given.Test {
			title += " (test)"
		}
		rows = append(rows, textRow(fmt.Sprint(given.ID), title, cmp.Or(roster.ClassList(given.Classes), "all"),
			problemList(given), moment(given.StartsAt), moment(given.DueAt)))
		if json {
			a.JSON(report.WholeAssignmentAsJSON(given))
		}
	}
	a.printList(json, `There are no assignments; see "arbitru assign --help".`,
		[]string{"id", "title", "classes", "problems", "from", "due"}, rows)
}
