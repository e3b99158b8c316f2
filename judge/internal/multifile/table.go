package multifile

import (
	"regexp"
	"sync"

	"arbitru/judge/internal/language"
	"arbitru/judge/internal/lexical"
)

// typedFunction is a function of C or Java, as far as the mark that tells a prototype from a definition.
const typedFunction = `(?P<head>(?:[\w:<>,.\[\]]+[\s*&]+)+(?:\w+::)*)(?P<name>\w+)\s*\((?P<parameters>[^(){};"]*)\)` +
	`(?P<end>\s*(?:const\b|noexcept\b|throws\b[\w\s,.]*)?\s*[;{])`

// families are made on first use, since most submissions are one whole program.
var families = sync.OnceValue(func() []*Family {
	pattern := regexp.MustCompile
	extensions := language.CompilerExtensions
	c := Family{
		ID: "c", Sources: extensions("c"), Headers: []string{".h", ".inc"},
		EveryUnit: true, FolderFlags: []string{"-iquote", "-idirafter"}, ObjectFlag: "-c",
		Include:     pattern(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]`),
		Undefined:   pattern("(?:undefined reference to [`']|error: ')(\\w[^'\n]*)'(?:\n| was not declared)"),
		syntax:      lexical.C,
		main:        pattern(`\bmain\s*\([^()]*\)\s*(?:->\s*\w+\s*|try\s*)?\{`),
		declaration: pattern(typedFunction), links: byDeclarations,
	}
	cpp := c
	cpp.ID = "cpp"
	cpp.Sources = extensions("cpp")
	cpp.Borrowed = c.Sources
	cpp.Headers = []string{".h", ".inc", ".hpp", ".hh", ".hxx", ".tpp", ".inl"}
	return []*Family{&c, &cpp, {
		ID: "pascal", Sources: extensions("pascal"), Headers: []string{".inc"},
		FolderFlags: []string{"-Fu", "-Fi"}, Caseless: true, Module: "unit", MainEnds: true,
		Include:   pattern(`(?i)\{\$(?:i|include)[ \t]+'?([^'}\s]+)'?\s*\}`),
		Undefined: pattern(`Identifier not found "(\w+)"`),
		syntax:    lexical.Pascal,
		main: pattern(`(?is)\A(?:\s|\{[^}]*\})*` +
			`(?:program|uses|const|type|var|label|function|procedure|begin)\b.*\bend\s*\.`),
		declaration: pattern(`(?i)\b(?:function|procedure)\s+(?P<name>\w+)` +
			`(?:\s*\((?P<parameters>[^)]*)\))?(?:\s*:\s*\w+)?`),
		links: byUse(pattern(`\buses\b[^;]*`)),
	}, {
		ID: "python", Sources: extensions("python"), EveryUnit: true, SpareMains: true, Interpreted: true,
		syntax:      lexical.Python,
		main:        pattern(`(?m)^(?:(?:\w[\w, ]*=.*)?\b(?:input|print|main)\(|\w[\w, ]*=.*\bstdin\.read)`),
		declaration: pattern(`(?m)^def\s+(?P<name>\w+)\s*\((?P<parameters>[^)]*)\)`),
		links:       byImports,
	}, {
		ID: "java", Sources: extensions("java"), EveryUnit: true, SpareMains: true, NoInclude: true, Module: "class",
		Undefined:   pattern(`symbol: +(?:variable|class|method) (.+)`),
		syntax:      lexical.C,
		main:        pattern(`\bvoid\s+main\s*\(`),
		declaration: pattern(typedFunction),
		links:       byPackages,
	}, {
		ID: "go", Sources: extensions("go"), EveryUnit: true, WholeFolder: true,
		syntax: lexical.Go,
		main:   pattern(`\bfunc\s+main\s*\(`),
		links:  byMention,
	}, {
		ID: "rust", Sources: extensions("rust"),
		syntax: lexical.Rust,
		main:   pattern(`\bfn\s+main\s*\(`),
		links:  byUse(pattern(`\bmod\s+\w+\s*;`)),
	}}
})
