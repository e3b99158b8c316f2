package highlight

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// A syntax is as much of a language as colouring needs. Chroma's own lexers
// and styles are not used: importing them costs about 20 ms at every start of
// the binary, which is also each sandbox's launcher.
type syntax struct {
	extensions      string
	keywords, types string
	ignoreCase      bool
	// These are regular expressions. Each accepts an unfinished comment or
	// string, since failing at the end of the text would take quadratic time.
	directive, comment, literal string
}

const (
	slashComment = `//[^\n]*|/\*[\s\S]*?(?:\*/|\z)`
	doubleQuoted = `"(?:\\[\s\S]|[^"\\\n])*"?`
	singleQuoted = `'(?:\\[\s\S]|[^'\\\n])*'?`
	cDirective   = `#[ \t]*(?:include[ \t]*<[^>\n]*>?|\w*)`
	cKeywords    = "break case const continue default do else enum extern false for goto if inline register return sizeof static struct switch true typedef union volatile while NULL"
	cTypes       = "bool char double float int long short signed unsigned void size_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t FILE"
)

var syntaxes = map[string]syntax{
	"c": {
		extensions: ".c", keywords: cKeywords, types: cTypes,
		directive: cDirective, comment: slashComment, literal: doubleQuoted + "|" + singleQuoted,
	},
	"cpp": {
		extensions: ".cpp .cc .cxx .c++ .cpp11 .cpp14 .cpp17 .cpp20 .cpp23 .h .hpp",
		keywords:   cKeywords + " and catch class constexpr decltype delete friend namespace new not nullptr operator or private protected public static_cast template this throw try typename using virtual",
		types:      cTypes + " auto string ifstream ofstream fstream vector pair map set deque queue bitset",
		directive:  cDirective, comment: slashComment,
		literal: `R"\([\s\S]*?(?:\)"|\z)|` + doubleQuoted + "|" + singleQuoted,
	},
	"pascal": {
		extensions: ".pas .pp", ignoreCase: true,
		keywords:  "and array begin break case const continue div do downto else end exit false for function if in mod nil not of or procedure program record repeat set shl shr then to true type until uses var while with xor",
		types:     "ansistring boolean byte cardinal char double extended int64 integer longint longword qword real shortint smallint string text word",
		directive: `\{\$[^}]*\}?`, comment: `//[^\n]*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|\z)`, literal: `'[^'\n]*'?`,
	},
	"python": {
		extensions: ".py .py3",
		keywords:   "and as assert break class continue def del elif else except False finally for from global if import in is lambda None nonlocal not or pass raise return True try while with yield",
		types:      "bool bytes dict float int list set str tuple",
		comment:    `#[^\n]*`, literal: `[bfrBFR]{0,2}(?:"""[\s\S]*?(?:"""|\z)|'''[\s\S]*?(?:'''|\z)|` + doubleQuoted + "|" + singleQuoted + ")",
	},
	"java": {
		extensions: ".java",
		keywords:   "abstract break case catch class continue default do else enum extends false final finally for if implements import instanceof interface new null package private protected public record return static super switch this throw throws true try var while",
		types:      "boolean byte char double float int long short void Integer Long String",
		directive:  `@\w+`, comment: slashComment,
		literal: `"""[\s\S]*?(?:"""|\z)|` + doubleQuoted + "|" + singleQuoted,
	},
	"go": {
		extensions: ".go",
		keywords:   "break case chan const continue default defer else fallthrough false for func go goto if import interface map nil package range return select struct switch true type var",
		types:      "any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64",
		comment:    slashComment, literal: "`[^`]*`?|" + doubleQuoted + "|" + singleQuoted,
	},
	"rust": {
		extensions: ".rs",
		keywords:   "as break const continue dyn else enum false fn for if impl in let loop match mod move mut pub ref return self Self static struct trait true type unsafe use where while",
		types:      "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize Option Result String Vec",
		// A quote that is not closed after one character begins a lifetime.
		directive: `#!?\[[^\]\n]*\]?`, comment: slashComment, literal: `"(?:\\[\s\S]|[^"\\])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'`,
	},
}

// Family returns "c", "cpp", "pascal", "python", "java", "go" or "rust" for a
// language's id, failing that for the file's extension, and otherwise "".
func Family(language, fileName string) string {
	if family := strings.TrimRight(language, "0123456789"); syntaxes[family].extensions != "" {
		return family
	}
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(fileName), ".txt"))
	for family, s := range syntaxes {
		if slices.Contains(strings.Fields(s.extensions), extension) {
			return family
		}
	}
	return ""
}

var lexers = sync.OnceValue(func() map[string]chroma.Lexer {
	all := map[string]chroma.Lexer{}
	for family, s := range syntaxes {
		all[family] = chroma.MustNewLexer(&chroma.Config{Name: family}, s.rules)
	}
	return all
})

func (s syntax) rules() chroma.Rules {
	rules := []chroma.Rule{
		{Pattern: `[\s,;)\]=+<>-]+`, Type: chroma.Text},
		{Pattern: s.directive, Type: chroma.CommentPreproc},
		{Pattern: s.comment, Type: chroma.Comment},
		{Pattern: s.literal, Type: chroma.String},
		{Pattern: `[0-9](?:\w|[.'](?=[0-9]))*`, Type: chroma.Number},
		{Pattern: `\w+`, Type: s.words()},
		{Pattern: `[\s\S]`, Type: chroma.Text},
	}
	return chroma.Rules{"root": slices.DeleteFunc(rules, func(rule chroma.Rule) bool { return rule.Pattern == "" })}
}

// words tells keywords and types from other names.
func (s syntax) words() chroma.EmitterFunc {
	known := map[string]chroma.TokenType{}
	for kind, words := range map[chroma.TokenType]string{chroma.Keyword: s.keywords, chroma.KeywordType: s.types} {
		for word := range strings.FieldsSeq(words) {
			known[word] = kind
		}
	}
	return func(groups []string, _ *chroma.LexerState) chroma.Iterator {
		word := groups[0]
		if s.ignoreCase {
			word = strings.ToLower(word)
		}
		kind, found := known[word]
		if !found {
			kind = chroma.Name
		}
		return chroma.Literator(chroma.Token{Type: kind, Value: groups[0]})
	}
}
