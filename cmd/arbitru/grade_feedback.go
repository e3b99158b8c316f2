package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// planFeedback says, before any judging, what will not go as the teacher may expect.
func (a *app) planFeedback(
	o gradeOutputs, location string, download homework.Download, everyone *roster.Roster,
) (report.Feedback, error) {
	path := o.feedback
	plan, err := report.PlanFeedback(path, location, download.Pupils)
	if err == nil && plan.Zip && !o.moodleNumbers {
		plan.Teams, err = mayBeTeams(download, o.worksheetPath, everyone)
	}
	switch {
	case errors.Is(err, report.ErrForeignZip):
		err = badInput("--feedback %s exists and is not this class's feedback; choose another name, or delete it", path)
	case plan.Teams:
		a.Logf("warning: the folders may be teams', and an older Moodle gives a team's page to whichever pupil has "+
			"the group's number. So %s will hold plain names, to hand out yourself. To name them for Moodle, give "+
			"--moodle-numbers, and check the names on Moodle's page of confirmation\n", path)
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

// mayBeTeams reports whether Moodle's folders may be groups' and not pupils'. The worksheet decides if it can, and
// otherwise the folders' names do.
func mayBeTeams(download homework.Download, worksheetPath string, everyone *roster.Roster) (bool, error) {
	if worksheetPath != "" {
		sheet, _, err := readWorksheet(worksheetPath)
		if err != nil {
			return false, err
		}
		if teams, participants := sheet.Tells(download.Pupils); teams || participants {
			return teams, nil
		}
	}
	return download.MayBeTeams(func(p *homework.Pupil) bool {
		return slices.ContainsFunc(everyone.Namesakes(p.Name), func(p *roster.Person) bool { return p.Account })
	}), nil
}

// prepareFeedback finds out what the pages tell beyond the marks.
func (a *app) prepareFeedback(ctx context.Context, grader grading.Grader, book grading.Gradebook) error {
	for _, p := range book.Problems {
		if open := book.InUse[p.Name]; open != nil {
			a.Logf("%s is in the open assignment %d, so the feedback shows no hidden answer\n", p.Name, open.ID)
		}
	}
	return grader.Explain(ctx, book, func(entry *grading.Entry, err error) {
		a.Logf("warning: %s is not explained: %v\n", entry.Path, err)
	})
}

func (a *app) writeFeedback(plan report.Feedback, pages report.Pages) error {
	pages.Book = pages.Book.Disclosed(time.Now())
	err := plan.Write(pages, func(user, name, usual string) {
		a.Logf("warning: the page of %s is %s, as %s may be another pupil's\n", user, name, usual)
	})
	if err != nil {
		return err
	}
	a.Logf("Wrote %s to %s\n", counted(len(pages.Book.Rows), "page"), plan.Path)
	if plan.Zip && !plan.Teams && len(plan.Unnumbered) < len(pages.Book.Rows) {
		a.Logf("Give it to Moodle's \"Upload multiple feedback files in a zip\".\n")
	}
	return nil
}
