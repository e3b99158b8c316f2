package school

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A pupil sits an exam at one place: the first browser in which they ask for it. Places are stored, so a restart keeps
// them, and belong to the browser, so signing out and in keeps them too.

// A Visit is where a request comes from.
type Visit struct {
	// Browser is the secret by which one is known.
	Browser string
	Address netip.Addr
	// Deliberate is set if the pupil asked for it. A page that asks by itself never takes a place.
	Deliberate bool
}

const (
	// silence is how long a place must not be heard from before it counts as left. Even a hidden tab asks once a minute.
	silence = 2 * time.Minute
	// mostAsking is how many of a pupil's other places are kept for the teacher to see.
	mostAsking = 3
)

// From returns the view with the exams opened that its pupil sits at a place.
func (v View) From(ctx context.Context, visit Visit) (_ View, err error) {
	v.sittings = slices.Clone(v.sittings)
	for i, sitting := range v.sittings {
		if v.sittings[i], err = v.knock(ctx, sitting.Exam, visit); err != nil {
			return v, err
		}
	}
	return v, nil
}

func (v View) knock(ctx context.Context, a *roster.Assignment, visit Visit) (Sitting, error) {
	db := v.school.Store
	places, err := db.PlacesOf(ctx, a.ID, v.Who.ID, a.OpeningFor(v.Who.ID))
	held, isHere := v.held(places), v.isHeldBy(places, visit)
	switch {
	case err != nil:
	case isHere && held.Address != visit.Address.String():
		// A laptop may get another address, and is still the same place.
		err = db.Write(ctx, func(q *store.Queries) error { return q.SetPlaceAddress(ctx, visit.Address.String(), held.ID) })
	case !isHere && visit.Deliberate:
		err = db.Write(ctx, func(q *store.Queries) (err error) {
			if err := v.ask(ctx, q, a, visit); err != nil {
				return err
			}
			places, err = q.PlacesOf(ctx, a.ID, v.Who.ID, a.OpeningFor(v.Who.ID))
			return err
		})
		held, isHere = v.held(places), v.isHeldBy(places, visit)
	}
	switch {
	case err != nil:
		return Sitting{Exam: a, Door: DoorFree}, err
	case !a.Admits(visit.Address):
		return Sitting{Exam: a, Door: DoorOutside}, nil
	case isHere:
		v.school.heard.Store(held.ID, v.Now)
		return Sitting{a, DoorOpen, held.ID}, nil
	case held.ID != 0:
		return Sitting{Exam: a, Door: DoorTaken}, nil
	default:
		return Sitting{Exam: a, Door: DoorFree}, nil
	}
}

// placesIn lists an exam's places, without those that a pupil had before their make-up.
func placesIn(ctx context.Context, q *store.Queries, a *roster.Assignment) ([]store.ExamPlace, error) {
	places, err := q.PlacesIn(ctx, a.ID, a.Opening())
	return roster.Where(places, func(p store.ExamPlace) bool {
		return !p.AskedAt.Before(a.OpeningFor(p.PersonID).Time)
	}), err
}

// held finds the viewer's allowed place among some. Its ID is 0 if there is none.
func (v View) held(places []store.ExamPlace) store.ExamPlace {
	for _, place := range places {
		if place.PersonID == v.Who.ID && place.Allowed {
			return place
		}
	}
	return store.ExamPlace{}
}

func (v View) isHeldBy(places []store.ExamPlace, visit Visit) bool {
	return v.held(places).Browser == store.Digest(visit.Browser)
}

// ask stores a place for the teacher to see, and allows it at once if the pupil has no other.
func (v View) ask(ctx context.Context, q *store.Queries, a *roster.Assignment, visit Visit) error {
	places, err := placesIn(ctx, q, a)
	// Another request of the same browser may have come first.
	if err != nil || v.isHeldBy(places, visit) {
		return err
	}
	id, err := q.AskForPlace(ctx, store.AskForPlaceParams{
		AssignmentID: a.ID, PersonID: v.Who.ID, Browser: store.Digest(visit.Browser),
		Address: visit.Address.String(), AskedAt: store.At(v.Now),
	})
	if err != nil {
		return err
	}
	if a.Admits(visit.Address) && (v.held(places).ID == 0 || v.cameBack(places, visit)) {
		return allow(ctx, q, a.ID, v.Who.ID, id)
	}
	others := roster.Where(places, func(p store.ExamPlace) bool { return p.PersonID == v.Who.ID && !p.Allowed && p.ID != id })
	if len(others) < mostAsking {
		return nil
	}
	return q.DeletePlace(ctx, others[0].ID)
}

// cameBack reports whether a visit is from the pupil's own computer, whose browser has lost its cookies. The address
// shows that only if no classmate has it too, as all do behind one router.
func (v View) cameBack(places []store.ExamPlace, visit Visit) bool {
	held := v.held(places)
	shared := slices.ContainsFunc(places, func(p store.ExamPlace) bool {
		return p.PersonID != v.Who.ID && p.Allowed && p.Address == held.Address
	})
	if shared || held.Address != visit.Address.String() {
		return false
	}
	// After a restart, the silence is counted from now.
	heard, _ := v.school.heard.LoadOrStore(held.ID, v.Now)
	return v.Now.Sub(heard.(time.Time)) >= silence
}

func allow(ctx context.Context, q *store.Queries, exam, pupil, place int64) error {
	return errors.Join(q.LeavePlace(ctx, exam, pupil), q.AllowPlace(ctx, place))
}

// Leave notes that the pupil has signed out, so that their computer need not fall silent before they come back to it.
func (v View) Leave() {
	for _, sitting := range v.sittings {
		if sitting.Door == DoorOpen {
			v.school.heard.Store(sitting.placeID, time.Time{})
		}
	}
}

// Place is where a pupil sits an exam, or has asked to.
type Place struct {
	store.ExamPlace
	Pupil *roster.Person
	// Outside is set if it is not in the exam's networks.
	Outside bool
}

// Places lists those of the pupils whom a teacher oversees, the earliest first.
func (v View) Places(ctx context.Context, a *roster.Assignment) (places []Place, err error) {
	stored, err := placesIn(ctx, v.school.Store.Queries, a)
	for _, place := range stored {
		address, _ := netip.ParseAddr(place.Address) // String wrote it
		if pupil := v.roster.Person(place.PersonID); v.Oversees(a, pupil) {
			places = append(places, Place{place, pupil, !a.Admits(address)})
		}
	}
	return places, err
}

// Allow moves a pupil to a place where they have asked for the exam. It closes at the one that they had.
func (v View) Allow(ctx context.Context, a *roster.Assignment, id int64) error {
	return v.school.Store.Write(ctx, func(q *store.Queries) error {
		places, err := placesIn(ctx, q, a)
		at := slices.IndexFunc(places, func(p store.ExamPlace) bool { return p.ID == id })
		switch {
		case err != nil:
			return err
		case at < 0:
			return ErrStale
		case !v.MayMark(a, v.roster.Person(places[at].PersonID)):
			return ErrNotFound
		case places[at].Allowed:
			return nil
		default:
			return allow(ctx, q, a.ID, places[at].PersonID, id)
		}
	})
}
