package web

import (
	"crypto/rand"
	"fmt"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/register"
	"arbitru/problems/units"
)

// uploadsData is for the part of an assignment's Marks page that takes homework.
type uploadsData struct{ Largest units.Bytes }

func (s *Server) uploadHomework(r *request) error {
	u, err := s.keepUpload(r, "file")
	if err != nil {
		return r.again(err, s.marksPage)
	}
	if err := s.readHomework(r, u, func(homeworkData) error { return nil }); err != nil {
		u.remove()
		return r.again(err, s.marksPage)
	}
	key := rand.Text()
	s.downloads.put(r.view.Who.ID, key, u)
	r.redirect(r.URL.Path + "/" + key)
	return nil
}

type homeworkData struct {
	marks.Homework
	Matches []people.Match
	// Pupils are all whom a name may be given to.
	Pupils []*register.Person
}

// Refused leaves out the files that editors and compilers make.
func (h homeworkData) Refused() []homework.Unused {
	return register.Where(h.Unused, func(file homework.Unused) bool { return !file.Routine })
}

// readHomework keeps the download open while use runs.
func (s *Server) readHomework(r *request, u *upload, use func(homeworkData) error) error {
	download, err := archive.Open(r.Context(), u.path, homework.Limits())
	if err != nil {
		return i18n.Refuse(i18n.Invalid, "refusal.bad_archive", "why", err)
	}
	defer download.Close()
	data := homeworkData{Pupils: register.Where(r.in.Pupils(), func(p *register.Person) bool { return r.view.MayMark(r.in, p) })}
	data.AssignmentID, data.Rule = r.in.ID, marks.Rule(r.in.Attempts)
	if data.Problems, err = s.school.ProblemsOf(r.Context(), r.in); err != nil {
		return err
	}
	options := homework.Options{Problems: bank.Loaded(data.Problems), Identify: r.view.Identify}
	if data.Download, err = homework.Read(r.Context(), download, options); err != nil {
		return err
	}
	if len(data.Download.Pupils) == 0 {
		return i18n.Refuse(i18n.Invalid, "refusal.no_work")
	}
	data.Matches = people.MatchAll(r.view.Register(), data.Download.Pupils, data.Pupils)
	return use(data)
}

func (s *Server) homeworkPage(r *request) error {
	u, err := s.downloads.get(r)
	if err != nil {
		return err
	}
	return s.readHomework(r, u, func(data homeworkData) error { return r.render("homework", data) })
}

func (s *Server) handIn(r *request) error {
	u, err := s.downloads.get(r)
	if err != nil {
		return err
	}
	var sources int
	err = s.readHomework(r, u, func(data homeworkData) (err error) {
		data.Owners, data.Late = map[*homework.Pupil]int64{}, r.PostForm.Has("late")
		for _, match := range data.Matches {
			chosen := r.view.Register().Person(number(r.PostForm.Get("owner " + match.User)))
			if chosen != nil && !slices.Contains(data.Pupils, chosen) {
				return school.ErrChoice
			} else if chosen != nil {
				data.Owners[match.Pupil] = chosen.ID
			}
		}
		sources, err = s.school.HandIn(r.Context(), data.Homework)
		return err
	})
	return r.conclude(err, fmt.Sprintf("/teacher/assignments/%d/marks?stored=%d", r.in.ID, sources), s.homeworkPage)
}
