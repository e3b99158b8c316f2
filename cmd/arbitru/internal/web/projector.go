package web

import (
	"cmp"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// On the projector, pupils are numbers. The choice is in the address and not in a cookie, so that the teacher's own
// window can still show the names. Such a page holds no person's id either, as ids follow the class's list.

func (r *request) hidesNames() bool { return r.URL.Query().Get("names") == "hidden" }

// HidesNames reports whether the page is for the projector.
func (p page) HidesNames() bool { return p.Who.Teacher && p.request.hidesNames() }

// alias is the number of one of the classroom's pupils, or else 0. The numbers are drawn anew each day.
func (r *request) alias(person *roster.Person) int {
	if r.aliases == nil && r.room.Assignment != nil {
		seed := fmt.Sprintln(r.view.Roster().Secret, r.room.Assignment.ID, r.view.Now.Format(time.DateOnly))
		pupils, lots := roster.IDs(r.view.LessonPupils(r.room.Assignment, r.room.Class)), map[int64]string{}
		for _, id := range pupils {
			lots[id] = store.Digest(fmt.Sprint(seed, id))
		}
		slices.SortFunc(pupils, func(x, y int64) int { return cmp.Compare(lots[x], lots[y]) })
		r.aliases = pupils
	}
	return slices.Index(r.aliases, person.ID) + 1
}

// NameOf is what a lesson's page calls someone.
func (p page) NameOf(person *roster.Person) string {
	if !p.HidesNames() {
		return p.Roster().Label(person)
	}
	if alias := p.request.alias(person); alias > 0 {
		return i18n.In(p.Lang).Sentence(i18n.Text("page.lesson.alias", "number", alias))
	}
	return i18n.In(p.Lang).Say("page.common.pupil")
}

// sortAsShown orders things by what the page calls their owners.
func sortAsShown[T any](r *request, items []T, owner func(T) *roster.Person) {
	position := r.alias
	if !r.hidesNames() {
		position = func(p *roster.Person) int { return slices.Index(r.view.Roster().People, p) }
	}
	slices.SortStableFunc(items, func(x, y T) int { return position(owner(x)) - position(owner(y)) })
}

// A mask covers the words of some people's names, as a pupil may have signed a source. The nil mask covers nothing.
type mask []string

const (
	shortestMasked = 3
	// A word this long is covered within other words too, as in "apopescu".
	distinctive = 5
	covered     = "•••"
)

func maskOf(people []*roster.Person) mask {
	m := mask{}
	for _, p := range people {
		words := strings.FieldsFunc(names.Unaccented(p.Name+" "+p.Login), func(r rune) bool { return !unicode.IsLetter(r) })
		for _, first := range words {
			m = append(m, first)
			for _, second := range words {
				m = append(m, first+second)
			}
		}
	}
	slices.Sort(m)
	return roster.Where(slices.Compact(m), func(word string) bool { return utf8.RuneCountInString(word) >= shortestMasked })
}

// htmlPiece is a tag, an entity, or a word with the bracket that makes it a call.
var htmlPiece = regexp.MustCompile(`<[^>]*>|&#?\w+;|[\pL\pM]+\(?`)

// wordPart splits "anaPop" in two.
var wordPart = regexp.MustCompile(`[\p{Lu}\pM]*[\p{Ll}\pM]*`)

func (m mask) html(html template.HTML) template.HTML {
	if m == nil {
		return html
	}
	return template.HTML(htmlPiece.ReplaceAllStringFunc(string(html), func(piece string) string {
		word, isCall := strings.CutSuffix(piece, "(")
		first, _ := utf8.DecodeRuneInString(word)
		// A stack's pop() is not the pupil Pop.
		isLibraryCall := isCall && word == strings.ToLower(word) && len(word) < distinctive
		if !unicode.IsLetter(first) || isLibraryCall || !m.covers(word) {
			return piece
		}
		return covered + piece[len(word):]
	}))
}

func (m mask) text(text string) template.HTML {
	return m.html(template.HTML(template.HTMLEscapeString(text)))
}

func (m mask) covers(word string) bool {
	plain := names.Unaccented(word)
	isName := func(part string) bool { return slices.Contains(m, names.Unaccented(part)) }
	isWithin := func(name string) bool { return len(name) >= distinctive && strings.Contains(plain, name) }
	return isName(word) || slices.ContainsFunc(wordPart.FindAllString(word, -1), isName) || slices.ContainsFunc(m, isWithin)
}
