package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/report"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

type runOptions struct {
	limits          judge.Limits
	language, stdin string
	repeat          int
	json            bool
}

func (a *app) runCommand() *cobra.Command {
	o := runOptions{limits: judge.Limits{Time: time.Second, Memory: 256 * units.MiB}, repeat: 1}
	command := &cobra.Command{
		Use:   "run SOURCE",
		Short: "Run a source in the sandbox and measure its time and memory",
		Long: `Run compiles a source and runs it in the sandbox, with no problem and nothing stored.
The program's output goes to standard output, and the measurements to standard error.`,
		Example: `  arbitru run sieve.cpp --time 0.5s --memory 2MB
  arbitru run sum.py --stdin numbers.txt --repeat 10 --json
  echo 2 3 | arbitru run sum.c --stdin -`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error { return a.run(c.Context(), args[0], o) },
	}
	limitFlags(command, &o.limits.Time, &o.limits.Memory)
	command.Flags().StringVar(&o.stdin, "stdin", "",
		"the input `FILE`, up to 1024MB, or - for arbitru's own (default: empty)")
	countFlag(command, &o.repeat, "repeat", 1_000_000, "compile once and run `N` times, each in a fresh box")
	a.languageFlag(command, &o.language)
	jsonFlag(command, &o.json)
	return command
}

func (a *app) run(ctx context.Context, path string, o runOptions) error {
	local, err := a.openJudge()
	if err != nil {
		return err
	}
	sources, err := readSources(ctx, local, []string{path}, o.language)
	if err != nil {
		return err
	}
	var stdin *io.SectionReader
	if o.stdin != "" {
		if stdin, err = a.openInput(o.stdin, units.GiB); err != nil {
			return err
		}
	} else if info, err := os.Stdin.Stat(); err == nil && info.Mode()&(os.ModeCharDevice|os.ModeSocket) == 0 &&
		!o.json {
		a.Logf("warning: the program gets no input; to pass this command's own to it, add --stdin -\n")
	}
	var worst outcome
	report := func(run judge.Run, compileLog string) {
		worst.add(run.Verdict)
		if o.json {
			a.JSON(report.RunAsJSON(run, compileLog))
		} else {
			a.printRun(run)
		}
	}
	failed := func(err error) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failure, ok := errors.AsType[*judge.CompileError](err); ok {
			report(judge.Run{Verdict: judge.CompileFailed, Notes: failure.Notes, Stderr: failure.Log}, failure.Log)
		} else {
			report(judge.Run{Verdict: judge.JudgeError, Reason: message.Quote(err.Error())}, "")
		}
		return worst.err()
	}

	a.Statusf("%s: compiling", path)
	program, err := local.Compile(ctx, sources[0])
	if err != nil {
		return failed(err)
	}
	defer program.Close()
	if !o.json {
		a.Logf("%s", program.CompileLog)
	}
	for done := 0; done < o.repeat && a.Err() == nil; done++ {
		a.Statusf("%s: run %d of %d", path, done+1, o.repeat)
		run, err := program.Run(ctx, o.limits, stdin)
		if err != nil {
			return failed(err)
		}
		report(run, program.CompileLog)
	}
	return worst.err()
}

func (a *app) printRun(run judge.Run) {
	a.Printf("%s", endLine(strings.ReplaceAll(string(run.Stdout), "\r\n", "\n")))
	a.Logf("%s%s", endLine(run.Stderr), run.Verdict)
	if run.Wall > 0 {
		a.Logf(": %s, %s", report.Milliseconds(run.CPU), report.Kilobytes(run.Memory))
	}
	a.Logf("\n")
	for line := range strings.Lines(report.RunMessage(run)) {
		a.Logf("  %s", endLine(line))
	}
}

func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
