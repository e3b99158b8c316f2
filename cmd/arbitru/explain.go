package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/diagnose"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

type explainOptions struct {
	job          judge.Job
	language, in string
	json         bool
}

func (a *app) explainCommand() *cobra.Command {
	var o explainOptions
	command := &cobra.Command{
		Use:   "explain PROBLEM SOURCE",
		Short: "Say on which line a source goes wrong, and what to do",
		Long: `Explain judges a source and, if it fails, looks for the cause: a compile error, a fault at run time,
the loop that takes the time, the variables that take the memory, or the wrong file. For a wrong answer it shows a
failing input, the line that prints in a wrong form, or a line where a small change passes every test. It stores nothing.`,
		Example: `  arbitru explain gondola gondola.cpp
  arbitru explain split split.pas --in ro`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			return a.explain(c.Context(), args[0], args[1], o)
		},
	}
	inFlag(command, &o.in)
	command.Flags().Lookup("in").Usage = "the `LANGUAGE` of the explanation: " + strings.Join(i18n.Languages, " or ")
	a.languageFlag(command, &o.language)
	limitFlags(command, &o.job.Time, &o.job.Memory)
	a.jobsFlag(command)
	jsonFlag(command, &o.json)
	return command
}

func (a *app) explain(ctx context.Context, problemName, path string, o explainOptions) error {
	problem, local, err := a.openBoth(ctx, problemName)
	if err != nil {
		return err
	}
	sources, err := readSubmissions(ctx, local, problem, []string{path}, o.language)
	if err != nil {
		return err
	}
	job := o.job
	if job.Source, err = submitted.One(sources, nil); err != nil {
		return badInput("%s: %w", path, err)
	}
	job.Problem = problem
	job.Progress = func(p judge.Progress) { a.Statusf("%s: %d of %d tests done", path, p.Done, p.Total) }
	a.Statusf("%s: compiling", path)
	made, err := local.Judge(ctx, job)
	if err != nil {
		return err
	}
	if made.Verdict == judge.JudgeError {
		return errors.New(made.Notes.Lines())
	}
	a.Statusf("%s: looking for the cause", path)
	findings, err := diagnose.Explain(ctx, local, job, made)
	if err != nil {
		return err
	}
	if o.json {
		for _, f := range findings {
			a.JSON(report.FindingAsJSON(f, o.in))
		}
	} else {
		made.CompileLog = local.NamedLog(job.Source, made.CompileLog)
		a.Explanation(terminal.Explained{File: path, Source: job.Source.Data, Judgement: made, Findings: findings},
			o.in)
	}
	var worst outcome
	worst.add(made.Verdict)
	return worst.err()
}
