package plaintext

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Copy streams a text of any size into its clean form: no byte order mark,
// UTF-8 in place of UTF-16, LF line ends, and one after the last
// line. With trim, it also drops the spaces and tabs that end a line and the
// blank lines that end the text. Other bytes pass unchanged.
func Copy(to io.Writer, from io.Reader, trim bool) error {
	return clean(to, from, cleaner{trim: trim, endsLastLine: true})
}

// CopyUnended is Copy for a text whose last line must stay as it is, with or without a line feed.
func CopyUnended(to io.Writer, from io.Reader) error { return clean(to, from, cleaner{}) }

func clean(to io.Writer, from io.Reader, c cleaner) error {
	text := bufio.NewReaderSize(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), 64<<10)
	start, err := text.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// A test may hold any byte, but this is how UTF-32, and UTF-16 without a mark, begin.
	// If they passed unchanged, every right program would fail the test.
	if bytes.Count(start, []byte{0}) >= 2 {
		return ErrBinary
	}
	c.to = bufio.NewWriterSize(to, 64<<10)
	if _, err := io.Copy(&c, text); err != nil {
		return err
	}
	return c.finish()
}

// A cleaner holds white space back until it knows what follows.
type cleaner struct {
	to           *bufio.Writer
	trim         bool
	endsLastLine bool
	returns      int // carriage returns, which are line ends unless a line feed follows
	lineEnds     int
	spaces       []byte
	started      bool
}

func (c *cleaner) Write(data []byte) (int, error) {
	const mostSpaces = 1 << 20
	for _, b := range data {
		switch {
		case b == '\r':
			c.returns++
		case b == '\n':
			c.returns = 1
			c.endLines()
		case b == endOfFile[0]:
		case c.trim && (b == ' ' || b == '\t') && len(c.spaces) < mostSpaces:
			c.endLines()
			c.spaces = append(c.spaces, b)
		default:
			c.endLines()
			c.release()
			if err := c.to.WriteByte(b); err != nil {
				return 0, err
			}
			c.started = true
		}
	}
	return len(data), nil
}

func (c *cleaner) endLines() {
	if c.returns > 0 {
		c.lineEnds += c.returns
		c.returns = 0
		c.spaces = c.spaces[:0]
	}
}

// release writes the white space that was held back. A write error is not lost: the next write or flush returns it.
func (c *cleaner) release() {
	for ; c.lineEnds > 0; c.lineEnds-- {
		_ = c.to.WriteByte('\n')
	}
	if len(c.spaces) > 0 {
		_, _ = c.to.Write(c.spaces)
		c.spaces = c.spaces[:0]
	}
}

func (c *cleaner) finish() error {
	c.endLines()
	c.spaces = nil
	if c.trim {
		c.lineEnds = 0
	}
	if c.started && c.endsLastLine {
		c.lineEnds = max(c.lineEnds, 1)
	}
	c.release()
	return c.to.Flush()
}
