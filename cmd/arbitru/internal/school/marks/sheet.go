package marks

import (
	"context"
	"maps"
	"sync"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/cmd/arbitru/internal/store"
)

// Sheet is everyone's work in an assignment. It is never changed once made, so viewers share it.
type Sheet struct {
	*register.Assignment
	// Work is by person, and has only those with a submission that counts.
	Work map[int64]Work
	// Graded lists the problems that anyone's mark is out of.
	Graded []store.AssignmentProblem
	// Standings is the scoreboard, which is worked out for its first viewer.
	Standings func() *Standings

	register *register.Register
	stamp    store.StampRow
	only     func(*register.Person) bool
}

// Sheets works each sheet out once for each change, and then only for the pupils whom the change touched.
type Sheets struct {
	Store *store.Store
	// Bank is asked only for the groups of an output task.
	Bank  *bank.Bank
	slots sync.Map // sheetKey to *slot
	// folders has the problems that were read from a contest's folder while it was not being served, by their path.
	folders sync.Map
}

type sheetKey struct {
	assignment int64
	Reading
}

// A slot makes viewers who come together wait for one of them.
type slot struct {
	sync.Mutex
	sheet *Sheet
}

// Of returns an assignment's sheet as the database has it now.
func (s *Sheets) Of(
	ctx context.Context, r *register.Register, a *register.Assignment, reading Reading,
) (*Sheet, error) {
	stamp, err := s.Store.Stamp(ctx)
	if err != nil {
		return nil, err
	}
	stored, _ := s.slots.LoadOrStore(sheetKey{a.ID, reading}, &slot{})
	slot := stored.(*slot)
	slot.Lock()
	defer slot.Unlock()
	old := slot.sheet
	if old != nil && old.register == r && old.stamp.Submission >= stamp.Submission &&
		old.stamp.Judgement >= stamp.Judgement {
		return old, nil
	}
	sheet := &Sheet{Assignment: a, Work: map[int64]Work{}, register: r, stamp: stamp}
	var touched []int64
	if old != nil && old.Edition == a.Edition && old.register.Recounts == r.Recounts {
		touched, err = s.Store.EntrantsSince(ctx, old.stamp.Submission, a.ID, old.stamp.Judgement)
		if err == nil && len(touched) == 0 && old.register == r {
			same := *old
			same.stamp, slot.sheet = stamp, &same
			return &same, nil
		}
		maps.Copy(sheet.Work, old.Work)
	} else {
		touched, err = s.Store.Entrants(ctx, a.ID)
	}
	for i := 0; err == nil && i < len(touched); i++ {
		if sheet.Work[touched[i]], err = s.readWork(ctx, a, touched[i], reading); len(sheet.Work[touched[i]]) == 0 {
			delete(sheet.Work, touched[i])
		}
	}
	if err != nil {
		return nil, err
	}
	sheet.Graded, sheet.Standings = register.Where(a.Problems, sheet.grades), sync.OnceValue(sheet.rank)
	slot.sheet = sheet
	return sheet, nil
}

func (s *Sheet) grades(problem store.AssignmentProblem) bool {
	if problem.Part == register.MainPart {
		return true
	}
	for id, work := range s.Work {
		if p := s.register.Person(id); p != nil && s.Included(p) && s.countsFor(work, problem) {
			return true
		}
	}
	return false
}

// countsFor takes the parts that a pupil has worked in. The main one counts for all,
// but for those who worked only on what a contest served on another day.
func (s *Sheet) countsFor(work Work, problem store.AssignmentProblem) bool {
	anotherDay := false
	for _, other := range s.Problems {
		if _, tried := work[other.Name]; tried && other.Part == problem.Part {
			return true
		} else if tried && !other.Hidden {
			anotherDay = true
		}
	}
	return problem.Part == register.MainPart && !anotherDay
}

// Among returns the sheet for some of its pupils.
func (s *Sheet) Among(only func(*register.Person) bool) *Sheet {
	narrowed := *s
	narrowed.only = only
	return &narrowed
}

// Lists reports whether a pupil has a mark here: as a member, or as a former one who earned or was given one.
func (s *Sheet) Lists(p *register.Person) bool {
	if s.only != nil && !s.only(p) {
		return false
	}
	return s.Includes(p) || s.Included(p) && (s.Work[p.ID] != nil || s.Arrangements[p.ID].OwnMark != "")
}

// Listed returns those whom it Lists.
func (s *Sheet) Listed() []*register.Person { return register.Where(s.register.People, s.Lists) }
