package main

import (
	"context"
	"fmt"
	"os"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/terminal"
)

// actor is whoever runs a command. They are asked before a mark is lowered, and told of any other move.
func (a *app) actor(ctx context.Context) school.Actor {
	return school.Actor{
		NeedsYes: marks.Move.Lowers,
		Ask: func(moves *school.Moves) bool {
			a.logMoves("This moves these marks:", moves)
			return a.yes || a.Interactive() && a.Confirm(ctx, "Make the change?")
		},
		Tell: func(moves *school.Moves) { a.logMoves("These marks have moved:", moves) },
	}
}

// intending is for a command whose stated job is to move marks, and which says itself what it did.
func intending(ctx context.Context) context.Context {
	return school.As(ctx, school.Actor{NeedsYes: func(marks.Move) bool { return false }})
}

// logMoves prints moves on standard error, as standard output may hold JSON.
func (a *app) logMoves(heading string, moves *school.Moves) {
	a.Logf("%s\n", heading)
	printMoves(terminal.New(os.Stderr, os.Stderr), moves.List)
}

func printMoves(t *terminal.Terminal, moves []marks.Move) {
	var rows [][]terminal.Cell
	for _, move := range moves {
		p := move.Before.Person
		rows = append(rows, []terminal.Cell{
			terminal.Text(report.Title("en", move.Before.Assignment)), terminal.Text(p.Name), terminal.Text(p.Login),
			terminal.Number(outcomeText(move, move.Before)), terminal.Number(outcomeText(move, move.After)),
		})
	}
	t.Table([]string{"assignment", "user", "login", "from", "to"}, rows)
}

func outcomeText(move marks.Move, outcome marks.Outcome) string {
	mark := i18n.English(outcome.Text())
	if move.MovesGradebook() {
		mark += " in " + roster.ClassList(outcome.Classes)
	}
	switch {
	case move.MovesStanding() && outcome.Place != 0:
		return fmt.Sprintf("%s (place %d, %v p.)", mark, outcome.Place, outcome.Total)
	case move.Appealed && outcome.Marked():
		return fmt.Sprintf("%s (%v p.)", mark, outcome.Points)
	default:
		return mark
	}
}
