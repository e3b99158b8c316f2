package bank

import (
	"context"
	"errors"
	"time"

	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
)

// Publish makes a version the one that pupils get, in every assignment that has not ended.
func Publish(ctx context.Context, c register.Change, p Problem) error {
	return errors.Join(
		c.SetBankVersion(ctx, p.VersionID, p.BankID),
		c.UpdateOpenAssignments(ctx, store.UpdateOpenAssignmentsParams{
			VersionID: p.VersionID, Title: p.Title, MaxPoints: store.Points{Points: p.MaxScore},
			BankID: p.BankID, Now: store.At(time.Now()),
		}),
	)
}
