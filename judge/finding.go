package judge

import (
	"slices"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/explain"
	"arbitru/judge/message"
)

// Finding is a fault of a source, with its place.
type Finding struct {
	// Kind is syntax, index, overflow, division, uninitialised, return, pointer, recursion, time, memory, io
	// or exception.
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
}

// Public gives what a pupil may know: of a hidden test, neither which it was nor the values that the program met.
func (f Finding) Public() Finding {
	if !f.Example {
		f.Test, f.Text = "", f.Text.Public()
	}
	return f
}

func findingsOf(files build.Files, found []explain.Finding) (findings []Finding) {
	for _, f := range found {
		file, line := files.Place(f.Line)
		findings = append(findings, Finding{string(f.Kind), line, file, f.Name, f.Text, f.Test, f.Example})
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
