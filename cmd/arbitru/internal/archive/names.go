package archive

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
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
	case !utf8.ValidString(name):
		a.skip(strings.ToValidUTF8(written, "?"), i18n.Text("archive.other_code_page"))
	case name == "." || !fs.ValidPath(name) || strings.ContainsRune(name, 0):
		a.skip(written, i18n.Text("archive.bad_name"))
	default:
		return name, true
	}
	return "", false
}

// Code page 852 has ș and ț only with a cedilla, which stood in for the comma.
var commaBelow = strings.NewReplacer("ş", "ș", "Ş", "Ș", "ţ", "ț", "Ţ", "Ț")

// decodeName returns a name as UTF-8 in NFC. Each folder's name is read by itself: as UTF-8 if it is that,
// and otherwise in code page 852, in which Romanian Windows writes a zip.
// One that is neither stays as it is, and admit refuses it.
func decodeName(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		decoded, _ := charmap.CodePage852.NewDecoder().String(part) // every byte decodes
		decoded = commaBelow.Replace(decoded)
		// Some pairs of Romanian letters in this code page, such as the ăș of Pășan, are by chance valid UTF-8.
		if !utf8.ValidString(part) && !boxDrawing.MatchString(decoded) || onlyRomanian.MatchString(decoded) {
			parts[i] = decoded
		}
	}
	return norm.NFC.String(strings.Join(parts, "/"))
}

var (
	onlyRomanian = regexp.MustCompile(`(?i)^[[:ascii:]ăâîșț]*$`)
	// boxDrawing matches what code page 852 makes of many letters of other code pages.
	boxDrawing = regexp.MustCompile(`[\x{2500}-\x{25ff}]`)
)
