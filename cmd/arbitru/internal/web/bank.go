package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

func (s *Server) bankRoutes() []route {
	const problem = "/teacher/bank/problems/{name}"
	return []route{
		{"GET /teacher/bank", teacher, s.bankPage},
		{"GET /teacher/bank/new", teacher, s.writeProblem},
		{"POST /teacher/bank/new", uploader, s.writeProblem},
		{"POST /teacher/bank/new/samples", teacher, s.newSamples},
		{"GET /teacher/bank/attachments/{key}", teacher, s.attachedFile},
		{"POST /teacher/bank/uploads", uploader, s.uploadProblem},
		{"GET /teacher/bank/uploads/{key}", teacher, s.uploadPage},
		{"POST /teacher/bank/uploads/{key}", teacher, s.uploadPage},
		{"GET " + problem, teacher, s.ofBanked(s.bankedPage)},
		{"POST " + problem, teacher, s.ofBanked(s.changeBanked)},
		{"GET " + problem + "/preview", teacher, s.ofBanked(previewPage)},
		{"GET " + problem + "/zip", teacher, s.ofBanked(bankedZip)},
		{"GET " + problem + "/export/{target}", teacher, s.ofBanked(s.exportBanked)},
		{"GET " + problem + "/print", teacher, s.ofBanked(s.printBanked)},
		{"GET " + problem + "/versions/{version}/{path...}", teacher, s.ofBanked(bankedFile)},
		{"GET " + problem + "/edit", teacher, s.ofBanked(editing(s.editProblem))},
		{"POST " + problem + "/edit", uploader, s.ofBanked(editing(s.editProblem))},
		{"POST " + problem + "/edit/samples", teacher, s.ofBanked(editing(s.editedSamples))},
		{"GET " + problem + "/strengthen", teacher, s.ofBanked(editing(s.strengthenPage))},
		{"POST " + problem + "/strengthen", teacher, s.ofBanked(editing(s.strengthenBanked))},
		{"GET " + problem + "/file", teacher, s.ofBanked(filePage)},
		{"POST " + problem + "/file", uploader, s.ofBanked(editing(s.editFile))},
	}
}

type bankData struct {
	Problems []bank.Listing
	Tags     []string
	Uploads  uploadLimits
	// Several are the teacher's archives of several problems that are still kept.
	Several []*problemUpload
}

type uploadLimits struct {
	Archive, Unpacked units.Bytes
	Files             int
}

var limitsOnUploads = uploadLimits{largestUpload, bank.LargestSize, bank.MostFiles}

func (s *Server) bankPage(r *request) error {
	all, err := s.school.Bank.List(r.Context())
	if err != nil {
		return err
	}
	data, tag := bankData{Uploads: limitsOnUploads}, r.Form.Get("tag")
	data.Several = slices.DeleteFunc(s.archives.all(r.view.Who.ID), func(u *problemUpload) bool {
		return u.several.Load() == nil
	})
	for _, l := range all {
		data.Tags = append(data.Tags, l.Tags...)
		if l.Matches(r.Form.Get("q")) && (tag == "" || slices.Contains(l.Tags, tag)) {
			data.Problems = append(data.Problems, l)
		}
	}
	slices.SortFunc(data.Tags, names.Order())
	data.Tags = slices.Compact(data.Tags)
	return r.render("bank", data)
}

// banked is the version of a problem that a request is about. A built-in problem has no Versions.
type banked struct {
	bank.Problem
	// Versions has the newest first.
	Versions  []store.BankVersion
	Published int64
	// Owner is nil if no teacher who still has an account added it.
	Owner   *roster.Person
	MayEdit bool
	// Folder is the path of a problem that a contest has served.
	Folder string
}

func bankAddress(name string) string { return "/teacher/bank/problems/" + url.PathEscape(name) }

// Address is that of the problem's page.
func (b banked) Address() string { return bankAddress(b.Name) }

// FilesAddress is where the version's files are, and ends in a slash.
func (b banked) FilesAddress() string {
	return fmt.Sprintf("%s/versions/%d/", b.Address(), b.VersionID)
}

// IsNewest reports whether no version came after this one.
func (b banked) IsNewest() bool { return b.BankID == 0 || b.Versions[0].ID == b.VersionID }

// IsDraft reports whether it is newer than the version that pupils get.
func (b banked) IsDraft() bool { return b.VersionID > b.Published }

// Number counts a problem's versions from 1, given a place in Versions.
func (b banked) Number(place int) int { return len(b.Versions) - place }

// ofBanked gives a handler the version of a problem that the request names, or else the newest. A form can change only
// the newest.
func (s *Server) ofBanked(handle func(*request, banked) error) func(*request) error {
	return func(r *request) error {
		version := number(cmp.Or(r.PathValue("version"), r.Form.Get("version")))
		if r.Method == http.MethodPost {
			version = 0
		}
		b, err := s.findBanked(r, r.PathValue("name"), version)
		if err != nil {
			return err
		}
		return handle(r, b)
	}
}

func (s *Server) findBanked(r *request, name string, version int64) (b banked, err error) {
	// The bank keeps an exercise's versions, but no one edits them.
	if bank.NamesExercise(name) {
		return b, school.ErrNotFound
	}
	row, err := s.school.Store.BankProblemByName(r.Context(), name)
	if errors.Is(err, store.ErrNotFound) {
		if b.Problem, err = s.school.Bank.Named(r.Context(), name); errors.Is(err, store.ErrNotFound) {
			err = school.ErrNotFound
		}
		return b, err
	} else if err != nil {
		return b, err
	}
	if b.Versions, err = s.school.Store.BankVersionsOf(r.Context(), row.ID); err != nil {
		return b, err
	}
	at := slices.IndexFunc(b.Versions, func(v store.BankVersion) bool { return v.ID == version || version == 0 })
	if at < 0 {
		return b, school.ErrNotFound
	}
	if owner := r.view.Roster().Person(row.OwnerID.Int64); owner != nil && !owner.Removed {
		b.Owner = owner
	}
	// An edit reaches every teacher's open assignments, so the others make a copy.
	b.Published, b.MayEdit = row.VersionID, r.view.IsFirstTeacher() || row.OwnerID.Int64 == r.view.Who.ID
	// The folder would undo an edit that was made here.
	b.Folder = row.Folder
	b.MayEdit = b.MayEdit && b.Folder == ""
	b.Problem, err = s.school.Bank.Version(r.Context(), b.Versions[at].ID)
	return b, err
}

var errNotYours = i18n.Refuse(i18n.Forbidden, "bank.not_yours")

func editing(handle func(*request, banked) error) func(*request, banked) error {
	return func(r *request, b banked) error {
		if !b.MayEdit {
			return errNotYours
		}
		return handle(r, b)
	}
}

// checkSeen refuses a form that was made for another version than the newest.
func (b banked) checkSeen(r *request) error {
	if number(r.PostForm.Get("version")) != b.VersionID {
		return bank.ErrStale
	}
	return nil
}

// savedAddress is the page to go to after a save. It tells the browser which of its unsaved drafts it may forget.
func savedAddress(r *request, name string) string {
	return bankAddress(name) + "?saved=" + url.QueryEscape(r.PostForm.Get("once"))
}
