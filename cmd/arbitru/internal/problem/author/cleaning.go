package author

import (
	"bufio"
	"io/fs"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
)

// cleaningWarnings names the hand-written files with a byte in their midst that the judge drops or changes.
func cleaningWarnings(p *problems.Problem, tests []problems.Test) (warnings []message.Text) {
	for _, test := range tests {
		for _, name := range []string{test.InputFile, test.AnswerFile} {
			endMark, strayReturn := oddBytes(p.FS, name)
			if endMark {
				warnings = append(warnings, i18n.Text("check.end_mark", "file", name))
			}
			if strayReturn {
				warnings = append(warnings, i18n.Text("check.stray_return", "file", name))
			}
		}
	}
	return warnings
}

// oddBytes looks for a Ctrl-Z that more text follows, and for a carriage return that ends no line.
// It finds nothing in a file in UTF-16, nor in one that cannot be read, which another check reports.
func oddBytes(folder fs.FS, name string) (endMark, strayReturn bool) {
	file, err := folder.Open(name)
	if err != nil {
		return false, false
	}
	defer file.Close()
	var previous byte
	var hasLineFeed, marked bool
	for reader := bufio.NewReader(file); ; {
		b, err := reader.ReadByte()
		switch {
		case err != nil:
			// Without line feeds, carriage returns are the line ends of an old Mac.
			return endMark, strayReturn && hasLineFeed
		case b == 0:
			return false, false
		case b == 0x1a:
			marked = true
		case b == '\n':
			hasLineFeed = true
		case b != '\r':
			endMark = marked
			strayReturn = strayReturn || previous == '\r'
		}
		previous = b
	}
}
