package web

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/units"
)

// A request is an HTTP request that has passed its route's guard, with what is known of its sender.
type request struct {
	*http.Request
	w        http.ResponseWriter
	server   *Server
	view     school.View
	session  string
	language string
	// in is the assignment that the page is about, or nil. It may be a practice.
	in *roster.Assignment
	// fault is why the request was refused, for the page to show.
	fault error
	// A teacher whose password was right is told of a full disk, which may be why no session could be stored.
	knownTeacher bool
	// unagreed is set if its form waits for a yes to the marks that it would move.
	unagreed bool
	// hasTurn is set while this request holds its sender's one turn at a large transfer.
	hasTurn bool
	// room is set on a lesson's pages. aliases has its pupils' ids in the projector's order, once that is needed.
	room    classroom
	aliases []int64
}

const (
	sessionCookie = "arbitru_session"
	// A body has room for a source and an input in any encoding; a stranger needs only a name and a password.
	largestBody          = 4 * units.MiB
	largestStrangersBody = 16 * units.KiB
	largestUpload        = 256 * units.MiB
	uploadTime           = 30 * time.Minute
)

// admit finds who is asking before it reads what they sent.
func (s *Server) admit(r *request, needed role) error {
	if needed == machine {
		return nil
	}
	id, err := s.identify(r, needed)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if r.view, err = s.school.View(r.Context(), id); err != nil {
		return err
	}
	r.chooseLanguage()
	if err := s.rates.pace(r, needed); err != nil {
		return err
	}
	largest := largestBody
	switch {
	case needed == founder:
		r.Form = r.URL.Query()
		return nil
	case needed == anyone:
		largest = largestStrangersBody
	case r.view.Who.ID == 0:
		return errSignedOut
	case (needed == teacher || needed == uploader) && !r.view.Who.Teacher:
		return errTeachersOnly
	case needed == uploader:
		largest = largestUpload
	case r.sendsMuchWork():
		largest = largestWork
		if !s.takeTurn(r) {
			return errOneAtATime
		}
	}
	if largest > largestBody {
		r.allowTimeForUpload()
	}
	if r.ContentLength > int64(largest) && needed == uploader {
		return errTooLarge
	}
	r.Body = http.MaxBytesReader(r.w, r.Body, int64(largest))
	if r.Method != http.MethodPost || needed == bearer {
		r.Form = r.URL.Query()
		return nil
	}
	if err := r.ParseForm(); err != nil {
		return unreadable(err)
	}
	if err := r.ParseMultipartForm(int64(largestBody)); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return unreadable(err)
	}
	// The proof also protects a browser that is too old to say which site a request comes from.
	if needed != anyone && !equal(r.PostForm.Get("proof"), r.proof()) {
		return errStaleForm
	}
	return nil
}

func (r *request) allowTimeForUpload() {
	deadline, control := time.Now().Add(uploadTime), http.NewResponseController(r.w)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // the usual ones then hold
}

func (s *Server) identify(r *request, needed role) (int64, error) {
	if needed == bearer {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return 0, nil
		}
		return s.school.Store.PersonByToken(r.Context(), store.Digest(strings.TrimSpace(token)))
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return 0, store.ErrNotFound
	}
	r.session = cookie.Value
	return s.school.Store.PersonBySession(r.Context(), store.Digest(r.session), store.At(time.Now()))
}

// in gives a handler the assignment that the path or the form names, or else the one that fits.
func in(handle func(*request) error) func(*request) error {
	return func(r *request) error {
		if err := r.enter(r.PathValue("name")); err != nil {
			return err
		}
		return handle(r)
	}
}

func (r *request) namedAssignment() string {
	return cmp.Or(r.PathValue("assignment"), r.Form.Get("assignment"))
}

func (r *request) enter(problem string) (err error) {
	if named := r.namedAssignment(); named != "" {
		r.in, err = r.view.Assignment(r.Context(), number(named))
	} else {
		r.in, err = r.view.Fitting(r.Context(), problem)
	}
	return err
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
	return store.Digest("form " + r.session)[:32]
}

func (r *request) setCookie(name, value string, maxAge int) {
	http.SetCookie(r.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: r.secure(), SameSite: http.SameSiteLaxMode,
	})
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
	if !isRefusal(err) || errors.Is(err, school.ErrNotFound) {
		return err
	}
	r.fault = err
	return form(r)
}

// number reads an id. Any other text gives 0, which is the id of nothing.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func (r *request) id() int64 { return number(r.PathValue("id")) }

func (r *request) action() string { return r.PostForm.Get("action") }
