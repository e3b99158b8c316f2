package plaintext

import (
	"bufio"
	"errors"
	"io"

	"golang.org/x/text/encoding/charmap"
)

// Copy streams a text of any size into its clean form: no byte order mark,
// UTF-8 in place of UTF-16 or UTF-32, LF line ends, and one after the last
// line. With trim, it also drops the spaces and tabs that end a line and the
// blank lines that end the text. Other bytes pass unchanged.
func Copy(to io.Writer, from io.Reader, trim bool) error {
	return clean(to, from, cleaner{trim: trim, endsLastLine: true})
}

// CopyUnended is Copy for a text whose last line must stay as it is, with or without a line feed.
func CopyUnended(to io.Writer, from io.Reader) error { return clean(to, from, cleaner{}) }

// sniffed is how many of a text's first bytes decide its encoding.
const sniffed = 512

func clean(to io.Writer, from io.Reader, c cleaner) error {
	buffered := bufio.NewReaderSize(from, 64<<10)
	start, err := buffered.Peek(sniffed)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var text io.Reader = buffered
	mark, encoding := encodingOf(start)
	_, _ = buffered.Discard(len(mark)) // Peek has seen these bytes
	if encoding != nil && encoding != charmap.Windows1250 {
		text = encoding.NewDecoder().Reader(buffered)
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
	const (
		endOfFile  = 0x1a // as DOS editors mark it
		mostSpaces = 1 << 20
	)
	for _, b := range data {
		switch {
		case b == '\r':
			c.returns++
		case b == '\n':
			c.returns = 1
			c.endLines()
		case b == endOfFile:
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
		c.lineEnds, c.returns, c.spaces = c.lineEnds+c.returns, 0, c.spaces[:0]
	}
}

// release leaves errors to the next write or flush, which repeats them.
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
