package similar

import (
	"strings"

	"arbitru/cmd/arbitru/internal/highlight"
)

// A dialect is what reading a language needs to know about it.
type dialect struct {
	lineComment   string
	blockComments [][2]string
	// longQuotes open and close strings that may span lines.
	longQuotes []string
	// imports are the words that begin a line which only brings in a library.
	imports set
	// reserved words are not of a pupil's choosing. declaring are those of them that only declare, such as types.
	reserved, declaring set
	// separators end a statement, and are no part of one.
	separators set

	// lifetimes is set for Rust, where a quote may open no literal.
	lifetimes bool
	// ignoreCase and plainStrings are set for Pascal, where a backslash in a string escapes nothing.
	ignoreCase, plainStrings bool
	// linesEnd is set where the end of a line ends a statement. Elsewhere bracketed says that the condition of an if
	// or a loop is in parentheses.
	linesEnd, bracketed bool
}

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

// with completes a dialect from the words that colour a family of languages. library are the names that nearly every
// program uses, and modifiers the words that only declare and are not types.
func (d dialect) with(family, library, modifiers string) *dialect {
	keywords, types := highlight.Words(family)
	d.declaring = setOf(strings.Join(types, " ") + " " + modifiers)
	d.reserved = setOf(strings.Join(append(keywords, types...), " ") + " " + library + " " + modifiers)
	return &d
}

var (
	slashComments = [][2]string{{"/*", "*/"}}
	braces        = setOf("; { } else do")

	cDialect = dialect{
		lineComment: "//", blockComments: slashComments, separators: braces, bracketed: true,
		imports: setOf("#include #pragma using"),
	}.with("cpp", "main cin cout cerr endl ios ios_base stdin stdout EOF INT_MAX INT_MIN", "const static std :: #define")

	// dialects has one entry for C and C++, since a source passes easily from one to the other.
	dialects = map[string]*dialect{
		"c": cDialect, "cpp": cDialect,
		"java": dialect{
			lineComment: "//", blockComments: slashComments, longQuotes: []string{`"""`}, separators: braces,
			bracketed: true, imports: setOf("import package"),
		}.with("java", "main args System Math Arrays IOException", "public private static final class var Scanner"),
		"pascal": dialect{
			lineComment: "//", blockComments: [][2]string{{"{", "}"}, {"(*", "*)"}}, ignoreCase: true, plainStrings: true,
			separators: setOf("; begin end then else do repeat"), imports: setOf("program uses"),
		}.with("pascal", "input output readln writeln maxint maxlongint", "var const :"),
		"python": dialect{
			lineComment: "#", longQuotes: []string{`"""`, `'''`}, linesEnd: true,
			separators: setOf("; : else"), imports: setOf("import from"),
		}.with("python", "main sys math self __name__ _", "global"),
		"go": dialect{
			lineComment: "//", blockComments: slashComments, longQuotes: []string{"`"}, linesEnd: true,
			separators: braces, imports: setOf("import package"),
		}.with("go", "main fmt bufio os _", "var const"),
		"rust": dialect{
			lineComment: "//", blockComments: slashComments, lifetimes: true, separators: braces, imports: setOf("use"),
		}.with("rust", "main std io println print vec _", "let mut const"),
	}

	// unknownDialect assumes no more than C's punctuation and a statement a line.
	unknownDialect = dialect{lineComment: "//", blockComments: slashComments, linesEnd: true, separators: braces}.
			with("c", "", "")
)

func (s *Source) dialect() *dialect {
	if d := dialects[highlight.Family(s.Language, s.FileName)]; d != nil {
		return d
	}
	return unknownDialect
}
