package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arbitru/problems"
	"arbitru/problems/course"
	"arbitru/problems/units"
)

// A parsed is a flag's value with its own way of being read and shown.
type parsed[T comparable] struct {
	value *T
	parse func(string) (T, error)
	show  func(T) string
}

func (p parsed[T]) Type() string { return "value" }

func (p parsed[T]) String() string {
	if *p.value == *new(T) {
		return ""
	}
	return p.show(*p.value)
}

func (p parsed[T]) Set(text string) (err error) {
	*p.value, err = p.parse(text)
	return err
}

func timeFlag(command *cobra.Command, value *time.Duration, name, usage string) {
	command.Flags().Var(parsed[time.Duration]{value, units.ParseTime, units.Seconds}, name, usage)
}

func limitFlags(command *cobra.Command, limit *time.Duration, memory *units.Bytes) {
	timeFlag(command, limit, "time", "the limit on CPU time, a `TIME` such as 0.5s or 500ms")
	command.Flags().Var(parsed[units.Bytes]{memory, units.ParseBytes, units.Bytes.String},
		"memory", "the limit on memory, a `SIZE` such as 2048KB or 64MB")
}

func counting(value *int, most int) parsed[int] {
	parse := func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("write a whole number from 1 to %d", most)
		}
		return n, nil
	}
	return parsed[int]{value, parse, strconv.Itoa}
}

func countFlag(command *cobra.Command, value *int, name string, most int, usage string) {
	command.Flags().Var(counting(value, most), name, usage)
}

const mostJobs = 256

func (a *app) jobsFlag(command *cobra.Command) {
	countFlag(command, &a.jobs, "jobs", mostJobs, "run `N` programs at once (default: one for each CPU)")
}

func (a *app) languageFlag(command *cobra.Command, value *string) {
	command.Flags().StringVar(value, "lang", "",
		"the language's `ID`, such as cpp20 (default: by the file's extension)")
	complete := func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		var ids []string
		if local, err := a.openJudge(); err == nil {
			for _, l := range local.Languages() {
				ids = append(ids, cobra.CompletionWithDesc(l.ID, l.Name))
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
	_ = command.RegisterFlagCompletionFunc("lang", complete)
}

func problemsFlag(command *cobra.Command, value *[]string) {
	command.Flags().StringArrayVar(value, "problem", nil, "a `PROBLEM` that was set; may be repeated")
	_ = command.RegisterFlagCompletionFunc("problem", completeProblemFlag)
}

// group is a command that only holds others. Cobra would take a mistyped one for a request for help.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	help := func(c *cobra.Command, _ []string) error { return c.Help() }
	parent := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: help}
	parent.AddCommand(commands...)
	return parent
}

func skipFlag(command *cobra.Command, value *bool) {
	command.Flags().BoolVar(value, "skip-tests", false, "skip the tests that can no longer change the score")
}

func withFaultsFlag(command *cobra.Command, value *bool) {
	command.Flags().BoolVar(value, "with-faults", false, "publish a problem even if its check finds faults")
}

func jsonFlag(command *cobra.Command, value *bool) {
	command.Flags().BoolVar(value, "json", false, "print one JSON object a line")
}

// wants checks the arguments against the names in the command's usage line.
func wants(command *cobra.Command, args []string) error {
	positional, _, _ := strings.Cut(command.Use, " --")
	names := strings.Fields(positional)[1:]
	for i, name := range names {
		if i >= len(args) && !strings.HasPrefix(name, "[") {
			return errors.New(strings.TrimSuffix(name, "...") + " is missing")
		}
		if strings.Contains(name, "...") {
			return nil
		}
	}
	if len(args) > len(names) {
		return fmt.Errorf("unexpected argument %q", args[len(names)])
	}
	return nil
}

// completeProblem offers the built-in names for the first argument, the course's after their prefix,
// and files where none fits.
func completeProblem(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	offered := problems.Builtins()
	if strings.HasPrefix(typed, course.Prefix) {
		for _, e := range course.Shipped().Exercises {
			offered = append(offered, course.Prefix+e.Name)
		}
	}
	for _, name := range offered {
		if len(args) == 0 && strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeProblemFlag(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return completeProblem(command, nil, typed)
}
