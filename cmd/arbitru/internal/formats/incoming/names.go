package incoming

import (
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"arbitru/cmd/arbitru/internal/archive"
)

var (
	genericName = regexp.MustCompile(`^(?i)(grader_)?(tests?|teste|testul|t|in|input|case|data|secret|\d*)$`)
	accents     = regexp.MustCompile(`\pM`)
	notInSlugs  = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// IsGeneric reports whether a name, such as "tests", could be any problem's.
func IsGeneric(name string) bool { return genericName.MatchString(name) }

// ExtensionOf is in lower case, with its dot.
func ExtensionOf(f archive.File) string { return strings.ToLower(path.Ext(f.Name)) }

// StemOf is the name without its folder and extension.
func StemOf(f archive.File) string {
	return strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name))
}

// InFolder reports whether any folder above f has that name, which is in lower case.
func InFolder(f archive.File, folder string) bool {
	return strings.Contains("/"+strings.ToLower(f.Name), "/"+folder+"/")
}

// Slug keeps of a text what is safe in any file name, pattern or shell.
func Slug(text string) string {
	const longest = 56
	bare := notInSlugs.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(text), ""), "-")
	return strings.Trim(bare[:min(len(bare), longest)], "-_")
}

// fileName is for a source, whose extension is a known one.
func fileName(f archive.File) string {
	if name := Slug(StemOf(f)); name != "" {
		return name + ExtensionOf(f)
	}
	return "source" + ExtensionOf(f)
}
