package web

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

const largestBackup = 4 * units.GiB

var (
	errUsedLink       = i18n.Refuse(i18n.Forbidden, "refusal.used_link")
	errHasAccounts    = i18n.Refuse(i18n.Conflict, "backups.refusal.has_accounts")
	errBackupTooLarge = i18n.Refuse(i18n.TooLarge, "backups.refusal.too_large", "limit", largestBackup)
)

// A Refill is a backup that was sent to the first page. The server that took it cannot go on: its maker installs the
// backup, and hands the Refill to the next server.
type Refill struct {
	*store.Incoming
	// Err is why it could not be installed.
	Err error

	code string
}

// refillBy gives the backup that this server started from, if the request has the link through which that was sent.
func (s *Server) refillBy(r *request) *Refill {
	if refill := s.config.Refill; refill != nil && hasCode(r, refill.code) {
		return refill
	}
	return nil
}

func hasAccounts(r *roster.Roster) bool {
	return slices.ContainsFunc(r.People, func(p *roster.Person) bool { return p.Account })
}

func (s *Server) setupPage(r *request) error {
	data := struct {
		// Restored names the backup that the school came from.
		Restored string
		MayFill  bool
		Limit    units.Bytes
	}{MayFill: s.config.Replace != nil && !hasAccounts(r.view.Roster()), Limit: largestBackup}
	refill := s.refillBy(r)
	if refill != nil && refill.Err == nil {
		data.Restored = refill.Name
	} else if refill != nil && r.fault == nil {
		r.fault = whyNotRestored(refill.Err)
	}
	switch {
	case s.isSetupLink(r):
		return r.render("setup", data)
	case data.Restored != "":
		return r.render("restored", data)
	default:
		return s.refuseCode(r)
	}
}

func (s *Server) setUp(r *request) error {
	s.founding.Lock()
	defer s.founding.Unlock()
	if s.isReplaced {
		return errUsedLink
	}
	if !s.isSetupLink(r) {
		return s.refuseCode(r)
	}
	var id int64
	password, err := typedPassword(r)
	if err == nil {
		first := people.Newcomer{Name: r.PostForm.Get("name"), Teacher: true, Password: password, First: true}
		id, err = s.school.Add(r.Context(), first)
	}
	if errors.Is(err, people.ErrHasTeacher) {
		return errUsedLink
	} else if err == nil {
		err = s.startSession(r, id)
	}
	return r.conclude(err, "/teacher/pupils", s.setupPage)
}

// fill takes a backup in the place of a school that has no accounts. It reads nothing from anyone without the link.
func (s *Server) fill(r *request) error {
	if s.config.Replace == nil {
		return errUsedLink
	}
	if !s.isSetupLink(r) && s.refillBy(r) == nil {
		return s.refuseCode(r)
	}
	if r.ContentLength > int64(largestBackup) {
		return r.again(errBackupTooLarge, s.setupPage)
	}
	r.allowTimeForUpload()
	r.Body = http.MaxBytesReader(r.w, r.Body, int64(largestBackup))
	var err error
	if s.isSetupLink(r) {
		err = s.takeBackup(r)
	}
	// A browser shows no answer until it has sent everything.
	_, _ = io.Copy(io.Discard, r.Body)
	return r.conclude(err, SetupPath(r.Form.Get("token")), s.setupPage)
}

func (s *Server) takeBackup(r *request) error {
	if hasAccounts(r.view.Roster()) {
		return errHasAccounts
	}
	part, err := sentFile(r)
	if err != nil {
		return err
	}
	size := units.Bytes(max(0, r.ContentLength))
	incoming, err := s.school.Store.Receive(r.Context(), i18n.Clip(part.FileName()), part, size)
	if err != nil {
		s.school.Logf("warning: a backup from the browser was refused: %v", err)
		return whyNotRestored(err)
	}
	taken, err := s.handOver(r, incoming)
	if !taken {
		incoming.Discard()
	}
	return err
}

func sentFile(r *request) (*multipart.Part, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, errUnreadable
	}
	part, err := form.NextPart()
	if err != nil || part.FileName() == "" {
		return nil, i18n.Refuse(i18n.Invalid, "refusal.no_file")
	}
	return part, nil
}

// handOver takes only the first of two backups. The sender of the second is then told which it was.
func (s *Server) handOver(r *request, incoming *store.Incoming) (taken bool, err error) {
	s.founding.Lock()
	defer s.founding.Unlock()
	if s.isReplaced {
		return false, nil
	}
	// An account may have been made during the upload.
	now, err := s.school.Read(r.Context())
	if err != nil {
		return false, err
	}
	if hasAccounts(now) {
		return false, errHasAccounts
	}
	s.isReplaced = true
	s.config.Replace(&Refill{Incoming: incoming, code: s.SetupCode})
	return true, nil
}

func whyNotRestored(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errBackupTooLarge
	}
	switch {
	case errors.Is(err, store.ErrNotDatabase), errors.Is(err, store.ErrEmpty):
		return i18n.Refuse(i18n.Invalid, "backups.refusal.not_a_backup")
	case errors.Is(err, store.ErrForeign):
		return i18n.Refuse(i18n.Invalid, "backups.refusal.foreign")
	case errors.Is(err, store.ErrNewer):
		return i18n.Refuse(i18n.Invalid, "backups.refusal.newer")
	case errors.Is(err, store.ErrNoRoom):
		return i18n.Refuse(i18n.TooLarge, "backups.refusal.no_room")
	case errors.Is(err, store.ErrInUse):
		return i18n.Refuse(i18n.Conflict, "backups.refusal.in_use")
	case errors.Is(err, store.ErrNotRestored):
		return i18n.Refuse(i18n.Invalid, "backups.refusal.damaged")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errUnreadable
	default:
		return errFailed
	}
}
