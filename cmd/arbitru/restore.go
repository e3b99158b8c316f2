package main

import (
	"context"
	"errors"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/store"
)

func (a *app) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Put a backup in the database's place, and keep what was there",
		Long: `Restore checks a backup, and puts a copy of it in the database's place. Stop the server first.
What was there is kept beside it, under a name that is printed; restore that to go back.`,
		Example: `  arbitru restore /media/stick/round1.db`,
		Args:    wants,
		RunE:    func(c *cobra.Command, args []string) error { return a.restore(c.Context(), args[0]) },
	}
}

func (a *app) restore(ctx context.Context, backup string) error {
	path, err := a.databasePath()
	if err != nil {
		return err
	}
	kept, err := store.Restore(ctx, path, backup)
	if len(kept) > 0 {
		a.Printf("Kept what was there as %s\n", strings.Join(kept, " and "))
	}
	if errors.Is(err, store.ErrNotRestored) {
		return badInput("%w", err)
	} else if _, fromSystem := errors.AsType[syscall.Errno](err); fromSystem {
		return cannotWrite(path, err)
	} else if err != nil {
		return err
	}
	a.Printf("Restored %s to %s\n", backup, path)
	// Opening puts it in WAL mode.
	_, err = a.openStore(ctx)
	return err
}
