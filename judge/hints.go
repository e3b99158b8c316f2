package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/language"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A slip is a usual mistake that shows in the source or in the compiler's log.
type slip struct {
	sign *regexp.Regexp
	hint string
}

var (
	voidMain = slip{regexp.MustCompile(`(?m)^\s*void\s+main\s*\(`), "write int main() instead of void main(), and end it with return 0;"}

	compileSlips = []slip{
		{regexp.MustCompile(`(?i)#\s*include\s*[<"]conio\.h`), "conio.h exists only on Windows and DOS; remove it, and getch() and clrscr() too"},
		{regexp.MustCompile(`(?i)#\s*include\s*[<"](fstream|iostream|iomanip)\.h`), "write #include <fstream> or <iostream> without .h, then using namespace std;"},
		{regexp.MustCompile(`(?i)#\s*include\s*[<"](windows|dos|stdafx|pch)\.h`), "windows.h, dos.h, stdafx.h and pch.h exist only on Windows; remove them"},
		{regexp.MustCompile(`\b__int64\b`), "write long long instead of __int64"},
		voidMain,
	}
	logSlips = []slip{
		{regexp.MustCompile(`relocation truncated|size of array .* (is too large|exceeds)`), "the global arrays are far too large; make them smaller"},
		{regexp.MustCompile("undefined reference to .main'"), "the program has no main function"},
	}
	runSlips = []slip{
		{regexp.MustCompile(`%I64[du]`), "%I64d works only on Windows; write %lld"},
		voidMain,
	}
)

func spot(slips []slip, text string) []string {
	var hints []string
	for _, s := range slips {
		if s.sign.MatchString(text) {
			hints = append(hints, s.hint)
		}
	}
	return hints
}

func compileHints(text, log string) []string {
	return append(spot(compileSlips, language.WithoutComments(text)), spot(logSlips, log)...)
}

const overflowHint = "the answer looks like a 32-bit overflow: the number does not fit in an int, so use long long (int64 in Pascal)"

var inputName = regexp.MustCompile(`(?i)["']([^"'\n]{1,200}\.(?:in|in\.txt))["']`)

// openedFiles finds the input files that a source names.
func openedFiles(text string) []string {
	var names []string
	for _, match := range inputName.FindAllStringSubmatch(language.WithoutComments(text), -1) {
		names = append(names, plaintext.Printable(match[1]))
	}
	return names
}

// sourceHints explains from the source alone why a program earned nothing.
// inputFile is empty where the problem uses the standard streams.
func sourceHints(text, inputFile string) []string {
	hints, opened := spot(runSlips, language.WithoutComments(text)), openedFiles(text)
	switch {
	case inputFile == "" && len(opened) > 0:
		return append(hints, fmt.Sprintf("the program opens %s, but this problem reads from the keyboard (standard input)", opened[0]))
	case inputFile == "" || slices.Contains(opened, inputFile):
		return hints
	case len(opened) > 0:
		return append(hints, "the program opens "+wrongName(opened[0], inputFile))
	case strings.HasSuffix(inputFile, ".in") && !strings.Contains(text, ".in"):
		return append(hints, fmt.Sprintf("the program never opens %s; read from that file, not from the keyboard", inputFile))
	default:
		return hints
	}
}

func wrongName(used, wanted string) string {
	if strings.EqualFold(used, wanted) {
		return fmt.Sprintf("%s, but the name must be exactly %s: capital and small letters differ", used, wanted)
	}
	return fmt.Sprintf("%s, but the name must be %s", used, wanted)
}

// misplacedOutput explains an output that is missing or empty, if it went somewhere else.
// outputFile is empty where the problem uses the standard streams.
func misplacedOutput(outputFile string, o output) string {
	exists, printed, created := o.exists, o.printed, o.created
	var other string
	if len(created) > 0 {
		nearest := slices.IndexFunc(created, func(name string) bool { return strings.EqualFold(name, outputFile) })
		// The program chose this name, so it must not start a line of its own.
		other = strings.ReplaceAll(plaintext.Printable(shorten(created[max(nearest, 0)], 80)), "\n", `\n`)
	}
	switch {
	case outputFile == "" && other != "":
		return fmt.Sprintf("the program wrote to %s, but this problem prints to the screen (standard output)", other)
	case outputFile == "":
		return "the program printed nothing"
	case exists && printed:
		return outputFile + " is empty; the program printed to the screen"
	case exists:
		return outputFile + " is empty; check that the program writes the answer and closes the file"
	case other != "":
		return outputFile + " was not created; the program wrote to " + wrongName(other, outputFile)
	case printed:
		return outputFile + " was not created; the program printed to the screen"
	default:
		return outputFile + " was not created"
	}
}

// memoryWarnings tells of a program that passes here but might not at another judge.
func (p *Program) memoryWarnings(peak, limit units.Bytes) []string {
	if peak > limit {
		return nil
	}
	var warnings []string
	if p.staticData > limit {
		warnings = append(warnings, fmt.Sprintf(
			"warning: the global variables take %d KB, more than the limit of %v; only the part that is used counts here, but other judges may refuse the program",
			p.staticData/units.KiB, limit))
	}
	if peak*10 > limit*9 {
		warnings = append(warnings, fmt.Sprintf(
			"warning: the program used %d KB, over 90%% of the limit of %v; other judges may measure more", peak/units.KiB, limit))
	}
	return warnings
}
