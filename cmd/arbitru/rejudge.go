package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

type rejudgeOptions struct {
	task  judging.Task
	scope scopeOptions
}

func (a *app) rejudgeCommand() *cobra.Command {
	var o rejudgeOptions
	command := &cobra.Command{
		Use:   "rejudge PROBLEM",
		Short: "Bring the stored submissions up to date with a changed problem",
		Long: `Rejudge runs again only the tests that a change to the problem, a compiler or languages.toml touched,
whatever has no score yet, and tests that were skipped, unless their assignment skips them.
It shows whose score moves.
The earlier judgements are kept, and "arbitru show" lists them.
An assignment that has ended keeps its marks, unless --assignment names it.`,
		Example: `  arbitru rejudge ./sums --dry-run
  arbitru rejudge ./sums
  arbitru rejudge sums --assignment 3`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE:              func(c *cobra.Command, args []string) error { return a.rejudge(c.Context(), args[0], o) },
	}
	command.Flags().BoolVar(&o.task.DryRun, "dry-run", false, "show what would change, and store nothing")
	command.Flags().BoolVar(&o.task.Afresh, "afresh", false, "run every test again, whatever is stored")
	o.scope.assignmentFlag(command,
		"rejudge only the assignment of this `ID`, and change its marks even if it has ended")
	skipFlag(command, &o.task.Skip)
	a.jobsFlag(command)
	return command
}

func (a *app) rejudge(ctx context.Context, name string, o rejudgeOptions) error {
	problem, err := a.findProblem(ctx, name)
	if err != nil {
		return err
	}
	grader, err := a.openGrader(ctx, poolOptions{})
	if err != nil {
		return err
	}
	records, everyone, within, err := a.openScope(ctx, o.scope)
	if err != nil {
		return err
	}
	a.warnOfNamesake(ctx, name, problem)
	filter := store.Filter{Problem: problem.Name, BankID: problem.BankID, AssignmentID: int64(o.scope.assignment)}
	if within.assignment != nil && !problem.IsIn(within.assignment) {
		return notInAssignment(name, within.assignment)
	}
	changes, current, err := grader.Rejudge(ctx, filter, func(assignment int64) judging.Task {
		task := o.task
		task.Problem, task.Skip = problem.Problem, task.Skip || everyone.Assignment(assignment).SkipsTests(task.Afresh)
		return task
	})
	if err != nil {
		return err
	}
	failure := a.printChanges(changes, current)
	if o.task.DryRun {
		a.Printf("Nothing was stored.\n")
		return failure
	}
	records.Bank.Serve([]bank.Problem{problem}, a.logLine)
	for _, assignment := range everyone.Assignments {
		chosen := assignment == within.assignment
		if !chosen && (within.assignment != nil || !assignment.Ended(time.Now()) || !problem.IsIn(assignment)) {
			continue
		}
		review, err := records.Review(ctx, everyone, assignment, problem.Name)
		if err == nil && chosen {
			err = records.Accept(ctx, assignment, review)
		}
		if err != nil {
			return err
		}
		a.printMoves(name, assignment, review.Moves, chosen)
	}
	return failure
}

// printChanges returns an error if any submission could not be judged.
func (a *app) printChanges(changes []judging.Change, current int) (failure error) {
	var moved []judging.Change
	tests := 0
	for _, c := range changes {
		if tests += c.TestsRun; c.Result.Judgement.Verdict == judge.JudgeError {
			failure = fmt.Errorf("submission %d could not be judged, and keeps any score that it had: %s",
				c.Result.ID, c.Result.Judgement.Message)
		}
		if c.Moved() {
			moved = append(moved, c)
		}
	}
	a.Changes(moved)
	a.Printf("%s rejudged with %s run: %d changed. %d already current.\n",
		counted(len(changes), "submission"), counted(tests, "test"), len(moved), current)
	return failure
}

func (a *app) printMoves(problem string, assignment *register.Assignment, moves []marks.Move, accepted bool) {
	if len(moves) == 0 {
		return
	}
	if title := report.Title("en", assignment); accepted {
		a.Printf("\nThe marks of %s have changed:\n", title)
	} else {
		a.Printf("\n%s has ended, and keeps its marks. \"arbitru rejudge %s --assignment %d\" would change these:\n",
			title, problem, assignment.ID)
	}
	var rows [][]terminal.Cell
	for _, move := range moves {
		rows = append(rows, []terminal.Cell{
			terminal.Text(move.After.Person.Name), terminal.Text(move.After.Person.Login),
			terminal.Number(report.MarkText("en", move.Before)), terminal.Number(report.MarkText("en", move.After)),
		})
	}
	a.Table([]string{"user", "login", "was", "now"}, rows)
}
