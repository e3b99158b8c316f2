package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

const (
	// A session also ends when the browser is closed.
	sessionLength = 12 * time.Hour
	// A browser that has signed in before has tries of its own, which no classmate at the same address can use up.
	browserCookie = "arbitru_browser"
)

var (
	errThrottled = i18n.Refuse(i18n.TooOften, "refusal.throttled")
	errMistyped  = i18n.Refuse(i18n.Invalid, "refusal.mistyped")
)

func signInPath(r *request) string {
	next := r.URL.Path
	if id := r.URL.Query().Get("assignment"); id != "" {
		next += "?assignment=" + id
	}
	query := url.Values{"next": {next}}
	if r.Method == http.MethodPost && next != "/signout" {
		query.Set("unsent", "1")
	}
	// Only these forms are posted to the address of their own page.
	ownForm := strings.HasPrefix(next, "/problems/") || strings.HasPrefix(next, "/questions")
	if next == "/" || r.Method != http.MethodGet && !ownForm {
		query.Del("next")
	}
	return strings.TrimSuffix("/signin?"+query.Encode(), "?")
}

// ownPage keeps a link from sending a pupil to another site after signing in.
var ownPage = regexp.MustCompile(
	`^/(problems|assignments|submissions|scoreboard|questions|teacher)(/[\pL\pN_][\pL\pN_.-]*)*(\?assignment=\d+)?$`)

// signInPage also asks for the code of a server that has no teacher yet. Pupils may have accounts before that.
func (s *Server) signInPage(r *request) error {
	data := struct{ AsksCode, AsksPassword bool }{AsksCode: s.awaitsTeacher(r)}
	data.AsksPassword = !data.AsksCode || hasAccounts(r.view.Roster())
	return r.render("signin", data)
}

func (s *Server) signIn(r *request) error {
	name := r.PostForm.Get("name")
	who, err := s.verify(r, people.Candidates(r.view.Roster(), name), name, r.PostForm.Get("password"))
	if err == nil {
		r.knownTeacher = who.Teacher
		err = s.startSession(r, who.ID)
	}
	if err == nil {
		err = s.takePlace(r, who.ID)
	}
	next := r.Form.Get("next")
	if !ownPage.MatchString(next) {
		next = "/"
	}
	return r.conclude(err, next, s.signInPage)
}

// browserProof marks a browser in which a person has signed in. It is made from the password's hash, so it stops being
// valid when the password changes.
func (s *Server) browserProof(r *request, person int64) string {
	hash, _ := s.school.Store.PasswordHash(r.Context(), person) // without it, the password cannot be checked either
	return store.Digest(fmt.Sprint("browser ", person, hash))
}

func (s *Server) verify(r *request, candidates []*roster.Person, name, password string) (*roster.Person, error) {
	guesser := r.RemoteAddr + " " + names.Unordered(name)
	for _, p := range candidates {
		if cookie, err := r.Cookie(browserCookie); err == nil && equal(cookie.Value, s.browserProof(r, p.ID)) {
			guesser = cookie.Value
		}
	}
	if !s.rates.guesses.Allow(guesser) || len(candidates) == 0 && !s.rates.decoys.Allow(r.RemoteAddr) {
		return nil, errThrottled
	}
	who, err := s.school.Verify(r.Context(), candidates, password)
	if err == nil {
		s.rates.guesses.Refund(guesser)
	}
	return who, err
}

func (s *Server) startSession(r *request, person int64) error {
	session, err := s.school.StartSession(r.Context(), person, sessionLength)
	if err == nil {
		r.session = session
		r.setCookie(sessionCookie, session, 0)
		r.setCookie(browserCookie, s.browserProof(r, person), secondsInYear)
	}
	return err
}

func (s *Server) signOut(r *request) error {
	r.view.Leave()
	r.setCookie(sessionCookie, "", -1)
	return r.conclude(s.school.EndSession(r.Context(), r.session), "/signin", s.signInPage)
}

func typedPassword(r *request) (people.Password, error) {
	if r.PostForm.Get("password") != r.PostForm.Get("again") {
		return people.Password{}, errMistyped
	}
	return people.Choose(r.Context(), r.PostForm.Get("password"))
}

func accountPage(r *request) error { return r.render("account", "") }

// confirm asks for the password, since a session may have been left open in the lab.
func (s *Server) confirm(r *request) error {
	_, err := s.verify(r, []*roster.Person{r.view.Who}, r.view.Who.Login, r.PostForm.Get("current"))
	if errors.Is(err, people.ErrWrong) {
		return i18n.Refuse(i18n.SignedOut, "refusal.wrong_current_password")
	}
	return err
}

func (s *Server) changeAccount(r *request) error {
	if err := s.confirm(r); err != nil {
		return r.again(err, accountPage)
	}
	who := r.view.Who.ID
	if r.action() == "token" {
		token, err := s.school.NewToken(r.Context(), who)
		if err != nil {
			return err
		}
		return r.render("account", token)
	}
	password, err := typedPassword(r)
	if err == nil {
		err = s.school.SetPassword(r.Context(), who, password)
	}
	if err == nil {
		err = s.startSession(r, who)
	}
	return r.conclude(err, "/account?saved=1", accountPage)
}
