// Package web is a contest's pages and API. It owns signing in and the defences
// of HTTP; what a pupil may know of the contest is package contest's to say.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/throttle"
)

// Server is an http.Handler.
type Server struct {
	http.Handler
	// SetupPath makes the first teacher's account, once. It is empty if there was one at the start.
	SetupPath string
	// Cache is the judge's folder, watched for a full disk.
	Cache string

	contest *school.Contest
	db      *store.Store
	// addresses are those to print on password slips.
	addresses []string
	logf      func(format string, args ...any)

	setupToken string
	// Failed sign-ins count against the address, so that no one can lock a classmate out.
	byName, byAddress *throttle.Throttle
}

// New serves a contest at the addresses that pupils will type.
func New(ctx context.Context, c *school.Contest, db *store.Store, addresses []string, logf func(format string, args ...any)) (*Server, error) {
	s := &Server{
		contest: c, db: db, addresses: addresses, logf: logf,
		byName: throttle.New(5, 30*time.Second), byAddress: throttle.New(500, time.Second),
	}
	hasTeacher, err := db.HasTeacher(ctx)
	if !hasTeacher {
		s.setupToken = rand.Text()
		s.SetupPath = "/setup?token=" + s.setupToken
	}
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.Handle(route.pattern, s.guarded(route))
	}
	s.Handler = withHeaders(http.NewCrossOriginProtection().Handler(mux))
	return s, err
}

// A role is who may use a route.
type role int

const (
	// A machine needs neither a session nor the database.
	machine role = iota
	anyone
	signedIn
	teacher
	// A bearer has a token. The API takes no cookie, so no other site can act through it.
	bearer
)

type route struct {
	pattern string
	role    role
	handle  func(*request) error
}

func (s *Server) routes() []route {
	return []route{
		{"/", anyone, func(*request) error { return school.ErrNotFound }},
		{"GET /healthz", machine, health},
		{"GET /assets/{name}", machine, asset},
		{"GET /setup", anyone, s.setupPage},
		{"POST /setup", anyone, s.setUp},
		{"GET /signin", anyone, signInPage},
		{"POST /signin", anyone, s.signIn},
		{"POST /signout", signedIn, s.signOut},

		{"GET /{$}", signedIn, homePage},
		{"GET /notice", signedIn, func(r *request) error { return r.render("notice", nil) }},
		{"GET /problems/{name}", signedIn, problemPage},
		{"POST /problems/{name}", signedIn, submitOrTry},
		{"GET /problems/{name}/files/{path...}", signedIn, statementFile},
		{"GET /submissions", signedIn, s.historyPage},
		{"GET /submissions/{id}", signedIn, s.submissionPage},
		{"GET /submissions/{id}/source", signedIn, sourceFile},
		{"GET /scoreboard", signedIn, scoreboardPage},
		{"GET /questions", signedIn, questionsPage},
		{"POST /questions", signedIn, post},
		{"GET /account", signedIn, accountPage},
		{"POST /account", signedIn, s.changeAccount},

		{"GET /teacher", teacher, s.contestPage},
		{"POST /teacher", teacher, s.configure},
		{"GET /teacher/pupils", teacher, s.pupilsPage},
		{"POST /teacher/pupils", teacher, s.changePupils},
		{"POST /teacher/questions/{id}", teacher, s.answer},
		{"POST /teacher/rejudge", teacher, rejudge},
		{"GET /teacher/workers", teacher, s.workersPage},
		{"POST /teacher/workers", teacher, s.changeWorker},
		{"GET /teacher/similar", teacher, similarPage},
		{"GET /teacher/gradebook/{file}", teacher, gradebook},

		{"/api/", bearer, func(*request) error { return school.ErrNotFound }},
		{"POST /api/v1/submissions", bearer, apiSubmit},
		{"GET /api/v1/submissions/{id}", bearer, apiSubmission},
		{"GET /api/v1/scoreboard", bearer, apiScoreboard},
	}
}

const securityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"form-action 'self'; frame-ancestors 'none'; base-uri 'none'"

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", securityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		// The next pupil at this computer must find nothing behind the Back button.
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) guarded(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, incoming *http.Request) {
		r := &request{Request: incoming, w: w, fullDisks: s.fullDisks}
		err := s.admit(r, route.role)
		if err == nil {
			err = route.handle(r)
		}
		if err == nil || r.Context().Err() != nil {
			return
		}
		if _, known := refusalOf(err); !known {
			s.logf("warning: %s %s: %v", r.Method, r.URL.Path, err)
			err = errFailed
		}
		switch r.fault = err; {
		case route.role == bearer:
			r.refuseJSON()
		case errors.Is(err, errSignedOut):
			r.redirect(signInPath(r))
		case r.render("refusal", nil) != nil:
			http.Error(w, errFailed.Error(), http.StatusInternalServerError)
		}
	}
}

func health(r *request) error {
	_, err := r.w.Write([]byte("ok\n"))
	return err
}
