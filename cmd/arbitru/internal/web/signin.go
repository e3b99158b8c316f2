package web

import (
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
)

// A session also ends when the browser is closed.
const sessionLength = 12 * time.Hour

func signInPath(r *request) string {
	if r.URL.Path == "/" || r.Method != http.MethodGet && !ownPage.MatchString(r.URL.Path) {
		return "/signin"
	}
	return "/signin?" + url.Values{"next": {r.URL.Path}}.Encode()
}

// ownPage keeps a link from sending a pupil to another site after signing in.
var ownPage = regexp.MustCompile(`^/(problems/[\pL\pN_.-]+|submissions(/\d+)?|scoreboard|questions|teacher(/pupils|/similar|/workers)?)$`)

func signInPage(r *request) error { return r.render("signin", nil) }

func (s *Server) signIn(r *request) error {
	who, err := s.verify(r, r.PostForm.Get("name"), r.PostForm.Get("password"))
	if err == nil {
		r.knownTeacher = who.Teacher
		err = s.startSession(r, who)
	}
	next := r.Form.Get("next")
	if !ownPage.MatchString(next) {
		next = "/"
	}
	return r.conclude(err, next, signInPage)
}

func (s *Server) verify(r *request, name, password string) (store.Account, error) {
	address, _, _ := net.SplitHostPort(r.RemoteAddr) // the server gives both
	pair := address + " " + names.Login(name)
	if !s.byAddress.Allow(address) {
		return store.Account{}, errThrottled
	}
	if !s.byName.Allow(pair) {
		s.byAddress.Refund(address)
		return store.Account{}, errThrottled
	}
	who, err := people.Verify(r.Context(), s.db, name, password)
	if err == nil {
		s.byAddress.Refund(address)
		s.byName.Refund(pair)
	}
	return who, err
}

func (s *Server) startSession(r *request, who store.Account) error {
	session := rand.Text()
	err := s.db.StartSession(r.Context(), who.Name, session, time.Now().Add(sessionLength))
	if err == nil {
		r.setCookie(sessionCookie, session, 0)
	}
	return err
}

func (s *Server) signOut(r *request) error {
	r.setCookie(sessionCookie, "", -1)
	return r.conclude(s.db.EndSession(r.Context(), r.session), "/signin", signInPage)
}

func (s *Server) checkSetupLink(r *request) error {
	if s.setupToken == "" || !equal(r.FormValue("token"), s.setupToken) {
		return errUsedLink
	}
	taken, err := s.db.HasTeacher(r.Context())
	if taken {
		return errUsedLink
	}
	return err
}

func (s *Server) setupPage(r *request) error {
	if err := s.checkSetupLink(r); err != nil {
		return err
	}
	return r.render("setup", nil)
}

func (s *Server) setUp(r *request) error {
	if err := s.checkSetupLink(r); err != nil {
		return err
	}
	who, err := people.New(r.PostForm.Get("name"), true)
	if err == nil {
		err = setTypedPassword(r, &who)
	}
	if err == nil {
		err = s.db.AddFirstTeacher(r.Context(), who)
	}
	if errors.Is(err, store.ErrHasTeacher) {
		return errUsedLink
	} else if err == nil {
		err = s.startSession(r, who)
	}
	return r.conclude(err, "/teacher/pupils", s.setupPage)
}

func setTypedPassword(r *request, who *store.Account) error {
	if r.PostForm.Get("password") != r.PostForm.Get("again") {
		return errMistyped
	}
	return people.SetPassword(r.Context(), who, r.PostForm.Get("password"))
}

func accountPage(r *request) error { return r.render("account", "") }

// changeAccount asks for the password, since a session may have been left open in the lab.
func (s *Server) changeAccount(r *request) error {
	who, err := s.verify(r, r.view.Who.Login, r.PostForm.Get("current"))
	if err != nil {
		return r.again(err, accountPage)
	}
	if r.PostForm.Get("action") == "token" {
		token, err := people.NewToken(r.Context(), s.db, who)
		if err != nil {
			return err
		}
		return r.render("account", token)
	}
	if err = setTypedPassword(r, &who); err == nil {
		err = s.db.SaveAccounts(r.Context(), who)
	}
	if err == nil {
		err = s.startSession(r, who)
	}
	return r.conclude(err, "/account?saved=1", accountPage)
}
