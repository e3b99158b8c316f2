package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
)

// A sentForm is where a form led, once it has been taken.
type sentForm struct {
	sync.Mutex
	next string
}

// once takes a form that has the field "once" a single time, however often it is clicked or sent again.
func (s *Server) once(r *request, handle func(*request) error) error {
	if r.PostForm.Get("once") == "" || r.view.Who.ID == 0 {
		return handle(r)
	}
	sent := s.sent.put(r.view.Who.ID, r.formDigest(), &sentForm{})
	sent.Lock()
	defer sent.Unlock()
	if sent.next != "" {
		r.redirect(sent.next)
		return nil
	}
	// A second click makes the browser drop the first request.
	r.Request = r.WithContext(context.WithoutCancel(r.Context()))
	err := handle(r)
	sent.next = r.w.Header().Get("Location")
	return err
}

func (r *request) formDigest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, r.URL, r.PostForm.Encode())
	if r.MultipartForm != nil {
		for _, field := range slices.Sorted(maps.Keys(r.MultipartForm.File)) {
			for _, header := range r.MultipartForm.File[field] {
				if file, err := header.Open(); err == nil {
					fmt.Fprintln(hash, header.Filename)
					_, _ = io.Copy(hash, file) // the handler reports a file that cannot be read
					file.Close()
				}
			}
		}
	}
	return string(hash.Sum(nil))
}
