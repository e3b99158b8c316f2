package web

import (
	"strconv"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/throttle"
)

// rates count against a person wherever one is known, since a whole lab may share an address.
type rates struct {
	pages, strangers *throttle.Throttle
	// guesses counts wrong passwords for one name, and decoys those for names that no one has.
	guesses, decoys *throttle.Throttle
	// samples counts the times that a teacher's editor asks for them.
	samples *throttle.Throttle
}

const pageInterval = 40 * time.Millisecond

func newRates() rates {
	return rates{
		pages: throttle.New(200, pageInterval), strangers: throttle.New(1000, 10*time.Millisecond),
		guesses: throttle.New(5, 30*time.Second), decoys: throttle.New(50, time.Second),
		samples: throttle.New(30, time.Second),
	}
}

var errTooFast = i18n.Refuse(i18n.TooOften, "refusal.too_fast")

// pace refuses a pupil's pages past their rate. A script is only made to wait, as it may poll without a pause.
func (l rates) pace(r *request, needed role) error {
	who := strconv.FormatInt(r.view.Who.ID, 10)
	switch {
	case r.view.Who.Teacher:
	case r.view.Who.ID == 0:
		// Signing in is exempt, so that one stranger at the lab's address cannot keep the others out.
		if r.URL.Path != "/signin" && r.URL.Path != "/" && !l.strangers.Allow(r.RemoteAddr) {
			return errTooFast
		}
	case needed == bearer:
		const patience = 10 * time.Second
		for waited := time.Duration(0); !l.pages.Allow(who); waited += pageInterval {
			time.Sleep(pageInterval)
			if waited > patience || r.Context().Err() != nil {
				return errTooFast
			}
		}
	case !l.pages.Allow(who):
		return errTooFast
	}
	return nil
}
