package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

type userAction func(ctx context.Context, records school.Records, p *roster.Person, rest []string) error

// onUser runs an action on the person whom the first argument names.
func (a *app) onUser(act userAction) func(*cobra.Command, []string) error {
	return func(c *cobra.Command, args []string) error {
		records, everyone, err := a.openSchool(c.Context())
		if err != nil {
			return err
		}
		p, err := everyone.Find(args[0])
		if err != nil {
			return err
		}
		return act(c.Context(), records, p, args[1:])
	}
}

// done says what a change did, unless it failed.
func (a *app) done(err error, format string, args ...any) error {
	if err == nil {
		a.logLine(format, args...)
	}
	return err
}

func (a *app) renameUserCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "rename USER NAME",
		Short:   "Correct a name; the login, the password and the work stay",
		Example: `  arbitru user rename ana.pop "Ana-Maria Pop"`,
		Args:    wants,
		RunE: a.onUser(func(ctx context.Context, records school.Records, p *roster.Person, rest []string) error {
			return a.done(records.Rename(ctx, p.ID, rest[0]), "%s is now %s.", p.Login, rest[0])
		}),
	}
}

func (a *app) moveUserCommand() *cobra.Command {
	var classes []string
	command := &cobra.Command{
		Use:     "move USER --class CLASS...",
		Short:   "Set all the classes that someone is in; marks stay where they were earned",
		Example: `  arbitru user move ana.pop --class 9B --class club`,
		Args:    wants,
		RunE: a.onUser(func(ctx context.Context, records school.Records, p *roster.Person, _ []string) error {
			err := records.Move(ctx, p.ID, classes, func(*roster.Class) bool { return true })
			return a.done(err, "%s is now in %s.", p.Login, cmp.Or(strings.Join(classes, ", "), "no class"))
		}),
	}
	command.Flags().StringArrayVar(&classes, "class", nil, "a `CLASS`, which is made if it is new; may be repeated")
	_ = command.MarkFlagRequired("class")
	return command
}

func (a *app) mergeUserCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "merge USER INTO",
		Short:   "Make one person of two records: INTO gets the work and the classes of USER",
		Example: `  arbitru user merge pop.ana ana.pop`,
		Args:    wants,
		RunE: a.onUser(func(ctx context.Context, records school.Records, p *roster.Person, rest []string) error {
			everyone, err := records.Read(ctx)
			if err != nil {
				return err
			}
			heir, err := everyone.Find(rest[0])
			if err != nil {
				return err
			}
			return a.done(records.Merge(ctx, p.ID, heir.ID), "%s is now part of %s.", p.Login, heir.Login)
		}),
	}
}

func (a *app) removeUserCommand() *cobra.Command {
	var erase bool
	command := &cobra.Command{
		Use:     "remove USER",
		Short:   "End an account; the work and the marks stay, unless they are erased",
		Example: `  arbitru user remove ana.pop`,
		Args:    wants,
		RunE: a.onUser(func(ctx context.Context, records school.Records, p *roster.Person, _ []string) error {
			if !erase {
				return a.done(records.Remove(ctx, p.ID), "%s can no longer sign in.", p.Login)
			}
			if !a.yes && !a.Confirm(ctx, "Erase %s, %s, with all their work, for good?", p.Name, p.Describe()) {
				return badInput("nothing was erased")
			}
			err := records.Erase(intending(ctx), p.ID)
			if errors.Is(err, store.ErrEraseUnfinished) {
				return fmt.Errorf("%s is gone from the school, but can still be read from the database's files: %w; "+
					"the server or the next command finishes it, once it can", p.Login, err)
			}
			return a.done(err, "%s was erased, from the nightly backups too. Other backups still hold them.", p.Login)
		}),
	}
	command.Flags().BoolVar(&erase, "erase", false, "also delete the name, the sources, the marks and the messages")
	return command
}
