package language

import (
	"path/filepath"
	"regexp"
	"strings"

	"arbitru/judge/internal/lexical"
)

// SourceFile gives the name under which text must be saved to compile.
func (l *Language) SourceFile(text string) string {
	if l.SourceName == "" {
		return l.Source
	}
	const longestName = 200
	match := regexp.MustCompile(l.SourceName).FindStringSubmatch(topLevel(text))
	if match == nil || len(match[1]) > longestName || !filepath.IsLocal(match[1]) {
		return l.Source
	}
	return match[1] + filepath.Ext(l.Source)
}

// WithoutCodingMark drops the line or directive in which a source states its encoding. That is no longer true once the
// source is UTF-8.
func (l *Language) WithoutCodingMark(text string) string {
	if l.CodingMark == "" {
		return text
	}
	// Each of Python's first two lines may have one.
	for range 2 {
		if span := regexp.MustCompile(l.CodingMark).FindStringSubmatchIndex(text); span != nil && span[2] >= 0 {
			text = text[:span[2]] + text[span[3]:]
		}
	}
	return text
}

// topLevel keeps what lies outside braces, comments and literals.
func topLevel(text string) string {
	var outside strings.Builder
	depth := 0
	blank := func(lexical.Kind, string) string { return " " }
	for _, r := range lexical.C.Replace(text, blank) {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
			outside.WriteByte(' ')
		case depth == 0:
			outside.WriteRune(r)
		}
	}
	return outside.String()
}

// Space and comments, then an include that is alone on its line. A backslash or
// a trigraph could join lines, so no comment that holds either is passed over.
var leadingInclude = regexp.MustCompile(`^(?:\s|//[^\n\\?]*\n|/\*(?:[^*\\?]|\*+[^*/\\?])*\*+/)*` +
	`#[ \t]*include[ \t]*<((?:bits/)?[a-z_0-9+]+(?:\.h)?)>[ \t]*(?://[^\n\\?]*)?\n`)

// LeadingIncludes lists the standard headers that a C or C++ source includes before it says anything else.
func LeadingIncludes(text string) (headers []string) {
	const most = 12
	for len(headers) < most {
		match := leadingInclude.FindStringSubmatch(text)
		if match == nil {
			break
		}
		headers, text = append(headers, match[1]), text[len(match[0]):]
	}
	return headers
}
