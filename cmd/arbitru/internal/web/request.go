package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// A request has passed its route's guard.
type request struct {
	*http.Request
	w        http.ResponseWriter
	view     school.View
	session  string
	language string
	// fault is why the request was refused, for the page to show.
	fault error
	// A teacher whose password was right is told of a full disk, which may be why no session could be stored.
	knownTeacher bool
	fullDisks    func() fullDisks
}

const (
	sessionCookie = "arbitru_session"
	// The largest bodies leave room for a source and an input in any encoding; a stranger needs only a name and a password.
	largestBody          = 4 * units.MiB
	largestStrangersBody = 16 * units.KiB
)

// admit finds who is asking before it reads what they sent.
func (s *Server) admit(r *request, needed role) error {
	if needed == machine {
		return nil
	}
	who, err := s.identify(r, needed)
	if err != nil && !errors.Is(err, store.ErrNoAccount) {
		return err
	}
	if r.view, err = s.contest.View(r.Context(), who); err != nil {
		return err
	}
	r.chooseLanguage()
	largest := largestBody
	switch {
	case needed == anyone:
		largest = largestStrangersBody
	case who.Name == "":
		return errSignedOut
	case needed == teacher && !who.Teacher:
		return errTeachersOnly
	}
	r.Body = http.MaxBytesReader(r.w, r.Body, int64(largest))
	if r.Method != http.MethodPost || needed == bearer {
		return nil
	}
	if err := r.ParseForm(); err != nil {
		return unreadable(err)
	}
	if err := r.ParseMultipartForm(int64(largest)); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return unreadable(err)
	}
	// A browser too old to say where a request comes from still cannot know this.
	if needed != anyone && !equal(r.PostForm.Get("proof"), r.proof()) {
		return errStaleForm
	}
	return nil
}

func (s *Server) identify(r *request, needed role) (store.Account, error) {
	if needed == bearer {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return store.Account{}, store.ErrNoAccount
		}
		return s.db.AccountByToken(r.Context(), strings.TrimSpace(token))
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return store.Account{}, store.ErrNoAccount
	}
	r.session = cookie.Value
	return s.db.AccountBySession(r.Context(), r.session)
}

func unreadable(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errTooLarge
	}
	return errUnreadable
}

func equal(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// proof goes in each form, and shows that it came from one of our own pages.
func (r *request) proof() string {
	sum := sha256.Sum256([]byte("form " + r.session))
	return hex.EncodeToString(sum[:16])
}

func (r *request) setCookie(name, value string, maxAge int) {
	http.SetCookie(r.w, &http.Cookie{Name: name, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode})
}

func (r *request) redirect(path string) { http.Redirect(r.w, r.Request, path, http.StatusSeeOther) }

// conclude goes on to a page if a form was taken. If it was refused, it shows the form again with the reason.
func (r *request) conclude(err error, next string, form func(*request) error) error {
	if err == nil {
		r.redirect(next)
		return nil
	}
	return r.again(err, form)
}

func (r *request) again(err error, form func(*request) error) error {
	if _, known := refusalOf(err); !known || errors.Is(err, school.ErrNotFound) {
		return err
	}
	r.fault = err
	return form(r)
}

// id is 0, which nothing has, if the path holds no number.
func (r *request) id() int64 {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
	return id
}

// upload returns no name if no file was chosen.
func (r *request) upload(field string) (name string, data []byte) {
	file, header, err := r.FormFile(field)
	if err != nil {
		return "", nil
	}
	defer file.Close()
	data, _ = io.ReadAll(file) // it is in memory
	return header.Filename, data
}

func (r *request) download(name, contentType string, data []byte) error {
	r.w.Header().Set("Content-Type", contentType)
	r.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = r.w.Write(data) // only a browser that has gone can fail it
	return nil
}
