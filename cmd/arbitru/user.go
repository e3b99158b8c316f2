package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
)

type userOptions struct {
	teacher, json bool
	class         string
}

func (a *app) userCommand() *cobra.Command {
	var o userOptions
	add := &cobra.Command{
		Use:   "add NAME",
		Short: "Make an account, and print its password and its token for the API",
		Example: `  arbitru user add "Ana Pop" --class 5A
  arbitru user add profesor --teacher --json`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error { return a.issue(c.Context(), args[0], o, addUser) },
	}
	add.Flags().BoolVar(&o.teacher, "teacher", false, "make a teacher's account")
	add.Flags().StringVar(&o.class, "class", "", "the pupil's `CLASS`")
	reset := &cobra.Command{
		Use:     "reset NAME",
		Short:   "Give an account a new password and token, and sign it out",
		Example: `  arbitru user reset profesor`,
		Args:    wants,
		RunE:    func(c *cobra.Command, args []string) error { return a.issue(c.Context(), args[0], o, resetUser) },
	}
	jsonFlag(add, &o.json)
	jsonFlag(reset, &o.json)
	return group("user", "Make accounts for the server, and replace lost passwords", add, reset)
}

func addUser(ctx context.Context, db *store.Store, who store.Account) ([]people.Slip, error) {
	slips, err := people.Add(ctx, db, who)
	if errors.Is(err, store.ErrNameTaken) {
		return nil, badInput("there is already a user who signs in as %s; \"arbitru user reset\" gives a new password", who.Login)
	}
	return slips, err
}

func resetUser(ctx context.Context, db *store.Store, who store.Account) ([]people.Slip, error) {
	found, err := db.AccountByLogin(ctx, who.Login)
	if errors.Is(err, store.ErrNoAccount) {
		return nil, badInput("there is no user %s", who.Name)
	} else if err != nil {
		return nil, err
	}
	return people.Reset(ctx, db, found)
}

func (a *app) issue(ctx context.Context, name string, o userOptions, save func(context.Context, *store.Store, store.Account) ([]people.Slip, error)) error {
	who, err := people.New(name, o.teacher)
	if err != nil {
		return badInput("%.40q: %w", name, err)
	}
	who.Class = o.class
	db, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	slips, err := save(ctx, db, who)
	if err != nil {
		return err
	}
	slip := slips[0]
	token, err := people.NewToken(ctx, db, slip.Account)
	if err != nil {
		return err
	}
	if o.json {
		a.JSON(map[string]string{"name": slip.Name, "password": slip.Password, "token": token})
	} else {
		a.Printf("name      %s\npassword  %s\ntoken     %s\n", slip.Name, slip.Password, token)
		a.Logf("Only their hashes are kept, so they cannot be shown again.\n")
	}
	return nil
}
