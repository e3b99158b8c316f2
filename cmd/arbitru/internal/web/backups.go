package web

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
)

// backup gives every class's work, so only the first teacher has it, and for their password.
func (s *Server) backup(r *request) error {
	if !r.view.IsFirstTeacher() {
		return school.ErrNotFound
	}
	if err := s.confirm(r); err != nil {
		return r.again(err, s.serverPage)
	}
	folder, err := s.scratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	name := "arbitru-" + r.view.Now.Format(time.DateOnly) + ".db"
	errBackup := s.school.Store.BackupToDownload(r.Context(), filepath.Join(folder, name), r.view.Now)
	file, err := os.Open(filepath.Join(folder, name))
	if err := errors.Join(errBackup, err); err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	r.attach(name, "")
	r.w.Header().Set("Content-Length", strconv.FormatInt(info.Size(), 10))
	// A download that was broken off is no backup.
	if _, err := io.Copy(r.w, file); err == nil {
		s.noteDownload(context.WithoutCancel(r.Context()), r.view.Now)
	}
	return nil
}

func (s *Server) noteDownload(ctx context.Context, now time.Time) {
	note := func(q *store.Queries) error { return q.NoteDownload(ctx, store.At(now)) }
	if err := s.school.Store.Write(ctx, note); err != nil {
		s.school.Logf("warning: the download of a backup could not be noted: %v", err)
	}
}
