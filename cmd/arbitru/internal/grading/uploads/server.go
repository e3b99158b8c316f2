package uploads

import (
	"context"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// HandIn stores an upload, has the server judge what has no score yet, and counts the sources.
func (u *Upload) HandIn(ctx context.Context, s *school.School) (sources int, err error) {
	h, err := u.Store(ctx, s.Office)
	if err != nil {
		return 0, err
	}
	tasks := h.Tasks(false)
	for _, task := range tasks {
		// What is stored must be judged, even if the browser has gone.
		stored, err := s.Store.Brief(context.WithoutCancel(ctx), task.ID, store.Latest)
		if err != nil {
			return 0, err
		}
		if !stored.Judgement.Verdict.Scored() {
			s.Enqueue(task.ID)
		}
	}
	return len(tasks), nil
}

// ReachOf limits a list or a taking back to the pupils whom the viewer marks.
func ReachOf(v school.View, a *roster.Assignment) Reach {
	return Reach{TeacherID: v.Who.ID, Has: func(p *roster.Person) bool { return v.MayMark(a, p) }}
}
