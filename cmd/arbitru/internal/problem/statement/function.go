package statement

import (
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/signature"
)

// Function is what a pupil is told, under the statement, of a function whose grader was written from its signature.
type Function struct {
	Signatures []Signature
	// Tests tells how an example stands for a call.
	Tests message.Text
}

// Signature is a function's first line in one language, with what it does not show by itself.
type Signature struct {
	Language, Text string
	Notes          []message.Text
}

// FunctionOf gives nil for any other problem. It leaves out a language that the problem does not take.
func FunctionOf(p *problems.Problem, bench *judge.Workbench) *Function {
	f := p.Task.Function
	if f == nil {
		return nil
	}
	shown := &Function{Tests: testsOf(f)}
	if bench.TakesFamily("cpp") {
		shown.Signatures = append(shown.Signatures, Signature{"C++", f.Cpp.Signature, cppNotes(f)})
	}
	if bench.TakesFamily("python") {
		shown.Signatures = append(shown.Signatures, Signature{"Python", f.Python.Signature, pythonNotes(f)})
	}
	return shown
}

func cppNotes(f *signature.Function) []message.Text {
	if f.FirstIndex == "" {
		return nil
	}
	return []message.Text{i18n.Text("page.function.first_index", "index", f.FirstIndex)}
}

func pythonNotes(f *signature.Function) (notes []message.Text) {
	if f.FirstIndex == "1" {
		notes = append(notes, i18n.Text("page.function.lists_from_zero"))
	}
	if f.InPlace != nil {
		notes = append(notes, i18n.Text("page.function.in_place", "names", strings.Join(f.InPlace, ", ")))
	}
	if names := strings.Join(f.Returns, ", "); names != "" && f.ReturnsResult {
		notes = append(notes, i18n.Text("page.function.returns_too", "names", names))
	} else if names != "" {
		notes = append(notes, i18n.Text("page.function.returns", "names", names))
	}
	return notes
}

func testsOf(f *signature.Function) message.Text {
	var answer message.Text
	switch names := strings.Join(f.Writes, ", "); {
	case f.HasResult && names != "":
		answer = i18n.Text("page.function.result_and_values", "names", names)
	case f.HasResult:
		answer = i18n.Text("page.function.result")
	case names != "":
		answer = i18n.Text("page.function.values", "names", names)
	default:
		answer = i18n.Text("page.function.printed")
	}
	if f.Reads == nil {
		return i18n.Text("page.function.no_input", "answer", answer)
	}
	return i18n.Text("page.function.tests", "names", f.ReadsInOrder(), "answer", answer)
}
