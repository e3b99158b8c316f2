package main

import (
	"context"
	"errors"
	"syscall"

	"github.com/spf13/cobra"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database to a new file, even while it is in use",
		Long: `Backup writes a consistent copy of the sources, judgements, people, assignments and the bank.
To look into the copy, name it with --db. To go back to it, use arbitru restore.`,
		Example: `  arbitru backup /media/stick/round1.db`,
		Args:    wants,
		RunE:    func(c *cobra.Command, args []string) error { return a.backup(c.Context(), args[0]) },
	}
}

func (a *app) backup(ctx context.Context, path string) error {
	from, err := a.databasePath()
	switch {
	case err != nil:
		return err
	case !exists(from):
		return badInput("there is no database at %s; name it with --db", from)
	case exists(path):
		return badInput("%s already exists; a backup never replaces a file", path)
	}
	db, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	err = db.Backup(ctx, path)
	if _, fromSystem := errors.AsType[syscall.Errno](err); fromSystem {
		return cannotWrite(path, err)
	} else if err == nil {
		a.Logf("Wrote %s\n", path)
	}
	return err
}
