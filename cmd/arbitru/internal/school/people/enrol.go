package people

import (
	"context"
	"fmt"

	"arbitru/cmd/arbitru/internal/exchange/classlist"
	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/cmd/arbitru/internal/store"
)

// Enrol adds the pupils of a list who have no account yet, and counts those who have.
// A namesake becomes "Ana Pop (5B)" or "Ana Pop (2)", the same each time that the list is read.
func Enrol(ctx context.Context, db *store.Store, pupils []classlist.Pupil) (slips []Slip, known int, err error) {
	all, err := db.Accounts(ctx)
	if err != nil {
		return nil, 0, err
	}
	r := roll{existing: map[string]store.Account{}, listed: map[string]bool{}}
	for _, a := range all {
		r.existing[a.Login] = a
	}
	var added []store.Account
	for _, pupil := range pupils {
		a, err := r.place(pupil)
		if err != nil {
			return nil, 0, fmt.Errorf("%.40q: %w", pupil.Name, err)
		}
		if a.PasswordHash == "" || a.Removed {
			added = append(added, a)
		}
	}
	slips, err = Add(ctx, db, added...)
	return slips, len(pupils) - len(added), err
}

type roll struct {
	existing map[string]store.Account
	listed   map[string]bool
}

// place finds the first form of a pupil's name that is free, or is already that pupil's.
func (r roll) place(pupil classlist.Pupil) (store.Account, error) {
	for attempt := 0; ; attempt++ {
		name := pupil.Name
		if attempt > 1 {
			name = fmt.Sprintf("%s (%d)", name, attempt)
		} else if attempt == 1 && pupil.Class != "" {
			name = fmt.Sprintf("%s (%s)", name, pupil.Class)
		}
		a, err := New(name, false)
		if err != nil {
			return a, err
		}
		old, exists := r.existing[a.Login]
		if r.listed[a.Login] || exists && (old.Teacher || pupil.Class != "" && old.Class != "" && names.Login(old.Class) != names.Login(pupil.Class)) {
			continue
		}
		if r.listed[a.Login], a.Class = true, pupil.Class; exists {
			return old, nil
		}
		return a, nil
	}
}
