package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/exchange/importer"
	"arbitru/problems/protocol"
)

// A problemUpload waits for its teacher to say what the archive does not.
type problemUpload struct {
	archive, checker *upload
	// replaces names the problem, and its version, on whose page the archive was chosen. It is zero for a new one.
	replaces bank.Draft
}

func (u *problemUpload) remove() {
	if u.archive.remove(); u.checker != nil {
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
	key := rand.Text()
	s.archives.put(r.view.Who.ID, key, u)
	r.redirect("/teacher/bank/uploads/" + key)
	return nil
}

type uploadData struct {
	bank.Upload
	FileName, CheckerName, Replaces string
	Protocols                       []string
	// Report is nil if the archive could not be read, and AsksLimits set if that is only for want of them.
	Report     *importer.Report
	AsksLimits bool
}

func describeUpload(r *request, u *problemUpload) uploadData {
	field := func(name string) string { return strings.TrimSpace(r.PostForm.Get(name)) }
	data := uploadData{
		Upload: bank.Upload{
			Archive: u.archive.path, Name: field("name"), Time: field("time"), Memory: field("memory"),
			IO: field("io"), Checker: field("checker"), Protocol: field("protocol"),
			Groups: field("groups"), SkipLines: field("skip"),
		},
		FileName: filepath.Base(u.archive.path), Replaces: u.replaces.Name, Protocols: protocol.Names(),
	}
	if u.checker != nil {
		data.CheckerFile, data.CheckerName = u.checker.path, filepath.Base(u.checker.path)
	}
	for _, language := range r.view.Languages() {
		data.Extensions = append(data.Extensions, language.Extensions...)
	}
	return data
}

// readUpload unpacks one archive at a time, which bounds the room that they take on the disk.
func (s *Server) readUpload(r *request, data *uploadData, use func(*importer.Temporary) error) error {
	s.unpacking.Lock()
	defer s.unpacking.Unlock()
	folder, err := s.scratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	data.Judge = s.school.Judge.Local
	read, err := data.Read(r.Context(), folder)
	if err != nil {
		return err
	}
	defer read.Close()
	data.Report = &read.Report
	return use(read)
}

func (s *Server) uploadPage(r *request) error {
	u, err := s.archives.get(r)
	if err != nil {
		return err
	}
	data := describeUpload(r, u)
	switch err := s.readUpload(r, &data, func(*importer.Temporary) error { return nil }); {
	case errors.Is(err, bank.ErrNoLimits):
		data.AsksLimits = true
	case isRefusal(err):
		r.fault = err
	case err != nil:
		return err
	}
	return r.render("bank upload", data)
}

func (s *Server) addUpload(r *request) error {
	u, err := s.archives.get(r)
	if err != nil || r.action() != "add" {
		return s.uploadPage(r)
	}
	data, as := describeUpload(r, u), u.replaces
	err = s.readUpload(r, &data, func(read *importer.Temporary) error {
		as.Name, as.Owner = cmp.Or(as.Name, data.Name, read.Report.Name), r.view.Who.ID
		_, err := s.school.Bank.SaveUpload(r.Context(), as, data.Upload, read)
		return err
	})
	return r.conclude(err, savedAddress(r, as.Name), func(r *request) error { return r.render("bank upload", data) })
}
