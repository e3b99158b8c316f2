package judge

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"

	"arbitru/problems/plaintext"
)

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func fileContent(file *os.File) *io.SectionReader {
	size, _ := file.Seek(0, io.SeekEnd) // cannot fail on a regular file
	return io.NewSectionReader(file, 0, size)
}

func copyFrom(content io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}
}

// shownLog is how much of a log is kept.
const shownLog = 16 << 10

func readAt(stream *io.SectionReader, offset, size int64) string {
	buffer := make([]byte, min(size, stream.Size()))
	n, _ := stream.ReadAt(buffer, offset) // streams are in memory
	return string(buffer[:n])
}

// head returns the start of a log, safe to show.
func head(log *io.SectionReader) string {
	text := plaintext.Printable(strings.ReplaceAll(readAt(log, 0, shownLog), "\r\n", "\n"))
	if log.Size() > shownLog {
		text += "\n[the rest is left out]\n"
	}
	return text
}

// ends returns the start and the end of a log, where runtimes say why they stopped.
func ends(log *io.SectionReader) string {
	if log.Size() <= 2*shownLog {
		return readAt(log, 0, 2*shownLog)
	}
	return readAt(log, 0, shownLog) + "\n" + readAt(log, log.Size()-shownLog, shownLog)
}

// gist squeezes what a dying program printed into one line. Stack traces are
// indented, and runtimes name the fault either first or last.
func gist(log string) string {
	var said []string
	for line := range strings.Lines(log) {
		if line = strings.TrimRight(line, " \r\n"); line != "" && line[0] != '\t' && !strings.HasPrefix(line, "Traceback") &&
			(line[0] != ' ' || strings.Contains(line, "what():")) {
			said = append(said, shorten(strings.TrimSpace(line), 120))
		}
	}
	if len(said) > 3 {
		said = []string{said[0], "…", said[len(said)-1]}
	}
	return plaintext.Printable(strings.Join(said, " "))
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// lines joins the distinct texts that are not empty.
func lines(texts []string) string {
	var distinct []string
	for _, text := range texts {
		if text != "" && !slices.Contains(distinct, text) {
			distinct = append(distinct, text)
		}
	}
	return strings.Join(distinct, "\n")
}

// rewound gives a reader of its own, so that goroutines can share content.
func rewound(content *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(content, 0, content.Size())
}
