package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/problems/course"
)

func (a *app) appealCommand() *cobra.Command {
	var o scopeOptions
	var appeal school.Appeal
	command := &cobra.Command{
		Use:   "appeal USER PROBLEM [POINTS] --assignment ID",
		Short: "Set a pupil's points on one problem, with a note",
		Long: `The points take the place of the judge's in the mark, the scoreboard and the ranking.
No late penalty is taken off them, and no rejudge changes them. The pupil sees the note.`,
		Example: `  arbitru appeal ana.pop gondola 70 --assignment 3 --note "Testul 4 nu respecta enunțul."
  arbitru appeal ana.pop gondola --assignment 3 --undo`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error {
			appeal.Problem, appeal.Points = args[1], append(args, "")[2]
			return a.appeal(c.Context(), o, args[0], appeal)
		},
	}
	o.assignmentFlag(command, "the `ID` of the assignment")
	_ = command.MarkFlagRequired("assignment")
	command.Flags().StringVar(&appeal.Note, "note", "", "the `TEXT` that tells the pupil why")
	command.Flags().BoolVar(&appeal.Undo, "undo", false, "let the judge's points count again")
	return command
}

func (a *app) appeal(ctx context.Context, o scopeOptions, user string, appeal school.Appeal) error {
	if appeal.Undo != (appeal.Points == "") {
		return badInput("give either POINTS or --undo")
	}
	records, everyone, within, err := a.openScope(ctx, o)
	if err != nil {
		return err
	}
	pupil, err := everyone.Find(user)
	if err != nil {
		return err
	}
	// An assignment has no two problems of one name, so the prefix tells nothing here.
	name := strings.TrimPrefix(strings.TrimPrefix(appeal.Problem, course.Prefix), inBank)
	if _, found := within.assignment.Problem(name); !found {
		return notInAssignment(appeal.Problem, within.assignment)
	}
	appeal.AssignmentID, appeal.PersonID, appeal.Problem = within.assignment.ID, pupil.ID, name
	err = records.DecideAppeal(ctx, appeal)
	if appeal.Undo {
		return a.done(err, "The judge's points count again for %s on %s.", pupil.Login, name)
	}
	return a.done(err, "%s has %s points on %s.", pupil.Login, appeal.Points, name)
}
