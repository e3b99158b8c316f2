package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems"
	"arbitru/problems/protocol"
)

type importOptions = importer.Options

func (a *app) importCommand() *cobra.Command {
	var out string
	var o importOptions
	var all, json bool
	command := &cobra.Command{
		Use:   "import PATH --out DIR",
		Short: "Make a problem folder of another judge's tests",
		Long: `Import reads a folder, zip, RAR, 7z or tar of olympiad, infoarena, Kilonova, Kattis, Polygon or CMS
tests, writes a problem folder, and prints what it understood and what it could not carry over.
An olympiad's statement gives the limits, and its jury's sources are run to prove the import.
With --all it takes a whole year, and writes each problem as DIR/NAME. Flags win over the archive.`,
		Example: `  arbitru import teste --out covor --time 0.5s --memory 2MB
  arbitru import oji2012.zip --all --out oji2012
  arbitru import kilonova-export.zip --out sume
  arbitru import teste.zip --out cuburi --time 1s --memory 64MB --checker verif.cpp --protocol oji`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error {
			if out == "" {
				return badInput("--out is empty; name a new folder")
			}
			o.Prove = true
			complete, err := a.withLanguagesAndProgress(o)
			if err != nil {
				return err
			} else if all {
				return a.importAll(c.Context(), args[0], out, complete, json)
			}
			return a.importArchive(c.Context(), args[0], out, complete, json)
		},
	}
	command.Flags().BoolVar(&all, "all", false, "import every problem that is found, each as DIR/NAME")
	jsonFlag(command, &json)
	a.jobsFlag(command)
	command.Flags().StringVar(&out, "out", "", "the new or empty folder `DIR` to write to")
	limitFlags(command, &o.Time, &o.Memory)
	archiveFlags(command, &o)
	_ = command.MarkFlagRequired("out")
	_ = command.MarkFlagDirname("out")
	return command
}

// archiveFlags adds the flags that say what an archive of tests does not, other than its limits.
func archiveFlags(command *cobra.Command, o *importOptions) {
	flags, protocols := command.Flags(), protocol.Names()
	protocol := func(text string) (string, error) {
		if text = strings.ToLower(text); !slices.Contains(protocols, text) {
			return "", fmt.Errorf("write one of %s", strings.Join(protocols, ", "))
		}
		return text, nil
	}
	lines := func(text string) (int, error) {
		n, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return 0, errors.New("write a number of lines, such as 1")
		}
		return int(n), nil
	}
	flags.StringVar(&o.IO, "io", "", "programs use `NAME`.in and NAME.out, "+
		"or with \"stdio\" the standard streams (default: by the tests' names)")
	flags.StringVar(&o.Checker, "checker", "",
		"the source `FILE` of the tests' checker, or \"none\" to ignore the archive's")
	flags.Var(parsed[string]{&o.Protocol, protocol, strings.ToLower}, "protocol",
		"how the checker is run, a `PROTOCOL`: "+strings.Join(protocols, ", "))
	flags.StringVar(&o.Groups, "groups", "", "the tests' `GROUPS` as infoarena writes them, such as '1-3,5;4'")
	flags.Var(parsed[int]{&o.SkipAnswerLines, lines, strconv.Itoa}, "skip-answer-lines",
		"drop the first `N` lines of every answer")
	_ = command.RegisterFlagCompletionFunc("protocol",
		cobra.FixedCompletions(protocols, cobra.ShellCompDirectiveNoFileComp))
}

// withLanguagesAndProgress completes the options with what is not the user's to say.
func (a *app) withLanguagesAndProgress(o importOptions) (importOptions, error) {
	local, err := a.openJudge()
	if err != nil {
		return o, err
	}
	return importer.WithJudge(o, local, a.Progress), nil
}

func inEnglish(fact importer.Fact) string { return strings.Join(i18n.In("en").Render(fact.Text), ", ") }

// printAccount starts each warning with prefix, as those go to another stream.
func (a *app) printAccount(report importer.Report, prefix string) {
	var rows [][]terminal.Cell
	for _, fact := range report.Understood {
		subject := terminal.Cell{Text: fact.Subject, Tone: terminal.Heading}
		rows = append(rows, []terminal.Cell{subject, terminal.Text(inEnglish(fact))})
	}
	a.Table(nil, rows)
	if len(report.Lost) > 0 {
		a.Line(terminal.Doubt, "\nNot carried over:")
		a.Block(englishLines(report.Lost))
	}
	if len(report.Questions) > 0 {
		a.Line(terminal.Doubt, "\nTo answer before it is published:")
	}
	for _, q := range report.Questions {
		a.Block(fmt.Sprintf("%s: %s", q.Topic, i18n.English(q.Wording)))
	}
	a.warnAll(prefix, i18n.EachInEnglish(report.Warnings))
}

func (a *app) importArchive(ctx context.Context, path, out string, o importOptions, json bool) error {
	report, err := importer.Import(ctx, path, out, o)
	if err != nil {
		return importFailure(path, out, err)
	}
	if json {
		a.JSON(lineOf(importer.Outcome{Name: report.Name, Folder: out, Report: report}))
		return nil
	}
	a.printAccount(report, "")
	// A bare name could be that of a built-in problem.
	if !strings.Contains(out, "/") && out != "." {
		out = "./" + out
	}
	switch {
	case len(report.Questions) > 0:
		a.Printf("\nWrote %s to %s. To check it and answer its questions, run: arbitru verify %[2]s\n",
			report.Name, out)
	case report.HasSolutions:
		a.Printf("\nWrote %s to %s. To check its solutions, run: arbitru verify %[2]s\n", report.Name, out)
	default:
		a.Printf("\nWrote %s to %s. To try it, run: arbitru judge %[2]s SOURCE\n", report.Name, out)
	}
	return nil
}

func (a *app) warnAll(prefix string, warnings []string) {
	for _, warning := range warnings {
		a.Logf("warning: %s%s\n", prefix, warning)
	}
}

func importFailure(path, out string, err error) error {
	if failure, ok := errors.AsType[*importer.WriteError](err); ok {
		return cannotWrite(out, failure.Err)
	}
	return badInput("cannot import %s: %w", path, err)
}

// importsPath is where an archive is a problem's folder for as long as one command runs.
func importsPath() (string, error) {
	cache, err := cachePath()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(cache, "imports"))
}

// openProblemOrArchive also takes what import does, for as long as the command runs.
func (a *app) openProblemOrArchive(ctx context.Context, name string, o importOptions) (p bank.Problem, _ error) {
	scratch, err := importsPath()
	if err != nil {
		return p, err
	}
	if !isArchive(name) {
		if o.ChangesTests() {
			return p, badInput("--io, --checker, --protocol, "+
				"--groups and --skip-answer-lines are for a folder or archive of tests, not for %s", name)
		}
		disk.Sweep(scratch)
		return a.findProblem(ctx, name)
	}
	if o, err = a.withLanguagesAndProgress(o); err != nil {
		return p, err
	}
	imported, err := importer.OpenTemporary(ctx, name, scratch, o)
	if errors.Is(err, importer.ErrNoTests) {
		return p, badInput("%s has no problem.toml, and %w", name, err)
	} else if err != nil {
		return p, importFailure(name, scratch, err)
	}
	a.closers = append(a.closers, imported.Close)
	for _, fact := range imported.Report.Understood {
		a.Logf("%s: %s\n", fact.Subject, inEnglish(fact))
	}
	for _, lost := range imported.Report.Lost {
		a.Logf("not carried over: %s\n", i18n.English(lost))
	}
	a.warnAll("", i18n.EachInEnglish(imported.Report.Warnings))
	return bank.Problem{Problem: imported.Problem}, nil
}

// isArchive leaves to the loader whatever it can explain better, such as a problem.toml.txt.
func isArchive(nameOrPath string) bool {
	info, err := os.Stat(nameOrPath)
	if err != nil || slices.Contains(problems.Builtins(), nameOrPath) || bank.NamesExercise(nameOrPath) {
		return false
	}
	if !info.IsDir() {
		return archive.IsArchiveName(nameOrPath) || strings.EqualFold(filepath.Ext(nameOrPath), ".kpp")
	}
	return !slices.ContainsFunc([]string{"problem.toml", "Problem.toml", "problem.toml.txt"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(nameOrPath, name))
		return err == nil
	})
}
