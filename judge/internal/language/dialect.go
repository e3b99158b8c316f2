package language

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"arbitru/judge/internal/lexical"
)

// The dialects, in which a source is reworded for today's compiler. Every line keeps its number.
const (
	borland = "borland"
	turbo   = "turbo"
)

//go:embed borland/*.h
var borlandHeaders embed.FS

var (
	dosFileName = regexp.MustCompile(`(?i)["'][\w-]+\.(?:in|out|ok)["']`)
	includeLine = regexp.MustCompile(`(?im)^[ \t]*#[ \t]*include[ \t]*<[\w.]+>`)
	longType    = regexp.MustCompile(lexical.C.Pattern() +
		`|\b(?:int[ \t]+)?long\b(?:[ \t]+(?:long|int|double|unsigned|signed)\b)*`)
	longFormat = regexp.MustCompile(`(%[-+ *\d.]*)l([diux])`)
	wideFormat = regexp.MustCompile(`(%[-+ *\d.]*)I64`)
)

// InDialect returns the sources, by name, as the compiler must get them, with the headers that they expect.
func (l *Language) InDialect(sources map[string]string) map[string]string {
	files := map[string]string{}
	if l.Dialect == borland {
		names, _ := fs.Glob(borlandHeaders, "*/*.h") // the pattern is sound, and the files are embedded
		for _, name := range names {
			header, _ := borlandHeaders.ReadFile(name)
			files[path.Base(name)] = string(header)
		}
	}
	for name, text := range sources {
		// DOS ends a file at Ctrl-Z, and ignores letter case in names.
		text, _, _ = strings.Cut(text, "\x1a")
		text = dosFileName.ReplaceAllStringFunc(text, strings.ToLower)
		if l.Dialect == borland {
			text = longType.ReplaceAllStringFunc(includeLine.ReplaceAllStringFunc(text, strings.ToLower), narrowLong)
		}
		files[name] = text
	}
	return files
}

// narrowLong gives long its 32 bits, in a type or in a format. Programs read an int with %ld, and the reverse.
func narrowLong(match string) string {
	switch {
	case match[0] == '"':
		return wideFormat.ReplaceAllString(longFormat.ReplaceAllString(match, "$1$2"), "${1}ll")
	case match[0] == '/' || match[0] == '\'' || strings.Count(match, "long") > 1 || strings.Contains(match, "double"):
		return match
	case strings.Contains(match, "int"):
		return strings.Replace(match, "long", "", 1)
	default:
		return strings.Replace(match, "long", "int", 1)
	}
}

var (
	// A loop that declares its counter, or else what ends a statement or changes the depth of brackets.
	loopOrBoundary = regexp.MustCompile(lexical.C.Pattern() + `|(?m:^[ \t]*#[^\n]*)|[(){};](?:\s*else\b)?|` +
		`\bfor\s*\((\s*(?:(?:register|unsigned|signed|short|long|int|char|float|double)\s+)+)([^;]*)`)
	declaredName = regexp.MustCompile(`(?:^|,)\s*(\w+)\s*(?:=|$)`)
)

// WithOldLoopScope moves the declaration of each loop's counter before the statement that holds the loop,
// so that it lasts to the end of the block. Other languages, and sources with no such loop, stay as they are.
func (l *Language) WithOldLoopScope(text string) string {
	if l.Dialect != borland {
		return text
	}
	var done, statement strings.Builder
	blocks, brackets, copied := []map[string]bool{{}}, 0, 0
	for _, at := range loopOrBoundary.FindAllStringSubmatchIndex(text, -1) {
		token, isLoop := text[at[0]:at[1]], at[2] >= 0
		switch {
		case isLoop:
			kind, declared := text[at[2]:at[3]], blocks[len(blocks)-1]
			for _, name := range declaredName.FindAllStringSubmatch(text[at[4]:at[5]], -1) {
				if !declared[name[1]] {
					declared[name[1]] = true
					done.WriteString(strings.Join(strings.Fields(kind), " ") + " " + name[1] + ";")
				}
			}
			statement.WriteString(text[copied:at[2]] + strings.Repeat("\n", strings.Count(kind, "\n")))
			copied, brackets = at[3], brackets+1
		case token[0] == '(':
			brackets++
		case token[0] == ')':
			brackets--
		case token[0] == '{':
			blocks = append(blocks, map[string]bool{})
		case token[0] == '}' && len(blocks) > 1:
			blocks = blocks[:len(blocks)-1]
		}
		if brackets == 0 && (token == ";" || token == "{" || token == "}") {
			done.WriteString(statement.String() + text[copied:at[1]])
			statement.Reset()
			copied = at[1]
		}
	}
	return done.String() + statement.String() + text[copied:]
}
