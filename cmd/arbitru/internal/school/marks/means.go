package marks

import (
	"context"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge/message"
)

// Mean is a pupil's in one class.
type Mean struct {
	Class *roster.Class
	Progress
}

func (m *Mean) text() message.Text {
	if m.Counted == 0 {
		return i18n.Text("move.no_mean")
	}
	return i18n.Text("move.mean", "mean", m.Mean)
}

func (m *Mean) inclusion(leftOut bool) message.Text {
	if leftOut {
		return i18n.Text("move.out_of_mean", "class", m.Class.Name)
	}
	return i18n.Text("move.in_mean", "class", m.Class.Name)
}

// lowersMean reports whether a mean falls, or a pupil who had none gets one of overdue work.
func (m Move) lowersMean() bool {
	before, after := m.Before.Mean, m.After.Mean
	if before.Counted == 0 {
		return after.Missing > 0
	}
	return after.Counted > 0 && after.Mean.Cmp(before.Mean) < 0
}

// movesOfMeans lists the means that move because a class leaves an assignment out, or puts it back.
// A change that does so changes nothing else.
func (s *Sheets) movesOfMeans(ctx context.Context, before, after *roster.Roster) (moves []Move, err error) {
	for _, class := range before.Classes {
		next := after.Class(class.ID)
		if next == nil || slices.Equal(class.LeftOut, next.LeftOut) {
			continue
		}
		book, err := s.OfClass(ctx, before, class, nil)
		if err != nil {
			return nil, err
		}
		for at, sheet := range book.Sheets {
			// An assignment that is deleted leaves the list too.
			if after.Assignment(sheet.ID) != nil && class.LeavesOut(sheet.Assignment) != next.LeavesOut(sheet.Assignment) {
				moves = append(moves, book.movesOnTurning(at)...)
			}
		}
	}
	return moves, nil
}

// movesOnTurning lists the means that move if one column goes out of them, or back in.
func (c ClassMarks) movesOnTurning(column int) (moves []Move) {
	for _, row := range c.Rows {
		if row.Marks[column] == nil {
			continue
		}
		turned := row
		turned.Marks = slices.Clone(row.Marks)
		turned.Marks[column] = new(*row.Marks[column])
		turned.Marks[column].LeftOut = !row.Marks[column].LeftOut
		move := Move{Before: c.meanOutcome(row, column), After: c.meanOutcome(turned, column)}
		if i18n.English(move.Before.Text()) != i18n.English(move.After.Text()) {
			moves = append(moves, move)
		}
	}
	return moves
}

func (c ClassMarks) meanOutcome(row PupilRow, column int) Outcome {
	return Outcome{Mark: *row.Marks[column], Listed: true, Mean: &Mean{c.Class, c.Progress(row)}}
}
