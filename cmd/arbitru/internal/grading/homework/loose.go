package homework

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
)

// genericWord is what pupils call a file, whoever they are.
const genericWord = `(main|src|source|surs[aă]|program|solution|solu[tț]i[ea]|sol|test|tem[aă]|problem[aă]?|` +
	`rezolvare|homework|untitled|readme|utils?|helpers?)[ _-]?\d*`

var (
	generic       = regexp.MustCompile(`(?i)^(` + genericWord + `)?$`)
	genericPrefix = regexp.MustCompile(`(?i)^(` + genericWord + `[ _-]+)+`)
	genericSuffix = regexp.MustCompile(`(?i)([ _-]+(` + genericWord + `|final[aă]?|corectat[aă]?|v\d+))+$`)
)

// isGeneric reports whether a name is of the kind that says nothing of whose a file is.
func isGeneric(name string) bool {
	return generic.MatchString(browsersCopy.ReplaceAllString(stem(name), ""))
}

// looseOwner reads the name of a file that lies in no pupil's folder.
func (l layout) looseOwner(file string) owner {
	if o, found := canvasOwner(file); found {
		return o
	}
	bare := browsersCopy.ReplaceAllString(stem(file), "")
	name := l.pupilIn(bare)
	if name == "" || name != bare && !strings.ContainsFunc(name, unicode.IsLetter) {
		return owner{whyNot: i18n.Text("homework.no_owner"), rest: []string{file}}
	}
	certain := name != bare || isArchive(file) || senseOf(name) == ofPerson
	return owner{name: name, certain: certain, rest: []string{file}}
}

// pupilIn finds the pupil's name in a file's name, by removing the words that describe the work. It returns an empty
// name if what is left is not one pupil's.
func (l layout) pupilIn(bare string) string {
	name := l.matcher.without(bare)
	if strings.Contains(bare, " - ") {
		name = l.besideTitle(bare)
	}
	trimmed := genericSuffix.ReplaceAllString(genericPrefix.ReplaceAllString(name, ""), "")
	switch {
	case isGeneric(trimmed):
		return ""
	case senseOf(trimmed) == ofPerson:
		return trimmed
	case len(l.matcher.named(bare)) > 0:
		// What stands beside the problem's name is the pupil's.
		return name
	case genericPrefix.MatchString(name), l.matcher.resembles(name):
		// "problema suma" and "suma" are titles.
		return ""
	default:
		return name
	}
}

// besideTitle reads "suma finala - Dan Ilie", as Google Classroom names a file, with its parts in any order.
func (l layout) besideTitle(bare string) string {
	var parts []string
	for part := range strings.SplitSeq(bare, " - ") {
		part = l.matcher.without(part)
		repeated := slices.ContainsFunc(parts, func(other string) bool { return names.Key(other) == names.Key(part) })
		if !isGeneric(part) && !repeated {
			parts = append(parts, part)
		}
	}
	for _, isName := range []func(string) bool{isFullPerson, looksLikeFullName} {
		switch found := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return !isName(part) }); {
		case len(found) > 1:
			return ""
		case len(found) == 1:
			isTitle := func(part string) bool { return part != found[0] && !tellsNamesakesApart(part) }
			return strings.Join(slices.DeleteFunc(parts, isTitle), " - ")
		}
	}
	return strings.Join(parts, " - ")
}

// tellsNamesakesApart is true of a class, a number, or one more of a person's names.
func tellsNamesakesApart(part string) bool {
	return senseOf(part) == ofClass || senseOf(part) == ofPerson || !strings.ContainsFunc(part, unicode.IsLetter)
}
