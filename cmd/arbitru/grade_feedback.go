package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/report"
)

// A feedbackPlan is where a class's pages go.
type feedbackPlan struct {
	path   string
	pupils []*homework.Pupil
	roster report.Roster
}

func isZipName(path string) bool {
	info, err := os.Stat(path)
	return strings.EqualFold(filepath.Ext(path), ".zip") && (err != nil || !info.IsDir())
}

// planFeedback says, before any judging, what will not go as the teacher may expect.
func (a *app) planFeedback(path, download string, pupils []*homework.Pupil) (feedbackPlan, error) {
	download, err := filepath.Abs(download)
	plan := feedbackPlan{path, pupils, report.NewRoster(download, pupils)}
	if err != nil || !isZipName(path) {
		return plan, err
	}
	if exists(path) && !plan.roster.WroteZip(path) {
		return plan, badInput(
			"--feedback %s exists and is not this class's feedback; choose another name, or delete it", path)
	}
	if !slices.ContainsFunc(pupils, func(p *homework.Pupil) bool { return p.Moodle }) {
		a.Logf("warning: the download is not Moodle's, so %s will hold plain names, "+
			"which Moodle does not take back\n", path)
		return plan, nil
	}
	for _, p := range pupils {
		if !report.MoodleTakesBack(p) {
			a.Logf("warning: %s has no number, so Moodle will not take back its page in %s; hand it out yourself\n",
				p.User, path)
		}
	}
	return plan, nil
}

func (a *app) writeFeedback(plan feedbackPlan, pages report.Pages) (err error) {
	if isZipName(plan.path) {
		err = replaceFile(plan.path, func(w io.Writer) error { return pages.WriteFeedbackZip(w, plan.roster) })
	} else {
		err = a.writeFeedbackFolder(plan, pages)
	}
	if err != nil {
		return err
	}
	a.Logf("Wrote %s to %s\n", counted(len(pages.Book.Rows), "page"), plan.path)
	if isZipName(plan.path) && slices.ContainsFunc(plan.pupils, report.MoodleTakesBack) {
		a.Logf("Give it to Moodle's \"Upload multiple feedback files in a zip\".\n")
	}
	return nil
}

func (a *app) writeFeedbackFolder(plan feedbackPlan, pages report.Pages) error {
	entries, err := os.ReadDir(plan.path)
	if err != nil {
		return err
	}
	var present []string
	for _, entry := range entries {
		present = append(present, entry.Name())
	}
	record := filepath.Join(plan.path, ".arbitru-pages.json")
	names, classes := plan.roster.NamePages(plan.pupils, present, readRecord[[]report.Roster](record))
	// The record comes first, so that a run that is cut short leaves no page that it does not know.
	if err := writeRecord(record, classes); err != nil {
		return err
	}
	for i, row := range pages.Book.Rows {
		if usual := report.PageName(row.Pupil); names[i] != usual {
			a.Logf("warning: the page of %s is %s, as %s may be another pupil's\n", row.User, names[i], usual)
		}
		write := func(w io.Writer) error { return pages.WriteFeedback(w, row) }
		if err := replaceFile(filepath.Join(plan.path, names[i]), write); err != nil {
			return err
		}
	}
	return nil
}
