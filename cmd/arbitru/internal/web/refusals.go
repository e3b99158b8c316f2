package web

import (
	"errors"
	"fmt"
	"net/http"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/store"
)

var (
	errSignedOut    = errors.New("send a valid token in the header Authorization: Bearer TOKEN")
	errTeachersOnly = errors.New("only a teacher can open this page")
	errStaleForm    = errors.New("that page was from before you signed in; open it again")
	errTooLarge     = errors.New("what you sent is too large")
	errUnreadable   = errors.New("what you sent could not be read; try again")
	errThrottled    = errors.New("too many wrong passwords; wait a minute, then try again")
	errUsedLink     = errors.New("this link has been used, or is from an earlier start; sign in, or take the link that the server printed last")
	errMistyped     = errors.New("the two passwords differ")
	errBadTime      = errors.New("write a time like 2027-03-06 09:00")
	errBadList      = errors.New("the list was not imported")
	errNoPupils     = errors.New("tick the pupils first")
	errBadJSON      = errors.New(`send a JSON object with "problem", "filename" and "source"`)
	errFailed       = errors.New("the server failed, and stored nothing of this; tell the teacher")
)

// A refusal is an error whose English words are meant for the visitor.
type refusal struct {
	err      error
	status   int
	romanian string
}

var refusals = []refusal{
	{errSignedOut, http.StatusUnauthorized, "intră în cont"},
	{errTeachersOnly, http.StatusForbidden, "doar un profesor poate deschide această pagină"},
	{errStaleForm, http.StatusForbidden, "pagina era de dinainte să intri în cont; deschide-o din nou"},
	{errTooLarge, http.StatusRequestEntityTooLarge, "ce ai trimis este prea mare"},
	{errUnreadable, http.StatusBadRequest, "ce ai trimis nu a putut fi citit; încearcă din nou"},
	{errThrottled, http.StatusTooManyRequests, "prea multe parole greșite; așteaptă un minut, apoi încearcă din nou"},
	{errUsedLink, http.StatusForbidden, "linkul a fost folosit sau este de la o pornire mai veche; intrați în cont sau luați ultimul link afișat de server"},
	{errMistyped, http.StatusBadRequest, "cele două parole sunt diferite"},
	{errBadTime, http.StatusBadRequest, "scrieți data și ora ca în 2027-03-06 09:00"},
	{errBadList, http.StatusBadRequest, "lista nu a fost importată"},
	{errNoPupils, http.StatusBadRequest, "bifați mai întâi elevii"},
	{errBadJSON, http.StatusBadRequest, errBadJSON.Error()},
	{errFailed, http.StatusInternalServerError, "serverul a avut o eroare și nu a păstrat nimic din ce ai trimis acum; anunță profesorul"},

	{people.ErrWrong, http.StatusUnauthorized, "numele sau parola este greșită"},
	{people.ErrBadName, http.StatusBadRequest, fmt.Sprintf("un nume are cel mult %d de caractere și cel puțin o literă sau o cifră", people.LongestName)},
	{people.ErrBadPassword, http.StatusBadRequest, fmt.Sprintf("parola trebuie să aibă între %d și %d de caractere", people.ShortestPassword, people.LongestPassword)},
	{store.ErrNameTaken, http.StatusConflict, "există deja un utilizator cu acest nume"},

	{school.ErrNotFound, http.StatusNotFound, "pagina nu există sau nu este deschisă pentru tine"},
	{school.ErrEnded, http.StatusForbidden, "timpul pentru trimiterea surselor s-a încheiat"},
	{school.ErrNoScoreboard, http.StatusForbidden, "clasamentul nu este afișat"},
	{school.ErrSourceTooBig, http.StatusRequestEntityTooLarge, fmt.Sprintf("sursa are mai mult de %v", school.LargestSource)},
	{school.ErrInputTooBig, http.StatusRequestEntityTooLarge, fmt.Sprintf("datele de intrare au mai mult de %v", school.LargestInput)},
	{school.ErrEmptySource, http.StatusBadRequest, "sursa este goală"},
	{school.ErrNotText, http.StatusBadRequest, "fișierul nu este o sursă; alege fișierul în care ai scris, de exemplu main.cpp, nu programul compilat"},
	{school.ErrLanguage, http.StatusBadRequest, "numele fișierului nu arată în ce limbaj este scris; trebuie să se termine cu .cpp, .c, .pas sau .py, de exemplu"},
	{school.ErrTooManyQueued, http.StatusTooManyRequests, fmt.Sprintf("ai %d de surse care așteaptă; trimite-o pe aceasta după ce sunt evaluate", school.MostWaiting)},
	{school.ErrTooOften, http.StatusTooManyRequests, "ai trimis foarte multe; așteaptă un minut, apoi încearcă din nou"},
	{school.ErrStillTrying, http.StatusTooManyRequests, "încercarea de dinainte încă rulează; așteaptă să se termine"},
	{school.ErrBadMessage, http.StatusBadRequest, fmt.Sprintf("mesajul trebuie să aibă între 1 și %d de caractere", school.LongestMessage)},
	{school.ErrTimes, http.StatusBadRequest, "începutul trebuie să fie înaintea înghețării, iar amândouă înaintea sfârșitului"},
	{school.ErrChoice, http.StatusBadRequest, "aceasta nu este una dintre variante"},
}

func refusalOf(err error) (refusal, bool) {
	for _, r := range refusals {
		if errors.Is(err, r.err) {
			return r, true
		}
	}
	return refusal{}, false
}
