// Package i18n adds the words of the pages and the reports to the judge's, as one catalogue for each language.
package i18n

import (
	"embed"
	"html/template"
	"regexp"
	"sync"
	"unicode"
	"unicode/utf8"

	"arbitru/judge/message"
)

// Languages lists those that have a catalogue. The first is that of the terminal and of the API.
var Languages = []string{"en", "ro"}

//go:embed */*.toml
var files embed.FS

var catalogues = func() map[string]func() *message.Catalogue {
	all := map[string]func() *message.Catalogue{}
	for _, language := range Languages {
		all[language] = sync.OnceValue(func() *message.Catalogue {
			catalogue, err := message.NewCatalogue(language, files)
			if err != nil {
				panic(err) // the files are embedded, and tested
			}
			return catalogue
		})
	}
	return all
}()

// In returns the catalogue of one of Languages.
func In(language string) *message.Catalogue { return catalogues[language]() }

// English gives a text for the terminal.
func English(text message.Text) string { return In("en").Sentence(text) }

// EachInEnglish gives each of the texts for the terminal. It is never nil, so that JSON shows it as a list.
func EachInEnglish(texts []message.Text) []string {
	lines := []string{}
	for _, text := range texts {
		lines = append(lines, English(text))
	}
	return lines
}

// Text is a message whose arguments are all public, given as a name and a value in turn.
func Text(code string, pairs ...any) message.Text { return message.With(code, pairs...) }

// Reason says what kind of refusal an Error is, which gives a page or the API its status.
type Reason int

// The reasons.
const (
	Invalid Reason = iota
	SignedOut
	Forbidden
	NotFound
	Conflict
	TooLarge
	TooOften
	Failed
)

// Error is a refusal whose words are meant for whoever asked. Equal ones match under errors.Is.
type Error struct {
	Reason Reason
	Text   message.Text
}

// Refuse returns an Error, with arguments as for Text.
func Refuse(reason Reason, code string, pairs ...any) error {
	return Error{reason, Text(code, pairs...)}
}

func (e Error) Error() string { return English(e.Text) }

// Message lets message.TextOf find the words.
func (e Error) Message() message.Text { return e.Text }

// Funcs gives a template its words:
//
//	{{t "code" "name" value}}  one message
//	{{text .Reason}}           a message.Text, an error or a test's origin, as one sentence
//	{{lines .Notes}}           a message.Text, as a list
//	{{figure .Score}}          points, a size or a time
//	{{sentence "words"}}       with a capital and a full stop
//	{{capital "words"}}        with only the capital
func Funcs(language string) template.FuncMap {
	c := In(language).ForPages()
	return template.FuncMap{
		"t":        func(code string, pairs ...any) string { return c.Say(code, message.Pairs(pairs...)...) },
		"text":     func(text any) string { return c.Format(message.Pairs("", text)[0]) },
		"lines":    c.Render,
		"figure":   func(value any) string { return c.Format(message.Of("", value)) },
		"sentence": Sentence,
		"capital":  Capital,
	}
}

// Sentence gives words a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	// A file's name must keep its letter case.
	if startsWithFile.MatchString(text) {
		return text + "."
	}
	return Capital(text) + "."
}

var startsWithFile = regexp.MustCompile(`^[\w-]+\.[a-z]+\b`)

// Capital gives words a capital. They must not be empty.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
