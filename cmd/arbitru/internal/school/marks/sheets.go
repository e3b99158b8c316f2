package marks

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Sheets is a cache of the assignments' sheets. After a change it works out again only the pupils whom that touched.
type Sheets struct {
	Store *store.Store
	// Bank is asked for the groups of an output task, and whether a problem has a later version.
	Bank *bank.Bank
	Now  func() time.Time

	slots sync.Map // sheetKey to *slot
	// folders has the problems that an earlier release served, and that are not in the bank yet, by their path.
	folders sync.Map
}

type sheetKey struct {
	assignment int64
	Reading
}

// A slot holds one assignment's sheet. Viewers who ask at the same time wait for one of them to work it out.
type slot struct {
	sync.Mutex
	sheet *Sheet
}

// Of returns an assignment's sheet as the database has it now.
func (s *Sheets) Of(
	ctx context.Context, r *roster.Roster, a *roster.Assignment, reading Reading,
) (*Sheet, error) {
	stamp, err := s.Store.LatestWorkChange(ctx)
	if err != nil {
		return nil, err
	}
	stored, _ := s.slots.LoadOrStore(sheetKey{a.ID, reading}, &slot{})
	slot := stored.(*slot)
	slot.Lock()
	defer slot.Unlock()
	sheet, err := reader{s, s.Store, reading}.update(ctx, slot.sheet, r, a, stamp)
	if err == nil {
		slot.sheet = sheet
	}
	return sheet, err
}

// update brings an earlier sheet, which may be nil, up to a roster and a stamp.
func (r reader) update(
	ctx context.Context, old *Sheet, reg *roster.Roster, a *roster.Assignment, stamp int64,
) (*Sheet, error) {
	sameSettings := old != nil && old.roster == reg
	if sameSettings && old.stamp >= stamp {
		return old, nil
	}
	sheet := &Sheet{Assignment: a, Work: map[int64]Work{}, roster: reg, stamp: stamp, now: r.Now}
	var touched []int64
	var err error
	if old != nil && old.CountsLike(a) {
		touched, err = r.db.EntrantsSince(ctx, a.ID, old.stamp)
		if err == nil && len(touched) == 0 && sameSettings {
			same := *old
			same.stamp = stamp
			return &same, nil
		}
		maps.Copy(sheet.Work, old.Work)
	} else {
		touched, err = r.db.Entrants(ctx, a.ID)
	}
	if err != nil {
		return nil, err
	}
	if err := r.readWork(ctx, sheet, touched); err != nil {
		return nil, err
	}
	if sameSettings {
		sheet.moves = old.moves
	} else {
		err = r.readMoves(ctx, sheet)
	}
	sheet.Graded = roster.Where(a.Problems, sheet.grades)
	sheet.Standings = sync.OnceValue(sheet.rank)
	return sheet, errors.Join(err, r.readLatest(ctx, sheet), r.readRefused(ctx, sheet))
}

func (r reader) readWork(ctx context.Context, sheet *Sheet, people []int64) error {
	appeals, err := r.appeals(ctx, sheet.Assignment)
	if err != nil {
		return err
	}
	for _, id := range people {
		work, err := r.work(ctx, sheet.Assignment, id, appeals[id])
		if err != nil {
			return err
		}
		sheet.Work[id] = work
		if len(work) == 0 {
			delete(sheet.Work, id)
		}
	}
	return nil
}

func (r reader) readMoves(ctx context.Context, sheet *Sheet) error {
	moves, err := r.db.MovesIn(ctx, sheet.ID)
	sheet.moves = map[int64][]store.Move{}
	for _, move := range moves {
		sheet.moves[move.PersonID] = append(sheet.moves[move.PersonID], move)
	}
	return err
}
