// Package advice owns the hints and warnings that go with a verdict.
// It runs nothing, and no verdict depends on it.
package advice

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/language"
	"arbitru/judge/message"
)

// A mistake is a usual mistake that shows in the source or in the compiler's log.
type mistake struct {
	sign *regexp.Regexp
	hint message.Text
}

var (
	voidMain = mistake{regexp.MustCompile(`(?m)^\s*void\s+main\s*\(`), message.New("advice.void_main")}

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
			regexp.MustCompile(`relocation truncated|size of array .* (is too large|exceeds)`),
			message.New("advice.huge_arrays"),
		},
		{regexp.MustCompile("undefined reference to .main'"), message.New("advice.no_main")},
	}
	runMistakes = []mistake{
		{regexp.MustCompile(`%I64[du]`), message.New("advice.windows_format")},
		voidMain,
	}
)

func spot(mistakes []mistake, text string) (hints message.Text) {
	for _, m := range mistakes {
		if m.sign.MatchString(text) {
			hints += m.hint
		}
	}
	return hints
}

// OnCompileError names the usual mistakes of a source that does not compile.
func OnCompileError(text, log string) message.Text {
	return spot(compileMistakes, language.WithoutComments(text)) + spot(logMistakes, log)
}

var inputName = regexp.MustCompile(`(?i)["']([^"'\n]{1,200}\.(?:in|in\.txt))["']`)

// openedFiles finds the input files that a source names.
func openedFiles(text string) []string {
	var names []string
	for _, match := range inputName.FindAllStringSubmatch(language.WithoutComments(text), -1) {
		names = append(names, match[1])
	}
	return names
}

// OnSource explains from the source alone why a program earned nothing.
// inputFile is empty where the problem uses the standard streams.
func OnSource(text, inputFile string) message.Text {
	hints, opened := spot(runMistakes, language.WithoutComments(text)), openedFiles(text)
	switch {
	case inputFile == "" && len(opened) > 0:
		return hints + message.New("advice.reads_keyboard", message.Public("used", opened[0]))
	case inputFile == "" || slices.Contains(opened, inputFile):
		return hints
	case len(opened) > 0:
		used := message.Public("used", opened[0])
		return hints + message.New("advice.opens_wrong_file", used, nameRule(opened[0], inputFile))
	case strings.HasSuffix(inputFile, ".in") && !strings.Contains(text, ".in"):
		return hints + message.New("advice.never_opens", message.Public("file", inputFile))
	default:
		return hints
	}
}

// OnSilence explains why a program that was given only the standard streams printed nothing.
func OnSilence(text string) message.Text {
	if opened := openedFiles(text); len(opened) > 0 {
		return message.New("advice.only_streams", message.Public("used", opened[0]))
	}
	return ""
}

func nameRule(used, wanted string) message.Arg {
	if strings.EqualFold(used, wanted) {
		return message.Public("rule", message.New("advice.name_case", message.Public("file", wanted)))
	}
	return message.Public("rule", message.New("advice.name", message.Public("file", wanted)))
}
