package web

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// A reach is what a route is to a pupil who is sitting an exam. Where it is open, the view still shows only the exam.
type reach int

const (
	closed reach = iota
	// A pageInside is open at the pupil's place. Asking for it takes a place.
	pageInside
	// A partInside is asked for by a page and not by the pupil, so it takes no place.
	partInside
	// What is anywhere is open at any place.
	anywhere
)

// reaches lists the routes that an exam needs. Every other is closed, and so is the whole API, as a token has no place.
var reaches = map[string]reach{
	"GET /signin":   anywhere,
	"POST /signin":  anywhere,
	"POST /signout": anywhere,
	"GET /notice":   anywhere,
	"GET /doors":    anywhere,

	"GET /{$}":                            pageInside,
	"GET /assignments/{assignment}":       pageInside,
	"GET /problems/{name}":                pageInside,
	"POST /problems/{name}":               pageInside,
	"GET /problems/{name}/offered/{file}": pageInside,
	"GET /problems/{name}/inputs.zip":     pageInside,
	"GET /submissions":                    pageInside,
	"GET /submissions/{id}":               pageInside,
	"GET /submissions/{id}/source":        pageInside,
	"GET /scoreboard":                     pageInside,
	"GET /questions":                      pageInside,
	"POST /questions":                     pageInside,

	"GET /problems/{name}/draft":           partInside,
	draftPattern:                           partInside,
	"POST /problems/{name}/help":           partInside,
	"GET /told":                            partInside,
	"GET /told/next":                       partInside,
	"POST /told/{id}":                      partInside,
	"GET /problems/{name}/files/{path...}": partInside,
	"GET /assignments/{assignment}/problems/{name}/files/{path...}": partInside,
}

// placeCookie outlives a session and a closed browser, so that its pupil comes back to the same place.
const placeCookie = "arbitru_place"

var errExamRuns = i18n.Refuse(i18n.Forbidden, "exam.runs")

// passExam refuses what an exam closes, and opens the exam itself if the request is from the pupil's place.
func (r *request) passExam(needed role) (err error) {
	if !r.view.InExam() {
		return nil
	}
	if needed == bearer {
		return errExamRuns
	}
	reach := reaches[r.Pattern]
	if reach != anywhere && r.isFromBeforeExam() {
		reach = closed
	}
	if r.view, err = r.view.From(r.Context(), r.visit(reach == pageInside && !r.isAutomatic())); err != nil {
		return err
	}
	if reach == closed || reach != anywhere && !r.view.Entered() {
		return errExamRuns
	}
	return nil
}

// isFromBeforeExam reports whether the page that sent a request says that it was shown before the exam began.
func (r *request) isFromBeforeExam() bool {
	return r.Form.Has("shown") && r.view.PredatesExam(time.UnixMilli(number(r.Form.Get("shown"))))
}

// isAutomatic reports whether a browser may have sent the request with no one at it. A page that refreshes itself
// cannot be told from a reload, so neither takes a place. The button that enters an exam is exempt, as a browser may
// take a link to the page that it is on for a reload.
func (r *request) isAutomatic() bool {
	mode := r.Header.Get("Sec-Fetch-Mode")
	byScript := r.wantedPart() != "" || mode != "" && mode != "navigate"
	reloads := r.Method != http.MethodPost && r.Header.Get("Cache-Control") != "" && !r.Form.Has("enter")
	return byScript || reloads || r.Header.Get("Sec-Purpose") != ""
}

func (r *request) visit(deliberate bool) school.Visit {
	visit := school.Visit{Address: r.address(), Deliberate: deliberate}
	if cookie, err := r.Cookie(placeCookie); err == nil && cookie.Value != "" {
		visit.Browser = cookie.Value
		return visit
	}
	// Requests that are sent together, before any has the cookie, must agree on it.
	visit.Browser = store.Digest("place " + r.session)
	r.setCookie(placeCookie, visit.Browser, secondsInYear)
	return visit
}

// takePlace is for someone who has just signed in. If an exam runs for them, that asks for it.
func (s *Server) takePlace(r *request, person int64) error {
	view, err := s.school.View(r.Context(), person)
	if err == nil && view.InExam() {
		_, err = view.From(r.Context(), r.visit(true))
	}
	return err
}

// isClosedByExam reports whether a fault is to be explained by the exam. What does not exist is too, as a pupil is not
// told which it is.
func (r *request) isClosedByExam(err error) bool {
	return errors.Is(err, errExamRuns) || r.view.InExam() && errors.Is(err, school.ErrNotFound)
}

// closedPage leads to the exam. A program that the refused form had is kept as a draft, and any text is given back.
func (r *request) closedPage() error {
	if form := r.postedText(); !form.IsEmpty() {
		// If it cannot be kept, the page still has it.
		revision, err := r.view.KeepClosedDraft(r.Context(), number(r.namedAssignment()), r.PathValue("name"), form.DraftChange)
		if err == nil && revision != 0 && r.wantedPart() == "revision" {
			r.replyRevision(revision)
			return nil
		}
	}
	data := closedData{Typed: r.PostForm.Get("source") + r.PostForm.Get("text"), OtherRowOf: r.examLackingProblem()}
	r.in, r.fault = nil, errExamRuns
	return r.render(closedTemplate, data)
}

type closedData struct {
	Typed string
	// OtherRowOf is the exam, if the page is that of a problem which the pupil's row does not have.
	OtherRowOf *roster.Assignment
}

// examLackingProblem gives the exam that a request names, if the pupil's row there lacks the problem that it names.
// A name that no row has gets the same answer, so nothing is given away.
func (r *request) examLackingProblem() *roster.Assignment {
	a, err := r.view.Assignment(r.Context(), number(r.namedAssignment()))
	name := r.PathValue("name")
	if err != nil || name == "" || a.RowOf(r.view.Who.ID) == 0 || slices.ContainsFunc(r.view.Problems(a), bank.Called(name)) {
		return nil
	}
	return a
}

const closedTemplate = "closed"

func doorsPart(r *request) error { return r.render("live doors", nil) }

// orCovered gives a page that an exam has since closed a notice that hides it. The page stays loaded with all that
// was typed in it, and shows again after the exam.
func orCovered(notice func(*request) error) func(*request) error {
	return func(r *request) error {
		if !r.view.InExam() {
			return notice(r)
		}
		if r.view.Entered() && !r.isFromBeforeExam() {
			if err := notice(r); !errors.Is(err, school.ErrNotFound) {
				return err
			}
		}
		return r.render("covering notice", nil)
	}
}
