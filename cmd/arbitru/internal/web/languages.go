package web

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/judge"
	"arbitru/problems"
)

// An offeredLanguage is one that a problem's form lists.
type offeredLanguage struct {
	judge.Language
	// Family is the id of the language that it is a dialect of, or its own.
	Family string
	Start  string
}

func called(id string) func(offeredLanguage) bool {
	return func(l offeredLanguage) bool { return l.ID == id }
}

func (r *request) languages(p *problems.Problem) (offered []offeredLanguage) {
	for _, l := range r.view.LanguagesFor(p) {
		if len(l.Extensions) > 0 {
			offered = append(offered, offeredLanguage{l, r.server.school.Judge.Local.Family(l.ID), r.view.Start(p, l.ID)})
		}
	}
	return offered
}

// usualLanguages are those that schools teach.
var usualLanguages = []string{"cpp", "c", "python", "pascal"}

func usualFirst(languages []offeredLanguage) []offeredLanguage {
	rank := func(l offeredLanguage) int {
		if at := slices.Index(usualLanguages, l.ID); at >= 0 {
			return at
		}
		return len(usualLanguages)
	}
	slices.SortStableFunc(languages, func(a, b offeredLanguage) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Family, b.Family))
	})
	return languages
}

// LacksLanguage reports whether the form is in a language that its list does not have. The browser would choose
// another without a word.
func (d problemData) LacksLanguage() bool {
	return d.Draft.Language != "" && !slices.ContainsFunc(d.Languages, called(d.Draft.Language))
}

var colouringRules = sync.OnceValues(func() ([]byte, error) { return json.Marshal(highlight.AllRules()) })

// ColouringRules are for the editor's script.
func (problemData) ColouringRules() (string, error) {
	rules, err := colouringRules()
	return string(rules), err
}
