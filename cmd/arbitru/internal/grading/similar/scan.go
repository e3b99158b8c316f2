package similar

import (
	"strings"
	"unicode/utf8"
)

// mostTokens bounds the work on a giant source.
const mostTokens = 50_000

type tokenKind uint8

const (
	symbol tokenKind = iota // an operator, a bracket, or a word that the author did not choose
	name
	number
	quoted
	comment
)

type token struct {
	text string
	// gap is the blank space before it.
	gap  string
	line int
	kind tokenKind
}

func (t token) startsLine() bool { return strings.Contains(t.gap, "\n") }

// at returns the token at i, or an empty token if i is out of range.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// scan cuts any text into code and comments, and reports whether it reached the end.
func (d *dialect) scan(text string) (code, comments []token, whole bool) {
	line, gap := 1, ""
	for len(code)+len(comments) < mostTokens {
		rest := strings.TrimLeft(text, " \t\n\r\f\u00a0\ufeff")
		blank := text[:len(text)-len(rest)]
		if rest == "" {
			return code, comments, true
		}
		line += strings.Count(blank, "\n")
		kind, length := d.next(rest)
		t := token{text: rest[:length], gap: blank, line: line, kind: kind}
		line += strings.Count(t.text, "\n")
		text = rest[length:]
		if kind == comment {
			comments = append(comments, t)
			gap = blank
			continue
		}
		if !t.startsLine() && strings.Contains(gap, "\n") {
			t.gap = gap // a comment stood first on the line
		}
		gap = ""
		if kind == name && d.ignoreCase {
			t.text = strings.ToLower(t.text)
		}
		if t.text == ":=" {
			t.text = "="
		}
		if d.reserved[t.text] {
			t.kind = symbol
		}
		code = append(code, t)
	}
	return code, comments, false
}

var operators = setOf("<<= >>= //= << >> <= >= == != <> := += -= *= /= %= &= |= ^= && || ++ -- -> :: .. // **")

// next gives the kind and the length of the token with which a text begins.
func (d *dialect) next(text string) (tokenKind, int) {
	for _, pair := range d.blockComments {
		if strings.HasPrefix(text, pair[0]) {
			return comment, through(text, pair[0], pair[1])
		}
	}
	for _, quote := range d.longQuotes {
		if strings.HasPrefix(text, quote) {
			return quoted, through(text, quote, quote)
		}
	}
	isLifetime := d.lifetimes && len(text) > 2 && text[1] != '\\' && text[2] != '\''
	switch c := text[0]; {
	case strings.HasPrefix(text, d.lineComment):
		line, _, _ := strings.Cut(text, "\n")
		return comment, len(line)
	case c == '"', c == '\'' && !isLifetime:
		return quoted, d.quotedLength(text)
	case isDigit(c):
		return number, numberLength(text)
	case isWordByte(c), c == '#':
		return name, wordLength(text)
	}
	length := min(3, len(text))
	for length > 1 && !operators[text[:length]] {
		length--
	}
	return symbol, length
}

// through returns the length from an opener to the end of its closer, or of all the text if there is none.
func through(text, opener, closer string) int {
	if i := strings.Index(text[len(opener):], closer); i >= 0 {
		return len(opener) + i + len(closer)
	}
	return len(text)
}

func (d *dialect) quotedLength(text string) int {
	for n := 1; n < len(text); n++ {
		switch {
		case text[n] == '\n':
			return n
		case text[n] == text[0]:
			return n + 1
		case text[n] == '\\' && !d.plainStrings:
			n++
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func wordLength(text string) int {
	n := 1
	for n < len(text) && isWordByte(text[n]) && !strings.HasPrefix(text[n:], "\u00a0") {
		n++
	}
	return n
}

func numberLength(text string) int {
	n := wordLength(text)
	for n+1 < len(text) && (text[n] == '.' || text[n] == '\'') && isDigit(text[n+1]) {
		n += wordLength(text[n:])
	}
	return n
}

// gapInLine is the blank space before a token, unless that is indentation.
func (t token) gapInLine() string {
	if t.startsLine() {
		return ""
	}
	return t.gap
}
