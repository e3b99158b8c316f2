package school

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

var terms = flag.Int("terms", 30, "how many random terms TestRandomTerms plays")

const stepsInATerm = 60

// In a random term, every gradebook must agree with the model after each step,
// and no earned mark may move unless its teacher is shown that move and agrees.
func TestRandomTerms(t *testing.T) {
	slow(t)
	seen, played := map[string]int{}, 0
	for seed := range uint64(*terms) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			played++
			term := newTerm(t, seed, seen)
			for range stepsInATerm {
				term.step()
			}
		})
	}
	t.Log(seen)
	for _, event := range []string{
		"agreed", "declined", "refused", "unasked", "reopened", "rejudged", "restarted",
		"appealed", "undone", "mean lowered",
	} {
		if seen[event] == 0 && played >= 30 {
			t.Errorf("no change was %s", event)
		}
	}
}

type term struct {
	*bench
	model
	random  *rand.Rand
	seen    map[string]int
	history []string
}

var (
	classNames   = []string{"A", "B"}
	problemNames = []string{"p", "q"}
	versions     = []answers{ones, graded, {2, 2, 1, 3}, {3, 3, 3, 1}}
)

func newTerm(t *testing.T, seed uint64, seen map[string]int) *term {
	x := &term{bench: newBench(t), random: rand.New(rand.NewPCG(seed, 22)), seen: seen}
	x.model = model{
		scales: map[string][2]int64{"A": {1, 10}, "B": {1, 10}}, pupils: map[int64]string{}, versions: map[string]answers{},
		rounds: map[string]bool{},
	}
	for _, name := range problemNames {
		x.versions[name] = pick(x, versions)
		x.publish(name, x.versions[name])
	}
	for range 4 {
		x.enrol()
	}
	x.giveHomework()
	return x
}

func pick[T any](x *term, from []T) T { return from[x.random.IntN(len(from))] }

func (x *term) pupil() int64 { return pick(x, slices.Sorted(maps.Keys(x.pupils))) }

func (x *term) teacherOf(class string) int64 {
	return map[string]int64{"A": x.boss, "B": x.colleague}[class]
}

// someTime is on the half second, so that it never meets a step.
func (x *term) someTime(fromDays, toDays int) time.Time {
	hours := 24*fromDays + x.random.IntN(24*(toDays-fromDays))
	return x.bench.now.Add(time.Duration(hours)*time.Hour + time.Second/2)
}

func (x *term) note(format string, args ...any) {
	x.history = append(x.history, fmt.Sprintf(format, args...))
}

func (x *term) fail(format string, args ...any) {
	x.Helper()
	x.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(x.history, "\n"))
}

func (x *term) step() {
	x.wait(time.Minute)
	x.model.now = x.bench.now
	pick(x, []func(){
		x.handIn, x.handIn, x.handIn, x.handIn, x.handIn, x.handIn, x.handIn, x.handIn, x.passTime, x.passTime,
		x.enrol, x.giveHomework, x.editHomework, x.editHomework, x.arrangeFor, x.arrangeFor, x.reassign, x.changeScale,
		x.movePupil, x.mergePupils, x.removePupil, x.publishFix, x.acceptFix, x.restart,
		x.appealFor, x.appealFor, x.appealFor, x.turnRounding, x.turnMean,
	})()
	x.model.now = x.bench.now
	x.judgeAll()
	x.compare()
}

func (x *term) compare() {
	x.Helper()
	for _, class := range classNames {
		got := slices.Sorted(slices.Values(x.bench.gradebook(class)))
		if diff := cmp.Diff(x.model.gradebook(class), got); diff != "" {
			x.fail("the gradebook of %s (-model +school):\n%s", class, diff)
		}
	}
	for _, h := range x.homework {
		got := slices.Sorted(slices.Values(x.bench.ranking(h.id)))
		if diff := cmp.Diff(x.model.ranking(h), got); diff != "" {
			x.fail("the ranking of %d (-model +school):\n%s", h.id, diff)
		}
	}
}

func (x *term) passTime() {
	x.wait(time.Duration(x.random.IntN(40)) * time.Hour)
	x.note("it is %v", x.bench.now)
}

func (x *term) enrol() {
	name, class := fmt.Sprint("pupil", len(x.stays)), pick(x, classNames)
	id := x.add(name, false, class)
	x.pupils[id] = name
	x.stays = append(x.stays, modelStay{pupil: id, class: class, joined: x.bench.now})
	x.note("%s (%d) joins %s", name, id, class)
}

func (x *term) giveHomework() {
	problem, classes := pick(x, problemNames), pick(x, [][]string{{"A"}, {"B"}, {"A", "B"}})
	h := modelHomework{
		id: x.assign(problem, classes...), classes: classes, given: x.bench.now,
		versions: map[string]answers{problem: x.versions[problem]}, arranged: map[int64]modelArrangement{},
		appeals: map[modelCell]modelAppeal{}, leftOut: map[string]bool{},
	}
	x.drawSettings(&h, x.someTime(0, 4))
	check(x.edit(x.agreeing(), h.id, h.apply))
	x.homework = append(x.homework, h)
	x.note("given: %+v", h)
}

func (x *term) drawSettings(h *modelHomework, due time.Time) {
	h.due, h.late = due, due.Add(pick(x, []time.Duration{0, 3 * day}))
	h.penalty, h.rule = pick(x, []int64{0, 20, 50}), string(pick(x, marks.Rules))
}

func (h modelHomework) apply(s *Settings) {
	s.DueAt, s.LateUntil, s.Attempts = store.At(h.due), store.At(h.late), h.rule
	s.LatePenalty = store.Points{Points: units.Ratio(h.penalty, 100)}
}

func (x *term) handIn() {
	h, pupil := pick(x, x.homework), x.pupil()
	s := modelSubmission{homework: h.id, pupil: pupil, problem: pick(x, h.problems()), prints: 1 + x.random.IntN(3)}
	if x.classesAt(pupil, h.classes, x.bench.now) == nil && !x.owes(h, pupil) || x.roster().Person(pupil).Removed {
		return
	}
	id, err := x.send(pupil, h.id, s.problem, s.prints)
	if (err == nil) != x.bench.now.Before(h.endFor(pupil)) {
		x.fail("a submission of %d to %d gave %v", pupil, h.id, err)
	}
	if err == nil {
		s.id, s.at, s.judgedOn = id, x.bench.now, h.versions[s.problem]
		x.submitted = append(x.submitted, s)
		x.note("handed in: %+v", s)
	}
}

// A proposal is a change that a teacher of one class tries, or someone in a terminal if that is empty.
type proposal struct {
	class       string
	next        model
	do          func(context.Context) error
	giver, heir int64
	// alsoCosts has the keys of what it costs though no mark moves.
	alsoCosts []string
}

func (x *term) actor(class, agreed string) context.Context {
	if class == "" {
		return As(x.Context(), Actor{Agreed: agreed})
	}
	return As(x.Context(), x.view(x.teacherOf(class)).Actor(agreed, ""))
}

// propose tries a change without a yes, and then perhaps with one.
func (x *term) propose(p proposal) {
	x.Helper()
	var want []string
	foreign := false
	for _, cost := range x.costs(p.next, p.giver, p.heir) {
		want = append(want, cost.key)
		foreign = foreign || p.class != "" && !slices.Contains(cost.classes, p.class)
	}
	want = slices.Compact(slices.Sorted(slices.Values(append(want, p.alsoCosts...))))
	fixes := x.reopen(p)
	err := p.do(x.actor(p.class, ""))
	refusal, _ := errors.AsType[i18n.Error](err)
	switch moves := asked(err); {
	case foreign && refusal.Reason == i18n.Forbidden:
		x.seen["refused"]++
	case !foreign && want == nil && !fixes && err == nil:
		x.seen["unasked"]++
		x.model = p.next
	case !foreign && moves != nil && fixes == (moves.Fixes != nil) && (want != nil || fixes):
		x.compare()
		x.answer(p, moves, want)
	default:
		x.fail("got %v; want the moves %q, another's among them: %v, fixes: %v", err, want, foreign, fixes)
	}
}

// reopen gives the homework that a change opens again the fixes that it missed.
func (x *term) reopen(p proposal) (fixes bool) {
	next := p.next
	for i, h := range next.homework {
		if !x.homework[i].openAt(next.now) && h.openAt(next.now) {
			own := func(pupil int64) bool {
				return p.class == "" || slices.Contains(x.ownersOf(x.homework[i], pupil), p.class)
			}
			fixes = next.takeFixes(h, own, h.problems()...) || fixes
			x.seen["reopened"]++
		}
	}
	return fixes
}

func (x *term) answer(p proposal, moves *Moves, want []string) {
	x.Helper()
	var shown []string
	for _, move := range moves.List {
		if move.Costs() {
			shown = append(shown, fmt.Sprint(move.Before.Assignment.ID, " ", move.Before.Person.ID))
		}
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(shown))); diff != "" {
		x.fail("the moves that are shown (-model +school):\n%s", diff)
	}
	if x.random.IntN(4) == 0 {
		x.note("declined")
		x.seen["declined"]++
		return
	}
	if err := p.do(x.actor(p.class, moves.Token)); err != nil {
		x.fail("with a yes: %v", err)
	}
	x.model = p.next
	x.seen["agreed"]++
	for _, move := range moves.List {
		was, became := move.Texts()
		recorded := x.bench.mark(move.Before.Assignment.ID, move.After.Person.ID).Moves
		if !slices.ContainsFunc(recorded, func(r store.Move) bool {
			return r.MovedAt.Equal(x.bench.now) && r.Was == was && r.Became == became
		}) {
			x.fail("the move of %s is not among %v", move.Before.Person.Name, recorded)
		}
	}
}

func (x *term) editHomework() {
	next, at := x.clone(), x.random.IntN(len(x.homework))
	h := &next.homework[at]
	var added []store.AssignmentProblem
	if problem := pick(x, problemNames); !slices.Contains(h.problems(), problem) {
		h.versions[problem] = x.versions[problem]
		added = append(added, must(x.Bank.Named(x.Context(), problem)).Entry())
	} else {
		x.drawSettings(h, pick(x, []time.Time{h.due, x.someTime(-2, 3)}))
	}
	class := pick(x, h.classes)
	x.note("the teacher of %s edits: %+v", class, *h)
	x.propose(proposal{class: class, next: next, do: func(ctx context.Context) error {
		return x.edit(ctx, h.id, func(s *Settings) {
			h.apply(s)
			s.Problems = append(s.Problems, added...)
		})
	}})
}

func (x *term) arrangeFor() {
	next, pupil := x.clone(), x.pupil()
	h := pick(x, next.homework)
	if !x.wasIn(h, pupil) {
		return
	}
	class := x.ownersOf(h, pupil)[0]
	var arranged modelArrangement
	stored := store.Arrangement{AssignmentID: h.id, PersonID: pupil}
	switch x.random.IntN(4) {
	case 0:
		arranged.excused, stored.Excused = true, true
	case 1:
		arranged.own = big.NewRat(x.random.Int64N(5), 4)
		stored.OwnMark = decimal(x.withDecimals(2, class, arranged.own))
	case 2:
		arranged.due = later(h.due.Add(time.Hour), x.someTime(0, 3))
		stored.DueAt = store.At(arranged.due)
	}
	h.arranged[pupil] = arranged
	x.note("the teacher of %s arranges: %+v", class, stored)
	x.propose(proposal{class: class, next: next, do: func(ctx context.Context) error {
		return x.arrange(ctx, x.teacherOf(class), stored)
	}})
}

// reassign gives a submission to a classmate, or makes it practice.
func (x *term) reassign() {
	if len(x.submitted) == 0 {
		return
	}
	next, owner := x.clone(), x.pupil()
	s := &next.submitted[x.random.IntN(len(next.submitted))]
	h := x.homework[s.homework-1]
	class := x.ownersOf(h, s.pupil)[0]
	note := Annotation{Timing: store.Practice}
	if slices.Contains(x.ownersOf(h, owner), class) {
		note, s.pupil = Annotation{Owner: owner}, owner
	} else {
		s.practice = true
	}
	x.note("the teacher of %s says of submission %d: %+v", class, s.id, note)
	x.propose(proposal{class: class, next: next, do: func(ctx context.Context) error {
		return x.view(x.teacherOf(class)).Annotate(ctx, s.id, Report{}.Seal(), note)
	}})
}

func (x *term) changeScale() {
	next, name := x.clone(), pick(x, classNames)
	scale := pick(x, [][2]int64{{1, 10}, {0, 100}})
	next.scales[name] = scale
	x.note("the scale of %s becomes %v", name, scale)
	settings := people.ClassSettings{Name: name, Scale: fmt.Sprint(scale[0], "-", scale[1]), Teachers: []int64{x.teacherOf(name)}}
	x.propose(proposal{class: name, next: next, do: func(ctx context.Context) error {
		return x.SaveClass(ctx, x.roster().ClassNamed(name).ID, settings)
	}})
}

func (x *term) movePupil() {
	next, pupil, class := x.clone(), x.pupil(), pick(x, classNames)
	next.move(pupil, class)
	x.note("%d moves to %s", pupil, class)
	x.propose(proposal{next: next, do: func(ctx context.Context) error { return x.Move(ctx, pupil, []string{class}, anyClass) }})
}

func (x *term) removePupil() {
	next, pupil := x.clone(), x.pupil()
	next.leaveClasses(pupil, "")
	x.note("%d is removed", pupil)
	x.propose(proposal{next: next, do: func(ctx context.Context) error { return x.Remove(ctx, pupil) }})
}

func (x *term) mergePupils() {
	next, giver, heir := x.clone(), x.pupil(), x.pupil()
	if giver == heir {
		return
	}
	next.merge(giver, heir)
	x.note("%d is merged into %d", giver, heir)
	x.propose(proposal{next: next, giver: giver, heir: heir, do: func(ctx context.Context) error { return x.Merge(ctx, giver, heir) }})
}

// publishFix may stop the server when only some of the work is judged again.
func (x *term) publishFix() {
	problem := pick(x, problemNames)
	x.versions[problem] = pick(x, versions)
	x.note("%s becomes %v", problem, x.versions[problem])
	x.publish(problem, x.versions[problem])
	// Until the judge gets to them, the marks stand, and say that a fix waits.
	x.compare()
	for _, h := range x.homework {
		open := h.openAt(x.bench.now) && slices.Contains(h.problems(), problem)
		if open && x.takeFixes(h, func(int64) bool { return true }, problem) {
			x.seen["rejudged"]++
		}
	}
	if x.random.IntN(2) == 0 {
		x.judgeSome(x.random.IntN(3))
		x.seen["restarted"] += min(1, x.Load().Waiting)
		x.restart()
	}
}

// acceptFix is a teacher's review of an ended homework.
func (x *term) acceptFix() {
	next, at := x.clone(), x.random.IntN(len(x.homework))
	h := next.homework[at]
	if h.openAt(x.bench.now) {
		return
	}
	class := pick(x, h.classes)
	x.note("the teacher of %s reviews %d", class, h.id)
	// A colleague may have looked too, and not agreed.
	for _, looks := range []string{class, pick(x, h.classes)} {
		_, _, err := x.view(x.teacherOf(looks)).Rejudge(x.actor(looks, ""), x.roster().Assignment(h.id), Rejudging{})
		check(err)
	}
	x.judgeAll()
	x.compare()
	next.takeFixes(h, func(pupil int64) bool { return slices.Contains(x.ownersOf(h, pupil), class) }, h.problems()...)
	x.propose(proposal{class: class, next: next, do: func(ctx context.Context) error { return x.Accept(ctx, h.id, "") }})
}
