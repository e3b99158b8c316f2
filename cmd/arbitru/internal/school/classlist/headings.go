package classlist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/names"
)

// headingDepth is how many rows a heading may be from the top.
const headingDepth = 30

// Headings are matched in lower case, with only their letters, and ș as s. A code page may have lost that letter.
var (
	fullName = regexp.MustCompile(`^(nume(le)?(s?i)?(initiala\w*)?(s?i)?prenume(le)?|prenume(le)?(s?i)?nume(le)?|` +
		`numecomplet|fullname)(elev|elevului)?$|^(nume(le)?)?(elev|elevi|elevul|elevului)$|` +
		`^(pupil|student|user|utilizator|participant|concurent)s?(name)?$`)
	familyName = regexp.MustCompile(`^(nume(le)?(defamilie)?|name|lastname|surname|familyname)$`)
	givenName  = regexp.MustCompile(`^(prenume(le)?(elev|elevului)?|firstname|givenname|forename)$`)
	className  = regexp.MustCompile(`^(clasa|cls|cl|class|grupa|group|form)$`)
	otherName  = regexp.MustCompile(`^(nr|nrcrt|no|id|e?mail(address)?|adresadee?mail|scoala|school|nota|cnp|telefon)$`)

	// These words show that a row is a heading, as in "Nom;Prénom", but are not trusted to choose columns. Some are
	// also people's names, so they must fill the whole cell. A nameWord may be any word of the cell.
	foreignHeading = regexp.MustCompile(`^(cursanti?|candidati?|copil|copii|learners?|(vezetek|kereszt|csalad)nev|` +
		`tanulok?|diakok|diak|osztaly|eleves?|classe|(vor|nach|familien)name|schuler(in)?|klasse|apellidos?|` +
		`alumn[oa]s?|(cog)?nome|alunn[oi]|imie|nazwisko|имя|фамилия|фио|ученик|прізвище|імя|учень)$`)
	nameWord = regexp.MustCompile(`^((pre)?nume(le)?|names?|(pre)?noms?|nombres?|nev)$`)
)

func wordsOf(cell string) []string {
	cell, _, _ = strings.Cut(cell, "(")
	return strings.FieldsFunc(names.Unaccented(names.Tidy(cell)), func(r rune) bool { return !unicode.IsLetter(r) })
}

func isHeadingWord(cell string) bool {
	words := wordsOf(cell)
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(strings.Join(words, "")) }
	patterns := []*regexp.Regexp{fullName, familyName, givenName, className, otherName, foreignHeading}
	return slices.ContainsFunc(words, nameWord.MatchString) || slices.ContainsFunc(patterns, matches)
}

// headingOf reads a row as a heading, and counts the cells that it recognises. The count is 0 if none of them heads a
// column of names.
func headingOf(row []string) (layout Layout, known int) {
	full, family, given := -1, -1, -1
	for i, cell := range slices.Backward(row) {
		switch word := strings.Join(wordsOf(cell), ""); {
		case fullName.MatchString(word):
			full = i
		case familyName.MatchString(word):
			family = i
		case givenName.MatchString(word):
			given = i
		case className.MatchString(word):
			layout.Class = i + 1
		case !otherName.MatchString(word):
			continue
		}
		known++
	}
	switch {
	case family >= 0 && given >= 0:
		layout.Name = []int{min(family, given), max(family, given)}
	case full >= 0 && given >= 0 && !strings.Contains(names.Key(row[full]), "prenume"):
		layout.Name = []int{min(full, given), max(full, given)}
	case full >= 0:
		layout.Name = []int{full}
	case max(family, given) >= 0:
		layout.Name = []int{max(family, given)}
	default:
		return Layout{}, 0
	}
	return layout, known
}

// findHeading gives the layout under the best known heading near the top, or a zero one.
func findHeading(rows []Row) (best Layout, mostKnown int) {
	for i, row := range rows[:min(len(rows), headingDepth)] {
		if layout, known := headingOf(row.Cells); known > mostKnown {
			best, mostKnown = layout, known
			best.First = i + 1
		}
	}
	return best, mostKnown
}
