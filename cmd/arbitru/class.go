package main

import (
	"context"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) classCommand() *cobra.Command {
	var json bool
	list := &cobra.Command{
		Use:     "list",
		Short:   "List the classes",
		Example: `  arbitru class list`,
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.listClasses(c.Context(), json) },
	}
	jsonFlag(list, &json)
	rename := &cobra.Command{
		Use:     "rename CLASS NAME",
		Short:   "Correct a class's name",
		Example: `  arbitru class rename 9a 9A`,
		Args:    wants,
		RunE: a.onClass(func(ctx context.Context, office people.Office, class *roster.Class, name string) error {
			settings := people.ClassSettings{Name: name, Scale: class.Scale, Teachers: roster.IDs(class.Teachers)}
			return a.done(office.SaveClass(ctx, class.ID, settings), "%s is now %s.", class.Name, name)
		}),
	}
	endYear := a.onClass(func(ctx context.Context, office people.Office, class *roster.Class, next string) error {
		_, err := office.EndYear(ctx, class.ID, next)
		return a.done(err, `%s is archived with its marks; "arbitru class list" has its new name.`, class.Name)
	})
	up := &cobra.Command{
		Use:     "move-up CLASS NEXT",
		Short:   "Archive a class with its marks, and put its pupils in next year's",
		Example: `  arbitru class move-up 9A 10A`,
		Args:    wants,
		RunE:    endYear,
	}
	archive := &cobra.Command{
		Use:     "archive CLASS",
		Short:   "Archive a class with its marks",
		Example: `  arbitru class archive 12A`,
		Args:    wants,
		RunE:    endYear,
	}
	return group("class", "List and rename classes, choose how their marks count, and end their year",
		list, rename, a.roundCommand(), a.leaveOutCommand(), up, archive)
}

type classAction func(ctx context.Context, office people.Office, class *roster.Class, name string) error

// onClass runs an action on the class that the first argument names, with the second if there is one.
func (a *app) onClass(act classAction) func(*cobra.Command, []string) error {
	return func(c *cobra.Command, args []string) error {
		records, everyone, err := a.openSchool(c.Context())
		if err != nil {
			return err
		}
		class, err := everyone.FindClass(args[0])
		if err != nil {
			return err
		}
		return act(c.Context(), records.Office, class, append(args, "")[1])
	}
}

func (a *app) listClasses(ctx context.Context, json bool) error {
	_, everyone, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	var rows [][]terminal.Cell
	for _, c := range everyone.Classes {
		row := []terminal.Cell{terminal.Text(c.Name), terminal.Number(len(c.Pupils))}
		if c.Archived {
			row = append(row, terminal.Text("archived"))
		}
		rows = append(rows, row)
		if json {
			a.JSON(map[string]any{
				"id": c.ID, "name": c.Name, "pupils": len(c.Pupils), "archived": c.Archived, "rounds": c.Rounds,
			})
		}
	}
	a.printList(json, `There are no classes; "arbitru user add NAME --class CLASS" makes one.`,
		[]string{"class", "pupils"}, rows)
	return nil
}
