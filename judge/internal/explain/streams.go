package explain

import (
	"path"
	"regexp"
	"strings"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
)

// streams is how a language reads and writes. Each pattern is nil where it is not known.
type streams struct {
	// keyboard and screen match a use of the standard streams, and redirected what may send them to files.
	keyboard, screen, redirected *regexp.Regexp
	// handle, if set, matches the declaration of NAME as a file, which a use gives in its first group.
	handle string
	// pause matches a line that may only wait for a key, and captures the variable that it reads into.
	pause *regexp.Regexp
	// reads and writes capture the name of a file that is opened so.
	reads, writes *regexp.Regexp
	// prompt matches a question to the user, such as "n=".
	prompt *regexp.Regexp
	// console matches a library that takes the screen over.
	console *regexp.Regexp
}

const pascalAssign = `(?i)\bassign\s*\(\s*(?P<named>\w+)\s*,\s*'([^'\n]+)'\s*\)\s*;\s*`

var (
	cStreams = streams{
		keyboard: regexp.MustCompile(`\bcin\s*>>|\bscanf\s*\(|\bgetline\s*\(\s*(?:std::)?cin\b|\bcin\.getline`),
		screen:   regexp.MustCompile(`\bcout\s*<<|\b(printf|puts)\s*\(`),
		redirected: regexp.MustCompile(
			`\bfreopen\b|\brdbuf\b|\bdup2\b|\bstd(in|out)\s*=|fstream\b[^;>]*\bc(in|out)\b|define\s+(cin|cout|scanf)`),
		pause:  regexp.MustCompile(`^\s*(?:(?:std::)?cin\s*>>|scanf\s*\(.*,\s*&)\s*(\w+)[\s)]*;\s*$`),
		reads:  regexp.MustCompile(`\bifstream\s+\w+\s*[({]\s*"([^"\n]+)"\s*[,)}]|open\s*\(\s*"([^"\n]+)"\s*,\s*"r`),
		writes: regexp.MustCompile(`\bofstream\s+\w+\s*[({]\s*"([^"\n]+)"\s*[,)}]|open\s*\(\s*"([^"\n]+)"\s*,\s*"w`),
		prompt: regexp.MustCompile(
			`(?:cout\s*<<|printf\s*\()\s*"[^"%\n]*[=:?] *"\s*\)?;\s*(?:(?:std::)?cin\s*>>|scanf)`),
	}
	pascalStreams = streams{
		keyboard:   regexp.MustCompile(`(?i)\bread(?:ln)?\s*\(\s*(\w+)`),
		screen:     regexp.MustCompile(`(?i)\bwrite(?:ln)?\s*\(\s*(\w*)`),
		redirected: regexp.MustCompile(`(?i)\bassign(?:file)?\s*\(\s*(in|out)put\b`),
		handle:     `(?i)\bNAME\b[\w\s,]*:\s*(text|file)`,
		pause:      regexp.MustCompile(`(?i)^\s*read(?:ln)?\s*\(\s*(\w+)\s*\)[\s;]*$`),
		reads:      regexp.MustCompile(pascalAssign + `reset\s*\(\s*(?P<opened>\w+)`),
		writes:     regexp.MustCompile(pascalAssign + `rewrite\s*\(\s*(?P<opened>\w+)`),
		prompt:     regexp.MustCompile(`(?i)\bwrite(?:ln)?\s*\(\s*'[^'\n]*[=:?] *'\s*\)\s*;\s*read`),
		console:    regexp.MustCompile(`(?i)\buses\b[^;]*\bcrt\b`),
	}
	pythonStreams = streams{
		keyboard:   regexp.MustCompile(`(?m)(?:^|[^.\w\n])input\s*\(|\bsys\.stdin\.read`),
		screen:     regexp.MustCompile(`\bprint\s*\(`),
		redirected: regexp.MustCompile(`\bstd(in|out)\s*=|\binput\s*=|def\s+input\b|redirect_stdout`),
		pause:      regexp.MustCompile(`^\s*input\s*\(.*\)\s*$`),
		reads:      regexp.MustCompile(`\bopen\s*\(\s*["']([^"'\n]+)["']\s*(?:\)|,\s*["']r)`),
		writes:     regexp.MustCompile(`\bopen\s*\(\s*["']([^"'\n]+)["']\s*,\s*["']w`),
		prompt:     regexp.MustCompile(`\binput\s*\(\s*["'][^"']`),
	}
)

var outputName = regexp.MustCompile(`(?i)["']([^"'\n]{1,200}\.(?:out|out\.txt))["']`)

// mistakes finds in the source a use of the wrong stream, file or format, if the way in which the program failed
// agrees. misread is set if the program does not get its input.
func (s streams) mistakes(q *inquiry, first Case) (findings []Finding, misread bool) {
	source := q.source.unconditional()
	add := func(hints ...advice.Hint) {
		for _, hint := range hints {
			findings = append(findings, Finding{Kind: IO, Line: hint.Line, Text: hint.Text})
		}
	}
	// A program that passes many tests reads and writes in the right places, whatever else its source holds.
	// For a function, the problem's own program does the reading and writing.
	if q.Passed <= q.Failed/2 && !q.Files.Hosted() {
		add(s.input(q, source, first)...)
		misread = len(findings) > 0
		add(s.output(q, source, first)...)
	}
	if q.Failed == 0 || first.Verdict != runner.OK {
		return findings, misread
	}
	add(advice.OnFormat(source.text)...)
	if s.console != nil && q.IO.Output == "" && source.find(s.console) > 0 {
		add(advice.Hint{Line: source.find(s.console), Text: say("crt")})
	}
	if s.prompt != nil && q.IO.Output == "" && q.Passed == 0 {
		if span := s.prompt.FindStringIndex(source.text); span != nil {
			add(advice.Hint{Line: source.lineAt(span[0]), Text: say("prompt")})
		}
	}
	return findings, misread
}

// standard gives the first line that surely uses a standard stream, or 0.
func (s streams) standard(use *regexp.Regexp, q *inquiry, source listing) int {
	if use == nil || s.redirected.MatchString(q.source.code) {
		return 0
	}
	for _, span := range use.FindAllStringSubmatchIndex(source.code, mostLoops) {
		line := source.lineAt(span[1] - 1)
		if s.handle != "" && span[2] < span[3] {
			declared := strings.Replace(s.handle, "NAME", source.code[span[2]:span[3]], 1)
			if regexp.MustCompile(declared).MatchString(source.code) {
				continue
			}
		}
		if !s.onlyPauses(source, line) {
			return line
		}
	}
	return 0
}

// onlyPauses reports whether a line reads something that the rest of the source never looks at.
func (s streams) onlyPauses(source listing, line int) bool {
	code := source.line(line)
	if !s.pause.MatchString(code) {
		return false
	}
	name, rest := group(s.pause, code), source.code[source.starts[line-1]+len(code):]
	return name == "" || !word(name, "").MatchString(rest)
}

// An opening is a line that names a file.
type opening struct {
	line int
	name string
}

// openings reads a pattern whose unnamed groups hold the file's name. Where naming and opening are two steps,
// its groups named and opened must hold the same variable.
func openings(opens *regexp.Regexp, source listing) (all []opening) {
	if opens == nil {
		return nil
	}
	for _, span := range opens.FindAllStringSubmatchIndex(source.text, mostLoops) {
		parts := map[string]string{}
		for i, name := range opens.SubexpNames() {
			if i > 0 && span[2*i] >= 0 {
				parts[name] = source.text[span[2*i]:span[2*i+1]]
			}
		}
		if strings.EqualFold(parts["named"], parts["opened"]) {
			all = append(all, opening{source.lineAt(span[0]), parts[""]})
		}
	}
	return all
}

// lineOpening gives the first line that opens a file in some way, or 0.
func lineOpening(opens *regexp.Regexp, source listing, file string) int {
	for _, o := range openings(opens, source) {
		if path.Clean(o.name) == file {
			return o.line
		}
	}
	return 0
}

// misnamed gives the first file that a source opens in some way, unless one of them is the wanted one.
func misnamed(opens *regexp.Regexp, source listing, wanted string) (line int, name string) {
	if all := openings(opens, source); len(all) > 0 && lineOpening(opens, source, wanted) == 0 {
		return all[0].line, stream.Shorten(all[0].name, 80)
	}
	return 0, ""
}

var tested = regexp.MustCompile(`\bif\b.*(open|exists|access|isfile)`)

func (s streams) input(q *inquiry, source listing, first Case) advice.Hints {
	wanted := q.IO.Input
	// A program may look for a file, and do without it.
	wrote := first.Verdict == runner.OK && first.Advice == ""
	if wanted == "" && wrote && (q.Failed == 0 || tested.MatchString(source.code)) {
		return nil
	}
	hints := advice.OnInput(source.text, wanted)
	if len(hints) > 0 && hints[0].Line > 0 {
		return hints
	}
	if line, used := misnamed(s.reads, source, wanted); line > 0 && wanted != "" && !s.mayRead(source, wanted) {
		text := message.New("advice.opens_wrong_file", message.Public("used", used), advice.NameRule(used, wanted))
		return advice.Hints{{Line: line, Text: text}}
	}
	if line := s.standard(s.keyboard, q, source); line > 0 && wanted != "" {
		return advice.Hints{{Line: line, Text: say("keyboard", message.Public("file", wanted))}}
	}
	if strings.Contains(q.source.text, ".in") {
		return nil
	}
	return hints
}

// mayRead reports whether a source names a file other than to write it.
func (s streams) mayRead(source listing, file string) bool {
	mentions := strings.Count(source.text, file)
	return mentions > 1 || mentions == 1 && lineOpening(s.writes, source, file) == 0
}

// onlyReads gives the line that opens a file for reading, if the source does not name the file anywhere else.
func (s streams) onlyReads(source listing, file string) int {
	if strings.Count(source.text, file) != 1 {
		return 0
	}
	return lineOpening(s.reads, source, file)
}

func (s streams) output(q *inquiry, source listing, first Case) advice.Hints {
	wanted, file := q.IO.Output, message.Public("file", q.IO.Output)
	line, used := misnamed(outputName, source, wanted)
	if line == 0 {
		line, used = misnamed(s.writes, source, wanted)
	}
	screen := s.standard(s.screen, q, source)
	switch observed := first.Advice.Code(); {
	case observed == "advice.prints_to_screen" && line > 0:
		return advice.Hints{{Line: line, Text: message.New(observed, message.Public("used", used))}}
	case wanted == "":
		return nil
	case line == 0 && (observed != "" || first.Verdict != runner.OK) && s.onlyReads(source, wanted) > 0:
		return advice.Hints{{Line: s.onlyReads(source, wanted), Text: say("output_mode", file)}}
	case (observed == "advice.wrote_wrong_file" || observed == "advice.not_created") && line > 0:
		text := say("output_name", message.Public("used", used), advice.NameRule(used, wanted))
		return advice.Hints{{Line: line, Text: text}}
	case screen > 0 && strings.HasSuffix(observed, "_but_printed"):
		return advice.Hints{{Line: screen, Text: say("screen", file)}}
	case screen > 0 && q.Passed == 0 && first.Reason.Code() == "check.missing":
		return advice.Hints{{Line: screen, Text: say("screen_guess", file)}}
	case observed == "advice.empty" && q.Passed == 0 && source.find(closes) == 0 && source.find(rewrites) > 0:
		return advice.Hints{{Line: source.find(rewrites), Text: say("not_closed", file)}}
	default:
		return nil
	}
}

// Only Pascal loses what it wrote to a file that it did not close.
var rewrites, closes = regexp.MustCompile(`(?i)\brewrite\s*\(`), regexp.MustCompile(`(?i)\bclose(file)?\s*\(`)
