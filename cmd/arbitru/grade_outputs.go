package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/worksheet"
	"arbitru/problems/units"
)

// gradeOutputs are the files that grade was asked for.
type gradeOutputs struct {
	files                   []string
	feedback, worksheetPath string
}

func writerFor(path string, pages report.Pages) func(io.Writer) error {
	return map[string]func(io.Writer) error{
		".csv":  func(w io.Writer) error { return report.WriteCSV(w, pages.Book) },
		".xlsx": func(w io.Writer) error { return report.WriteXLSX(w, pages.Book) },
		".html": pages.WriteHTML,
	}[strings.ToLower(filepath.Ext(path))]
}

// prepare finds a mistake before the class is judged and not after.
func (o gradeOutputs) prepare() error {
	sheet, _ := os.Stat(o.worksheetPath)
	for _, path := range o.files {
		if writerFor(path, report.Pages{}) == nil {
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
	if o.feedback != "" {
		return cannotWrite(o.feedback, os.MkdirAll(o.feedback, 0o777))
	}
	return nil
}

func (a *app) writeOutputs(o gradeOutputs, pages report.Pages) error {
	for _, path := range o.files {
		a.Statusf("writing %s", path)
		if err := replaceFile(path, writerFor(path, pages)); err != nil {
			return cannotWrite(path, err)
		}
		a.Logf("Wrote %s\n", path)
	}
	if o.feedback != "" {
		for i, name := range report.FeedbackNames(pages.Book.Rows) {
			err := replaceFile(filepath.Join(o.feedback, name), func(w io.Writer) error { return pages.WriteFeedback(w, pages.Book.Rows[i]) })
			if err != nil {
				return cannotWrite(o.feedback, err)
			}
		}
		a.Logf("Wrote %s to %s\n", counted(len(pages.Book.Rows), "page"), o.feedback)
	}
	if o.worksheetPath != "" {
		return a.fillWorksheet(o.worksheetPath, pages.Book)
	}
	return nil
}

func readWorksheet(path string) (*worksheet.Worksheet, []byte, error) {
	data, err := readFile(path, 64*units.MiB)
	if err != nil {
		return nil, nil, err
	}
	sheet, err := worksheet.Parse(data)
	if err != nil {
		return nil, nil, badInput("%s: %w", path, err)
	}
	return sheet, data, nil
}

func (a *app) fillWorksheet(path string, book grading.Gradebook) error {
	sheet, original, err := readWorksheet(path)
	if err != nil {
		return err
	}
	filled, notes := report.FillWorksheet(sheet, book)
	for _, note := range notes {
		a.Logf("warning: %s: %s\n", path, note)
	}
	data, err := sheet.Bytes()
	if err != nil {
		return err
	}
	if !slices.Equal(data, original) {
		// Each version that is replaced is kept, in case it held grades or comments typed by hand.
		backup := path + ".orig"
		for n := 2; exists(backup); n++ {
			backup = fmt.Sprint(path, ".orig", n)
		}
		if err := replaceFile(backup, copyOf(bytes.NewReader(original))); err != nil {
			return cannotWrite(backup, err)
		}
		if err := replaceFile(path, copyOf(bytes.NewReader(data))); err != nil {
			return cannotWrite(path, err)
		}
	}
	a.Logf("Filled in %s in %s\n", counted(filled, "grade"), path)
	return nil
}
