package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

// printGradebook returns an error if the judge failed on any source, so that the marks are not complete.
func (a *app) printGradebook(pages report.Pages, json bool) error {
	book := pages.Book
	table := report.Table(book)
	var rows [][]terminal.Cell
	var notes []string
	failures := map[string]int{}
	for r, row := range book.Rows {
		cells := []terminal.Cell{terminal.Text(row.User)}
		for p, entry := range row.Entries {
			cells = append(cells, markCell(entry, table[r+1][p+1]))
			switch {
			case !row.Has(book.Problems[p]):
				notes = append(notes, otherRowNotes(row, p)...)
			case json && len(row.Refused(p)) > 0:
				notes = append(notes,
					fmt.Sprintf("what %s handed in for %s was refused", row.User, book.Problems[p].Name))
			case entry == nil && json && row.Appeals[p] == nil:
				notes = append(notes, fmt.Sprintf("%s has no source for %s", row.User, book.Problems[p].Name))
			case entry == nil:
			case entry.Doubt != "":
				notes = append(notes, entry.Path+": "+i18n.English(entry.Doubt))
			}
			if entry != nil && json {
				a.JSON(report.AsJSON(entry.Result))
			}
			if entry != nil && entry.Judgement.Verdict == judge.JudgeError {
				failures[entry.Judgement.Notes.Lines()]++
			}
		}
		for _, p := range slices.Sorted(maps.Keys(row.Appeals)) {
			notes = append(notes,
				fmt.Sprintf("an appeal gives %s %v on %s", row.User, row.Appeals[p].Points, book.Problems[p].Name))
		}
		notes = append(notes, markNotes(row)...)
		rows = append(rows, append(cells, terminal.Number(table[r+1][len(row.Entries)+1])))
	}
	if !json {
		a.Table(table[0], rows)
	}
	rule := "--attempts"
	if book.Assignment != nil {
		rule = "the assignment's rule"
	}
	a.Logf("%s, %s: %d judged now, %d already judged. Of several attempts the %s counts (%s).\n",
		counted(len(book.Rows), "pupil"), counted(book.Sources, "source"),
		book.Judged, book.Sources-book.Judged, book.Rule, rule)
	for _, note := range notes {
		a.Logf("warning: %s\n", note)
	}
	a.printUnused(book.Unused)
	for p, comparison := range pages.Copies {
		a.printCopies(book.Problems[p].Name, comparison)
	}
	for _, message := range slices.Sorted(maps.Keys(failures)) {
		a.Logf("JE on %s: %s\n", counted(failures[message], "source"), message)
	}
	if len(failures) > 0 {
		return errors.New("some marks are missing (JE); mend the cause and run the same command again")
	}
	return nil
}

// markNotes says why a pupil's mark is not simply what the points give.
func markNotes(row grading.Row) []string {
	switch mark := row.Mark; {
	case mark == nil:
		return nil
	case mark.Own:
		return []string{fmt.Sprintf("%s has your own mark, %v, in place of these points", row.User, mark.Value)}
	case mark.State == marks.Excused:
		return []string{row.User + " is excused, so these points give no mark"}
	case mark.Stale:
		return []string{"a problem has a fix on which the work of " + row.User + " does not count yet"}
	default:
		return nil
	}
}

func (a *app) printCopies(problem string, comparison similar.Comparison) {
	for _, text := range comparison.Identical {
		a.Logf("warning: identical sources in %s: %v\n", problem, i18n.English(report.IdenticalUsers(text)))
	}
	for _, group := range comparison.SimilarGroups(similar.Threshold) {
		a.Logf("warning: similar sources in %s: %s (evidence, not a verdict; see the HTML report)\n",
			problem, strings.Join(group, ", "))
	}
}

func markCell(entry *grading.Entry, text string) terminal.Cell {
	if entry == nil {
		return terminal.Number(cmp.Or(text, "-"))
	}
	verdict := entry.Judgement.Verdict
	if verdict.Scored() && verdict != judge.Accepted {
		text = string(verdict) + " " + fmt.Sprintf("%3s", text)
	}
	return terminal.Cell{Text: text, Tone: terminal.Verdict(verdict).Tone, Right: true}
}

func (a *app) printUnused(unused []homework.Unused) {
	routine := 0
	for _, file := range unused {
		if file.Routine {
			routine++
		} else {
			a.Logf("not graded: %s: %s\n", strings.ReplaceAll(file.Path, "\n", " "), i18n.English(file.Reason))
		}
	}
	if routine > 0 {
		a.Logf("not graded: %s of editors and compilers, such as .cbp and .exe; the HTML report lists them\n",
			counted(routine, "file"))
	}
}
