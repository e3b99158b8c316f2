// Package names decides when two names are the same. Each form forgives more than the one before:
// Spelling, Key, Login, Words. It knows nothing of who bears them.
package names

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Old keyboards and code pages write ș and ț with a cedilla.
var commaBelow = strings.NewReplacer("ş", "ș", "Ş", "Ș", "ţ", "ț", "Ţ", "Ț")

// Spelling gives a name the one form in which it is stored, however its accents were typed.
func Spelling(name string) string {
	return commaBelow.Replace(norm.NFC.String(strings.TrimSpace(name)))
}

// Invisible reports whether a character has no place in a name.
func Invisible(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

// Tidy is Spelling for a name found in a file, with single spaces and of a sane length.
func Tidy(name string) string {
	const longest = 150
	words := strings.FieldsFunc(Spelling(name), func(r rune) bool { return unicode.IsSpace(r) || Invisible(r) })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), longest)])
}

// IsSeparator reports whether a character stands for a space in a file's name.
func IsSeparator(r rune) bool { return strings.ContainsRune(" _-.,", r) }

// Key is a name without its case and separators. It is the same for "Ana Pop" and "ana_pop".
func Key(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(Tidy(name)), IsSeparator), " ")
}

// Unaccented returns a name in lower case and without its accents.
func Unaccented(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ToLower(name)))
}

func split(name string) []string {
	return strings.FieldsFunc(Unaccented(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Login is a name as it is typed on any keyboard: "Ștefan Țurcan" and "stefan.turcan" give the same.
func Login(name string) string { return strings.Join(split(name), ".") }

// Words returns a name's words in sorted order, so that it does not matter whether the family name comes first.
func Words(name string) []string {
	return slices.Sorted(slices.Values(split(strings.NewReplacer("'", "", "’", "").Replace(name))))
}

// Unordered is Words as one text.
func Unordered(name string) string { return strings.Join(Words(name), " ") }

// Within reports whether one name is the other with more words, such as a middle name. One word is too few to tell.
func Within(a, b string) bool {
	shorter, longer := Words(a), Words(b)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	missing := func(word string) bool { return !slices.Contains(longer, word) }
	return slices.Equal(shorter, longer) || len(shorter) > 1 && !slices.ContainsFunc(shorter, missing)
}

// Order compares names as a Romanian register lists them. It is not safe for concurrent use.
func Order() func(a, b string) int {
	collator := collate.New(language.Romanian, collate.Numeric, collate.IgnoreCase)
	return func(a, b string) int { return cmp.Or(collator.CompareString(a, b), strings.Compare(a, b)) }
}

// Alike reports whether two names share a word, and so one may be the other mistyped or changed. It proves nothing.
func Alike(a, b string) bool {
	words := Words(b)
	return slices.ContainsFunc(Words(a), func(word string) bool {
		return len(word) > 1 && slices.Contains(words, word)
	})
}

// Fused reports whether a name is another with no spaces, starting from any word, as Canvas writes "popana".
func Fused(fused, name string) bool {
	words, target := split(name), strings.Join(split(fused), "")
	for i := range words {
		if strings.Join(slices.Concat(words[i:], words[:i]), "") == target {
			return true
		}
	}
	return false
}
