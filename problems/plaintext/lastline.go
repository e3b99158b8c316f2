package plaintext

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// LacksLineFeed reports whether Copy would add a line feed to a text's last line. It reads only the text's two ends.
func LacksLineFeed(text *io.SectionReader) (bool, error) {
	// The text is read with its middle cut out. The head is long enough for any byte order mark,
	// and the tail starts at an even offset, so that no unit of UTF-16 is cut in two.
	const headSize, longestTail = 4, 4096
	headEnd := min(headSize, text.Size())
	tailStart := max(headEnd, (text.Size()-longestTail)&^1)
	ends := io.MultiReader(
		io.NewSectionReader(text, 0, headEnd), io.NewSectionReader(text, tailStart, text.Size()-tailStart))
	decoded, err := io.ReadAll(transform.NewReader(ends, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return false, err
	}
	end := strings.TrimRight(string(decoded), endOfFile)
	return end != "" && !strings.HasSuffix(end, "\n") && !strings.HasSuffix(end, "\r"), nil
}
