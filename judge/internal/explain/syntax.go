package explain

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/build"
	"arbitru/judge/internal/language"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
)

// A complaint is a compiler's first error. The later ones mostly follow from it, and mislead.
type complaint struct {
	line, column int
	text         string
}

// A rule puts one kind of complaint plainly. The first group of said that matches is the name in the message.
type rule struct {
	// The patterns are compiled only when they are needed, since every sandbox starts this binary.
	said, code string
	// on, if set, must match the code of the line.
	on string
	// late marks an error that the compiler notices only at the next word, which may be on a later line.
	late bool
	// above marks one that it notices only at the next function.
	above bool
}

func when(said, code string) rule { return rule{said: said, code: code} }

func (r rule) where(code string) rule { r.on = code; return r }
func (r rule) noticedLate() rule      { r.late = true; return r }
func (r rule) aboveFunction() rule    { r.above = true; return r }

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// What a word processor or a web page puts in place of plain characters.
var pasted = []rule{
	when(`[\x{a0}\x{2000}-\x{200b}\x{202f}\x{feff}]`, "odd_space"),
	when(`[“”„‘’«»]`, "odd_quotes"),
	when(`[–—−]`, "odd_dash"),
	when(`[^\x00-\x7f]`, "odd_letter"),
}

const aboutCharacter = `(?i)stray|extended character|(illegal|invalid) (non-printable )?char|\\[Uu]00`

// CompileError explains the first error in a compiler's log, or the notes that say more. It runs nothing.
func CompileError(l *language.Language, files build.Files, log string, notes message.Text) []Finding {
	d, text := dialectOf(l.Explain), files.Text()
	source, c := newListing(text, d.syntax), d.firstError(files.AsOne(log), files.Lead())
	if found := misfits(source, notes, c.line); len(found) > 0 {
		return distinct(found)
	}
	if c.line = min(c.line, len(source.starts)); strings.TrimSpace(source.line(c.line)) == "" && c.line > 0 {
		c.line, c.column = source.before(c.line), 0
	}
	if l.Explain == "gcc" {
		hints := advice.CompileHints(text, log)
		if i := slices.IndexFunc(hints, func(h advice.Hint) bool { return h.Line == c.line || h.Line == 0 }); i >= 0 {
			if line, name := source.hugeArray(); hints[i].Text.Code() == "advice.huge_arrays" && line > 0 {
				return []Finding{about(name, Memory, line, "memory_huge")}
			}
			return []Finding{{Kind: Syntax, Line: c.line, Text: hints[i].Text}}
		}
	}
	said := c.text
	if l.Explain == "gcc" {
		c.text = asGCC(c.text)
	}
	for _, r := range pasted {
		if matches(aboutCharacter, c.text) && matches(r.said, source.line(c.line)) {
			return []Finding{at(Syntax, c.line, "syntax_"+r.code)}
		}
	}
	for _, r := range d.rules {
		if matches(r.said, c.text) && matches(r.on, source.line(c.line)) {
			return []Finding{r.finding(c, source, files)}
		}
	}
	if c.line == 0 {
		return nil
	}
	return []Finding{at(Syntax, c.line, "syntax_other", message.Public("said", stream.Shorten(said, 160)))}
}

func (r rule) finding(c complaint, source listing, files build.Files) Finding {
	name, line := stream.Shorten(group(regexp.MustCompile(r.said), c.text), 60), c.line
	code := source.line(line)
	if r.late && 0 < c.column && c.column <= len(code) && strings.TrimSpace(code[:c.column-1]) == "" {
		line = source.before(line)
	}
	if r.above {
		if strings.HasPrefix(strings.TrimSpace(code), "{") {
			line = source.before(line)
		}
		line = source.before(line)
	}
	if r.code == "open_brace" && len(source.code) <= longestSource && source.unclosed() > 0 {
		_, opened := files.Place(source.unclosed())
		return at(Syntax, line, "syntax_open_brace_at", message.Public("opened", opened))
	}
	if line == 0 && name != "" {
		// The linker knows no lines.
		line = source.find(word(name, `\s*\(`))
	}
	return about(name, Syntax, line, "syntax_"+r.code)
}

var (
	gccErrorLine = regexp.MustCompile(`(?m)^([^:\n]+):(\d+):(?:(\d+):)? (?:fatal )?error: (.*)`)
	linkerError  = regexp.MustCompile(`undefined reference to .*`)
)

func gccError(log, file string) complaint {
	span := gccErrorLine.FindStringIndex(log)
	if span == nil {
		return complaint{text: linkerError.FindString(log)}
	}
	m := gccErrorLine.FindStringSubmatch(log[span[0]:])
	if m[1] == file {
		return complaint{number(m[2]), number(m[3]), m[4]}
	}
	// An error inside a library's template is that of the line which used it.
	use := regexp.MustCompile(regexp.QuoteMeta(file) + `:(\d+):\d+: +required from`)
	uses := use.FindAllStringSubmatch(log[:span[0]], -1)
	if len(uses) == 0 {
		// Clang tells of the use after the error.
		use = regexp.MustCompile(regexp.QuoteMeta(file) + `:(\d+):\d+: note: in instantiation`)
		uses = use.FindAllStringSubmatch(log, 1)
	}
	if len(uses) == 0 {
		return complaint{text: m[4]}
	}
	return complaint{line: number(uses[len(uses)-1][1]), text: m[4]}
}

// firstMatch reads a log with a pattern whose groups are named after a complaint's fields.
func firstMatch(pattern string) func(log, file string) complaint {
	return func(log, file string) (c complaint) {
		compiled := regexp.MustCompile(strings.ReplaceAll(pattern, "FILE", regexp.QuoteMeta(file)))
		for i, part := range compiled.FindStringSubmatch(log) {
			switch name := compiled.SubexpNames()[i]; {
			case part == "":
			case name == "line":
				c.line = number(part)
			case name == "column":
				c.column = number(part)
			case name == "text":
				c.text = part
			}
		}
		return c
	}
}

var (
	pascalError = firstMatch(`FILE\((?P<line>\d+)(?:,(?P<column>\d+))?\) (?:Error|Fatal): (?P<text>.*)`)
	pythonError = firstMatch(`File "FILE", line (?P<line>\d+)\n(?: .*\n)*(?P<text>\w+Error: .*)` +
		`|(?P<text>\w+Error: .*) \(FILE, line (?P<line>\d+)\)`)
	goError   = firstMatch(`FILE:(?P<line>\d+):\d+: (?P<text>.*)`)
	rustError = firstMatch(`(?m)^error(?:\[\w+\])?: (?P<text>.*)\n *--> FILE:(?P<line>\d+)`)
)
