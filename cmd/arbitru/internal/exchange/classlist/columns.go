package classlist

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/school/names"
)

// Headings are matched in lower case, with only their letters, and ș as s. A code page may have lost that letter.
var (
	fullName   = regexp.MustCompile(`^(nume(le)?(s?i)?(initiala\w*)?(s?i)?prenume(le)?|prenume(le)?(s?i)?nume(le)?|numecomplet|fullname)(elev|elevului)?$|^(nume(le)?)?(elev|elevi|elevul|elevului)$|^(pupil|student|user|utilizator|participant|concurent)s?(name)?$`)
	familyName = regexp.MustCompile(`^(nume(le)?(defamilie)?|name|lastname|surname|familyname)$`)
	givenName  = regexp.MustCompile(`^(prenume(le)?(elev|elevului)?|firstname|givenname|forename)$`)
	className  = regexp.MustCompile(`^(clasa|cls|cl|class|grupa|group|form)$`)
	otherName  = regexp.MustCompile(`^(nr|nrcrt|no|id|e?mail(address)?|adresadee?mail|scoala|school|nota|cnp|telefon)$`)

	footer     = regexp.MustCompile(`(?i)^(total|subtotal|dirigint[eă]|profesor|profesoară|director|semnătura|semnatura|întocmit|intocmit)([^\pL]|$)|^[#*]|:`)
	numbering  = regexp.MustCompile(`^\d{1,4}[.)]\s+`)
	classLike  = regexp.MustCompile(`(?i)^(a )?(\d{1,2}|[IVX]{1,4})(-a)?[ -]?[A-Z]?$`)
	scientific = regexp.MustCompile(`^[\d.,]+E[+-]\d+$`)
	titleLike  = regexp.MustCompile(`(?i)(^|[^\pL])(clasa|clasei|class|lista|list|tabel|catalog|elevi|elevii|elevilor|liceul|[șs]coala|colegiul)([^\pL]|$)|\d{4}`)
)

// A heading says which columns hold the name, in order, and which the class, or -1.
type heading struct {
	name         []int
	class, known int
}

func headingOf(row []string) heading {
	plain := strings.NewReplacer("ș", "s", "ț", "t", "ă", "a")
	h, full, family, given := heading{class: -1}, -1, -1, -1
	for i, cell := range slices.Backward(row) {
		cell, _, _ = strings.Cut(cell, "(")
		word := strings.Join(strings.FieldsFunc(plain.Replace(names.Key(cell)), func(r rune) bool { return !unicode.IsLetter(r) }), "")
		switch {
		case fullName.MatchString(word):
			full = i
		case familyName.MatchString(word):
			family = i
		case givenName.MatchString(word):
			given = i
		case className.MatchString(word):
			h.class = i
		case !otherName.MatchString(word):
			continue
		}
		h.known++
	}
	switch {
	case family >= 0 && given >= 0:
		h.name = []int{min(family, given), max(family, given)}
	case full >= 0 && given >= 0 && !strings.Contains(names.Key(row[full]), "prenume"):
		h.name = []int{min(full, given), max(full, given)}
	case full >= 0:
		h.name = []int{full}
	case max(family, given) >= 0:
		h.name = []int{max(family, given)}
	default:
		return heading{class: -1}
	}
	return h
}

// findHeading returns -1 if no row near the top is one.
func findHeading(rows [][]string) (at int, best heading) {
	const depth = 30
	at, best.class = -1, -1
	for i, row := range rows[:min(len(rows), depth)] {
		if h := headingOf(row); h.known > best.known {
			at, best = i, h
		}
	}
	return at, best
}

func tidy(cell string) string {
	return strings.Join(strings.FieldsFunc(names.Spelling(cell), func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }), " ")
}

func cellAt(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

func pupilsOf(rows [][]string) (list List, err error) {
	for _, row := range rows {
		for i := range row {
			row[i] = tidy(row[i])
		}
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" })
	at, h := findHeading(rows)
	if at < 0 {
		if h, err = guessColumns(rows); err != nil {
			return list, err
		}
	}
	for i, row := range rows {
		var parts []string
		for _, column := range h.name {
			parts = append(parts, cellAt(row, column))
		}
		name, whole := numbering.ReplaceAllString(tidy(strings.Join(parts, " ")), ""), tidy(strings.Join(row, " "))
		switch {
		case i == at, at >= 0 && slices.Equal(row, rows[at]):
		case i < at, at < 0 && titleLike.MatchString(name), !strings.ContainsFunc(name, unicode.IsLetter), footer.MatchString(name), footer.MatchString(row[0]):
			list.Skipped = append(list.Skipped, whole)
		case strings.ContainsAny(name, "?\ufffd"):
			// Excel writes ? for ș and ț, which its code pages lack.
			return list, fmt.Errorf("the name %.60q has lost a letter; save the list as \"CSV UTF-8\" or as .xlsx", name)
		default:
			list.Pupils = append(list.Pupils, Pupil{name, cellAt(row, h.class)})
		}
	}
	return list, nil
}

// guessColumns takes a list without a heading if its shape leaves no doubt: one or two columns of words, and perhaps a class.
func guessColumns(rows [][]string) (heading, error) {
	h, width := heading{class: -1}, 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for column := range min(width, 100) {
		words, classes := 0, 0
		for _, row := range rows {
			switch cell := cellAt(row, column); {
			case !strings.ContainsFunc(cell, unicode.IsLetter), strings.Contains(cell, "@"), len(cell) == 1, scientific.MatchString(cell):
			case classLike.MatchString(cell):
				classes++
			default:
				words++
			}
		}
		if 2*words >= len(rows) {
			h.name = append(h.name, column)
		} else if 2*classes >= len(rows) {
			h.class = column
		}
	}
	if len(h.name) > 2 || len(h.name) == 2 && h.name[1] != h.name[0]+1 {
		return h, errors.New(`it has several columns and no heading; add a first row that names them, such as "Nume", "Prenume", "Clasa"`)
	}
	return h, nil
}
