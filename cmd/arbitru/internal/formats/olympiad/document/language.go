package document

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"
)

// commonWords are frequent in a statement of one language and rare in the others. They have no accents.
var commonWords = map[string]string{
	"ro": "si care este sunt din pe cu sa pentru fiecare doua numar numarul numere numerele intrare iesire " +
		"fisierul cerinta afiseze afisati citeste dau suma exemplu restrictii",
	"en": "the of and is to that each with you given two number numbers integer integers print their contains",
	"hu": "az egy hogy amely minden vagy nem szam szama szamot elso sorban bemeneti kimeneti adatok",
	"it": "il di che della per sono gli nel una riga numero numeri intero interi contiene",
}

var languageOfWord = byTag(commonWords)

var withoutAccents = runes.Remove(runes.In(unicode.Mn))

// Language gives the code of the language that most of a text is in, or "" if it is none that is known here.
func Language(text string) string {
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	counts := map[string]int{}
	for word := range strings.FieldsFuncSeq(norm.NFC.String(strings.ToLower(text)), isNoLetter) {
		if strings.ContainsAny(word, "ășşțţ") {
			counts["ro"]++
		} else if language := languageOfWord[withoutAccents.String(norm.NFD.String(word))]; language != "" {
			counts[language]++
		}
	}
	best := ""
	for _, language := range slices.Sorted(maps.Keys(counts)) {
		if counts[language] > counts[best] {
			best = language
		}
	}
	return best
}
