package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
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
	if problem.Dir != "" && !o.task.DryRun {
		if err := school.RecordsIn(grader.Store).FollowFolder(ctx, problem.Problem); err != nil {
			return err
		}
	}
	records, everyone, within, err := a.openScope(ctx, o.scope)
	if err != nil {
		return err
	}
	a.warnOfNamesake(ctx, name, problem)
	filter := store.Filter{Problem: problem.Name, BankID: problem.BankID, AssignmentID: int64(o.scope.assignment)}
	if within.assignment != nil && !slices.ContainsFunc(within.assignment.Problems, problem.Is) {
		return notInAssignment(name, within.assignment)
	}
	versions, err := latestVersions(ctx, records.Bank, everyone, problem)
	if err != nil {
		return err
	}
	changes, current, err := grader.Rejudge(ctx, filter, func(assignment int64) judging.Task {
		task := o.task
		task.Problem = versions[assignment]
		task.Skip = task.Skip || everyone.Assignment(assignment).SkipsTests(task.Afresh)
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
	for _, assignment := range everyone.Assignments {
		if versions[assignment.ID] == nil || within.assignment != nil && assignment != within.assignment {
			continue
		}
		accept := assignment == within.assignment || assignment.Open(records.Now())
		moves, err := records.Review(intending(ctx), assignment.ID, problem.Name)
		if err == nil && accept {
			err = records.Accept(intending(ctx), assignment.ID, problem.Name)
		}
		if err != nil {
			return err
		}
		a.printReview(name, assignment, moves.List, accept)
	}
	return failure
}

// latestVersions gives a problem as each assignment that has it, and each practice, would judge it now, by the assignment's id.
// Under 0 is the problem itself, for the work that is in none.
func latestVersions(
	ctx context.Context, b *bank.Bank, everyone *roster.Roster, p bank.Problem,
) (map[int64]*problems.Problem, error) {
	versions := map[int64]*problems.Problem{0: p.Problem}
	for _, assignment := range everyone.Assignments {
		entry, found := assignment.Problem(p.Name)
		if !found || !p.Is(entry) {
			continue
		}
		// A contest that served another folder of this name has another problem.
		if p.Dir != "" && entry.BankID != 0 && everyone.Published[entry.BankID].Folder != p.Dir {
			continue
		}
		versions[assignment.ID] = p.Problem
		if bank.IsBuiltin(entry) || bank.IsExercise(entry) {
			secret, err := b.Latest(ctx, entry)
			if err != nil {
				return nil, err
			}
			versions[assignment.ID] = secret.Problem
		}
	}
	if _, isPublished := everyone.Published[p.BankID]; !isPublished {
		return versions, nil
	}
	for _, practice := range everyone.Practices {
		practised, err := b.Of(ctx, school.PracticeEntry(everyone, practice, p.BankID))
		if err != nil {
			return nil, err
		}
		versions[practice.ID] = practised.Problem
	}
	return versions, nil
}

// printChanges returns an error if any submission could not be judged.
func (a *app) printChanges(changes []judging.Change, current int) (failure error) {
	var moved []judging.Change
	tests := 0
	for _, c := range changes {
		tests += c.TestsRun
		if c.Result.Judgement.Verdict == judge.JudgeError {
			failure = fmt.Errorf("submission %d could not be judged, and keeps any score that it had: %s",
				c.Result.ID, c.Result.Judgement.Notes.Lines())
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

func (a *app) printReview(problem string, assignment *roster.Assignment, moves []marks.Move, accepted bool) {
	if len(moves) == 0 {
		return
	}
	title := report.Title("en", assignment)
	if accepted {
		a.Printf("\nThe marks of %s have changed:\n", title)
	} else {
		a.Printf("\n%s has ended, and keeps its marks. \"arbitru rejudge %s --assignment %d\" would change these:\n",
			title, problem, assignment.ID)
	}
	printMoves(a.Terminal, moves)
}
