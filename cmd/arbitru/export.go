package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/formats/exporter"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
	"arbitru/judge/message"
)

func (a *app) exportCommand() *cobra.Command {
	var target, out string
	targets := strings.Join(exporter.Targets(), ", ")
	command := &cobra.Command{
		Use:   "export PROBLEM --to FORMAT --out PATH",
		Short: "Write a problem in another judge's format",
		Long: `Export writes a problem's tests, groups, limits, checker, statement and solutions as Kilonova,
Kattis or CMS takes them, and prints what will be different there.`,
		Example: `  arbitru export gondola --to kilonova --out gondola.zip
  arbitru export ./sume --to cms --out contest/sume`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			if target = strings.ToLower(target); !slices.Contains(exporter.Targets(), target) {
				return badInput("--to %.40q is no format that can be written; write one of %s", target, targets)
			}
			return a.export(c.Context(), args[0], target, out)
		},
	}
	command.Flags().StringVar(&target, "to", "", "the `FORMAT`: "+targets)
	command.Flags().StringVar(&out, "out", "", "a new .zip, or a new or empty folder, at `PATH`")
	_ = command.MarkFlagRequired("to")
	_ = command.MarkFlagRequired("out")
	_ = command.RegisterFlagCompletionFunc("to",
		cobra.FixedCompletions(exporter.Targets(), cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (a *app) export(ctx context.Context, name, target, out string) error {
	if out == "" {
		return badInput("--out is empty; name a new folder or .zip")
	}
	problem, local, err := a.openBoth(ctx, name)
	if err != nil {
		return err
	}
	tests, err := local.Tests(ctx, problem)
	if err != nil {
		return err
	}
	planned, err := exporter.Plan(problem, tests, target)
	if err != nil {
		return badInput("cannot export %s to %s: %w", problem.Name, target, err)
	}
	if err := a.writePackage(ctx, local, planned, out); err != nil {
		return err
	}
	if len(planned.Losses) > 0 {
		a.Line(terminal.Doubt, "Not carried over, so scores may differ there:")
		a.Block(englishLines(planned.Losses))
	}
	if len(planned.Notes) > 0 {
		a.Line(terminal.Heading, "Notes:")
		a.Block(englishLines(planned.Notes))
	}
	a.Printf("Wrote %s for %s to %s\n", problem.Name, target, out)
	return nil
}

// englishLines gives each text a line.
func englishLines(texts []message.Text) string { return strings.Join(i18n.EachInEnglish(texts), "\n") }

// writePackage works in a staging folder, so that out is either whole or as it was.
func (a *app) writePackage(ctx context.Context, local *judge.Local, planned *exporter.Package, out string) error {
	isZip, parent := strings.EqualFold(filepath.Ext(out), ".zip"), filepath.Dir(filepath.Clean(out))
	entries, err := os.ReadDir(out)
	if err == nil && !isZip && len(entries) == 0 {
		parent = out // it may be a shell's own folder, so it stays
	} else if exists(out) {
		return cannotWrite(out, errors.New("it exists; name a new .zip, or a new or empty folder"))
	}
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return cannotWrite(out, err)
	}
	staging, err := disk.NewStaging(parent)
	if err != nil {
		return cannotWrite(out, err)
	}
	defer staging.Remove()
	made := filepath.Join(staging.Path, "package")
	progress := func(done, total int) { a.Statusf("%d of %d files written", done, total) }
	if isZip {
		err = disk.Write(made, func(to io.Writer) error { return planned.WriteZip(ctx, local, to, progress) })
	} else {
		err = planned.WriteFolder(ctx, local, made, progress)
	}
	failure, isFile := errors.AsType[*fs.PathError](err)
	switch {
	case isFile && strings.HasPrefix(failure.Path, made):
		return cannotWrite(out, err)
	case err != nil:
		return err
	case parent == out:
		return cannotWrite(out, moveAll(made, out))
	default:
		return cannotWrite(out, os.Rename(made, out))
	}
}
