package check

import (
	"bufio"
	"errors"
	"io"
)

// reach says whether the next token may lie on a later line.
type reach bool

const (
	withinLine  reach = false
	acrossLines reach = true
)

// chunk is the most of one token that is held at a time.
const chunk = 4096

// A scanner splits text at white space, of which a carriage return is one more kind.
type scanner struct {
	reader *bufio.Reader
	buffer []byte
	line   int
	// whole is set where tokens may be numbers to compare, which cannot be done in chunks.
	whole bool
	// more is set while the token last returned goes on in the next.
	more bool
	err  error
}

func newScanner(r io.Reader) *scanner {
	size := 32 << 10
	// Most outputs are a line or two.
	if text, known := r.(interface{ Size() int64 }); known {
		size = int(min(int64(size), text.Size()+1))
	}
	s := &scanner{reader: bufio.NewReaderSize(r, size), buffer: make([]byte, 0, min(chunk, size)), line: 1}
	const byteOrderMark = "\ufeff"
	start, err := s.reader.Peek(len(byteOrderMark))
	if string(start) == byteOrderMark {
		_, err = s.reader.Discard(len(start))
	}
	s.note(err)
	return s
}

func (s *scanner) note(err error) {
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
}

// peek returns the next byte, or false at the end.
func (s *scanner) peek() (byte, bool) {
	next, err := s.reader.Peek(1)
	if err != nil {
		s.note(err)
		return 0, false
	}
	return next[0], true
}

func (s *scanner) advance() {
	if b, _ := s.reader.ReadByte(); b == '\n' { // peek has seen it
		s.line++
	}
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// skipSpace reports whether a token follows within reach.
func (s *scanner) skipSpace(r reach) bool {
	for {
		b, ok := s.peek()
		if !ok || b == '\n' && r == withinLine {
			return false
		}
		if !isSpace(b) {
			return true
		}
		s.advance()
	}
}

func (s *scanner) onlySpaceLeft() bool { return !s.skipSpace(acrossLines) }

// token returns nil if none is within reach. The bytes are valid until the next call.
func (s *scanner) token(r reach) []byte {
	s.more = false
	if !s.skipSpace(r) {
		return nil
	}
	token := s.buffer
	for {
		b, ok := s.peek()
		if !ok || isSpace(b) {
			s.buffer = token[:0]
			return token
		}
		if s.more = len(token) == chunk && !s.whole; s.more {
			return token
		}
		token = append(token, b)
		s.advance()
	}
}

// skipTo moves to the start of a later line, counting missing lines as empty.
func (s *scanner) skipTo(line int) {
	for s.line < line {
		if _, ok := s.peek(); !ok {
			s.line = line
			return
		}
		s.advance()
	}
}
