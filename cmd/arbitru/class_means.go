package main

import (
	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/report"
)

func (a *app) roundCommand() *cobra.Command {
	var undo bool
	command := &cobra.Command{
		Use:     "round CLASS",
		Short:   "Round a class's marks to whole numbers; halves go up",
		Long:    "The mean is then of the rounded marks, and keeps two decimals.",
		Example: `  arbitru class round 9A`,
		Args:    wants,
		RunE: func(c *cobra.Command, args []string) error {
			records, everyone, err := a.openSchool(c.Context())
			if err != nil {
				return err
			}
			class, err := everyone.FindClass(args[0])
			if err != nil {
				return err
			}
			err = records.RoundMarks(c.Context(), class.ID, !undo)
			if undo {
				return a.done(err, "The marks of %s have two decimals.", class.Name)
			}
			return a.done(err, "The marks of %s are whole numbers.", class.Name)
		},
	}
	command.Flags().BoolVar(&undo, "undo", false, "give the marks back their two decimals")
	return command
}

func (a *app) leaveOutCommand() *cobra.Command {
	var o scopeOptions
	var undo bool
	command := &cobra.Command{
		Use:     "leave-out CLASS --assignment ID",
		Short:   "Leave an assignment out of a class's means; its marks stay",
		Example: `  arbitru class leave-out 9A --assignment 3`,
		Args:    wants,
		RunE: func(c *cobra.Command, args []string) error {
			if o.class = args[0]; o.class == "" {
				return badInput("the class has no name")
			}
			records, _, within, err := a.openScope(c.Context(), o)
			if err != nil {
				return err
			}
			err = records.CountInMean(c.Context(), within.class.ID, within.assignment.ID, undo)
			title := report.Title("en", within.assignment)
			if undo {
				return a.done(err, "%s counts in the means of %s.", title, within.class.Name)
			}
			return a.done(err, "%s is left out of the means of %s.", title, within.class.Name)
		},
	}
	o.assignmentFlag(command, "the `ID` of the assignment")
	_ = command.MarkFlagRequired("assignment")
	command.Flags().BoolVar(&undo, "undo", false, "count it in the means again")
	return command
}
