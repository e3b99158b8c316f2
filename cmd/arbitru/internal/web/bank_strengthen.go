package web

import (
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge/message"
)

var searchLengths = []time.Duration{time.Minute, 3 * time.Minute, 10 * time.Minute}

type strengthenData struct {
	banked
	// Search is nil until one is started.
	Search  *bank.Strengthening
	Lengths []time.Duration
	// Moves are those of the viewer's own pupils, and OtherMoves counts the rest.
	Moves      []judging.Change
	OtherMoves int
}

func (s *Server) strengthenPage(r *request, b banked) error {
	data := strengthenData{banked: b, Search: s.school.Bank.StrengtheningOf(b.Problem), Lengths: searchLengths}
	if data.Search != nil {
		for _, move := range data.Search.Result.Moves {
			if r.view.MayRead(move.Result.Submission) {
				data.Moves = append(data.Moves, move)
			} else {
				data.OtherMoves++
			}
		}
	}
	return r.render("strengthen", data)
}

func (s *Server) strengthenBanked(r *request, b banked) error {
	next := b.Address() + "/strengthen"
	err := b.checkSeen(r)
	length, _ := time.ParseDuration(r.PostForm.Get("for")) // any other text is 0
	search := s.school.Bank.StrengtheningOf(b.Problem)
	switch {
	case err != nil:
	case r.action() == "search" && length > 0 && length <= slices.Max(searchLengths):
		err = s.school.Bank.AskStrengthening(b.Problem, length)
	case r.action() != "add":
		err = school.ErrChoice
	case search == nil || search.Result.IsEmpty() || search.Failure != nil:
		err = i18n.Refuse(i18n.Conflict, "bank.search_forgotten")
	default:
		next = b.Address()
		err = s.school.Bank.AddTests(r.Context(), b.Problem, search.Result.Change)
	}
	return r.conclude(err, next, func(r *request) error { return s.strengthenPage(r, b) })
}

// Failure is why the search stopped.
func (d strengthenData) Failure() message.Text { return message.TextOf(d.Search.Failure) }
