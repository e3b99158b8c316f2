package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
)

// gradeOutputs are the files that grade was asked for.
type gradeOutputs struct {
	files                   []string
	feedback, worksheetPath string
	language                string
	// moodleNumbers keeps the download's numbers in a zip of feedback, though they may be groups'.
	moodleNumbers bool
}

func inFlag(command *cobra.Command, language *string) {
	parse := func(text string) (string, error) {
		if !slices.Contains(i18n.Languages, text) {
			return "", errors.New("write " + strings.Join(i18n.Languages, " or "))
		}
		return text, nil
	}
	*language = i18n.Languages[0]
	command.Flags().Var(parsed[string]{language, parse, strings.Clone},
		"in", "the `LANGUAGE` of what --out writes for people: "+strings.Join(i18n.Languages, " or "))
}

// prepare checks that the files can be written, so that a mistake is found before the class is judged.
func (o gradeOutputs) prepare() error {
	sheet, _ := os.Stat(o.worksheetPath)
	for _, path := range o.files {
		if (report.Pages{}).Writer(path) == nil {
			return badInput("--out %s: the name must end in .csv, .xlsx or .html", path)
		}
		if out, err := os.Stat(path); err == nil && os.SameFile(out, sheet) {
			return badInput("--out %s would replace the worksheet; choose another name", path)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return cannotWrite(path, err)
		}
	}
	if o.worksheetPath != "" {
		if _, _, err := readWorksheet(o.worksheetPath); err != nil {
			return err
		}
	}
	if report.IsZipName(o.feedback) {
		return cannotWrite(o.feedback, os.MkdirAll(filepath.Dir(o.feedback), 0o777))
	}
	if o.feedback != "" {
		return cannotWrite(o.feedback, os.MkdirAll(o.feedback, 0o777))
	}
	return nil
}

func (a *app) writeOutputs(o gradeOutputs, feedback report.Feedback, pages report.Pages) error {
	pages.Language = o.language
	for _, path := range o.files {
		a.Statusf("writing %s", path)
		if err := disk.Replace(path, pages.Writer(path)); err != nil {
			return cannotWrite(path, err)
		}
		a.Logf("Wrote %s\n", path)
	}
	if o.feedback != "" {
		if err := a.writeFeedback(feedback, pages); err != nil {
			return cannotWrite(o.feedback, err)
		}
	}
	if o.worksheetPath != "" {
		return a.fillWorksheet(o.worksheetPath, pages.Book)
	}
	return nil
}
