package school

import (
	"context"
	"fmt"
	"math/big"
	"slices"
)

// The steps of a random term that come after an assignment.

// appealFor sets a pupil's points, or as often as not undoes what was set.
func (x *term) appealFor() {
	next, pupil, at := x.clone(), x.pupil(), x.random.IntN(len(x.homework))
	h := next.homework[at]
	if !x.wasIn(h, pupil) {
		return
	}
	class, cell := x.ownersOf(h, pupil)[0], modelCell{pupil, pick(x, h.problems())}
	appeal := Appeal{AssignmentID: h.id, PersonID: pupil, Problem: cell.problem, Note: fmt.Sprint("step ", len(x.history))}
	if _, found := h.appeals[cell]; found && x.random.IntN(2) == 0 {
		appeal.Undo = true
		delete(h.appeals, cell)
		x.seen["undone"]++
	} else {
		h.appeals[cell] = modelAppeal{pick(x, []int64{0, 750, 5000, 7222, 10000}), x.bench.now}
		appeal.Points = decimal(big.NewRat(h.appeals[cell].hundredths, 100))
		x.seen["appealed"]++
	}
	x.note("the teacher of %s decides: %+v", class, appeal)
	p := proposal{class: class, next: next, do: func(ctx context.Context) error { return x.DecideAppeal(ctx, appeal) }}
	before, _ := x.total(x.homework[at], pupil)
	if after, _ := next.total(h, pupil); after < before {
		p.alsoCosts = []string{fmt.Sprint(h.id, " ", pupil)}
	}
	x.propose(p)
}

func (x *term) turnRounding() {
	next, class := x.clone(), pick(x, classNames)
	next.rounds[class] = !x.rounds[class]
	x.note("%s rounds: %v", class, next.rounds[class])
	x.propose(proposal{class: class, next: next, do: func(ctx context.Context) error {
		return x.RoundMarks(ctx, x.roster().ClassNamed(class).ID, next.rounds[class])
	}})
}

// turnMean leaves a homework out of a class's means, or puts it back.
func (x *term) turnMean() {
	next := x.clone()
	h := pick(x, next.homework)
	class := pick(x, h.classes)
	h.leftOut[class] = !h.leftOut[class]
	x.note("%s leaves out %d: %v", class, h.id, h.leftOut[class])
	p := proposal{class: class, next: next, do: func(ctx context.Context) error {
		return x.CountInMean(ctx, x.roster().ClassNamed(class).ID, h.id, !h.leftOut[class])
	}}
	for pupil := range x.pupils {
		k, before, after := x.model.mark(h, pupil), x.mean(class, pupil), next.mean(class, pupil)
		if !slices.Contains(k.classes, class) || after == nil {
			continue
		}
		falls := before != nil && after.Cmp(before) < 0 && decimal(after) != decimal(before)
		if falls || before == nil && k.word == "missing" {
			p.alsoCosts = append(p.alsoCosts, fmt.Sprint(h.id, " ", pupil))
			x.seen["mean lowered"]++
		}
	}
	x.propose(p)
}
