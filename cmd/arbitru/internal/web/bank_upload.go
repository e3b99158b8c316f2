package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/judge/message"
	"arbitru/problems/protocol"
)

// A problemUpload waits for its teacher to say what the archive does not.
type problemUpload struct {
	key              string
	archive, checker *upload
	// several is set once the archive has turned out to hold several problems.
	several atomic.Pointer[several]
	// replaces names the problem, and its version, on whose page the archive was chosen. It is zero for a new one.
	replaces bank.Draft

	mu     sync.Mutex
	fields bank.Upload // as they were last sent
	last   *reading
}

func (u *problemUpload) remove() {
	u.mu.Lock()
	defer u.mu.Unlock()
	go u.last.forget()
	u.archive.remove()
	if u.checker != nil {
		u.checker.remove()
	}
}

func (s *Server) uploadProblem(r *request) (err error) {
	u, again := &problemUpload{}, s.bankPage
	if name := r.PostForm.Get("replace"); name != "" {
		b, err := s.findBanked(r, name, 0)
		if err != nil || !b.MayEdit {
			return cmp.Or(err, errNotYours)
		}
		again = func(r *request) error { return s.bankedPage(r, b) }
		if err := b.checkSeen(r); err != nil {
			return r.again(err, again)
		}
		u.replaces = bank.Draft{Name: b.Name, After: b.VersionID}
	}
	if u.archive, err = s.keepUpload(r, "file"); err != nil {
		return r.again(err, again)
	}
	// A refusal says only that no checker was chosen.
	if u.checker, err = s.keepUpload(r, "checker"); err != nil && !isRefusal(err) {
		u.remove()
		return err
	}
	u.fields.Archive = u.archive.path
	if u.checker != nil {
		u.fields.CheckerFile = u.checker.path
	}
	u.key = rand.Text()
	s.archives.put(r.view.Who.ID, u.key, u)
	r.redirect(u.Address())
	return nil
}

// Address is that of the upload's page.
func (u *problemUpload) Address() string { return "/teacher/bank/uploads/" + u.key }

// FileName is the archive's, as the teacher knows it.
func (u *problemUpload) FileName() string { return filepath.Base(u.archive.path) }

type uploadData struct {
	bank.Upload
	FileName, CheckerName, Replaces string
	Protocols                       []string
	// Report is nil if the archive could not be read, and AsksLimits set if that is only for want of them.
	Report     *importer.Report
	AsksLimits bool
	// IsAwaited is set while it is being read, and Status then says how far that has got.
	IsAwaited bool
	Status    message.Text
}

// describeUpload reads an upload with the fields that were posted, or else with those of its last reading.
func describeUpload(r *request, u *problemUpload) uploadData {
	u.mu.Lock()
	defer u.mu.Unlock()
	field := func(name string) string { return strings.TrimSpace(r.PostForm.Get(name)) }
	if r.Method == http.MethodPost {
		u.fields = bank.Upload{
			Archive: u.fields.Archive, CheckerFile: u.fields.CheckerFile,
			Name: field("name"), Time: field("time"), Memory: field("memory"),
			IO: field("io"), Checker: field("checker"), Protocol: field("protocol"),
			Groups: field("groups"), SkipLines: field("skip"),
		}
	}
	data := uploadData{
		Upload: u.fields, FileName: u.FileName(), Replaces: u.replaces.Name,
		Protocols: protocol.Names(),
	}
	if u.checker != nil {
		data.CheckerName = filepath.Base(u.checker.path)
	}
	return data
}

// uploadPage shows what was read from an upload. It also saves the problem, if it is asked to and the archive is read
// in time.
func (s *Server) uploadPage(r *request) error {
	u, err := s.archives.get(r)
	if err != nil {
		return err
	}
	if u.several.Load() != nil {
		return s.severalPage(r, u)
	}
	data, as, saves := describeUpload(r, u), u.replaces, r.action() == "add"
	reading := s.readingOf(u, data.Upload)
	hasEnded, err := reading.use(func(read readUpload) (err error) {
		if read.several != nil {
			u.several.CompareAndSwap(nil, &several{List: read.several, taken: map[int]taken{}})
			return nil
		}
		data.Report = &read.problem.Report
		if saves {
			as.Name, as.Owner = cmp.Or(as.Name, data.Name, data.Report.Name), r.view.Who.ID
			_, err = s.school.Bank.SaveUpload(r.Context(), as, read.problem)
		}
		return err
	})
	show := func(r *request) error { return r.render("bank upload", data) }
	switch {
	case u.several.Load() != nil:
		return s.severalPage(r, u)
	case !hasEnded:
		data.IsAwaited, data.Status = true, reading.job.State().Progress
	case saves:
		return r.conclude(err, savedAddress(r, as.Name), show)
	case errors.Is(err, bank.ErrNoLimits):
		data.AsksLimits = true
	case err != nil:
		return r.again(err, show)
	}
	return show(r)
}
