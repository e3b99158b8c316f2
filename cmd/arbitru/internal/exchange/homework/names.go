package homework

import (
	"path"
	"regexp"
	"slices"
	"strconv"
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

func tidyName(name string) string {
	const longest = 150
	words := strings.FieldsFunc(Spelling(name), func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), longest)])
}

// Key is equal for two ways of writing one name, such as "Ana Pop" and "ana_pop".
func Key(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(tidyName(name)), isSeparator), " ")
}

// unaccented is in lower case.
func unaccented(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}

// Words is equal for one name with or without its accents and punctuation, and with the family name first or last.
func Words(name string) []string {
	joined := strings.NewReplacer("'", "", "’", "").Replace(unaccented(name))
	words := strings.FieldsFunc(joined, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
	slices.Sort(words)
	return words
}

func isSeparator(r rune) bool { return strings.ContainsRune(" _-.,", r) }

func alphabet() *collate.Collator {
	return collate.New(language.Romanian, collate.Numeric, collate.IgnoreCase)
}

var (
	extensions = regexp.MustCompile(`(?i)\.[a-z][a-z0-9+]{0,5}(\.txt)?$`)
	// Browsers number a second download "x (1)"; Canvas numbers a second upload "x-1".
	numberedCopy = regexp.MustCompile(`(?:\s*\((\d{1,4})\)|-(\d{1,2}))$`)
	browsersCopy = regexp.MustCompile(`(?i)(\s*\(\d{1,4}\)| - (copy|copie))+$`)
)

// stem is a file's name without its extension.
func stem(name string) string { return extensions.ReplaceAllString(name, "") }

func copyNumber(file string) int {
	match := numberedCopy.FindStringSubmatch(stem(path.Base(file)))
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1] + match[2]) // the pattern admits only digits
	return number
}

func hasExtension(name string, among ...string) bool {
	return slices.Contains(among, strings.ToLower(path.Ext(name)))
}

func isOtherArchive(name string) bool {
	return hasExtension(name, ".rar", ".7z", ".gz", ".tgz", ".tar")
}

func isArchive(name string) bool { return isOtherArchive(name) || hasExtension(name, ".zip") }

// isRoutine reports whether a path within a pupil's work is one that editors and compilers make.
func isRoutine(parts []string) bool {
	if len(parts) == 0 {
		return false
	}
	return hasExtension(parts[len(parts)-1], ".cbp", ".layout", ".depend", ".o", ".obj", ".exe", ".class", ".bak", ".sln", ".vcxproj", ".iml", ".in", ".out") ||
		slices.ContainsFunc(parts[:len(parts)-1], func(folder string) bool {
			return slices.Contains([]string{"bin", "obj", "cmakefiles", ".vs", ".vscode", ".idea", ".github", "venv", ".venv"}, strings.ToLower(folder))
		})
}
