package main

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/cmd/arbitru/internal/problem/strengthen"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
)

type strengthenOptions struct {
	duration     time.Duration
	inputs       int
	dryRun, json bool
}

func (a *app) strengthenCommand() *cobra.Command {
	o := strengthenOptions{duration: strengthen.UsualTime}
	command := &cobra.Command{
		Use:   "strengthen PROBLEM",
		Short: "Find the mistakes that the tests miss, and add tests that catch them",
		Long: `Strengthen makes small mistakes in the right solutions. For those that pass every test, for listed wrong
solutions that do, and for stored submissions with full marks, it looks for inputs on which they fail.
It adds up to twenty tests to problem.toml, and keeps the total, the groups and the claims.`,
		Example: `  arbitru strengthen ./sums
  arbitru strengthen gondola --dry-run --for 2m`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE:              func(c *cobra.Command, args []string) error { return a.strengthen(c.Context(), args[0], o) },
	}
	timeFlag(command, &o.duration, "for", "how long to work, a `TIME` such as 30s or 2m")
	const mostInputs = 10_000_000
	countFlag(command, &o.inputs, "inputs", mostInputs, "draw `N` inputs, however long that takes, instead of working for a time")
	command.MarkFlagsMutuallyExclusive("for", "inputs")
	command.Flags().BoolVar(&o.dryRun, "dry-run", false, "show what would be added, and change nothing")
	jsonFlag(command, &o.json)
	a.jobsFlag(command)
	return command
}

func (a *app) strengthen(ctx context.Context, name string, o strengthenOptions) error {
	// A setter may have no database, and this command must not create one.
	find := a.lookUpProblem
	if a.hasDatabase() {
		find = a.findProblem
	}
	p, err := find(ctx, name)
	if err == nil && !o.dryRun {
		err = a.checkEditable(ctx, p, "add --dry-run")
	}
	if err != nil {
		return err
	}
	options := strengthen.Options{
		Problem:  p.Problem,
		For:      o.duration,
		Inputs:   o.inputs,
		Filter:   store.Filter{Problem: p.Name, BankID: p.BankID},
		Progress: a.Strengthening,
	}
	if a.hasDatabase() {
		var grader judging.Judge
		grader, err = a.openGrader(ctx, poolOptions{})
		options.Judge = grader.Local
		options.Stored = &grader
	} else {
		options.Judge, err = a.openJudge()
	}
	if err != nil {
		return err
	}
	result, err := strengthen.Run(ctx, options)
	if err == nil && !o.dryRun {
		err = a.applyChange(ctx, p, result.Change)
	}
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		a.Logf("warning: %s\n", i18n.English(warning))
	}
	if o.json {
		a.JSON(terminal.StrengthenedJSON(result, o.dryRun))
	} else {
		a.Strengthened(result)
		a.printApplied(name, p, result, o.dryRun)
	}
	if len(result.Disagreements) > 0 {
		return &exitError{status: statusNo}
	}
	return nil
}

func (a *app) printApplied(name string, p bank.Problem, result strengthen.Result, dryRun bool) {
	added := counted(len(result.Tests), "test")
	if result.Repair != "" && len(result.Tests) == 0 {
		added = "The repair"
	} else if result.Repair != "" {
		added += " and the repair"
	}
	switch {
	case result.IsEmpty():
		a.Line(terminal.Good, "No test to add was found.")
	case dryRun:
		a.Line(terminal.Doubt, "%s would be added. Nothing was changed.", added)
	case p.BankID != 0:
		a.Line(terminal.Good, "%s added, in a draft. Publish it on the problem's page in the bank.", added)
	case len(result.Moves) > 0:
		a.Line(terminal.Good, "%s added to problem.toml. To bring the marks up to date: arbitru rejudge %s", added, name)
	default:
		a.Line(terminal.Good, "%s added to problem.toml.", added)
	}
}

// checkEditable fails if new tests could not be saved, so that no search is wasted. Its error advises otherwise.
func (a *app) checkEditable(ctx context.Context, p bank.Problem, otherwise string) error {
	switch {
	case p.BankID != 0 && !p.Exercise:
		if newest, err := a.db.NewestVersionOf(ctx, p.BankID); err != nil || newest == p.VersionID {
			return err
		}
		return badInput("%s has a draft in the bank; publish or discard it first, or %s", p.Name, otherwise)
	case p.Dir == "":
		return badInput(`%s is built in, and cannot change; copy it with "arbitru new DIR --from %[1]s", or %s`,
			p.FullName(), otherwise)
	}
	staging, err := disk.NewStaging(p.Dir)
	if err == nil {
		staging.Remove()
	}
	return cannotWrite(p.Dir, err)
}

// applyChange writes problem.toml last, so that the folder loads whenever it is stopped.
func (a *app) applyChange(ctx context.Context, p bank.Problem, change strengthen.Change) error {
	if change.IsEmpty() {
		return nil
	} else if p.BankID != 0 {
		return (&bank.Bank{Store: a.db}).AddTests(ctx, p, change)
	}
	folder, err := os.OpenRoot(p.Dir)
	if err != nil {
		return cannotWrite(p.Dir, err)
	}
	defer folder.Close()
	if now, err := folder.ReadFile(manifest.Name); err != nil || !bytes.Equal(now, change.Replaces) {
		return badInput("%s has changed meanwhile, so nothing was added; run the command again", manifest.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(change.Files)) {
		if name != manifest.Name {
			err = errors.Join(err, folder.MkdirAll(filepath.Dir(name), 0o777), folder.WriteFile(name, change.Files[name], 0o666))
		}
	}
	if err == nil {
		err = disk.Replace(filepath.Join(p.Dir, manifest.Name), disk.CopyOf(bytes.NewReader(change.Files[manifest.Name])))
	}
	return cannotWrite(p.Dir, err)
}
