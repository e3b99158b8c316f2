package web

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

//go:embed pages
var pageFiles embed.FS

var templates = sync.OnceValue(func() map[string]*template.Template {
	all := map[string]*template.Template{}
	for _, language := range i18n.Languages {
		blank := template.New("").Funcs(i18n.Funcs(language)).Funcs(functions(language))
		all[language] = template.Must(blank.ParseFS(pageFiles, "pages/*.html"))
	}
	return all
})

// A page is what every template gets. Data has what is particular to that template.
type page struct {
	school.View
	Data any
	// In is the assignment that it is about, or nil.
	In *roster.Assignment
	// Fault is why its form was refused.
	Fault             error
	Lang, Path, Proof string
	// Form holds the query, and what was posted.
	Form url.Values
	// Latest has a pupil's newest announcements and answer, and Unanswered the questions that wait.
	Latest, Unanswered []school.Message
	Full               fullDisks
	// Erasing is set for a teacher while an erase is not finished.
	Erasing bool
	// BackupFailed is set for the first teacher while the nightly backup fails.
	BackupFailed bool
	// Contest is set if the server was started with problems.
	Contest bool
	// Closed is set for the page that stands in for one which an exam closes.
	Closed bool

	query   url.Values
	request *request
}

// headlines picks the latest announcements and answers separately, so that neither kind crowds out the other.
func headlines(news []school.Message) []school.Message {
	const mostAnnouncements, mostAnswers = 3, 1
	announcements := roster.Where(news, school.Message.IsAnnouncement)
	answers := roster.Where(news, func(m school.Message) bool { return m.Question != "" && m.Answer != "" })
	return slices.Concat(announcements[:min(len(announcements), mostAnnouncements)],
		answers[:min(len(answers), mostAnswers)])
}

// With gives a part of the page other data.
func (p page) With(data any) page {
	p.Data = data
	return p
}

// Mover says whose change moved a mark.
func (p page) Mover(move store.Move) message.Text { return report.Mover(p.Roster(), move) }

type link struct {
	Address, Text string
	Current       bool
}

// Link is one in a menu.
func (p page) Link(address, text string) link {
	path, query, _ := strings.Cut(address, "?")
	return link{address, text, path == p.Path && (path != "/submissions" || (query != "") == (p.In != nil))}
}

// InLanguage is the address of this page in another language.
func (p page) InLanguage(language string) string {
	query := url.Values{}
	maps.Copy(query, p.query)
	for _, kept := range []string{"token", "next", "assignment"} {
		if p.Form.Get(kept) != "" {
			query.Set(kept, p.Form.Get(kept))
		}
	}
	query.Del("saved")
	query.Set("lang", language)
	return "?" + query.Encode()
}

// Field gives what was typed in a form that was refused, or else what is stored.
func (p page) Field(name string, stored any) string {
	if p.Fault != nil && p.Form.Has(name) {
		return p.Form.Get(name)
	}
	if t, isTime := stored.(store.Time); isTime {
		return timeField(t)
	}
	return fmt.Sprint(stored)
}

// timeField writes a time as a browser's date picker does, in the server's zone.
func timeField(t store.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format("2006-01-02T15:04")
}

// page has none of what the notices need, which render adds.
func (r *request) page(data any) page {
	p := page{
		View: r.view, Data: data, In: r.in, Fault: r.fault, Lang: cmp.Or(r.language, i18n.Languages[0]),
		Path: r.URL.Path, Proof: r.proof(), Form: r.Form, Contest: r.server.school.ServesContest(),
		query: r.URL.Query(), request: r,
	}
	if p.Who == nil {
		p.Who = &roster.Person{}
	}
	return p
}

func (r *request) render(name string, data any) error {
	p := r.page(data)
	p.Closed = name == closedTemplate
	if p.Who.ID != 0 && name != "refusal" {
		news, err := r.view.News(r.Context())
		if err != nil {
			return err
		}
		p.Unanswered = roster.Where(news, func(m school.Message) bool { return m.AnsweredAt.IsZero() })
		if !p.Who.Teacher {
			p.Latest = headlines(news)
		}
	}
	if p.Who.Teacher || r.knownTeacher {
		p.Full = r.server.fullDisks()
	}
	if p.Who.Teacher && name != "refusal" {
		p.BackupFailed = r.server.school.BackupFailed() && r.view.IsFirstTeacher()
		var err error
		if p.Erasing, err = r.view.EraseUnfinished(r.Context()); err != nil {
			return err
		}
	}
	return r.write(name, p)
}

func (r *request) write(name string, p page) error {
	var html bytes.Buffer
	if err := templates()[p.Lang].ExecuteTemplate(&html, name, p); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.w.WriteHeader(r.status())
	_, _ = html.WriteTo(r.w) // only a browser that has gone can fail it
	return nil
}
