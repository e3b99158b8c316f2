package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
)

type gradeOptions struct {
	pool     poolOptions
	problems []string
	pattern  string
	rule     marks.Rule
	json     bool
	outputs  gradeOutputs
}

func (a *app) gradeCommand() *cobra.Command {
	o := gradeOptions{rule: marks.Best}
	command := &cobra.Command{
		Use:   "grade PATH --problem PROBLEM",
		Short: "Grade a class from a folder or zip of pupils' work",
		Long: `Grade finds each pupil's sources in a download from Moodle or Canvas, or in folders or files named for
the pupils, judges them and prints the marks. Run again, it does only what is new or was cut short.`,
		Example: `  arbitru grade tema.zip --problem gondola --problem gladiatori --out note.xlsx --out report.html
  arbitru grade tema.zip --problem gondola --worksheet Grades.csv --feedback feedback
  arbitru grade surse --problem split --problem gondola --pattern '{user}{problem}'`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error { return a.grade(c.Context(), args[0], o) },
	}
	flags := command.Flags()
	problemsFlag(command, &o.problems)
	flags.StringArrayVar(&o.outputs.files, "out", nil, "write the marks to a .csv, .xlsx or .html `FILE`; may be repeated")
	flags.StringVar(&o.pattern, "pattern", "", "how files are named, a `PATTERN` such as '{user}{problem}'; a number counts the problems as given")
	flags.StringVar(&o.outputs.worksheetPath, "worksheet", "", "fill in the Moodle grading worksheet `FILE`, keeping a copy as FILE.orig")
	flags.StringVar(&o.outputs.feedback, "feedback", "",
		"write a page for each pupil into `DIR`, or into NAME.zip for Moodle")
	flags.Var(parsed[marks.Rule]{&o.rule, parseRule, func(r marks.Rule) string { return string(r) }},
		"attempts", "which of a pupil's attempts counts, a `RULE`: best, last or first")
	inFlag(command, &o.outputs.language)
	a.poolFlags(command, &o.pool)
	jsonFlag(command, &o.json)
	return command
}

func parseRule(text string) (marks.Rule, error) {
	if rule := marks.Rule(text); slices.Contains(marks.Rules, rule) {
		return rule, nil
	}
	return "", errors.New("write best, last or first")
}

// classOptions checks all that can be checked before any judging.
func (a *app) classOptions(o gradeOptions) (read homework.Options, err error) {
	if read.Problems, err = a.openProblems(o.problems); err != nil {
		return read, err
	}
	var names []string
	for _, p := range read.Problems {
		names = append(names, p.Name)
	}
	if o.pattern != "" {
		if read.Pattern, err = homework.ParsePattern(o.pattern, names); err != nil {
			return read, badInput("%w", err)
		}
	}
	return read, nil
}

func (a *app) grade(ctx context.Context, path string, o gradeOptions) error {
	read, err := a.classOptions(o)
	if err != nil {
		return err
	}
	if err := o.outputs.prepare(); err != nil {
		return err
	}
	download, err := archive.Open(ctx, path, homework.Limits())
	if err != nil {
		return badInput("%s: %w", path, err)
	}
	defer download.Close()
	j, err := a.openGrader(ctx, o.pool)
	if err != nil {
		return err
	}
	grader := marks.Grader{Judge: j}
	a.Statusf("reading %s", path)
	read.Identify = grader.Local.Identify
	pupils, err := homework.Read(ctx, download, read)
	if err != nil {
		return err
	}
	if len(pupils.Pupils) == 0 {
		a.printUnused(pupils.Unused)
		return badInput("%s holds no pupil's work; give a folder or zip with a folder or file named for each pupil, or use --pattern", path)
	}
	feedback, err := a.planFeedback(o.outputs.feedback, path, pupils.Pupils)
	if err != nil {
		return err
	}
	book, err := grader.Grade(ctx, pupils, read.Problems, o.rule)
	if err != nil {
		return err
	}
	pages := report.Pages{Title: download.Name, Book: book, Text: func(mark *marks.Mark) (string, error) { return grader.Text(ctx, mark) }}
	if pages.Copies, err = grader.Copies(ctx, book); err != nil {
		return err
	}
	failed := a.printGradebook(pages, o.json)
	if o.outputs.feedback != "" {
		if err := grader.FindCounterexamples(ctx, book); err != nil {
			return err
		}
	}
	if err := a.writeOutputs(o.outputs, feedback, pages); err != nil {
		return err
	}
	return failed
}
