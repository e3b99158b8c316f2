// Package lexical finds the comments and literals of a source, so that a search of its code is not misled by them.
// It parses nothing else, and so works on a source that does not compile.
package lexical

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

// Kind says what a Span is.
type Kind int

// The kinds. Where two could start at the same place, the earlier one is taken.
const (
	// Directive is an order to the compiler that is written like a comment, as {$I file} is in Pascal.
	Directive Kind = iota
	Comment
	// Block is a string that may cover many lines, such as a docstring in Python.
	Block
	// Literal is a string or a character between two one-byte quotes.
	Literal
)

// Span is a comment or a literal: text[Start:End], with the marks that open and close it.
type Span struct {
	Kind       Kind
	Start, End int
}

// Syntax is how a language writes comments and literals.
type Syntax struct {
	// patterns has a regular expression, without capturing groups, for each kind that the language has.
	patterns map[Kind]string
	// scanner is compiled on first use. Its groups are the kinds, in order.
	scanner func() *regexp.Regexp
}

const (
	slashComment = `//[^\n]*|/\*.*?\*/`
	tripleQuoted = `""".*?"""`
	doubleQuoted = `"(?:\\.|[^"\\\n])*"`
	// rawString is that of C++. A regular expression cannot require that its two delimiters are the same.
	rawString = `\b(?:u8|[uUL])?R"(?:\(.*?\)|\w{1,16}\(.*?\)\w{1,16})"`
	// A comment of Free Pascal or Rust may hold others.
	nestedBraces  = `\{(?:[^{}]|\{[^{}]*\})*\}`
	nestedSlashes = `/\*(?:[^*/]|\*+[^*/]|/+[^*/]|/\*[^*]*\*/)*\*+/`
	// A character is short, so that the apostrophe in 10'000 does not swallow the rest of its line.
	character = `'(?:\\u[[:xdigit:]]{4}|\\.|[^'\\\n]){1,4}'`
)

// The syntaxes. C is also that of C++ and Java.
var (
	C = newSyntax(map[Kind]string{
		Comment: slashComment, Block: tripleQuoted + "|" + rawString, Literal: doubleQuoted + "|" + character,
	})
	Go = newSyntax(map[Kind]string{
		Comment: slashComment, Block: "`[^`]*`", Literal: doubleQuoted + "|" + character,
	})
	// A string of Rust may cover many lines, and an apostrophe also starts a lifetime.
	Rust = newSyntax(map[Kind]string{
		Comment: nestedSlashes + "|" + slashComment,
		Block:   `\bb?r(?:"[^"]*"|#+".*?"#+)`,
		Literal: `"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\\n])'`,
	})
	Pascal = newSyntax(map[Kind]string{
		Directive: `\{\$.*?\}`, Comment: nestedBraces + `|//[^\n]*|\{.*?\}|\(\*.*?\*\)`, Literal: `'[^'\n]*'`,
	})
	Python = newSyntax(map[Kind]string{
		Comment: `#[^\n]*`, Block: tripleQuoted + `|'''.*?'''`, Literal: doubleQuoted + `|'(?:\\.|[^'\\\n])*'`,
	})
)

func newSyntax(patterns map[Kind]string) *Syntax {
	s := &Syntax{patterns: patterns}
	s.scanner = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(s.alternatives("(")) })
	return s
}

// alternatives joins the patterns of all the kinds, each in a group that starts with opening.
func (s *Syntax) alternatives(opening string) string {
	const matchesNothing = `\b\B`
	var groups []string
	for kind := range Literal + 1 {
		pattern, has := s.patterns[kind]
		if !has {
			pattern = matchesNothing
		}
		groups = append(groups, opening+pattern+")")
	}
	return "(?s:" + strings.Join(groups, "|") + ")"
}

// Pattern is a regular expression that matches any one span, and has no capturing groups.
// As the first alternative of a larger one, it keeps the others from matching inside a comment or a literal.
func (s *Syntax) Pattern() string { return s.alternatives("(?:") }

// Spans yields the comments and literals of a text in order. One that is never closed is not found.
func (s *Syntax) Spans(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		search := s.search(text)
		for span, found := search.first(0); found && yield(span); {
			span, found = search.first(span.End)
		}
	}
}

// A search finds the spans of one text.
type search struct {
	syntax *Syntax
	text   string
	// allowed is how many more bytes may be read. Each opening mark that is never closed costs a reading of the rest,
	// so a text with thousands of them would take minutes. Past this, no more spans are found.
	allowed int
}

func (s *Syntax) search(text string) *search {
	const readings, least = 16, 1 << 16
	return &search{s, text, least + readings*len(text)}
}

// first finds the first span that starts at or after a place.
func (s *search) first(from int) (span Span, found bool) {
	if s.allowed < 0 {
		return Span{}, false
	}
	rest := strings.NewReader(s.text[from:])
	match := s.syntax.scanner().FindReaderSubmatchIndex(rest)
	s.allowed -= int(rest.Size()) - rest.Len()
	if match == nil {
		return Span{}, false
	}
	span = Span{Start: from + match[0], End: from + match[1]}
	for groups := match[2:]; groups[0] < 0; groups = groups[2:] {
		span.Kind++
	}
	return span, true
}

// Replace returns the text with each span replaced by what the function makes of it.
func (s *Syntax) Replace(text string, replacement func(kind Kind, written string) string) string {
	var replaced strings.Builder
	done := 0
	for span := range s.Spans(text) {
		replaced.WriteString(text[done:span.Start])
		replaced.WriteString(replacement(span.Kind, text[span.Start:span.End]))
		done = span.End
	}
	return replaced.String() + text[done:]
}

// WithoutComments puts a space in place of each comment. Every line keeps its number.
func (s *Syntax) WithoutComments(text string) string {
	return s.Replace(text, func(kind Kind, written string) string {
		if kind == Comment {
			return " " + strings.Repeat("\n", strings.Count(written, "\n"))
		}
		return written
	})
}

// Code puts a space in place of each comment, and "" in place of each string or character.
func (s *Syntax) Code(text string) string {
	return s.Replace(text, func(kind Kind, written string) string {
		switch kind {
		case Directive:
			return written
		case Comment:
			return " "
		default:
			return `""`
		}
	})
}
