package incoming

import (
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// ErrNoTests is the answer for an archive in no known layout.
var ErrNoTests = i18n.Fail("import.refusal.no_tests")

// ListFiles is ListNames for files.
func ListFiles(files []archive.File) message.Text {
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	return ListNames(names)
}

// ListNames quotes the first few names and counts the rest.
func ListNames(names []string) message.Text {
	const shown = 8
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, fmt.Sprintf("%.120q", name))
	}
	if len(names) > shown {
		return i18n.Text("import.more_names", "names", strings.Join(quoted, ", "), "more", len(names)-shown)
	}
	return i18n.Verbatim(strings.Join(quoted, ", "))
}

// ListTests names tests by their inputs.
func ListTests(tests []*Test) message.Text {
	var inputs []archive.File
	for _, t := range tests {
		inputs = append(inputs, t.Input)
	}
	return ListFiles(inputs)
}

// NoAnswers refuses inputs that lack an answer.
func NoAnswers(inputs []archive.File) error {
	return i18n.Fail("import.refusal.no_answers", "files", ListFiles(inputs))
}
