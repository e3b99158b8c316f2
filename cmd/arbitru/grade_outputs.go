package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"

	"arbitru/cmd/arbitru/internal/report"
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
	if isZipName(o.feedback) {
		return cannotWrite(o.feedback, os.MkdirAll(filepath.Dir(o.feedback), 0o777))
	}
	if o.feedback != "" {
		return cannotWrite(o.feedback, os.MkdirAll(o.feedback, 0o777))
	}
	return nil
}

func (a *app) writeOutputs(o gradeOutputs, feedback feedbackPlan, pages report.Pages) error {
	for _, path := range o.files {
		a.Statusf("writing %s", path)
		if err := replaceFile(path, writerFor(path, pages)); err != nil {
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

// readRecord reads what an earlier run noted about the files that it wrote.
// A missing or damaged record is an empty one, by which nothing is ours to replace.
func readRecord[T any](path string) T {
	var record, empty T
	if data, err := readFile(path, 64*units.MiB); err != nil || json.Unmarshal(data, &record) != nil {
		return empty
	}
	return record
}

func writeRecord(path string, record any) error {
	return replaceFile(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(record) })
}
