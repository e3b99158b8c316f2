// Package web is the school's pages and API. It owns signing in and the defences of HTTP;
// what someone may know or do is package school's to say.
package web

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"os"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/people"
)

// Config is what the command line says of a server.
type Config struct {
	// Addresses gives those that pupils type. They change when the computer joins another network.
	Addresses func() []string
	// Proxies are trusted to say whose request they pass on.
	Proxies []netip.Prefix
	// Cache is the judge's folder, which also holds uploads while they are looked at.
	Cache string
	// Replace is given a backup that is to take the school's place, once at most. It must not wait for requests.
	Replace func(*Refill)
	// Refill is what the server before this one gave to Replace, or nil.
	Refill *Refill
}

// Server is an http.Handler.
type Server struct {
	http.Handler
	// SetupCode makes the first teacher's account, once. It is empty if there was one at the start.
	SetupCode string

	config      Config
	school      *school.School
	rates       rates
	scoreboards scoreboards
	cells       effortCells
	// founding is held while the first account is made or a backup is taken, and guards isReplaced.
	founding   sync.Mutex
	isReplaced bool
	// transferring holds the people who are sending or fetching something large.
	transferring sync.Map
	// sampling has each teacher's latest request for samples.
	sampling sync.Map

	sent      *stash[*sentForm]
	tries     *stash[*tried]
	lists     *stash[[]byte]
	slips     *stash[slips]
	downloads *stash[*upload]
	archives  *stash[*problemUpload]
	// attachments are the files of problems that are being written.
	attachments *stash[*upload]
	// readings are those of the archives.
	readings *background.Line
	// takings are of the problems that were ticked in archives of several. startingTaking lets a teacher have one.
	takings        *background.Line
	startingTaking sync.Mutex
}

// New serves a school.
func New(ctx context.Context, sc *school.School, config Config) (*Server, error) {
	s := &Server{
		config: config, school: sc, rates: newRates(), readings: background.NewLine(mostReadings),
		sent: newStash[*sentForm](time.Minute, 20, nil), lists: newStash[[]byte](time.Hour, 5, nil),
		tries: newStash[*tried](15*time.Minute, 2, nil),
		slips: newStash[slips](time.Hour, 50, nil), downloads: newStash(time.Hour, 2, (*upload).remove),
		archives: newStash(time.Hour, 3, (*problemUpload).remove), takings: background.NewLine(mostTakings),

		attachments: newStash(attachmentsLife, 2*mostAttached, (*upload).remove),
	}
	s.archives.isBusy = (*problemUpload).isBeingTaken
	r, err := sc.Read(ctx)
	if err != nil {
		return nil, err
	}
	if !people.HasTeacher(r) {
		s.SetupCode = newSetupCode()
		if config.Refill != nil {
			s.SetupCode = config.Refill.code
		}
	}
	os.RemoveAll(s.scratchRoot())
	// A server that was killed may have left a part of a backup that it was being sent.
	disk.Sweep(sc.Store.Folder())
	mux, protection := http.NewServeMux(), http.NewCrossOriginProtection()
	for _, route := range s.routes() {
		mux.Handle(route.pattern, s.guarded(route))
	}
	for _, address := range config.Addresses() {
		err = errors.Join(err, protection.AddTrustedOrigin(address))
	}
	s.Handler = s.behindProxy(withHeaders(protection.Handler(mux)))
	return s, err
}

// Close stops the work on uploads, and removes those that no one came back to.
func (s *Server) Close() {
	s.readings.Close()
	s.takings.Close()
	os.RemoveAll(s.scratchRoot())
}

const securityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"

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
		r := &request{Request: incoming, w: w, server: s}
		defer r.removeUploads()
		defer s.endTurn(r)
		err := s.admit(r, route.role)
		if err == nil {
			err = r.passExam(route.role)
		}
		if err == nil {
			r.act()
			err = s.once(r, route.handle)
		}
		if moves, unagreed := errors.AsType[*school.Moves](err); unagreed {
			err = r.askAbout(moves)
		}
		if err == nil || r.Context().Err() != nil {
			return
		}
		if !isRefusal(err) {
			s.school.Logf("warning: %s %s: %v", r.Method, r.URL.Path, err)
			err = errFailed
		}
		r.fault = err
		switch {
		case route.role == bearer:
			r.refuseJSON()
		case errors.Is(err, errSignedOut):
			r.redirect(signInPath(r))
		case r.refusalPage() != nil:
			http.Error(w, errFailed.Error(), http.StatusInternalServerError)
		}
	}
}

func health(r *request) error {
	_, err := r.w.Write([]byte("ok\n"))
	return err
}
