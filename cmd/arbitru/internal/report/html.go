package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"path"
	"strings"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/report/highlight"
	"arbitru/cmd/arbitru/internal/romanian"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/similar"
	"arbitru/problems/units"
)

//go:embed pages
var pages embed.FS

// Pages is a gradebook with what its pages need besides.
type Pages struct {
	Title  string
	Book   marks.Gradebook
	Copies []similar.Comparison
	// Text fetches a source when its turn comes, so that a large class is never in memory at once.
	Text func(*marks.Mark) (string, error)
}

// Writer chooses by a file's extension. It is nil for an unknown one.
func (p Pages) Writer(name string) func(io.Writer) error {
	writers := map[string]func(io.Writer) error{".csv": p.WriteCSV, ".xlsx": p.WriteXLSX, ".html": p.WriteHTML}
	return writers[strings.ToLower(path.Ext(name))]
}

var parsed = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"say": english, "decimal": fmt.Sprint, "source": func(*marks.Mark) []template.HTML { return nil },
		"romanian": romanian.Translate, "verdictName": VerdictName,
		"mark": markText, "total": totalText, "tone": Tone,
		"ms": Milliseconds, "kb": Kilobytes, "seconds": units.Seconds, "lines": strings.Lines,
		"base":     path.Base,
		"ofTime":   func(used, limit time.Duration) int { return min(100, int(100*used/limit)) },
		"ofMemory": func(used, limit units.Bytes) int { return min(100, int(100*used/limit)) },
		"css":      func() template.CSS { return template.CSS(style()) + highlight.CSS },
	}).ParseFS(pages, "pages/*.html"))
})

func style() string {
	data, _ := pages.ReadFile("pages/style.css") // it is embedded
	return string(data)
}

// The teacher's report says things in English; a pupil's page holds both languages, and a switch.
func english(en, _ string) template.HTML { return template.HTML(template.HTMLEscapeString(en)) }

func bilingual(en, ro string) template.HTML {
	return template.HTML(`<span lang="ro">` + template.HTMLEscapeString(ro) + `</span><span lang="en">` + template.HTMLEscapeString(en) + `</span>`)
}

func (p Pages) render(w io.Writer, name string, say func(en, ro string) template.HTML, data any) error {
	page, err := parsed().Clone()
	if err != nil {
		return err
	}
	decimal := func(figure any) any {
		if text := fmt.Sprint(figure); strings.Contains(text, ".") {
			return say(text, romanian.Decimal(text))
		}
		return figure
	}
	return page.Funcs(template.FuncMap{"say": say, "decimal": decimal, "source": p.source}).ExecuteTemplate(w, name, data)
}

func (p Pages) source(mark *marks.Mark) ([]template.HTML, error) {
	const mostLines = 2000
	text, err := p.Text(mark)
	lines := highlight.Lines(text[:min(len(text), 256<<10)], mark.Result.Language, mark.FileName)
	if len(lines) > mostLines || len(text) > 256<<10 {
		lines = append(lines[:min(len(lines), mostLines)], "…")
	}
	return lines, err
}

// WriteHTML writes the teacher's report as one file that needs no other.
func (p Pages) WriteHTML(w io.Writer) error {
	data := struct {
		Pages
		Summaries  []summary
		SimilarCSS template.CSS
	}{Pages: p, SimilarCSS: similar.CSS()}
	for i, problem := range p.Book.Problems {
		s := summarise(problem, p.Book.Marks(i))
		s.ShortNote = p.Copies[i].ShortNote()
		if s.Pairs = len(p.Copies[i].AtLeast(similar.Threshold)); s.Pairs > 0 {
			var err error
			if s.Copies, err = p.Copies[i].Section(fmt.Sprint("copies", i), similar.Threshold); err != nil {
				return err
			}
		}
		data.Summaries = append(data.Summaries, s)
	}
	return p.render(w, "report.html", english, data)
}

// WriteFeedback writes one pupil's page. It is given nothing of any other pupil's.
func (p Pages) WriteFeedback(w io.Writer, row marks.Row) error {
	return p.render(w, "feedback.html", bilingual, marks.Gradebook{Problems: p.Book.Problems, Rows: []marks.Row{row}})
}
