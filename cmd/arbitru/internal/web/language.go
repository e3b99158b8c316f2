package web

import (
	"slices"
	"sync"

	"golang.org/x/text/language"

	"arbitru/cmd/arbitru/internal/i18n"
)

// chooseLanguage goes by the link, then the visitor's earlier choice, the teacher's, and the browser's.
func (r *request) chooseLanguage() {
	const cookieName = "arbitru_language"
	if asked := r.URL.Query().Get("lang"); slices.Contains(i18n.Languages, asked) {
		r.language = asked
		r.setCookie(cookieName, asked, secondsInYear)
	} else if cookie, err := r.Cookie(cookieName); err == nil && slices.Contains(i18n.Languages, cookie.Value) {
		r.language = cookie.Value
	} else if r.language = r.view.Roster().Language; r.language == "" {
		_, best := language.MatchStrings(browsersLanguage(), r.Header.Get("Accept-Language"))
		r.language = i18n.Languages[best]
	}
}

var browsersLanguage = sync.OnceValue(func() language.Matcher {
	return language.NewMatcher([]language.Tag{language.English, language.Romanian})
})

const secondsInYear = 365 * 24 * 3600
