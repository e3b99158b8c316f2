package report

import (
	"cmp"
	"embed"
	"html/template"
	"io"
	"path"
	"strings"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

//go:embed pages
var pageFiles embed.FS

// templates are parsed on a language's first use, since every command starts this binary.
var templates = func() map[string]func() *template.Template {
	all := map[string]func() *template.Template{}
	for _, language := range i18n.Languages {
		all[language] = sync.OnceValue(func() *template.Template { return parse(language) })
	}
	return all
}()

func parse(language string) *template.Template {
	return template.Must(template.New("").Funcs(i18n.Funcs(language)).Funcs(template.FuncMap{
		"language": func() string { return language },
		"style":    style, "highlighting": func() template.CSS { return highlight.CSS },
		"mark": markValue, "total": totalValue, "tone": Tone, "ms": Milliseconds, "kb": Kilobytes,
		"likeness": Likeness, "identicalUsers": IdenticalUsers, "pairReasons": PairReasons, "commonNote": CommonNote,
		"base": path.Base, "join": strings.Join,
		"ofTime":   func(used, limit time.Duration) int { return min(100, int(100*used/limit)) },
		"ofMemory": func(used, limit units.Bytes) int { return min(100, int(100*used/limit)) },
	}).ParseFS(pageFiles, "pages/*.html"))
}

// Prepare reads a language's words and templates ahead, so that the first page need not wait for them.
func Prepare(language string) { templates[orEnglish(language)]() }

func style(name string) template.CSS {
	data, _ := pageFiles.ReadFile("pages/" + name) // it is embedded
	return template.CSS(data)
}

func orEnglish(language string) string { return cmp.Or(language, i18n.Languages[0]) }

func render(w io.Writer, language, name string, data any) error {
	return templates[orEnglish(language)]().ExecuteTemplate(w, name, data)
}

func fragment(language, name string, data any) (template.HTML, error) {
	var html strings.Builder
	err := render(&html, language, name, data)
	return template.HTML(html.String()), err
}
