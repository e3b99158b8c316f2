package web

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"os"
	"path"
	"path/filepath"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/store"
)

// smallFile reads a file of a form. The name is empty if no file was chosen.
func (r *request) smallFile(field string) (name string, data []byte) {
	file, header, err := r.FormFile(field)
	if err != nil {
		return "", nil
	}
	defer file.Close()
	data, _ = io.ReadAll(file) // it is in memory
	return header.Filename, data
}

func (r *request) removeUploads() {
	if r.MultipartForm != nil {
		_ = r.MultipartForm.RemoveAll() // they are in the temporary folder
	}
}

// An upload is a file that outlives its request, under its own name.
type upload struct{ path string }

func (u *upload) remove() { os.RemoveAll(filepath.Dir(u.path)) }

// scratch makes a folder in the cache. Those that a server left when it was killed are cleared at the next start.
func (s *Server) scratch() (string, error) {
	if err := os.MkdirAll(s.scratchRoot(), 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(s.scratchRoot(), "")
}

func (s *Server) scratchRoot() string {
	return filepath.Join(s.config.Cache, "uploads", store.Digest(s.school.Store.Path())[:16])
}

func (s *Server) keepUpload(r *request, field string) (*upload, error) {
	headers := r.files(field)
	if len(headers) == 0 {
		return nil, i18n.Refuse(i18n.Invalid, "refusal.no_file")
	}
	return s.keepSent(headers[0])
}

// files lists those that were chosen in a field.
func (r *request) files(field string) []*multipart.FileHeader {
	if r.MultipartForm == nil {
		return nil
	}
	return r.MultipartForm.File[field]
}

func (s *Server) keepSent(header *multipart.FileHeader) (*upload, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	folder, err := s.scratch()
	if err != nil {
		return nil, err
	}
	u := &upload{filepath.Join(folder, fileName(header.Filename))}
	kept, err := os.Create(u.path)
	if err == nil {
		_, err = io.Copy(kept, file)
		err = errors.Join(err, kept.Close())
	}
	if err != nil {
		u.remove()
		return nil, err
	}
	return u, nil
}

// fileName makes a name that any system takes, and keeps its end.
func fileName(text string) string {
	const longest = 60
	name := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || names.Invisible(r) {
			return '-'
		}
		return r
	}, text))
	return cmp.Or(strings.TrimLeft(string(name[max(0, len(name)-longest):]), ". "), "file")
}

var contentTypes = map[string]string{
	".csv": "text/csv; charset=utf-8", ".html": "text/html; charset=utf-8",
	".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

func (r *request) attach(name, contentType string) {
	r.w.Header().Set("Content-Type", cmp.Or(contentType, "application/octet-stream"))
	r.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// download sends a file to be saved. It sends nothing unless all of the file could be written.
func (r *request) download(name string, write func(io.Writer) error) error {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		return err
	}
	r.attach(fileName(name), contentTypes[path.Ext(name)])
	_, _ = file.WriteTo(r.w) // only a browser that has gone can fail it
	return nil
}
