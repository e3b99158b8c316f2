package web

import (
	"crypto/rand"
	"fmt"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/grading/uploads"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// uploadsData is for the part of an assignment's Marks page that takes homework, and takes it back.
type uploadsData struct {
	Largest units.Bytes

	r     *request
	store *store.Store
}

// Listed is called by the page.
func (u uploadsData) Listed() ([]uploads.Listed, error) {
	return uploads.List(u.r.Context(), u.store, u.r.view.Roster(), u.r.in, uploads.ReachOf(u.r.view, u.r.in))
}

func marksPath(r *request) string { return fmt.Sprintf("/teacher/assignments/%d/marks", r.in.ID) }

func (s *Server) uploadHomework(r *request) error {
	if r.action() == "take back" {
		upload := number(r.PostForm.Get("upload"))
		err := uploads.TakeBack(r.Context(), s.school.Office, r.in, upload, uploads.ReachOf(r.view, r.in))
		return r.conclude(err, marksPath(r)+"?taken=1#uploads", s.marksPage)
	}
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

// The values of a participant's list that are no pupil's id.
const (
	leaveOut    = ""
	chooseLater = "later"
)

type homeworkData struct {
	*uploads.Upload
	// AsksTwice is set if the teacher has chosen one pupil for two participants.
	AsksTwice bool
}

// Refusals lists, each once, a participant's files that cannot be graded and stand where a problem has no source.
func (h homeworkData) Refusals(p *uploads.Participant) (all []homework.Refusal) {
	listed := map[string]bool{}
	for _, file := range p.Files {
		listed[file.Path] = true
	}
	for i := range h.Problems {
		for _, refusal := range p.Refusals(i) {
			if len(p.Attempts[i]) == 0 && !listed[refusal.Path] {
				all, listed[refusal.Path] = append(all, refusal), true
			}
		}
	}
	return all
}

// Others are the files that will not be graded, but for those that the table shows and those that editors make.
func (h homeworkData) Others() []homework.Unused {
	shown := map[string]bool{}
	for _, p := range h.Participants {
		for _, file := range p.Files {
			shown[file.Path] = true
		}
		for _, refusal := range h.Refusals(p) {
			shown[refusal.Path] = true
		}
	}
	return roster.Where(h.Unused, func(file homework.Unused) bool { return !file.Routine && !shown[file.Path] })
}

// readHomework keeps the download open while use runs.
func (s *Server) readHomework(r *request, kept *upload, use func(homeworkData) error) error {
	download, err := archive.Open(r.Context(), kept.path, homework.Limits())
	if err != nil {
		return i18n.Refuse(i18n.Invalid, "refusal.bad_archive", "why", err)
	}
	defer download.Close()
	u := &uploads.Upload{
		Name: download.Name, Assignment: r.in, Rule: marks.Rule(r.in.Attempts),
		Candidates: r.view.Pupils(r.in), TeacherID: r.view.Who.ID,
	}
	if u.Problems, err = s.school.ProblemsOf(r.Context(), r.in); err != nil {
		return err
	}
	options := homework.Options{Problems: bank.Loaded(u.Problems), Identify: r.view.Identify}
	if u.Download, err = homework.Read(r.Context(), download, options); err != nil {
		return err
	}
	if len(u.Pupils) == 0 {
		return i18n.Refuse(i18n.Invalid, "refusal.no_work")
	}
	if err := u.Prepare(r.Context(), s.school.Store, r.view.Roster()); err != nil {
		return err
	}
	return use(homeworkData{Upload: u})
}

func (s *Server) homeworkPage(r *request) error {
	kept, err := s.downloads.get(r)
	if err != nil {
		return err
	}
	return s.readHomework(r, kept, func(data homeworkData) error {
		// A form that was refused comes back with its choices, as far as they were valid.
		if r.fault != nil && applyChoices(r, data.Upload) == nil {
			data.AsksTwice = data.CheckOwners() != nil
		}
		return r.render("homework", data)
	})
}

func applyChoices(r *request, u *uploads.Upload) error {
	u.Late = r.PostForm.Has("late")
	for _, p := range u.Participants {
		field := "owner " + p.User
		owner := r.view.Roster().Person(number(r.PostForm.Get(field)))
		switch {
		case !r.PostForm.Has(field), r.PostForm.Get(field) == chooseLater:
			p.Postpone()
		case r.PostForm.Get(field) == leaveOut:
			p.LeaveOut()
		case !slices.Contains(u.Candidates, owner):
			return school.ErrChoice
		case owner.ID != p.OwnerID:
			p.Give(owner)
		}
		for _, file := range p.Files {
			field := "problem " + file.Path
			problem := r.PostForm.Get(field)
			if problem != "" && u.ProblemNamed(problem) < 0 {
				return school.ErrChoice
			}
			if r.PostForm.Has(field) && problem != file.Problem {
				file.Place(problem)
			}
		}
	}
	return nil
}

func (s *Server) handIn(r *request) error {
	kept, err := s.downloads.get(r)
	if err != nil {
		return err
	}
	var sources int
	err = s.readHomework(r, kept, func(data homeworkData) error {
		err := applyChoices(r, data.Upload)
		if err == nil && !r.PostForm.Has("twice") {
			err = data.CheckOwners()
		}
		if err == nil {
			sources, err = data.HandIn(r.Context(), s.school)
		}
		return err
	})
	return r.conclude(err, fmt.Sprintf("%s?stored=%d", marksPath(r), sources), s.homeworkPage)
}
