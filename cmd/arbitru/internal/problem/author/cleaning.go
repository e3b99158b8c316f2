package author

import (
	"bufio"
	"io/fs"

	"arbitru/problems"
)

// cleaningWarnings names the hand-written files that lose more than an editor's marks when they are cleaned.
func cleaningWarnings(p *problems.Problem, tests []problems.Test) (warnings []string) {
	for _, test := range tests {
		for _, name := range []string{test.InputFile, test.AnswerFile} {
			endMark, strayReturn := oddBytes(p.FS, name)
			if endMark {
				warnings = append(warnings, name+" has a Ctrl-Z (0x1A) before its end, which is dropped")
			}
			if strayReturn {
				warnings = append(warnings, name+" has a carriage return that ends no line, which becomes a line end")
			}
		}
	}
	return warnings
}

// oddBytes finds nothing in a file that cannot be read, which is a fault of another check, or in one of UTF-16.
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
			endMark, strayReturn = marked, strayReturn || previous == '\r'
		}
		previous = b
	}
}
