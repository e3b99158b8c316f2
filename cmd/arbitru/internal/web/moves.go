package web

import (
	"cmp"
	"net/url"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
)

// The fields by which a form says yes to the moves that it was shown.
const (
	agreedField = "agreed"
	whyField    = "why"
)

var errMovesChanged = i18n.Refuse(i18n.Conflict, "refusal.review_moved")

// act makes the viewer the actor of whatever the request changes.
func (r *request) act() {
	if r.view.Who == nil {
		return // its route needs no database
	}
	actor := r.view.Actor(r.PostForm.Get(agreedField), r.PostForm.Get(whyField))
	r.Request = r.WithContext(school.As(r.Context(), actor))
}

// movesData is a form that would move marks, ready to be sent again with a yes.
type movesData struct {
	*school.Moves
	Action string
	Fields url.Values
	// Back is the page that the form came from.
	Back string
}

// askAbout shows whose marks a form would move.
func (r *request) askAbout(moves *school.Moves) error {
	data := movesData{Moves: moves, Action: r.URL.RequestURI(), Fields: url.Values{}, Back: r.cameFrom()}
	for name, values := range r.PostForm {
		if name != agreedField && name != whyField {
			data.Fields[name] = values
		}
	}
	r.unagreed = true
	if r.PostForm.Has(agreedField) {
		r.fault = errMovesChanged
	}
	return r.render("moves", data)
}

// cameFrom returns the path of the page that sent a form. It never leads off this server.
func (r *request) cameFrom() string {
	from, err := url.Parse(r.Referer())
	if err != nil || strings.HasPrefix(from.Path, "//") {
		return "/"
	}
	return cmp.Or(from.RequestURI(), "/")
}
