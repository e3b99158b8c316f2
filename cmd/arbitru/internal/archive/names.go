package archive

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"arbitru/cmd/arbitru/internal/i18n"
)

var tooDeep = i18n.Text("archive.too_deep")

var (
	junk     = []string{"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", ".svn", ".hg", "__pycache__"}
	absolute = regexp.MustCompile(`^(/|[A-Za-z]:/)`)
)

// isJunk also covers macOS's resource forks and the lock files of office programs.
func isJunk(part string) bool {
	return slices.Contains(junk, strings.ToLower(part)) || strings.HasPrefix(part, "._") ||
		strings.HasPrefix(part, "~$") || strings.HasPrefix(part, ".~lock.")
}

// admit returns the clean form of a name, unless it is junk or has to be skipped.
func (a *Archive) admit(written string) (name string, ok bool) {
	name = strings.ReplaceAll(written, `\`, "/")
	parts := strings.Split(name, "/")
	name = path.Clean(name)
	switch {
	case slices.Contains(parts, "..") || absolute.MatchString(name):
		a.skip(written, i18n.Text("archive.path_outside"))
	case slices.ContainsFunc(parts, isJunk):
	case len(parts) > maxDepth || len(name) > maxNameLength:
		a.skip(written, tooDeep)
	case name == "." || !fs.ValidPath(name) || strings.ContainsRune(name, 0):
		a.skip(written, i18n.Text("archive.bad_name"))
	default:
		return name, true
	}
	return "", false
}

// codePages are those in which Windows programs write Romanian names, likeliest first.
var codePages = []*charmap.Charmap{charmap.CodePage852, charmap.CodePage437, charmap.Windows1250}

const (
	romanianLetters  = "ăâîșț"
	neighbourLetters = "áéíóöőúüűäßàèçñ"
)

// These code pages have only the letters with a cedilla, which stood in for those with a comma.
var commaBelow = strings.NewReplacer("ş", "ș", "Ş", "Ș", "ţ", "ț", "Ţ", "Ț")

func fromCodePage(name string, page *charmap.Charmap) string {
	decoded, _ := page.NewDecoder().String(name) // every byte decodes
	return commaBelow.Replace(decoded)
}

// decodeName returns NFC. page is nil for a name that is known to be UTF-8.
func decodeName(name string, page *charmap.Charmap) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if page != nil && isLegacy(part) {
			parts[i] = fromCodePage(part, page)
		}
	}
	return norm.NFC.String(strings.Join(parts, "/"))
}

// isLegacy allows for "ăș" in code page 852, whose two bytes are by chance valid UTF-8.
func isLegacy(name string) bool {
	if !utf8.ValidString(name) {
		return true
	}
	isASCII := len(name) == utf8.RuneCountInString(name)
	return !isASCII && !strings.ContainsFunc(fromCodePage(name, charmap.CodePage852), func(r rune) bool {
		return r >= utf8.RuneSelf && !strings.ContainsRune(romanianLetters, unicode.ToLower(r))
	})
}

// bestCodePage picks the one under which the names read most like words, since nothing records it.
func bestCodePage(names []string) *charmap.Charmap {
	scores := make([]int, len(codePages))
	for _, name := range names {
		for part := range strings.SplitSeq(name, "/") {
			if isLegacy(part) {
				for i, page := range codePages {
					scores[i] += plausibility(fromCodePage(part, page))
				}
			}
		}
	}
	return codePages[slices.Index(scores, slices.Max(scores))]
}

func plausibility(name string) (score int) {
	letters := []rune(" " + name + " ")
	for i, r := range letters {
		if r < utf8.RuneSelf {
			continue
		}
		lower, next := unicode.ToLower(r), unicode.ToLower(letters[i+1])
		beforeConsonant := strings.ContainsRune("bcdfghjklmnprstvzșț", next)
		switch {
		case !unicode.Is(unicode.Latin, r), unicode.IsUpper(r) && unicode.IsLower(letters[i-1]):
			score -= 3
		// One byte is î in code page 1250 and ț in 852.
		case lower == 'î' && !beforeConsonant, lower == 'ț' && beforeConsonant:
			score++
		case strings.ContainsRune(romanianLetters, lower):
			score += 3
		case strings.ContainsRune(neighbourLetters, lower):
			score += 2
		}
	}
	return score
}
