// Package advice owns the hints and warnings that go with a verdict.
// It runs nothing, and no verdict depends on it.
package advice

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/lexical"
	"arbitru/judge/message"
)

// A mistake is a usual mistake that shows in the source or in the compiler's log.
type mistake struct {
	sign *regexp.Regexp
	hint message.Text
}

var (
	voidMain      = mistake{regexp.MustCompile(`(?m)^[ \t]*void\s+main\s*\(`), message.New("advice.void_main")}
	windowsFormat = mistake{regexp.MustCompile(`%I64[du]`), message.New("advice.windows_format")}

	compileMistakes = []mistake{
		{regexp.MustCompile(`(?i)#\s*include\s*[<"]conio\.h`), message.New("advice.conio")},
		{
			regexp.MustCompile(`(?i)#\s*include\s*[<"](fstream|iostream|iomanip)\.h`),
			message.New("advice.old_headers"),
		},
		{
			regexp.MustCompile(`(?i)#\s*include\s*[<"](windows|dos|stdafx|pch)\.h`),
			message.New("advice.windows_headers"),
		},
		{regexp.MustCompile(`\b__int64\b`), message.New("advice.int64")},
		voidMain,
	}
	logMistakes = []mistake{
		{
			regexp.MustCompile(`relocation truncated|size of array .* (is too large|exceeds)|array is too large`),
			message.New("advice.huge_arrays"),
		},
		{regexp.MustCompile("undefined reference to .main'"), message.New("advice.no_main")},
	}
)

// A Hint is advice about one line of a source, or about none if Line is 0.
type Hint struct {
	Line int
	Text message.Text
}

// Hints are in order of importance.
type Hints []Hint

// Text gives the hints without their line numbers.
func (hints Hints) Text() (all message.Text) {
	for _, hint := range hints {
		all += hint.Text
	}
	return all
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func spot(mistakes []mistake, text string) (hints Hints) {
	for _, m := range mistakes {
		if span := m.sign.FindStringIndex(text); span != nil {
			hints = append(hints, Hint{lineAt(text, span[0]), m.hint})
		}
	}
	return hints
}

var missingFile = regexp.MustCompile(`fatal error: '?([^\s']+)(?:: No such file|' file not found)`)

// OnMissingFile tells of a header of the pupil's own that was not handed in.
func OnMissingFile(text, log string) message.Text {
	match := missingFile.FindStringSubmatch(log)
	if match == nil || !strings.Contains(text, `"`+match[1]+`"`) || len(spot(compileMistakes, text)) > 0 {
		return ""
	}
	return message.New("bundle.left_out", message.Public("file", match[1]))
}

// OnCompileError names the usual mistakes of a source that does not compile.
func OnCompileError(text, log string) message.Text { return CompileHints(text, log).Text() }

// CompileHints is OnCompileError with lines.
func CompileHints(text, log string) Hints {
	hints := spot(compileMistakes, lexical.C.WithoutComments(text))
	for _, hint := range spot(logMistakes, log) {
		hints = append(hints, Hint{Text: hint.Text})
	}
	return hints
}

// OnFormat finds a format that prints only half of a long long here, which looks just like an overflow.
func OnFormat(text string) Hints {
	return spot([]mistake{windowsFormat}, lexical.C.WithoutComments(text))
}

var inputName = regexp.MustCompile(`(?i)["']([^"'\n]{1,200}\.(?:in|in\.txt))["']`)

// openedFiles finds the input files that a source names, and the line of the first.
func openedFiles(text string) (names []string, line int) {
	text = lexical.C.WithoutComments(text)
	for _, span := range inputName.FindAllStringSubmatchIndex(text, -1) {
		names = append(names, text[span[2]:span[3]])
		if line == 0 {
			line = lineAt(text, span[0])
		}
	}
	return names, line
}

// OnSource explains from the source alone why a program earned nothing.
// inputFile is empty where the problem uses the standard streams.
func OnSource(text, inputFile string) message.Text {
	return spot([]mistake{voidMain}, lexical.C.WithoutComments(text)).Text() + OnInput(text, inputFile).Text()
}

var conditional = regexp.MustCompile(`(?ms)^[ \t]*#[ \t]*if(?:n?def\b|\s+(?:!?defined|[A-Z_]+[ \t]*$)).*?^[ \t]*#[ \t]*endif`)

// OnInput tells of a source that does not open the problem's input.
func OnInput(text, inputFile string) Hints {
	named, _ := openedFiles(text)
	// What lies under #ifdef LOCAL may never run. Its line feeds stay, for the lines after it.
	certain := conditional.ReplaceAllStringFunc(text, func(block string) string {
		return strings.Repeat("\n", strings.Count(block, "\n"))
	})
	switch opened, line := openedFiles(certain); {
	case inputFile == "" && len(opened) > 0:
		return Hints{{line, message.New("advice.reads_keyboard", message.Public("used", opened[0]))}}
	case inputFile == "" || slices.Contains(named, inputFile):
		return nil
	case len(opened) > 0:
		used := message.Public("used", opened[0])
		return Hints{{line, message.New("advice.opens_wrong_file", used, NameRule(opened[0], inputFile))}}
	case strings.HasSuffix(inputFile, ".in") && !strings.Contains(text, ".in"):
		return Hints{{Text: message.New("advice.never_opens", message.Public("file", inputFile))}}
	default:
		return nil
	}
}

// OnSilence explains why a program that was given only the standard streams printed nothing.
func OnSilence(text string) message.Text {
	if opened, _ := openedFiles(text); len(opened) > 0 {
		return message.New("advice.only_streams", message.Public("used", opened[0]))
	}
	return ""
}

// NameRule says what a file must be called.
func NameRule(used, wanted string) message.Arg {
	if strings.EqualFold(used, wanted) {
		return message.Public("rule", message.New("advice.name_case", message.Public("file", wanted)))
	}
	return message.Public("rule", message.New("advice.name", message.Public("file", wanted)))
}
