package incoming

import (
	"errors"
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
)

// ErrNoTests is the answer for an archive in no known layout.
var ErrNoTests = errors.New("it holds no tests, such as 1-sums.in with 1-sums.ok")

// ListFiles is ListNames for files.
func ListFiles(files []archive.File) string {
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	return ListNames(names)
}

// ListNames quotes the first few names and counts the rest.
func ListNames(names []string) string {
	const shown = 8
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, fmt.Sprintf("%.120q", name))
	}
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-shown)
	}
	return strings.Join(quoted, ", ")
}

// ListTests names tests by their inputs.
func ListTests(tests []*Test) string {
	var inputs []archive.File
	for _, t := range tests {
		inputs = append(inputs, t.Input)
	}
	return ListFiles(inputs)
}

// NoAnswers refuses inputs that lack an answer.
func NoAnswers(inputs []archive.File) error {
	return fmt.Errorf("there is no answer for %s; "+
		"add a file of the same name that ends in .ok or .ans, or remove the input", ListFiles(inputs))
}
