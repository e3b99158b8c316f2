package plaintext

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// LacksLineFeed reports whether Copy would add a line feed to a text's last line. It reads only the text's two ends.
func LacksLineFeed(text *io.SectionReader) (bool, error) {
	// The tail starts at a multiple of 4, so that it cuts no unit of UTF-16 or UTF-32 in two.
	const longestTail = 4096
	tailStart := max(0, text.Size()-longestTail) &^ 3
	head, errHead := readPart(text, 0, min(sniffed, text.Size()))
	tail, errTail := readPart(text, tailStart, text.Size()-tailStart)
	if err := errors.Join(errHead, errTail); err != nil {
		return false, err
	}
	mark, encoding := encodingOf(head)
	if tailStart == 0 {
		tail = bytes.TrimPrefix(tail, []byte(mark))
	}
	if encoding != nil && encoding != charmap.Windows1250 {
		tail, _ = encoding.NewDecoder().Bytes(tail) // what it cannot read becomes U+FFFD
	}
	end := strings.TrimRight(string(tail), "\x1a")
	if end == "" {
		return tailStart > 0, nil
	}
	return !strings.HasSuffix(end, "\n") && !strings.HasSuffix(end, "\r"), nil
}

func readPart(text io.ReaderAt, start, size int64) ([]byte, error) {
	part := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(text, start, size), part)
	return part, err
}
