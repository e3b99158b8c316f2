package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/problems"
)

func (a *app) newCommand() *cobra.Command {
	var from string
	task := problems.ProgramTask
	command := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a problem folder",
		Long: `New writes a small problem that already works, or a copy of another, for you to edit.
A copy gets a new seed, so that no one can work out its random tests from the original's.`,
		Example: `  arbitru new sums
  arbitru new total --type function
  arbitru new telecabina --from gondola`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error { return a.scaffold(c.Context(), args[0], from, task) },
	}
	command.Flags().StringVar(&from, "from", "", "the `PROBLEM` to copy")
	_ = command.RegisterFlagCompletionFunc("from", completeProblemFlag)
	show := func(task problems.TaskType) string { return string(task) }
	command.Flags().Var(parsed[problems.TaskType]{&task, problems.ParseTaskType, show},
		"type", "what pupils hand in, the `TYPE` program, function, fragment or output")
	command.MarkFlagsMutuallyExclusive("from", "type")
	return command
}

func adviceOnCopy(from string, original *problems.Problem) string {
	advice := "Change name in problem.toml, or its results will mix with those of " + original.Name
	if bank.NamesExercise(from) {
		advice = "Change name in problem.toml, so that it can share an assignment with " + from
	}
	if source := original.Task.Source; source == original.Name {
		advice += `, and have source = "` + source + `" under [task]`
	}
	return advice
}

func (a *app) scaffold(ctx context.Context, dir, from string, task problems.TaskType) error {
	write := func() error { return author.Scaffold(dir, task) }
	advice := "Edit problem.toml and solutions/model.cpp"
	if from != "" {
		problem, err := a.openProblem(ctx, from)
		if err != nil {
			return err
		}
		write = func() error { return author.Copy(dir, problem) }
		advice = adviceOnCopy(from, problem)
	}
	if err := write(); errors.Is(err, author.ErrNotEmpty) {
		return badInput("cannot start a problem in %s: %w", dir, err)
	} else if err != nil {
		return cannotWrite(dir, err)
	}
	// A bare name could be that of a built-in problem.
	if dir = filepath.Clean(dir); !strings.Contains(dir, "/") && dir != "." {
		dir = "./" + dir
	}
	a.Printf("Wrote %s. %s; then run: arbitru verify %s\n", dir, advice, dir)
	return nil
}
