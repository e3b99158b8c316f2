package main

import (
	"cmp"
	"context"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
)

type judgeOptions struct {
	archive        importOptions
	user, language string
	json, skip     bool
}

func (a *app) judgeCommand() *cobra.Command {
	var o judgeOptions
	command := &cobra.Command{
		Use:   "judge PROBLEM SOURCE...",
		Short: "Judge sources on a problem and store the judgements",
		Long: `Judge compiles each source, runs it on every test of the problem and stores the judgement.
A SOURCE of several files is a folder, an archive or a Code::Blocks project. For an output task it holds .out files.
With --time or --memory the limits are not the problem's, and the judgement counts in no gradebook.
PROBLEM may also be a folder or archive of tests, as for import.`,
		Example: `  arbitru judge gondola gondola.cpp
  arbitru judge split --user "Ana Pop" split.pas --json
  arbitru judge ./sums first.cpp second.py --time 2s
  arbitru judge ./teste covor.cpp --time 0.5s --memory 2MB`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			return a.judge(c.Context(), args[0], args[1:], o)
		},
	}
	command.Flags().StringVar(&o.user, "user", "", "whose work it is: a login, or any `NAME` (default: yours here)")
	a.languageFlag(command, &o.language)
	limitFlags(command, &o.archive.Time, &o.archive.Memory)
	archiveFlags(command, &o.archive)
	skipFlag(command, &o.skip)
	a.jobsFlag(command)
	jsonFlag(command, &o.json)
	return command
}

func (a *app) judge(ctx context.Context, name string, paths []string, o judgeOptions) (err error) {
	if o.user, err = cleanName(cmp.Or(o.user, loginName())); err != nil {
		return err
	}
	problem, err := a.openProblemOrArchive(ctx, name, o.archive)
	if err != nil {
		return err
	}
	local, err := a.openJudge()
	if err != nil {
		return err
	}
	sources, err := readSubmissions(ctx, local, problem.Problem, paths, o.language)
	if err != nil {
		return err
	}
	records, _, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	submission := store.Submission{
		Problem: problem.Name, BankID: problem.BankID, TimeOverride: o.archive.Time, MemoryOverride: o.archive.Memory,
	}
	if submission.PersonID, err = records.Owner(ctx, o.user); err != nil {
		return err
	}
	j := judging.Judge{Engine: local, Local: local, Store: records.Store, Status: a.Statusf}
	var worst outcome
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(local.Jobs())
	// Sources are judged side by side, and each waits for the one before it to print.
	turn := make(chan struct{})
	close(turn)
	for i, source := range sources {
		submission.FileName = strings.ToValidUTF8(filepath.Base(source.Name), "?")
		submission.Language, submission.SubmittedAt = source.Language, time.Now()
		id, err := j.Store.Submit(ctx, submission, source.Data)
		if err != nil {
			return cmp.Or(group.Wait(), err)
		}
		mine, next := turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			defer close(next)
			a.Statusf("%s: compiling", source.Name)
			progress := func(p judge.Progress) { a.Statusf("%s: %d of %d tests done", source.Name, p.Done, p.Total) }
			outcome, err := j.Update(ctx, judging.Task{
				ID: id, Problem: problem.Problem, Skip: o.skip, Progress: progress,
			})
			result := outcome.Result
			<-mine
			if err != nil {
				return err
			}
			worst.add(result.Judgement.Verdict)
			if i > 0 && !o.json {
				a.Printf("\n")
			}
			a.printResult(result, problem.Problem, o.json)
			return nil
		})
	}
	return cmp.Or(group.Wait(), worst.err())
}

func (a *app) printResult(result store.Result, p *problems.Problem, json bool) {
	if json {
		a.JSON(report.AsJSON(result))
	} else {
		a.Judgement(result, p)
	}
}

func loginName() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return cmp.Or(os.Getenv("USER"), "anonymous")
}

func cleanName(name string) (string, error) {
	clean, err := people.OwnersName(name)
	if err != nil {
		return "", badInput("the user name %.40q must be 1 to %d characters of plain text", name, people.LongestName)
	}
	return clean, nil
}
