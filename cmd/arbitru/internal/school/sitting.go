package school

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
)

// While an exam runs for a pupil, their View sees nothing at all. View.From then opens that exam, and only that,
// to the one place where they sit it. So whatever asks a View is closed without knowing of exams.

// A Sitting is an exam that runs for the viewer.
type Sitting struct {
	Exam *roster.Assignment
	Door Door

	placeID int64
}

// Door says whether an exam is open to the place that a request comes from, or why not.
type Door string

// The doors. Each ends the code of a message.
const (
	DoorOpen Door = "open"
	// DoorFree is that of a pupil who has not entered the exam anywhere yet.
	DoorFree Door = "free"
	// DoorTaken is that of a pupil who has entered it at another place.
	DoorTaken Door = "taken"
	// DoorOutside is that of a place outside the exam's networks.
	DoorOutside Door = "outside"
)

func sittingsOf(r *roster.Roster, who *roster.Person, now time.Time) (all []Sitting) {
	for _, a := range r.Assignments {
		if a.RunsFor(who, now) {
			all = append(all, Sitting{Exam: a, Door: DoorFree})
		}
	}
	return all
}

// Sittings lists the exams that run for the viewer. A pupil of two classes may have two.
func (v View) Sittings() []Sitting { return v.sittings }

// InExam reports whether an exam runs for the viewer.
func (v View) InExam() bool { return len(v.sittings) > 0 }

// Entered reports whether an exam is open to the viewer at this place.
func (v View) Entered() bool {
	return slices.ContainsFunc(v.sittings, func(s Sitting) bool { return s.Door == DoorOpen })
}

// Shuts reports whether an exam keeps the viewer from an assignment or a practice.
func (v View) Shuts(a *roster.Assignment) bool {
	opens := func(s Sitting) bool { return s.Door == DoorOpen && s.Exam.ID == a.ID }
	return v.InExam() && !slices.ContainsFunc(v.sittings, opens)
}

// PredatesExam reports whether something that the viewer wrote is older than an exam that they are sitting. It is then
// closed to them even if it is in the exam itself, where it may have been left on purpose.
func (v View) PredatesExam(written time.Time) bool {
	return slices.ContainsFunc(v.sittings, func(s Sitting) bool {
		return written.Before(s.Exam.OpeningFor(v.Who.ID).Time)
	})
}

// ExamIsNear reports whether an exam runs for the viewer, or may within the hour: it is to start, or has just ended
// and may get more minutes.
func (v View) ExamIsNear() bool {
	return slices.ContainsFunc(v.roster.Assignments, func(a *roster.Assignment) bool {
		startsSoon := a.StartedFor(v.Who.ID, v.Now.Add(time.Hour))
		return a.Test && a.TakesWorkFrom(v.Who) && startsSoon && canGetMinutes(a, v.Who.ID, v.Now)
	})
}

// isOpen reports whether a pupil may see an assignment's problems. One who does not sit an exam, such as one who is
// excused, is not held to a place or a network, and so must wait for its end.
func (v View) isOpen(a *roster.Assignment) bool {
	standsBy := a.Test && !a.RunsFor(v.Who, v.Now) && !a.End(v.Who.ID).Passed(v.Now)
	return a.Started(v.Now) && !standsBy && !v.Shuts(a)
}
