package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/grading/uploads"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) uploadCommand() *cobra.Command {
	var o scopeOptions
	var json bool
	list := &cobra.Command{
		Use:     "list --assignment ID",
		Short:   "List the downloads of homework that went into an assignment",
		Example: `  arbitru upload list --assignment 3`,
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.listUploads(c.Context(), o, json) },
	}
	o.assignmentFlag(list, "the assignment's `ID`")
	list.MarkFlagsOneRequired("assignment")
	jsonFlag(list, &json)
	takeBack := &cobra.Command{
		Use:   "take-back ID",
		Short: "Delete an upload's submissions, and forget its choices",
		Long: `A submission stays if another upload holds it too. If a mark would fall, the moves are listed
first, and need a yes.`,
		Example: `  arbitru upload take-back 7`,
		Args:    wants,
		RunE:    func(c *cobra.Command, args []string) error { return a.takeBack(c.Context(), args[0]) },
	}
	return group("upload", "List the homework that was uploaded, and take it back", list, takeBack)
}

// The field names are promised to scripts for good.
type uploadJSON struct {
	ID         int64     `json:"id"`
	Assignment int64     `json:"assignment"`
	Name       string    `json:"name"`
	UploadedAt time.Time `json:"uploaded_at"`
	Pupils     int       `json:"pupils"`
	Sources    int       `json:"sources"`
	Late       int       `json:"late"`
	Waiting    int       `json:"waiting"`
	LeftOut    int       `json:"left_out"`
}

func (a *app) listUploads(ctx context.Context, o scopeOptions, json bool) error {
	records, everyone, within, err := a.openScope(ctx, o)
	if err != nil {
		return err
	}
	listed, err := uploads.List(ctx, records.Store, everyone, within.assignment, uploads.Reach{})
	if err != nil {
		return err
	}
	var rows [][]terminal.Cell
	for _, u := range listed {
		row := textRow(fmt.Sprint(u.ID), u.Name, u.UploadedAt.Format("2006-01-02 15:04"))
		for _, count := range []int{u.Pupils, u.Sources, u.Late, u.Waiting, u.LeftOut} {
			row = append(row, terminal.Number(strconv.Itoa(count)))
		}
		rows = append(rows, row)
		if json {
			a.JSON(uploadJSON{
				u.ID, within.assignment.ID, u.Name, u.UploadedAt.UTC(),
				u.Pupils, u.Sources, u.Late, u.Waiting, u.LeftOut,
			})
		}
	}
	heading := []string{"id", "name", "uploaded", "pupils", "sources", "late", "no pupil yet", "left out"}
	a.printList(json, "The assignment has no uploads.", heading, rows)
	return nil
}

func (a *app) takeBack(ctx context.Context, typed string) error {
	id, err := strconv.ParseInt(typed, 10, 64)
	if err != nil {
		return badInput(`%q is no upload's id; "arbitru upload list" shows them`, typed)
	}
	records, _, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	return a.done(uploads.TakeBack(ctx, records.Office, nil, id, uploads.Reach{}), "Upload %d is taken back.", id)
}
