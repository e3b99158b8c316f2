package marks

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

// RefusedFile was handed in for problems on which the pupil has no other work, and could not be graded.
type RefusedFile struct {
	Name string
	// Fault ends the code of the reason.
	Fault    string
	Problems []string
}

// Reason is fit for the pupil to read.
func (f RefusedFile) Reason() message.Text { return i18n.Text("homework.fault." + f.Fault) }

// AllRefused reports whether the pupil handed in only what could not be graded. That waits for the teacher.
func (m Mark) AllRefused() bool { return m.State == Missing && len(m.Refused) > 0 }

// readRefused needs the sheet's work and the problems that it grades.
func (r reader) readRefused(ctx context.Context, sheet *Sheet) error {
	rows, err := r.db.RefusedFilesIn(ctx, sheet.ID)
	sheet.refused = map[int64][]RefusedFile{}
	for _, row := range rows {
		_, worked := sheet.Work[row.PersonID][row.Problem]
		matters := sheet.GivesNamed(row.PersonID, row.Problem) || sheet.Work[row.PersonID] == nil
		if !worked && matters && roster.HasProblem(sheet.Graded, row.Problem) {
			sheet.refused[row.PersonID] = withRefusal(sheet.refused[row.PersonID], row)
		}
	}
	return errors.Join(err, r.readOtherRows(ctx, sheet), r.readOtherRowsAppeals(ctx, sheet))
}

// OtherRow is the fault of a file for a problem that is not in the pupil's row. It counts if the row is changed.
const OtherRow = "other_row"

// readOtherRows adds a pupil's latest file for each problem of another row, so that the teacher learns of it.
func (r reader) readOtherRows(ctx context.Context, sheet *Sheet) error {
	if len(sheet.RowNumbers()) == 0 {
		return nil
	}
	files, err := r.db.SubmittedFilesIn(ctx, sheet.ID)
	for _, f := range files {
		listed := slices.ContainsFunc(sheet.refused[f.PersonID], func(other RefusedFile) bool {
			return other.Fault == OtherRow && slices.Contains(other.Problems, f.Problem)
		})
		if !listed && !sheet.GivesNamed(f.PersonID, f.Problem) {
			sheet.refused[f.PersonID] = append(sheet.refused[f.PersonID],
				RefusedFile{f.FileName, OtherRow, []string{f.Problem}})
		}
	}
	return err
}

// readOtherRowsAppeals does the same for an appeal, which goes by its problem's name.
func (r reader) readOtherRowsAppeals(ctx context.Context, sheet *Sheet) error {
	if len(sheet.RowNumbers()) == 0 {
		return nil
	}
	appeals, err := r.db.AppealsIn(ctx, sheet.ID)
	for _, a := range appeals {
		if !sheet.GivesNamed(a.PersonID, a.Problem) {
			sheet.refused[a.PersonID] = append(sheet.refused[a.PersonID],
				RefusedFile{a.Problem, "other_row_appeal", []string{a.Problem}})
		}
	}
	return err
}

// withRefusal lists a file once, though it may have been meant for several problems.
func withRefusal(files []RefusedFile, row store.RefusedFilesInRow) []RefusedFile {
	at := slices.IndexFunc(files, func(f RefusedFile) bool { return f.Name == row.FileName && f.Fault == row.Fault })
	if at < 0 {
		return append(files, RefusedFile{row.FileName, row.Fault, []string{row.Problem}})
	}
	files[at].Problems = append(files[at].Problems, row.Problem)
	return files
}
