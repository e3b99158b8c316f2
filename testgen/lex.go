package testgen

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"arbitru/judge/message"
)

// Word processors and statements spell the same signs in other ways.
var lookalikes = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\t", "    ",
	"“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'",
	"−", "-", "–", "-", "…", "..", "≤", "<=", "≥", ">=", "≠", "!=", "×", "*", "·", "*",
)

// A slash after a colon never divides, so there it opens a pattern.
const patternSyntax = `/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\])*/`

var (
	tokenSyntax = regexp.MustCompile(`^(?:\d[\d_]*(?:\.\d+)?(?:[eE]\d+)?|\pL[\pL\d_]*|"[^"]*"|'[^']*'|` +
		`\.\.|[=!<>]=|[-+*/%^()\[\]:,@|<>])`)
	patternToken = regexp.MustCompile(`^` + patternSyntax)
	// require is also a valid name, and then a colon comes after its dimensions or its partner.
	requireWord   = regexp.MustCompile(`^\s*require(?:$|[^\pL\d_])`)
	requireName   = regexp.MustCompile(`^\s*require(?:\[[^\]]*\]|[\pL\d_\s\pZ\v\x{85}])*:`)
	beforeComment = regexp.MustCompile(`^(?::[\s\pZ]*` + patternSyntax +
		`|[^#"'“”„‘’]|["“”„][^"“”„]*["“”„]?|['‘’][^'‘’]*['‘’]?)*`)
)

// Significant returns a description or a narrowing without its comments and blank lines.
func Significant(text string) string {
	var kept []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		code := beforeComment.FindString(line)
		if plain := lookalikes.Replace(line); isRequire(plain) {
			code = conditionOf(plain)
		}
		if code = strings.TrimRight(code, " \t"); code != "" {
			kept = append(kept, code)
		}
	}
	return strings.Join(kept, "\n")
}

func isRequire(line string) bool {
	return requireWord.MatchString(line) && !requireName.MatchString(line)
}

// conditionOf drops the comment of a require line. Inside brackets, # is the item of a list.
func conditionOf(line string) string {
	depth := 0
	quote := rune(0)
	for at, r := range line {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == '#' && depth <= 0:
			return line[:at]
		}
	}
	return line
}

// tokens is one line being parsed. The first error sticks and empties the line,
// so that parsing runs out without a check after every token.
type tokens struct {
	line   int
	indent int
	words  []string
	// condition is the text after the word require, which expr reads.
	condition string
	err       *Error
}

// splitLines drops comments and blank lines.
func splitLines(text string) ([]*tokens, *Error) {
	if len(text) > maxTextBytes {
		return nil, errorAt(1, "describe.too_long", "count", len(text), "most", maxTextBytes)
	}
	var lines []*tokens
	for i, whole := range strings.Split(lookalikes.Replace(text), "\n") {
		rest := strings.TrimLeftFunc(whole, unicode.IsSpace)
		t := &tokens{line: i + 1, indent: len(whole) - len(rest)}
		if isRequire(rest) {
			t.words = []string{"require"}
			t.condition = conditionOf(rest)[len("require"):] + " "
			rest = ""
		}
		for rest != "" && rest[0] != '#' {
			word := tokenSyntax.FindString(rest)
			if word == "/" && len(t.words) > 0 && t.words[len(t.words)-1] == ":" {
				word = patternToken.FindString(rest)
			}
			if word == "" {
				return nil, errorAt(t.line, "describe.unreadable",
					"written", fmt.Sprintf("%.12q", rest), "advice", t.adviceFor(rest))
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

// adviceFor says how to mend a text that is no token, after the words read so far.
func (t *tokens) adviceFor(unreadable string) message.Text {
	switch unreadable[0] {
	case '"', '\'':
		return message.With("describe.close_quotes")
	case '.':
		return message.With("describe.two_dots")
	case '/':
		return message.With("describe.close_pattern")
	case '=':
		if count := len(t.words); count == 1 || count > 1 && t.words[count-2] == "," {
			return message.With("describe.use_colon")
		}
		return message.With("describe.no_equals_sign")
	case '&':
		return message.With("describe.use_and")
	case ';':
		return message.With("describe.use_comma")
	default:
		return message.With("describe.write_item")
	}
}

func (t *tokens) fail(code string, pairs ...any) {
	if t.err == nil {
		t.err = errorAt(t.line, code, pairs...)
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

// expect takes the word, or fails with an example, which is a string or a message.Text.
func (t *tokens) expect(word string, example any) {
	if !t.accept(word) {
		t.fail("describe.expected", "expected", strconv.Quote(word), "found", t.found(), "example", example)
	}
}

func (t *tokens) found() message.Text {
	if len(t.words) == 0 {
		return message.With("found.end_of_line")
	}
	return verbatim(fmt.Sprintf("%.30q", t.words[0]))
}

// refuseInequality fails if the next item is written as statements write bounds, like 1 <= n <= 100.
func (t *tokens) refuseInequality() {
	item := t.words
	if end := slices.IndexFunc(item, func(word string) bool { return word == "," || word == ":" }); end >= 0 {
		item = item[:end]
	}
	if !slices.ContainsFunc(item, func(word string) bool { return word[0] == '<' || word[0] == '>' }) {
		return
	}
	t.fail("describe.inequality", "example", "n: 1..100000")
}

func (t *tokens) atItemEnd() bool { return t.peek() == "" || t.peek() == "," || t.peek() == ")" }

// atVariant reports whether a when comes next, and not an item of that name.
func (t *tokens) atVariant() bool {
	return t.peek() == "when" && len(t.words) > 1 && t.words[1] != ":" && t.words[1] != "[" &&
		(len(t.words) == 2 || t.words[2] != ":")
}

func isName(word string) bool {
	for _, first := range word {
		return unicode.IsLetter(first)
	}
	return false
}

func isNumber(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

func isQuoted(word string) bool { return word != "" && (word[0] == '"' || word[0] == '\'') }

func isPattern(word string) bool { return len(word) > 1 && word[0] == '/' }

func unquote(word string) string { return word[1 : len(word)-1] }
