package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
)

type gradeOptions struct {
	pool             poolOptions
	scope            scopeOptions
	problems         []string
	pattern          string
	rule             marks.Rule
	json, late, skip bool
	outputs          gradeOutputs
}

func (a *app) gradeCommand() *cobra.Command {
	o := gradeOptions{rule: marks.Best}
	command := &cobra.Command{
		Use:   "grade PATH --problem PROBLEM",
		Short: "Grade a class from a folder or archive of pupils' work",
		Long: `Grade finds each pupil's sources in a download from Moodle or Canvas, or in folders or files named for
the pupils, judges them and prints the marks. Run again, it does only what is new or was cut short.
With --assignment the work goes into the class's gradebook, and the problems are the assignment's.`,
		Example: `  arbitru grade tema.zip --problem gondola --problem gladiatori --out note.xlsx --out report.html
  arbitru grade tema.zip --problem gondola --worksheet Grades.csv --feedback feedback
  arbitru grade tema.zip --class 9A --assignment 3
  arbitru grade surse --problem split --problem gondola --pattern '{user}{problem}'`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error {
			if !c.Flags().Changed("attempts") {
				o.rule = ""
			}
			return a.grade(c.Context(), args[0], o)
		},
	}
	flags := command.Flags()
	problemsFlag(command, &o.problems)
	o.scope.classFlag(command, "match the names to the pupils of this `CLASS`")
	o.scope.assignmentFlag(command, "count the work in the assignment of this `ID`")
	flags.BoolVar(&o.late, "late", false, "all of the work is late, and takes the assignment's penalty")
	command.MarkFlagsOneRequired("problem", "assignment")
	flags.StringArrayVar(&o.outputs.files, "out", nil,
		"write the marks to a .csv, .xlsx or .html `FILE`; may be repeated")
	flags.StringVar(&o.pattern, "pattern", "",
		"how files are named, a `PATTERN` such as '{user}{problem}'; a number counts the problems as given")
	flags.StringVar(&o.outputs.worksheetPath, "worksheet", "",
		"fill in the Moodle grading worksheet `FILE`, keeping a copy as FILE.orig")
	flags.StringVar(&o.outputs.feedback, "feedback", "",
		"write a page for each pupil into `DIR`, or into NAME.zip for Moodle")
	flags.BoolVar(&o.outputs.moodleNumbers, "moodle-numbers", false,
		"name the pages in a zip of feedback with Moodle's numbers, even if they may be teams'")
	flags.Var(parsed[marks.Rule]{&o.rule, parseRule, func(r marks.Rule) string { return string(r) }},
		"attempts", "which of a pupil's attempts counts, a `RULE`: best, last or first")
	inFlag(command, &o.outputs.language)
	skipFlag(command, &o.skip)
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

// readOptions checks all that can be checked before any judging.
func readOptions(pattern string, all []bank.Problem) (read homework.Options, err error) {
	read.Problems = bank.Loaded(all)
	var names []string
	for _, p := range all {
		names = append(names, p.Name)
	}
	if pattern != "" {
		if read.Pattern, err = homework.ParsePattern(pattern, names); err != nil {
			return read, badInput("%w", err)
		}
	}
	return read, nil
}

func (a *app) grade(ctx context.Context, path string, o gradeOptions) error {
	work, within, err := a.planHomework(ctx, o)
	if err != nil {
		return err
	}
	read, err := readOptions(o.pattern, work.Problems)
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
	if work.Download, err = homework.Read(ctx, download, read); err != nil {
		return err
	}
	if len(work.Pupils) == 0 {
		a.printUnused(work.Unused)
		return badInput("%s holds no pupil's work; "+
			"give a folder or zip with a folder or file named for each pupil, or use --pattern", path)
	}
	_, everyone, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	feedback, err := a.planFeedback(o.outputs, path, work.Download, everyone)
	if err != nil {
		return err
	}
	var doubts []string
	if work.Owners, doubts, err = a.findOwners(ctx, work.Pupils, within); err != nil {
		return err
	}
	book, err := grader.Grade(ctx, work)
	if err != nil {
		return err
	}
	for _, p := range work.Problems {
		if err := school.RecordsIn(grader.Store).CountRejudged(ctx, p); err != nil {
			return err
		}
	}
	pages := report.Pages{Title: download.Name, Book: book}
	pages.Source = func(entry *marks.Entry) ([]byte, error) { return grader.Source(ctx, entry) }
	if pages.Copies, err = grader.Copies(ctx, book); err != nil {
		return err
	}
	failed := a.printGradebook(pages, o.json)
	if a.warnAll("", doubts); within.assignment != nil {
		a.Logf("The marks, with any earlier attempts and penalties: arbitru marks --assignment %d\n", work.AssignmentID)
	}
	if o.outputs.feedback != "" {
		if err := a.prepareFeedback(ctx, grader, book); err != nil {
			return err
		}
	}
	return cmp.Or(a.writeOutputs(o.outputs, feedback, pages), failed)
}
