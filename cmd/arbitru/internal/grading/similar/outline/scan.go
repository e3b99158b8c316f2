package outline

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type kind uint8

const (
	symbol kind = iota // an operator, a bracket or a keyword
	name
	number
	quoted
	directive // a whole line for the C preprocessor
)

type token struct {
	text string
	line int
	kind kind
}

func (t token) is(text string) bool { return t.kind == symbol && t.text == text }

// nesting is how t changes the depth of brackets.
func (t token) nesting() int {
	switch {
	case t.is("("), t.is("["), t.is("{"):
		return 1
	case t.is(")"), t.is("]"), t.is("}"):
		return -1
	}
	return 0
}

// at returns the token at i, or an empty token if i is out of range.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

var operators = setOf("<<= >>= //= ..= << >> <= >= == != <> := += -= *= /= %= &= |= ^= && || ++ -- -> :: .. // ** =>")

// A scanner cuts a text into tokens. It turns the line ends and indentation
// that carry meaning into semicolons and braces, and accepts any text.
type scanner struct {
	*dialect
	rest    string
	line    int
	tokens  []token
	depth   int // of parentheses and square brackets
	indents []int
}

// scan cuts a text into tokens, and reports whether it reached the end of the text.
func scan(text string, d *dialect) (tokens []token, whole bool) {
	s := scanner{dialect: d, rest: text, line: 1, indents: []int{0}}
	for s.rest != "" && len(s.tokens) < mostTokens {
		s.step()
	}
	return s.tokens, s.rest == ""
}

func (s *scanner) take(n int) string {
	n = min(n, len(s.rest))
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	s.line += strings.Count(taken, "\n")
	return taken
}

func (s *scanner) emit(k kind, text string) { s.tokens = append(s.tokens, token{text, s.line, k}) }

// through returns the length up to and including closer, or all that is left.
func (s *scanner) through(from int, closer string) int {
	if i := strings.Index(s.rest[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(s.rest)
}

func (s *scanner) restOfLine() int { return len(strings.TrimSuffix(s.rest[:s.through(0, "\n")], "\n")) }

func (s *scanner) step() {
	for _, pair := range s.blockComments {
		if strings.HasPrefix(s.rest, pair[0]) {
			s.take(s.through(len(pair[0]), pair[1]))
			return
		}
	}
	for _, quote := range s.longQuotes {
		if strings.HasPrefix(s.rest, quote) {
			s.emit(quoted, s.take(s.through(len(quote), quote)))
			return
		}
	}
	switch c := s.rest[0]; {
	case c == '\n':
		s.endLine()
	case c <= ' ':
		s.take(1)
	case strings.HasPrefix(s.rest, "\u00a0"), strings.HasPrefix(s.rest, "\\\n"):
		s.take(2)
	case strings.HasPrefix(s.rest, s.lineComment):
		s.take(s.restOfLine())
	case c == '#' && s.preprocessed:
		s.directive()
	case c == '"', c == '\'' && !s.atLifetime():
		s.quoted(c)
	case isDigit(c):
		s.number()
	case isWordByte(c):
		s.word()
	default:
		s.operator()
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (s *scanner) atLifetime() bool {
	return s.lifetimes && len(s.rest) > 2 && s.rest[1] != '\\' && s.rest[2] != '\''
}

func (s *scanner) directive() {
	n := s.through(0, "\n")
	for strings.HasSuffix(s.rest[:n], "\\\n") && n < len(s.rest) {
		n = s.through(n, "\n")
	}
	// A comment that opens here may close on a later line.
	if comment := strings.LastIndex(s.rest[:n], "/*"); comment > 0 && !strings.Contains(s.rest[comment:n], "*/") {
		n = comment
	}
	s.emit(directive, s.take(n)[1:])
}

func (s *scanner) quoted(quote byte) {
	n := 1
	for ; n < len(s.rest) && s.rest[n] != quote && s.rest[n] != '\n'; n++ {
		if s.rest[n] == '\\' && !s.plainStrings {
			n++
		}
	}
	if n < len(s.rest) && s.rest[n] == quote {
		n++
	}
	s.emit(quoted, s.take(n))
}

// number reads a number. All large ones get the same text: they are bounds or infinities, which anyone can change a
// little.
func (s *scanner) number() {
	n := 1
	for n < len(s.rest) && (isWordByte(s.rest[n]) || (s.rest[n] == '.' || s.rest[n] == '\'') && n+1 < len(s.rest) &&
		isDigit(s.rest[n+1])) {
		n++
	}
	digits := s.take(n)
	if suffix := strings.IndexAny(digits, "lLuUi"); suffix > 0 {
		digits = digits[:suffix]
	}
	if value, err := strconv.ParseInt(digits, 0, 64); err == nil && value < 1000 {
		s.emit(number, strconv.FormatInt(value, 10))
	} else {
		s.emit(number, "large")
	}
}

func (s *scanner) word() {
	n := 1
	for n < len(s.rest) && isWordByte(s.rest[n]) && !strings.HasPrefix(s.rest[n:], "\u00a0") {
		n++
	}
	word := s.take(n)
	if s.ignoreCase {
		word = strings.ToLower(word)
	}
	if s.lifetimes && strings.HasPrefix(s.rest, "!(") {
		s.take(1) // a macro is read as a call
	}
	s.spelled(word)
}

func (s *scanner) operator() {
	n := min(3, len(s.rest))
	for n > 1 && !operators[s.rest[:n]] {
		n--
	}
	text := s.take(n)
	switch text {
	case "(", "[":
		s.depth++
	case ")", "]":
		s.depth = max(0, s.depth-1)
	}
	s.spelled(text)
}

func (s *scanner) spelled(text string) {
	if other, found := s.spellings[text]; found {
		text = other
	}
	switch {
	case text == "":
	case isDigit(text[0]):
		s.emit(number, text)
	case isWordByte(text[0]) && !keywords[text] && !s.keywords[text]:
		s.emit(name, text)
	default:
		s.emit(symbol, text)
	}
}

var endsStatement = setOf(") ] } ++ -- return break continue")

func (s *scanner) endLine() {
	last := at(s.tokens, len(s.tokens)-1)
	if s.linesEnd && s.depth == 0 && (last.kind != symbol || endsStatement[last.text]) {
		s.emit(symbol, ";")
	}
	s.take(1)
	if !s.indented || s.depth > 0 {
		return
	}
	code := strings.TrimLeft(s.rest, " \t")
	if code == "" || code[0] == '\n' || code[0] == '#' {
		return
	}
	indent := len(s.rest) - len(code)
	if indent > slices.Max(s.indents) {
		s.indents = append(s.indents, indent)
		s.emit(symbol, "{")
	}
	for indent < s.indents[len(s.indents)-1] {
		s.indents = s.indents[:len(s.indents)-1]
		s.emit(symbol, "}")
	}
}
