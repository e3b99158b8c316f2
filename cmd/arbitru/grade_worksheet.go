package main

import (
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/worksheet"
	"arbitru/problems/units"
)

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
	filling, err := sheet.FillFile(path, original, book)
	for _, note := range filling.Notes {
		a.Logf("warning: %s: %s\n", path, note)
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	a.Logf("Filled in %s in %s\n", counted(filling.Filled, "grade"), path)
	if filling.Filled > 0 {
		a.Logf("Give it to Moodle's \"Upload grading worksheet\". To upload it again after a regrade, tick\n" +
			"\"Allow updating records that have been modified more recently in Moodle than in the spreadsheet\",\n" +
			"or Moodle skips the rows. That also overrides grades changed in Moodle since the download.\n")
	}
	return nil
}
