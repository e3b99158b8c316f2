package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/grading/uploads"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
)

type gradeOptions struct {
	pool             poolOptions
	scope            scopeOptions
	problems         []string
	pattern          string
	rule             marks.Rule
	json, late, skip bool
	choices          gradeChoices
	outputs          gradeOutputs
}

func (a *app) gradeCommand() *cobra.Command {
	o := gradeOptions{rule: marks.Best}
	command := &cobra.Command{
		Use:   "grade PATH --problem PROBLEM",
		Short: "Grade a class from a folder or archive of pupils' work",
		Long: `Grade finds each pupil's sources in a download from Moodle or Canvas, or in folders or files named for
the pupils, judges them and prints the marks. Run again, it does only what is new or was cut short.
With --assignment the work goes into the class's gradebook, and the problems, the results and the rules
for feedback are the assignment's. What --owner, --leave-out and --file choose is remembered there.`,
		Example: `  arbitru grade tema.zip --problem gondola --problem gladiatori --out note.xlsx --out report.html
  arbitru grade tema.zip --problem gondola --worksheet Grades.csv --feedback feedback
  arbitru grade tema.zip --class 9A --assignment 3
  arbitru grade tema.zip --assignment 3 --owner 'Ana Pop=ana.pop' --file 'Dan Rus/p2.cpp=gondola'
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
	o.choices.addFlags(command)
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
	if len(o.outputs.files) > 0 {
		// A core is idle now, but at the end this would hold everything up.
		go report.Prepare(o.outputs.language)
	}
	upload, err := a.planUpload(ctx, o)
	if err != nil {
		return err
	}
	read, err := readOptions(o.pattern, upload.Problems)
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
	a.Statusf("reading %s", path)
	read.Identify = j.Local.Identify
	if upload.Download, err = homework.Read(ctx, download, read); err != nil {
		return err
	}
	if len(upload.Pupils) == 0 {
		a.printUnused(upload.Unused)
		return badInput("%s holds no pupil's work; "+
			"give a folder or zip with a folder or file named for each pupil, or use --pattern", path)
	}
	upload.Name = download.Name
	return a.gradeUpload(ctx, grading.Grader{Judge: j}, path, upload, o)
}

// gradeUpload stores nothing until all that the teacher asked for is known to be possible.
func (a *app) gradeUpload(
	ctx context.Context, grader grading.Grader, path string, upload *uploads.Upload, o gradeOptions,
) error {
	records, everyone, within, err := a.openScope(ctx, o.scope)
	if err != nil {
		return err
	}
	upload.Assignment, upload.Candidates = within.assignment, within.candidates(everyone)
	if err := upload.Prepare(ctx, records.Store, everyone); err != nil {
		return err
	}
	if err := a.choose(ctx, upload, everyone, within, o.choices); err != nil {
		return err
	}
	feedback, err := a.planFeedback(o.outputs, path, upload.Download, everyone)
	if err != nil {
		return err
	}
	notes, err := settleOwners(ctx, records, upload, within)
	if err != nil {
		return err
	}
	a.Statusf("storing the work")
	work, err := upload.Store(ctx, records.Office)
	if err != nil {
		return err
	}
	skip := o.skip || within.assignment.SkipsTests(false)
	book, err := grader.Grade(ctx, records, work, within.assignment, skip)
	if err != nil {
		return err
	}
	if within.assignment == nil {
		book.InUse = grading.InUse(everyone, book.Problems, time.Now())
	}
	pages := report.Pages{Title: upload.Name, Book: book}
	pages.Source = func(entry *grading.Entry) ([]byte, error) { return grader.Source(ctx, entry) }
	if pages.Copies, err = grader.Copies(ctx, book); err != nil {
		return err
	}
	failed := a.printGradebook(pages, o.json)
	a.warnAll("", notes)
	if id := o.scope.assignment; id != 0 {
		a.Logf("The marks: arbitru marks --assignment %d\n", id)
		a.Logf("The uploads, to take one back: arbitru upload list --assignment %d\n", id)
	}
	if o.outputs.feedback != "" {
		if err := a.prepareFeedback(ctx, grader, book); err != nil {
			return err
		}
	}
	return cmp.Or(a.writeOutputs(o.outputs, feedback, pages), failed)
}
