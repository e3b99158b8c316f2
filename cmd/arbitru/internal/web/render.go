package web

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/language"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/romanian"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

//go:embed pages
var pageFiles embed.FS

var (
	languages = []string{"en", "ro"}
	templates = sync.OnceValue(func() map[string]*template.Template {
		all := map[string]*template.Template{}
		for _, l := range languages {
			all[l] = template.Must(template.New("").Funcs(functions(l == "ro")).ParseFS(pageFiles, "pages/*.html"))
		}
		return all
	})
)

func functions(inRomanian bool) template.FuncMap {
	say := func(en, ro string) string {
		if inRomanian {
			return ro
		}
		return en
	}
	return template.FuncMap{
		"say": say,
		"message": func(text string) string {
			if inRomanian {
				text = romanian.Translate(text)
			}
			return strings.TrimSpace(text)
		},
		"verdict": func(v judge.Verdict) string { return i18n.In(say("en", "ro")).Say("verdict." + string(v)) },
		"tone":    report.Tone, "noPoints": func() units.Points { return units.Points{} },
		"ms": report.Milliseconds, "kb": report.Kilobytes, "lines": strings.Lines, "next": func(i int) int { return i + 1 },
		"seconds": units.Seconds,
		"decimal": func(figure any) string {
			text := fmt.Sprint(figure)
			return say(text, romanian.Decimal(text))
		},
		"share": func(used, limit any) string { return fmt.Sprintf(`%.3f`, number(used)/max(1, number(limit))) },
		"clock": clock, "left": timeLeft,
		"field": func(t time.Time) string {
			if t.IsZero() {
				return ""
			}
			return t.Format(timeField)
		},
	}
}

func number(quantity any) float64 {
	if size, ok := quantity.(units.Bytes); ok {
		return float64(size)
	}
	return float64(quantity.(time.Duration))
}

// clock leaves out the date if it is today's.
func clock(t time.Time) string {
	if t.Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		return t.Format("15:04")
	}
	return t.Format("2006-01-02 15:04")
}

// timeLeft rounds down, so that it never promises more than there is.
func timeLeft(until time.Time) string {
	switch minutes := int(time.Until(until).Minutes()); {
	case minutes < 1:
		return "< 1 min"
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}

// chooseLanguage goes by the link, then the visitor's earlier choice, the teacher's, and the browser's.
func (r *request) chooseLanguage() {
	const cookieName, year = "arbitru_language", 365 * 24 * 3600
	if asked := r.URL.Query().Get("lang"); slices.Contains(languages, asked) {
		r.language = asked
		r.setCookie(cookieName, asked, year)
	} else if cookie, err := r.Cookie(cookieName); err == nil && slices.Contains(languages, cookie.Value) {
		r.language = cookie.Value
	} else if r.language = r.view.Language; r.language == "" {
		_, best := language.MatchStrings(browsersLanguage(), r.Header.Get("Accept-Language"))
		r.language = languages[best]
	}
}

var browsersLanguage = sync.OnceValue(func() language.Matcher {
	return language.NewMatcher([]language.Tag{language.English, language.Romanian})
})

// A page is what every template gets. Data is its own.
type page struct {
	school.View
	Data any
	// Lang is the page's language, and Fault why its form was refused.
	Lang, Fault string
	Path, Proof string
	// Form holds the query, and what was posted.
	Form url.Values
	// Latest is the newest answer or announcement; Unanswered counts the questions that wait.
	Latest     *store.Message
	Unanswered int
	Full       fullDisks
}

// In is the address of this page in another language.
func (p page) In(language string) string {
	query := url.Values{"lang": {language}}
	for _, kept := range []string{"token", "next", "user", "problem"} {
		if p.Form.Get(kept) != "" {
			query.Set(kept, p.Form.Get(kept))
		}
	}
	return "?" + query.Encode()
}

func (r *request) render(name string, data any) error {
	_ = r.ParseForm() // a query that cannot be read is no query
	p := page{View: r.view, Data: data, Lang: cmp.Or(r.language, languages[0]), Path: r.URL.Path, Proof: r.proof(), Form: r.Form}
	if r.view.Who.Name != "" && name != "refusal" {
		messages, err := r.view.Messages(r.Context())
		if err != nil {
			return err
		}
		for ; len(messages) > 0 && messages[0].Answer == ""; messages = messages[1:] {
			p.Unanswered++
		}
		if len(messages) > 0 && messages[0].AnsweredAt.After(r.view.Now.Add(-12*time.Hour)) {
			p.Latest = &messages[0]
		}
	}
	if r.view.Who.Teacher || r.knownTeacher {
		p.Full = r.fullDisks()
	}
	status := http.StatusOK
	if why, refused := refusalOf(r.fault); refused {
		// What precedes a refusal's words, such as the database's path, is not the visitor's business.
		_, detail, _ := strings.Cut(r.fault.Error(), why.err.Error())
		words := map[string]string{"en": why.err.Error(), "ro": why.romanian}[p.Lang]
		status, p.Fault = why.status, sentence(words+detail)
	}
	var html bytes.Buffer
	if err := templates()[p.Lang].ExecuteTemplate(&html, name, p); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.w.WriteHeader(status)
	_, _ = html.WriteTo(r.w) // only a browser that has gone can fail it
	return nil
}

func sentence(text string) string {
	letters := []rune(text)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters) + "."
}
