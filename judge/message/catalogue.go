package message

import (
	"embed"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"arbitru/problems/units"
)

//go:embed */*.toml
var judgesPart embed.FS

var english = sync.OnceValue(func() *Catalogue {
	catalogue, err := NewCatalogue("en")
	if err != nil {
		panic(err) // the files are embedded, and tested
	}
	return catalogue
})

// Catalogue is all the messages of one language. It is safe for concurrent use.
type Catalogue struct {
	localizer *i18n.Localizer
	entries   map[string]*i18n.Message
	forPages  bool
}

// NewCatalogue reads the judge's messages, and the files LANGUAGE/*.toml of each further part, in go-i18n's format.
func NewCatalogue(lang string, parts ...fs.FS) (*Catalogue, error) {
	tag, err := language.Parse(lang)
	if err != nil {
		return nil, err
	}
	bundle := i18n.NewBundle(tag)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	c := &Catalogue{localizer: i18n.NewLocalizer(bundle, lang), entries: map[string]*i18n.Message{}}
	for _, part := range append([]fs.FS{judgesPart}, parts...) {
		names, _ := fs.Glob(part, lang+"/*.toml") // the pattern is sound
		for _, name := range names {
			if err := c.load(bundle, part, name, lang); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return c, nil
}

func (c *Catalogue) load(bundle *i18n.Bundle, part fs.FS, name, lang string) error {
	data, err := fs.ReadFile(part, name)
	if err != nil {
		return err
	}
	file, err := bundle.ParseMessageFileBytes(data, lang+".toml")
	if err != nil {
		return err
	}
	for _, entry := range file.Messages {
		if c.Has(entry.ID) {
			return fmt.Errorf("%s is in another file too", entry.ID)
		}
		c.entries[entry.ID] = entry
	}
	return nil
}

// PageForm ends the code of an English message that a page shows in place of another: it names a form's fields
// where the other names flags or keys of problem.toml. The other languages are read only on pages, and need none.
const PageForm = "_page"

// ForPages returns the catalogue that prefers each message's PageForm.
func (c *Catalogue) ForPages() *Catalogue {
	pages := *c
	pages.forPages = true
	return &pages
}

// Has reports whether the catalogue knows a code.
func (c *Catalogue) Has(code string) bool { return c.entries[code] != nil }

// Forms gives, for each code, its wording in each plural form that it has.
func (c *Catalogue) Forms() map[string]map[string]string {
	all := map[string]map[string]string{}
	for code, e := range c.entries {
		all[code] = map[string]string{}
		for form, wording := range map[string]string{"one": e.One, "few": e.Few, "many": e.Many, "other": e.Other} {
			if wording != "" {
				all[code][form] = wording
			}
		}
	}
	return all
}

// Render gives each message of a text.
func (c *Catalogue) Render(t Text) (rendered []string) {
	for one := range t.Each() {
		m := one.first()
		rendered = append(rendered, c.Say(m.Code, m.Args...))
	}
	return rendered
}

// Lines gives the messages of a text, one a line.
func (c *Catalogue) Lines(t Text) string { return strings.Join(c.Render(t), "\n") }

// Sentence gives the messages of a text as the clauses of one.
func (c *Catalogue) Sentence(t Text) string { return strings.Join(c.Render(t), "; ") }

// Say gives one message. An unknown code, as from a later version, stands for itself.
func (c *Catalogue) Say(code string, args ...Arg) string {
	if c.forPages && c.Has(code+PageForm) {
		code += PageForm
	}
	data := make(map[string]string, len(args))
	config := &i18n.LocalizeConfig{MessageID: code, TemplateData: data}
	for _, arg := range args {
		data[arg.Name] = c.Format(arg)
		if arg.Name == "count" && arg.Kind == number {
			config.PluralCount = arg.Value
		}
	}
	// Where a language has no plural for a message, it reports that and gives the one form.
	if said, _ := c.localizer.Localize(config); said != "" {
		return said
	}
	return code
}

// Format writes an argument's value as the language does.
func (c *Catalogue) Format(arg Arg) string {
	amount, _ := strconv.ParseInt(arg.Value, 10, 64) // only sizes and times use it
	switch arg.Kind {
	case size:
		return units.Bytes(amount).String()
	case span:
		return c.Decimal(units.Seconds(time.Duration(amount)))
	case points:
		exact, _ := units.ParsePoints(arg.Value) // Of wrote it
		return c.Decimal(exact.String())
	case nested:
		return c.Sentence(Text(arg.Value))
	default:
		return arg.Value
	}
}

// Decimal gives a figure, such as "66.67" or "0.5 s", the language's decimal mark.
func (c *Catalogue) Decimal(figure string) string {
	return strings.Replace(figure, ".", c.entries["decimal_mark"].Other, 1)
}
