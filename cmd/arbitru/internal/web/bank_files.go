package web

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/problems/units"
)

func bankedZip(r *request, b banked) error {
	r.attach(fileName(b.Name+".zip"), "application/zip")
	if b.Zip(r.w) != nil {
		// The connection is broken, so that the browser does not take a part of the file for the whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}

func (b banked) hasFile(name string) bool {
	info, err := fs.Stat(b.FS, name)
	return err == nil && info.Mode().IsRegular()
}

// bankedFile shows a picture or a PDF, and gives any other file to be saved.
func bankedFile(r *request, b banked) error {
	name := r.PathValue("path")
	if !b.hasFile(name) {
		return school.ErrNotFound
	}
	file, err := b.FS.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	r.showFile(name, file)
	return nil
}

func (r *request) showFile(name string, file io.Reader) {
	if statement.IsAttachment(name) {
		r.w.Header().Set("Content-Type", statement.TypeOf(name))
		r.w.Header().Set("Content-Security-Policy",
			"default-src 'none'; style-src 'unsafe-inline'; img-src data:; object-src 'self'; form-action 'none'")
	} else {
		r.attach(fileName(path.Base(name)), "")
	}
	_, _ = io.Copy(r.w, file) // it is too late for an error page
}

type fileData struct {
	banked
	// Path is empty for a file that is being added.
	Path, Text    string
	IsText, Stale bool
	Largest       units.Bytes
}

// Download is the address of the file as it is stored.
func (d fileData) Download() string {
	return d.FilesAddress() + (&url.URL{Path: d.Path}).EscapedPath()
}

func filePage(r *request, b banked) error {
	data := fileData{
		banked: b, Path: r.URL.Query().Get("path"), IsText: true,
		Stale: errors.Is(r.fault, bank.ErrStale), Largest: bank.LargestFile,
	}
	if data.Path != "" && r.fault == nil && !b.hasFile(data.Path) {
		return school.ErrNotFound
	}
	if data.Path != "" && !r.PostForm.Has("text") {
		data.Text, data.IsText = bank.Text(b.FS, data.Path, bank.LargestText)
	}
	return r.render("bank file", data)
}

func (s *Server) editFile(r *request, b banked) error {
	err := s.saveEdit(r, b, func(e *bank.Edit) error { return changeFile(r, b, e) })
	return r.conclude(err, savedAddress(r, b.Name), func(r *request) error { return filePage(r, b) })
}

func changeFile(r *request, b banked, e *bank.Edit) error {
	name := r.URL.Query().Get("path")
	text := typed(r.PostForm.Get("text"))
	file, header, noFile := r.FormFile("file")
	if noFile == nil {
		defer file.Close()
	}
	switch stale := b.checkSeen(r); {
	case stale != nil:
		return stale
	case name != "" && !b.hasFile(name):
		return school.ErrNotFound
	case name != "" && r.action() == "delete":
		e.Delete(name)
		return nil
	case name == "":
		name = strings.TrimSpace(r.PostForm.Get("name"))
		if noFile == nil {
			name = cmp.Or(name, header.Filename)
		}
		if b.hasFile(name) {
			return i18n.Refuse(i18n.Conflict, "bank.file_exists", "name", name)
		}
	}
	if noFile == nil {
		data, err := io.ReadAll(io.LimitReader(file, int64(bank.LargestFile)+1))
		return cmp.Or(err, e.Put(name, data))
	}
	if !r.PostForm.Has("text") {
		return i18n.Refuse(i18n.Invalid, "refusal.no_file")
	}
	if stored, isText := bank.Text(b.FS, name, bank.LargestText); isText && stored == text {
		return nil
	}
	return e.PutTyped(name, text)
}
