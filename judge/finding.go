package judge

import (
	"slices"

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
	// Was and Now are the change that mends the line of a LogicFinding. They are for teachers only.
	Was string `json:"was,omitempty"`
	Now string `json:"now,omitempty"`
	// Gist, if set, is the finding's Topic.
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
)

// Topic is a short heading that is the same for all who made this mistake. It is for teachers only.
func (f Finding) Topic() message.Text {
	if f.Gist != "" {
		return f.Gist
	}
	return message.New("topic." + f.Kind)
}

// Public gives what a pupil may know: of a hidden test, neither which it was nor the values that the program met.
func (f Finding) Public() Finding {
	if !f.Example {
		f.Test, f.Text = "", f.Text.Public()
	}
	f.Was, f.Now, f.Gist = "", "", ""
	return f
}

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
