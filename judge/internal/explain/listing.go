package explain

import (
	"regexp"
	"sort"
	"strconv"
	"strings"

	"arbitru/judge/internal/lexical"
)

// A listing is a source that is prepared for searching. Text is blanked with spaces, so every offset is as in the
// source.
type listing struct {
	// text has no comments; code has nothing inside its quotes either.
	text, code string
	starts     []int
}

func newListing(source string, syntax *lexical.Syntax) listing {
	text, code := []byte(source), []byte(source)
	for span := range syntax.Spans(source) {
		if span.Kind == lexical.Literal {
			blank(code[span.Start+1 : span.End-1])
		} else {
			blank(text[span.Start:span.End])
			blank(code[span.Start:span.End])
		}
	}
	starts := []int{0}
	for i, b := range text {
		if b == '\n' {
			starts = append(starts, i+1)
		}
	}
	return listing{string(text), string(code), starts}
}

func blank(part []byte) {
	for i, b := range part {
		if b != '\n' {
			part[i] = ' '
		}
	}
}

var conditional = regexp.MustCompile(`(?ms)^[ \t]*#[ \t]*if.*?^[ \t]*#[ \t]*endif`)

// unconditional leaves out what the preprocessor may have dropped.
func (l listing) unconditional() listing {
	text, code := []byte(l.text), []byte(l.code)
	for _, span := range conditional.FindAllStringIndex(l.code, -1) {
		blank(text[span[0]:span[1]])
		blank(code[span[0]:span[1]])
	}
	return listing{string(text), string(code), l.starts}
}

func (l listing) has(line int) bool { return 1 <= line && line <= len(l.starts) }

// line gives the code of a line, or "" if there is no such line.
func (l listing) line(number int) string {
	if !l.has(number) {
		return ""
	}
	line, _, _ := strings.Cut(l.code[l.starts[number-1]:], "\n")
	return line
}

func (l listing) lineAt(offset int) int { return sort.SearchInts(l.starts, offset+1) }

// find gives the first line of code that matches, or 0.
func (l listing) find(pattern *regexp.Regexp) int {
	if span := pattern.FindStringIndex(l.code); span != nil {
		return l.lineAt(span[0])
	}
	return 0
}

// before gives the last line above this one that holds code, or this one.
func (l listing) before(line int) int {
	for above := min(line, len(l.starts)+1) - 1; above > 0; above-- {
		if strings.TrimSpace(l.line(above)) != "" {
			return above
		}
	}
	return line
}

// word matches a name by itself, followed by a pattern.
func word(name, then string) *regexp.Regexp {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `\b` + then)
}

// group gives the first group of a pattern that matched anything.
func group(pattern *regexp.Regexp, text string) string {
	for i, part := range pattern.FindStringSubmatch(text) {
		if i > 0 && part != "" {
			return part
		}
	}
	return ""
}

// number reads a decimal number, and gives 0 if it cannot.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// closing gives the offset of the bracket that closes the one at open, or the end of code.
func closing(code string, open int) int {
	depth := 0
	for i := open; i < len(code); i++ {
		switch code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return len(code)
}

var subscripted = regexp.MustCompile(`\b([A-Za-z_]\w*)\s*(?:\[|\.at\()`)

// unnamedAccess matches an index on something that has no name, as in v[i] = input().split()[5]. Where there is one,
// the named array may not be at fault.
var unnamedAccess = regexp.MustCompile(`(?:[)"']|\b(?:return|in))\s*\[|[=,(+*]\s*\[.*\]\s*\[|\.pop\(`)

// arrayAt names the array whose bracket is at a column, or else the only one on the line, or none.
func (l listing) arrayAt(line, column int) (name string) {
	code, several := l.line(line), false
	for _, span := range subscripted.FindAllStringSubmatchIndex(code, 32) {
		found := code[span[2]:span[3]]
		for open := span[1] - 1; open < len(code) && code[open] == '['; open = closing(code, open) + 1 {
			if column-1 == open || column-1 == closing(code, open) {
				return found
			}
		}
		several, name = several || name != "" && name != found, found
	}
	if several || unnamedAccess.MatchString(code) {
		return ""
	}
	return name
}

var functionHead = regexp.MustCompile(`\b([A-Za-z_]\w*)\s*\([^(){};]*\)\s*\{`)

// functionAround finds the head of the function that holds a line. If it cannot, it gives that line.
func (l listing) functionAround(line int) (head int, name string) {
	for _, span := range functionHead.FindAllStringSubmatchIndex(l.code, mostLoops) {
		if first := l.lineAt(span[0]); first <= line && line <= l.lineAt(closing(l.code, span[1]-1)) {
			return first, l.code[span[2]:span[3]]
		}
	}
	return line, ""
}

// unclosed guesses from the indentation which line's { lacks its }: the first that is closed further left.
func (l listing) unclosed() int {
	var open []int
	for line := 1; l.has(line); line++ {
		code := l.line(line)
		for at, sign := range code {
			if sign == '{' {
				open = append(open, line)
			} else if last := len(open) - 1; sign == '}' && last >= 0 {
				if at == indent(code) && at < indent(l.line(open[last])) {
					return open[last]
				}
				open = open[:last]
			}
		}
	}
	return 0
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
