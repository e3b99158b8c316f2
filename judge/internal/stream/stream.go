// Package stream reads what goes into and comes out of a program, and cuts it to what is safe to show.
// It knows nothing of what the bytes mean.
package stream

import (
	"bytes"
	"io"
	"os"
	"strings"

	"arbitru/problems/plaintext"
)

// Of gives a stream of data.
func Of(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// OfFile gives a stream of a regular file.
func OfFile(file *os.File) *io.SectionReader {
	size, _ := file.Seek(0, io.SeekEnd) // cannot fail on a regular file
	return io.NewSectionReader(file, 0, size)
}

// CopyFrom gives a function that writes the content.
func CopyFrom(content io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}
}

// ShownLog is how much of a log is kept.
const ShownLog = 16 << 10

// ReadAt returns at most size bytes.
func ReadAt(stream *io.SectionReader, offset, size int64) string {
	buffer := make([]byte, min(size, stream.Size()))
	n, _ := stream.ReadAt(buffer, offset) // streams are in memory
	return string(buffer[:n])
}

// Head returns the start of a log, safe to show.
func Head(log *io.SectionReader) string {
	text := plaintext.Printable(strings.ReplaceAll(ReadAt(log, 0, ShownLog), "\r\n", "\n"))
	if log.Size() > ShownLog {
		text += "\n[the rest is left out]\n"
	}
	return text
}

// Ends returns the start and the end of a log, where runtimes say why they stopped.
func Ends(log *io.SectionReader) string {
	if log.Size() <= 2*ShownLog {
		return ReadAt(log, 0, 2*ShownLog)
	}
	return ReadAt(log, 0, ShownLog) + "\n" + ReadAt(log, log.Size()-ShownLog, ShownLog)
}

// Gist squeezes what a dying program printed into one line. Stack traces are
// indented, and runtimes name the fault either first or last.
func Gist(log string) string {
	var said []string
	for line := range strings.Lines(log) {
		line = strings.TrimRight(line, " \r\n")
		if line != "" && line[0] != '\t' && !strings.HasPrefix(line, "Traceback") &&
			(line[0] != ' ' || strings.Contains(line, "what():")) {
			said = append(said, Shorten(strings.TrimSpace(line), 120))
		}
	}
	if len(said) > 3 {
		said = []string{said[0], "…", said[len(said)-1]}
	}
	return plaintext.Printable(strings.Join(said, " "))
}

// Shorten keeps the first few letters.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// Rewound gives a reader of its own, so that goroutines can share content.
func Rewound(content *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(content, 0, content.Size())
}

// Ended gives content with a line feed after its last line.
func Ended(content *io.SectionReader) *io.SectionReader {
	if content.Size() == 0 || ReadAt(content, content.Size()-1, 1) == "\n" {
		return content
	}
	data, _ := io.ReadAll(Rewound(content)) // streams are in memory
	return Of(append(data, '\n'))
}
