package testgen

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"arbitru/judge/message"
)

// A scanner reads an input strictly: one space between values, a line feed
// after each line, and one spelling for each integer.
type scanner struct {
	from    io.Reader
	storage []byte
	unread  []byte
	readErr error // io.EOF once the input has ended
	line    int
	midLine bool
}

// longestNumber is more than any valid number with the byte that ends it.
const longestNumber = 48

func newScanner(from io.Reader) scanner {
	size := 64 << 10
	// Shrinking and stress tests validate many tiny inputs.
	if known, ok := from.(interface{ Len() int }); ok {
		size = min(size, known.Len()+longestNumber)
	}
	return scanner{from: from, storage: make([]byte, size), line: 1}
}

// fill makes sure that a whole number is in view.
func (s *scanner) fill() {
	if len(s.unread) < longestNumber && s.readErr == nil {
		s.refill()
	}
}

func (s *scanner) refill() {
	held := copy(s.storage, s.unread)
	for held < longestNumber && s.readErr == nil {
		var n int
		n, s.readErr = s.from.Read(s.storage[held:])
		held += n
	}
	s.unread = s.storage[:held]
}

// peek returns the next byte, or -1 at the end.
func (s *scanner) peek() int {
	s.fill()
	if len(s.unread) == 0 {
		return -1
	}
	return int(s.unread[0])
}

func (s *scanner) skip() { s.unread = s.unread[1:] }

// fail blames the current line, unless the real fault is that reading failed.
func (s *scanner) fail(code string, pairs ...any) error {
	if s.readErr != nil && !errors.Is(s.readErr, io.EOF) {
		return fmt.Errorf("reading the input: %w", s.readErr)
	}
	return errorAt(s.line, code, pairs...)
}

// failBehind blames the line of the last value read.
func (s *scanner) failBehind(code string, pairs ...any) error {
	if s.midLine {
		return errorAt(s.line, code, pairs...)
	}
	return errorAt(max(s.line-1, 1), code, pairs...)
}

// found words what comes next, for an error.
func (s *scanner) found() message.Text {
	switch s.peek() {
	case -1:
		return message.With("found.end_of_input")
	case '\n':
		return message.With("found.end_of_line")
	case '\r':
		return message.With("found.windows_line_end")
	case '\t':
		return message.With("found.tab")
	case ' ':
		return message.With("found.extra_space")
	}
	if bytes.HasPrefix(s.unread, []byte("\ufeff")) {
		return message.With("found.byte_order_mark")
	}
	return verbatim(strconv.Quote(string(firstWord(s.unread))))
}

func firstWord(text []byte) []byte {
	text = text[:min(len(text), 24)]
	if end := bytes.IndexAny(text, " \t\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// separator consumes the space before a value, if one is due.
func (s *scanner) separator() bool {
	if s.midLine {
		if s.peek() != ' ' {
			return false
		}
		s.skip()
	}
	s.midLine = true
	return true
}

// number reads an integer, or a real with at most the given decimals. If it
// fails, it leaves the offending text unread.
func (s *scanner) number(decimals int) (value int64, ok bool) {
	if !s.separator() {
		return 0, false
	}
	s.fill()
	text := s.unread
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	end := start
	digits := uint64(0)
	for ; end < len(text) && text[end]-'0' <= 9; end++ {
		digits = digits*10 + uint64(text[end]-'0')
	}
	if count := end - start; count == 0 || count > 19 || count > 1 && text[start] == '0' || digits > math.MaxInt64 {
		return 0, false
	}
	value = int64(digits)
	if decimals > 0 {
		if value, end, ok = withFraction(value, text, end, decimals); !ok {
			return 0, false
		}
	}
	if end < len(text) && text[end] > ' ' || start == 1 && value == 0 {
		return 0, false
	}
	s.unread = text[end:]
	if start == 1 {
		value = -value
	}
	return value, true
}

// withFraction scales whole by 10^decimals and adds the fraction at text[at:], if any.
func withFraction(whole int64, text []byte, at, decimals int) (value int64, end int, ok bool) {
	value, err := apply('*', whole, tenTo(decimals))
	if err != nil || at+1 >= len(text) || text[at] != '.' || text[at+1]-'0' > 9 {
		return value, at, err == nil
	}
	fraction := int64(0)
	digits := 0
	for end = at + 1; end < len(text) && text[end]-'0' <= 9 && digits < decimals; end++ {
		fraction = fraction*10 + int64(text[end]-'0')
		digits++
	}
	value, err = apply('+', value, fraction*tenTo(decimals-digits))
	return value, end, err == nil
}

// endLine takes a line feed. Only if there is none does it call after, which words what was read last.
func (s *scanner) endLine(after func() message.Text) error {
	switch next := s.peek(); {
	case next == '\n':
		s.skip()
		s.line++
		s.midLine = false
		return nil
	case next == -1:
		return s.fail("validate.unended", "after", after())
	case next == ' ' && len(firstWord(s.unread[1:])) > 0:
		return s.fail("validate.extra_value", "after", after(), "value", fmt.Sprintf("%q", firstWord(s.unread[1:])))
	default:
		return s.fail("validate.expected_line_end", "after", after(), "found", s.found())
	}
}

func (s *scanner) end() error {
	if s.peek() == '\n' {
		return s.fail("validate.empty_line")
	}
	if s.peek() != -1 || !errors.Is(s.readErr, io.EOF) {
		return s.fail("validate.expected_end", "found", s.found())
	}
	return nil
}
