package homework

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
)

var (
	extensions = regexp.MustCompile(`(?i)(\.tar)?\.(7z|[a-z][a-z0-9+]{0,5})(\.txt)?$`)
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

func isArchive(name string) bool { return archive.IsArchiveName(name) }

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
