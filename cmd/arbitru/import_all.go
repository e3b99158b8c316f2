package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems/units"
)

// An importedLine is the JSON of a problem that was written.
type importedLine struct {
	Name      string        `json:"name"`
	Folder    string        `json:"folder"`
	TimeMS    int64         `json:"time_ms"`
	MemoryKiB int64         `json:"memory_kib"`
	Solutions int           `json:"solutions"`
	BestScore *units.Points `json:"best_score"`
	Proved    bool          `json:"proved"`
	Warnings  []string      `json:"warnings"`
	Lost      []string      `json:"lost"`
	// Questions are the topics of those that are open.
	Questions []questions.Topic `json:"questions"`
	// Understood holds the account's lines by their subjects, such as "time".
	Understood map[string]string `json:"understood"`
}

func lineOf(o importer.Outcome) any {
	if o.Err != nil {
		return map[string]string{"name": o.Name, "error": o.Err.Error()}
	}
	r := o.Report
	line := importedLine{
		Name: o.Name, Folder: o.Folder,
		TimeMS: r.Limits.Time.Milliseconds(), MemoryKiB: int64(r.Limits.Memory / units.KiB),
		Solutions: r.Solutions, BestScore: r.BestScore, Proved: r.Proved, Understood: map[string]string{},
		Warnings: i18n.EachInEnglish(r.Warnings), Lost: i18n.EachInEnglish(r.Lost), Questions: []questions.Topic{},
	}
	for _, q := range r.Questions {
		line.Questions = append(line.Questions, q.Topic)
	}
	for _, fact := range r.Understood {
		line.Understood[fact.Subject] = inEnglish(fact)
	}
	return line
}

func (a *app) importAll(ctx context.Context, path, out string, o importOptions, json bool) error {
	if o.ChangesTests() {
		return badInput("--io, --checker, --protocol, --groups and --skip-answer-lines are for one problem; " +
			"import that one without --all, and choose it with --io NAME")
	}
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return badInput("cannot write to %s: it is not a folder", out)
	}
	var rows [][]terminal.Cell
	proved, asking, failed := 0, 0, 0
	err := importer.ImportAll(ctx, path, out, o, func(each importer.Outcome) {
		if failure, ok := errors.AsType[*importer.WriteError](each.Err); ok {
			each.Err = fmt.Errorf("cannot write to %s: %w", each.Folder, failure.Err)
		}
		switch {
		case each.Err != nil:
			failed++
		case each.Report.Proved:
			proved++
		case len(each.Report.Questions) > 0:
			asking++
		}
		rows = append(rows, summaryOf(each))
		if json {
			a.JSON(lineOf(each))
			return
		}
		a.Line(terminal.Heading, "== %s", each.Name)
		if each.Err != nil {
			a.Line(terminal.Bad, "not imported: %v", each.Err)
		} else {
			a.printAccount(each.Report, each.Name+": ")
		}
		a.Printf("\n")
	})
	if err != nil {
		return importFailure(path, out, err)
	}
	if !json {
		a.Table([]string{"problem", "time", "memory", "jury's best", "state"}, rows)
		a.Printf("\nWrote %s to %s, %d proved by a jury's source; %d not imported.\n",
			counted(len(rows)-failed, "problem"), out, proved, failed)
	}
	if !json && asking > 0 {
		a.Printf("Questions are open for %s. To answer them, run: arbitru verify %s\n",
			counted(asking, "problem"), filepath.Join(out, "NAME"))
	}
	if failed > 0 {
		return &exitError{status: statusNo}
	}
	return nil
}

func summaryOf(o importer.Outcome) []terminal.Cell {
	if o.Err != nil {
		return append(textRow(o.Name, "", "", ""), terminal.Cell{Text: "not imported", Tone: terminal.Bad})
	}
	r, best := o.Report, ""
	if r.BestScore != nil {
		best = r.BestScore.String()
	}
	state := terminal.Cell{Text: "not proved", Tone: terminal.Doubt}
	if r.Proved {
		state = terminal.Cell{Text: "proved", Tone: terminal.Good}
	} else if r.HasSolutions && r.BestScore == nil {
		state.Text = "for verify to prove"
	}
	if len(r.Questions) > 0 {
		state.Text += ", with " + counted(len(r.Questions), "open question")
	} else if len(r.Warnings) > 0 {
		state.Text += ", with " + counted(len(r.Warnings), "warning")
	}
	return append(textRow(o.Name, units.Seconds(r.Limits.Time), r.Limits.Memory.String(), best), state)
}
