package outline

import "strings"

// A dialect is what reading a language needs to know about it.
type dialect struct {
	lineComment   string
	blockComments [][2]string
	// longQuotes open and close strings that may span lines.
	longQuotes []string
	// headerEnds are the tokens that end the header of an if or a loop. With none, it is in parentheses.
	headerEnds set
	// spellings maps the language's words and operators to those of C. A word that maps to "" is dropped.
	spellings map[string]string
	// keywords and types are those beyond the ones that all languages share here.
	keywords, types set

	// preprocessed is set for C and C++, lifetimes for Rust, and ignoreCase for Pascal.
	preprocessed, lifetimes, ignoreCase bool
	// plainStrings is set where a backslash in a string escapes nothing.
	plainStrings bool
	// linesEnd is set where the end of a line ends a statement, and indented where indentation makes the blocks.
	linesEnd, indented bool
	// tuples is set where a comma binds tighter than an assignment.
	tuples bool
	// typeFirst is set where a declaration begins with its type.
	typeFirst bool
}

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

// spell reads entries such as "mod→%".
func spell(entries string) map[string]string {
	spellings := map[string]string{}
	for entry := range strings.FieldsSeq(entries) {
		from, to, _ := strings.Cut(entry, "→")
		spellings[from] = to
	}
	return spellings
}

var (
	keywords      = setOf("if else for while return break continue")
	slashComments = [][2]string{{"/*", "*/"}}

	cDialect = &dialect{
		lineComment: "//", blockComments: slashComments, preprocessed: true, typeFirst: true,
		spellings: spell("and→&& or→|| not→! true→1 false→0 NULL→0 nullptr→0 llabs→abs labs→abs fabs→abs constexpr→const " +
			"static→ inline→ register→ volatile→ ->→."),
		keywords: setOf("do switch case default goto const typedef using struct class operator"),
		types: setOf("auto bool char double float int long short signed unsigned void size_t int16_t int32_t int64_t " +
			"uint16_t uint32_t uint64_t __int128 string FILE ifstream ofstream fstream static_cast"),
	}

	dialects = map[string]*dialect{
		"c": cDialect, "cpp": cDialect,
		"java": {
			lineComment: "//", blockComments: slashComments, longQuotes: []string{`"""`}, typeFirst: true,
			spellings: spell("true→1 false→0 final→const static→ public→ private→ protected→ new→ package→import println→print"),
			keywords:  setOf("do switch case default const class import try catch finally throws"),
			types:     setOf("boolean byte char double float int long short void var String"),
		},
		"pascal": {
			lineComment: "//", blockComments: [][2]string{{"{", "}"}, {"(*", "*)"}}, ignoreCase: true,
			plainStrings: true,
			headerEnds:   setOf("then do of"),
			spellings: spell("begin→{ end→} :=→= =→== <>→!= mod→% div→/ and→&& or→|| not→! true→1 false→0 case→switch " +
				"function→func procedure→func program→import uses→import var→ readln→read writeln→write"),
			keywords: setOf("then do of to downto repeat until switch func import const record"),
			types:    setOf("boolean byte cardinal char double extended int64 integer longint longword qword real shortint smallint string text word"),
		},
		"python": {
			lineComment: "#", longQuotes: []string{`"""`, `'''`}, linesEnd: true, indented: true, tuples: true,
			headerEnds: setOf(":"),
			spellings:  spell("and→&& or→|| not→! True→1 False→0 def→func from→import global→import pass→ \\→"),
			keywords:   setOf("elif in func import class with as try except finally lambda yield"),
			types:      setOf("int float"),
		},
		"go": {
			lineComment: "//", blockComments: slashComments, longQuotes: []string{"`"}, linesEnd: true, tuples: true, headerEnds: setOf("{"),
			spellings: spell(":=→= true→1 false→0 var→ package→import"),
			keywords:  setOf("switch case default func import const range defer struct type"),
			types:     setOf("bool byte float64 int int16 int32 int64 rune string uint uint32 uint64"),
		},
		"rust": {
			lineComment: "//", blockComments: slashComments, lifetimes: true, tuples: true, headerEnds: setOf("{"),
			spellings: spell("true→1 false→0 let→ mut→ pub→ as→ fn→func use→import match→switch"),
			keywords:  setOf("in loop switch func import const struct impl"),
			types:     setOf("bool char f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"),
		},
	}

	// unknownDialect assumes no more than C's punctuation and a statement a line.
	unknownDialect = &dialect{lineComment: "//", blockComments: slashComments, linesEnd: true}
)
