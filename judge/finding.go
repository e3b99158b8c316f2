package judge

import (
	"slices"
	"strings"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/explain"
	"arbitru/judge/message"
)

// Finding is a fault of a source, with its place.
type Finding struct {
	// Kind is syntax, index, overflow, division, uninitialised, return, pointer, recursion, time, memory, io,
	// exception, or one of the kinds of wrong answer.
	Kind string `json:"kind"`
	// Line counts from 1. It is 0 for a fault of no one line.
	Line int `json:"line"`
	// File is the one that Line is in, if several were handed in.
	File string `json:"file,omitempty"`
	// Name is a variable or a function of the source, if one is known.
	Name string       `json:"name,omitempty"`
	Text message.Text `json:"text"`
	// Test names the test that showed the fault, unless the source alone does.
	Test string `json:"test,omitempty"`
	// Example is set if the input was public.
	Example bool `json:"example,omitempty"`
	// Input, Expected and Output are set for a CaseFinding. They are safe to show.
	Input    string `json:"input,omitempty"`
	Expected string `json:"expected,omitempty"`
	Output   string `json:"output,omitempty"`
	// Agreed counts the values at the start of Output that are right, as they may be within a tolerance.
	Agreed int `json:"agreed,omitempty"`
	// OneOfSeveral is set if a checker may take other outputs than Expected.
	OneOfSeveral bool `json:"one_of_several,omitempty"`
	// Was and Now are the change that mends the line of a LogicFinding. They are for teachers only.
	Was string `json:"was,omitempty"`
	Now string `json:"now,omitempty"`
	// Gist, if set, is the finding's topic.
	Gist message.Text `json:"gist,omitempty"`
}

// The kinds of finding that tell of a wrong answer.
const (
	// FormatFinding is the line that printed the output in a wrong form.
	FormatFinding = "format"
	// LogicFinding is a line where a small change passes every test.
	LogicFinding = "logic"
	// CaseFinding is an example or a newly drawn input on which the program fails. It has no line.
	CaseFinding = "case"
	// EdgeFinding takes its place if the only small input that fails is a hidden test.
	EdgeFinding = "edge"
	// ReturnFinding is a function that gives no result.
	ReturnFinding = string(explain.Return)
)

// TopicOf gives a short heading that is the same for all who made one mistake, or "" if there is no finding.
// It is for teachers only.
func TopicOf(findings []Finding) message.Text {
	if len(findings) == 0 {
		return ""
	}
	first, last := findings[0], findings[len(findings)-1]
	switch {
	// Those who fail on one input have more in common than those whose lines need one kind of change.
	case first.Kind == LogicFinding && last.Line == 0 && last.Gist != "":
		return last.Gist
	case strings.HasPrefix(first.Text.Code(), "slip.") && first.Kind != ReturnFinding:
		return message.New("topic." + first.Text.Code())
	case first.Gist != "":
		return first.Gist
	case narrowerTopics[first.Text.Code()] != "":
		return message.New("topic." + narrowerTopics[first.Text.Code()])
	}
	return message.New("topic." + first.Kind)
}

// narrowerTopics has, for the commonest findings of the engine, a topic that says more than their kind.
var narrowerTopics = map[string]string{
	"explain.prompt":               "slip.prompt",
	"case.nothing":                 "slip.nothing",
	"explain.syntax_semicolon":     "compile.semicolon",
	"explain.syntax_undeclared":    "compile.undeclared",
	"explain.syntax_standard_name": "compile.include",
	"explain.syntax_library_name":  "compile.include",
	"explain.syntax_open_brace":    "compile.braces",
	"explain.syntax_open_brace_at": "compile.braces",
	"explain.syntax_extra_brace":   "compile.braces",
	"explain.syntax_indent":        "compile.indent",
	"advice.other_language":        "compile.language",
}

// Public gives what a pupil may know: of a hidden test, neither which it was nor the values that the program met;
// and of a change, only its line.
func (f Finding) Public() Finding {
	if !f.Example {
		f.Test, f.Text = "", f.Text.Public()
		f.Input, f.Expected, f.Output = "", "", ""
	}
	f.Was, f.Now, f.Gist = "", "", ""
	return f
}

// PublicFindings gives the Public form of each finding that has one.
func PublicFindings(all []Finding) (public []Finding) {
	for _, f := range all {
		if f.Kind != CaseFinding || f.Example {
			public = append(public, f.Public())
		}
	}
	return public
}

// IsDifference reports whether a test's reason only tells where the output first differs from the answer.
func IsDifference(reason message.Text) bool { return strings.HasPrefix(reason.Code(), "check.") }

// IsDrawn reports whether a finding was made on a newly drawn input.
func (f Finding) IsDrawn() bool { return f.Example && f.Test == "" }

func findingsOf(files build.Files, found []explain.Finding) (findings []Finding) {
	for _, f := range found {
		file, line := files.Place(f.Line)
		findings = append(findings, Finding{
			Kind: string(f.Kind), Line: line, File: file, Name: f.Name, Text: f.Text, Test: f.Test, Example: f.Example,
		})
	}
	return findings
}

// toldBetter gives, for a finding's code, the hints that it makes needless, since they only guess at the same fault.
var toldBetter = map[string][]string{
	"explain.overflow_int":    {"advice.overflow"},
	"explain.overflow_guess":  {"advice.overflow"},
	"explain.format":          {"advice.overflow"},
	"explain.overflow_pascal": {"advice.overflow"},
	"explain.memory_huge":     {"advice.huge_arrays", "build.rejected"},
	"explain.keyboard":        {"advice.never_opens"},
	"advice.opens_wrong_file": {"advice.never_opens"},
	"explain.screen":          {"advice.not_created_but_printed", "advice.empty_but_printed"},
	"explain.output_name":     {"advice.wrote_wrong_file", "advice.not_created"},
	"slip.prints_result":      {"task.no_result", "task.printed"},
	"slip.returns_none":       {"task.no_result"},
	"slip.no_return":          {"task.no_result"},
	"slip.function_prints":    {"task.printed"},
	"slip.nothing":            {"advice.printed_nothing"},
	"case.nothing":            {"advice.printed_nothing", "advice.printed_nothing_at_times"},
	"explain.not_closed":      {"advice.empty"},
}

// Unexplained gives those of a judgement's notes that no finding repeats, for a page that shows both.
func Unexplained(notes message.Text, findings []Finding) (rest message.Text) {
	for note := range notes.Each() {
		repeats := func(f Finding) bool {
			return f.Text.Code() == note.Code() || f.Kind == string(explain.Syntax) &&
				note.Code() == "build.rejected" ||
				slices.Contains(toldBetter[f.Text.Code()], note.Code())
		}
		if !slices.ContainsFunc(findings, repeats) {
			rest += note
		}
	}
	return rest
}
