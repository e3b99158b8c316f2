package roster

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/store"
)

// LeavesOut reports whether an assignment does not count in the class's means.
func (c *Class) LeavesOut(a *Assignment) bool { return slices.Contains(c.LeftOut, a.ID) }

func (r *Roster) loadLeftOut(ctx context.Context, q *store.Queries) error {
	rows, err := q.LeftOut(ctx)
	for _, row := range rows {
		if c := r.classes[row.ClassID]; c != nil {
			c.LeftOut = append(c.LeftOut, row.AssignmentID)
		}
	}
	return err
}
