package main

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
)

// planFeedback says, before any judging, what will not go as the teacher may expect.
func (a *app) planFeedback(path, download string, pupils []*homework.Pupil) (report.Feedback, error) {
	plan, err := report.PlanFeedback(path, download, pupils)
	switch {
	case errors.Is(err, report.ErrForeignZip):
		err = badInput("--feedback %s exists and is not this class's feedback; choose another name, or delete it", path)
	case plan.Zip && !plan.Moodle:
		a.Logf("warning: the download is not Moodle's, so %s will hold plain names, "+
			"which Moodle does not take back\n", path)
	case plan.Zip:
		for _, user := range plan.Unnumbered {
			a.Logf("warning: %s has no number, so Moodle will not take back its page in %s; hand it out yourself\n",
				user, path)
		}
	}
	return plan, err
}

// prepareFeedback finds out what the pages tell beyond the marks.
func (a *app) prepareFeedback(ctx context.Context, grader marks.Grader, book marks.Gradebook) error {
	if err := grader.FindCounterexamples(ctx, book); err != nil {
		return err
	}
	return grader.Explain(ctx, book, func(entry *marks.Entry, err error) {
		a.Logf("warning: %s is not explained: %v\n", entry.Path, err)
	})
}

func (a *app) writeFeedback(plan report.Feedback, pages report.Pages) error {
	err := plan.Write(pages, func(user, name, usual string) {
		a.Logf("warning: the page of %s is %s, as %s may be another pupil's\n", user, name, usual)
	})
	if err != nil {
		return err
	}
	a.Logf("Wrote %s to %s\n", counted(len(pages.Book.Rows), "page"), plan.Path)
	if plan.Zip && len(plan.Unnumbered) < len(pages.Book.Rows) {
		a.Logf("Give it to Moodle's \"Upload multiple feedback files in a zip\".\n")
	}
	return nil
}
