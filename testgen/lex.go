package testgen

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Word processors and statements spell the same signs in other ways.
var lookalikes = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\t", "    ",
	"“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'",
	"−", "-", "–", "-", "…", "..", "×", "*", "·", "*",
)

var tokenSyntax = regexp.MustCompile(`^(?:\d[\d_]*(?:\.\d+)?(?:[eE]\d+)?|\pL[\pL\d_]*|"[^"]*"|'[^']*'|\.\.|[-+*/%^()\[\]:,])`)

// tokens is one line being parsed. The first error sticks and empties the line,
// so that parsing runs out without a check after every token.
type tokens struct {
	line   int
	indent int
	words  []string
	err    *Error
}

// splitLines drops comments and blank lines.
func splitLines(text string) ([]*tokens, *Error) {
	if len(text) > maxTextBytes {
		return nil, errorAt(1, "the text has %d bytes; keep it under %d", len(text), maxTextBytes)
	}
	var lines []*tokens
	for i, whole := range strings.Split(lookalikes.Replace(text), "\n") {
		rest := strings.TrimLeftFunc(whole, unicode.IsSpace)
		t := &tokens{line: i + 1, indent: len(whole) - len(rest)}
		for rest != "" && rest[0] != '#' {
			word := tokenSyntax.FindString(rest)
			if word == "" {
				return nil, errorAt(t.line, "cannot read %.12q; %s", rest, adviceFor(rest))
			}
			t.words = append(t.words, word)
			rest = strings.TrimLeftFunc(rest[len(word):], unicode.IsSpace)
		}
		if len(t.words) > 0 {
			lines = append(lines, t)
		}
	}
	return lines, nil
}

func adviceFor(unreadable string) string {
	switch unreadable[0] {
	case '"', '\'':
		return "close the quotes"
	case '.':
		return "a range has two dots, and a number no separators, like 1..1000000"
	case ';':
		return "separate items with a comma"
	default:
		return "write an item like n: 1..100"
	}
}

func (t *tokens) fail(format string, args ...any) {
	if t.err == nil {
		t.err = errorAt(t.line, format, args...)
	}
	t.words = nil
}

func (t *tokens) peek() string {
	if len(t.words) == 0 {
		return ""
	}
	return t.words[0]
}

func (t *tokens) take() string {
	word := t.peek()
	if word != "" {
		t.words = t.words[1:]
	}
	return word
}

func (t *tokens) accept(word string) bool {
	return t.peek() == word && t.take() != ""
}

func (t *tokens) expect(word, example string) {
	if !t.accept(word) {
		t.fail("expected %q but found %s; write it like %s", word, t.found(), example)
	}
}

func (t *tokens) found() string {
	if len(t.words) == 0 {
		return "the end of the line"
	}
	return fmt.Sprintf("%.30q", t.words[0])
}

func (t *tokens) atItemEnd() bool { return t.peek() == "" || t.peek() == "," }

func isName(word string) bool {
	for _, first := range word {
		return unicode.IsLetter(first)
	}
	return false
}

func isNumber(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

func isQuoted(word string) bool { return word != "" && (word[0] == '"' || word[0] == '\'') }
