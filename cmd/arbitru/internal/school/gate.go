package school

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A mark or a standing moves only because a pupil handed in work, a deadline passed, or a teacher was shown
// the move and agreed. Every change to the school passes the gate in this file, so no form has to think of that.

// Actor is whoever makes the changes of a request or a command.
type Actor struct {
	// TeacherID is 0 in a terminal.
	TeacherID int64
	// MayMove says whose marks the actor may see and move. If it is nil, they are everyone's.
	MayMove func(marks.Mark) bool
	// NeedsYes picks the moves that must be agreed to. If it is nil, they are all that cost a pupil something.
	NeedsYes func(marks.Move) bool
	// Agreed is the token of the moves to which the actor has said yes, and Note is why.
	Agreed, Note string
	// Ask, if set, puts the question at once. It is called outside any transaction.
	Ask func(*Moves) bool
	// Tell, if set, is given the moves that were made without a question.
	Tell func(*Moves)

	// If previews is set, every change is rolled back, and its moves are returned as the error.
	previews bool
}

type actorKey struct{}

// As returns a context whose changes are an actor's.
func As(ctx context.Context, actor Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// actorOf returns the actor of a context. If none was named, it returns one who agrees to nothing.
func actorOf(ctx context.Context) Actor {
	actor, _ := ctx.Value(actorKey{}).(Actor)
	return actor
}

func (a Actor) owns(move marks.Move) bool { return a.MayMove == nil || a.MayMove(move.Before.Mark) }

// pupilsIn says whose marks in an assignment are the actor's to move.
func (a Actor) pupilsIn(assignment *roster.Assignment) func(*roster.Person) bool {
	return func(p *roster.Person) bool {
		return a.MayMove == nil || a.MayMove(marks.Mark{Person: p, Assignment: assignment})
	}
}

// Moves is what a change does to the actor's pupils. As an error, it says that the change was not made for want of a yes.
type Moves struct {
	List []marks.Move
	// Fixes are those that a reopened assignment has missed.
	Fixes []MissedFix
	// Token stands for exactly these moves.
	Token string
}

// MissedFix is a problem on whose later version some pupils' work will be judged again.
type MissedFix struct {
	Problem string
	Pupils  []*roster.Person
}

func (m *Moves) Error() string {
	return "nothing was changed, as that would move marks; to agree to the moves, add --yes"
}

func newMoves(list []marks.Move, fixes []MissedFix) *Moves {
	var text strings.Builder
	for _, move := range list {
		fmt.Fprintln(&text, move.Before.Assignment.ID, move.Before.Person.ID)
		if move.Appealed {
			fmt.Fprintln(&text, move.Before.Points, move.After.Points)
		}
		for _, outcome := range []marks.Outcome{move.Before, move.After} {
			fmt.Fprintln(&text, outcome.Text(), outcome.Total, outcome.Place, roster.ClassList(outcome.Classes))
		}
	}
	for _, fix := range fixes {
		fmt.Fprintln(&text, fix.Problem, roster.IDs(fix.Pupils))
	}
	return &Moves{list, fixes, store.Digest(text.String())}
}

type gate struct {
	keeper *roster.Keeper
	sheets *marks.Sheets
	bank   *bank.Bank
}

// change makes a change, unless it moves marks to which its actor has not agreed.
func (g gate) change(ctx context.Context, work func(roster.Change) error) error {
	actor := actorOf(ctx)
	for {
		moves, err := g.attempt(ctx, actor, work)
		if err == nil && actor.Tell != nil && len(moves.List) > 0 && moves.Token != actor.Agreed {
			actor.Tell(moves)
		}
		unagreed, asks := errors.AsType[*Moves](err)
		if !asks || actor.previews || actor.Ask == nil || !actor.Ask(unagreed) {
			return err
		}
		actor.Agreed = unagreed.Token
	}
}

func (g gate) attempt(ctx context.Context, actor Actor, work func(roster.Change) error) (moves *Moves, err error) {
	err = g.keeper.Transact(ctx, func(c roster.Change) error {
		c.TeacherID = actor.TeacherID
		if err := work(c); err != nil {
			return err
		}
		// A new account, class or time may bring stored work into the contest.
		return c.AdoptSubmissions(ctx, 0)
	}, func(c roster.Change, after *roster.Roster) (err error) {
		c.TeacherID = actor.TeacherID
		moves, err = g.check(ctx, actor, c, after)
		return err
	})
	return moves, err
}

// check records a change's moves if they may be made, and returns those that are the actor's to see.
func (g gate) check(ctx context.Context, actor Actor, c roster.Change, after *roster.Roster) (*Moves, error) {
	fixes, after, err := g.fixReopened(ctx, actor, c, after)
	if err != nil {
		return nil, err
	}
	all, err := g.sheets.Moves(ctx, c, after)
	if err != nil {
		return nil, err
	}
	shown := newMoves(roster.Where(all, actor.owns), fixes)
	if !c.NeedsNoYes {
		err = actor.allow(all, shown)
	}
	if err != nil {
		return nil, err
	}
	if actor.previews {
		return nil, shown
	}
	return shown, record(ctx, c, after, all, actor.Note)
}

func (a Actor) allow(all []marks.Move, shown *Moves) error {
	for _, move := range all {
		if move.Costs() && !a.owns(move) {
			return i18n.Refuse(i18n.Forbidden, "refusal.others_marks")
		}
	}
	needsYes := a.NeedsYes
	if needsYes == nil {
		needsYes = func(move marks.Move) bool { return move.Costs() || move.LosesPlace() }
	}
	asks := len(shown.Fixes) > 0 || slices.ContainsFunc(shown.List, needsYes)
	if asks && a.Agreed != shown.Token {
		return shown
	}
	return nil
}

// fixReopened gives an assignment that is open again the fixes that it missed, so that old work and new
// are judged alike. A colleague's pupils wait for that colleague.
func (g gate) fixReopened(
	ctx context.Context, actor Actor, c roster.Change, after *roster.Roster,
) (fixes []MissedFix, _ *roster.Roster, err error) {
	reopened := roster.Where(after.Assignments, func(a *roster.Assignment) bool {
		before := c.Before.Assignment(a.ID)
		return before != nil && !before.Open(c.Now.Time) && a.Open(c.Now.Time)
	})
	if len(reopened) == 0 {
		return nil, after, nil
	}
	for _, a := range reopened {
		for _, entry := range a.Problems {
			p, err := g.bank.Latest(ctx, entry)
			if errors.Is(err, bank.ErrUnavailable) {
				continue
			} else if err != nil {
				return nil, nil, err
			}
			pupils, err := fix{c, a, entry, p, actor.pupilsIn(c.Before.Assignment(a.ID))}.take(ctx)
			if err != nil {
				return nil, nil, err
			}
			if pupils != nil {
				fixes = append(fixes, MissedFix{entry.Title, pupils})
			}
		}
	}
	if err := c.RaiseRevision(ctx); err != nil {
		return nil, nil, err
	}
	after, err = c.Reread(ctx)
	return fixes, after, err
}

// record keeps each move with its mark. A place that changes only because of someone else's points is not kept.
func record(ctx context.Context, c roster.Change, after *roster.Roster, moves []marks.Move, note string) error {
	note, err := tidyMessage(note, true)
	if err != nil {
		return err
	}
	for _, move := range moves {
		isNew := c.Before.Assignment(move.Before.Assignment.ID) == nil
		moved := move.MovesMark() || move.MovesGradebook() || move.MovesTotal() || move.Appealed || move.MovesMean()
		if move.After.Person == nil || isNew || !moved || move.OnlyReopensExam() {
			continue
		}
		was, became := move.Texts()
		err := c.AddMove(ctx, store.AddMoveParams{
			AssignmentID: move.Before.Assignment.ID, PersonID: move.After.Person.ID,
			TeacherID: sql.NullInt64{Int64: c.TeacherID, Valid: after.Person(c.TeacherID) != nil},
			MovedAt:   c.Now, Reason: cmp.Or(c.Reason, i18n.Text("move.because.changed")), Note: note,
			Was: was, Became: became,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
