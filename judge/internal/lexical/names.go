package lexical

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Name is a whole word of a source's code: an identifier or a keyword. An included header is one name, such as
// "string.h".
type Name struct {
	Text string
	Line int // from 1
}

// Names lists the names of a text in order. It leaves out comments and literals, but not the expressions of Python's
// f-strings.
func (s *Syntax) Names(text string) []Name {
	r := nameReader{syntax: s, text: text}
	if s == C {
		r.joinLines()
	}
	r.read()
	return r.names
}

type nameReader struct {
	syntax *Syntax
	text   string
	names  []Name
	// splices holds where in text a line was joined to the next.
	splices []int
	// lineFeeds counts those of text[:counted].
	lineFeeds, counted int
}

// GCC allows spaces after the backslash.
var splice = regexp.MustCompile(`\\[ \t]*\n`)

// joinLines does what a C compiler does before it looks for names or comments.
func (r *nameReader) joinLines() {
	var joined strings.Builder
	for i, piece := range splice.Split(r.text, -1) {
		if i > 0 {
			r.splices = append(r.splices, joined.Len())
		}
		joined.WriteString(piece)
	}
	r.text = joined.String()
}

// add must be called in the order of the text.
func (r *nameReader) add(name string, at int) {
	r.lineFeeds += strings.Count(r.text[r.counted:at], "\n")
	r.counted = at
	spliced, _ := slices.BinarySearch(r.splices, at+1)
	if r.syntax == Python {
		name = norm.NFKC.String(name)
	}
	r.names = append(r.names, Name{name, 1 + r.lineFeeds + spliced})
}

func (r *nameReader) read() {
	search := r.syntax.search(r.text)
	for at := 0; at < len(r.text); {
		span, found := search.first(at)
		if !found {
			r.code(at, len(r.text))
			return
		}
		prefix := r.prefixOf(span)
		r.code(at, span.Start-len(prefix))
		at = span.End
		if strings.ContainsAny(prefix, "fFtT") {
			at = r.formatted(span.Start, 0)
		}
	}
}

// codeWord matches a word, and the two directives whose words are not what they seem: the groups are an included
// header and a word. A number is matched whole, so that the "ll" of 10ll is no name.
var codeWord = regexp.MustCompile(
	`#[ \t]*(?:include[ \t]*<([^>\n]{1,100})>|if\b|else\b)|\d\w*|([\pL_][\pL\pN\pM_]*)`)

// code reads a stretch that has no comment or literal.
func (r *nameReader) code(start, end int) {
	stretch := r.text[start:end]
	for _, match := range codeWord.FindAllStringSubmatchIndex(stretch, -1) {
		for group := match[2:]; len(group) > 0; group = group[2:] {
			if group[0] >= 0 {
				r.add(stretch[group[0]:group[1]], start+group[0])
			}
		}
	}
}

var stringPrefix = regexp.MustCompile(`(?i)(?:^|[^\pL\pN_])([rbuft]|r[bft]|[bft]r)$`)

// prefixOf gives the letters that say what kind a string of Python is.
func (r *nameReader) prefixOf(span Span) string {
	if r.syntax != Python || span.Kind == Comment {
		return ""
	}
	const enough = 8
	if match := stringPrefix.FindStringSubmatch(r.text[max(r.counted, span.Start-enough):span.Start]); match != nil {
		return match[1]
	}
	return ""
}
