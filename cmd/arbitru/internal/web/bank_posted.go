package web

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/bank"
)

// typed gives a textarea's text with the line ends of a file.
func typed(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), string(utf8.RuneError))
}

func typedLine(text string) string { return strings.TrimSpace(typed(text)) }

// typedLines keeps blank lines at the start, so that a fault names the line that the teacher sees.
func typedLines(text string) string { return strings.TrimRight(typed(text), " \t\n") }

// postedForm returns the form with the values that were posted. A field that was not posted stays as it is.
func postedForm(r *request, f bank.Form) bank.Form {
	take := func(clean func(string) string, fields map[string]*string) {
		for name, field := range fields {
			if r.PostForm.Has(name) {
				*field = clean(r.PostForm.Get(name))
			}
		}
	}
	if r.PostForm.Has("description") {
		f.Random = "" // it draws only the tests that are asked for with it
	}
	take(typedLine, map[string]*string{
		"title": &f.Title, "tags": &f.Tags, "time": &f.Time, "memory": &f.Memory,
		"input": &f.Input, "output": &f.Output, "extension": &f.Extension, "random": &f.Random, "free": &f.Free,
		"compare": &f.Compare, "tolerance": &f.Tolerance, "lines": &f.Lines,
		"checker_extension": &f.CheckerExtension, "protocol": &f.Protocol,
		"signature": &f.Signature, "changes": &f.Changes, "forbid": &f.Forbid,
	})
	take(typed, map[string]*string{"solution": &f.Solution, "description": &f.Description, "checker": &f.Checker})
	take(typedLines, map[string]*string{"special": &f.Special})
	f.ShareEqually = r.PostForm.Has("equally")
	f.Fair = r.PostForm.Has("fair")
	// A box that is not ticked is not posted, so the field beside it tells whether the form had it.
	if r.PostForm.Has("signature") {
		f.FromOne = r.PostForm.Has("index_from")
	}
	if r.PostForm.Has("forbid") {
		f.Languages = r.PostForm["languages"]
	}
	f.PageLanguage = r.language
	f.Statements = map[string]string{}
	for name := range r.PostForm {
		if strings.HasPrefix(name, "statement.") {
			f.Statements[name] = typed(r.PostForm.Get(name))
		}
	}
	f.Detached = strings.FieldsFunc(typed(r.PostForm.Get("detached")), func(c rune) bool { return c == '\n' })
	f.Examples = postedTests(r, "example", f.Examples)
	f.Tests = postedTests(r, "test", f.Tests)
	f.Others = slices.Clone(f.Others)
	for i, test := range f.Others {
		take(typed, map[string]*string{"other:" + test.Key: &f.Others[i].Subtask})
	}
	if r.PostForm.Has("subtasks") {
		f.Subtasks = postedSubtasks(r)
	}
	return f
}

// inRow reads a field of a list. It is "" if the row has none.
func (r *request) inRow(name string, row int) string {
	if values := r.PostForm[name]; row < len(values) {
		return typed(values[row])
	}
	return ""
}

func postedTests(r *request, kind string, stored []bank.PastedTest) (tests []bank.PastedTest) {
	for row, file := range r.PostForm[kind+"_file"] {
		test := bank.PastedTest{File: file, Input: r.inRow(kind+"_input", row), Answer: r.inRow(kind+"_answer", row)}
		if test == (bank.PastedTest{}) {
			continue
		}
		test.Subtask = r.inRow(kind+"_subtask", row)
		known := slices.IndexFunc(stored, func(other bank.PastedTest) bool { return other.File == file })
		if known >= 0 && !r.PostForm.Has(kind+"_subtask") {
			test.Subtask = stored[known].Subtask
		}
		tests = append(tests, test)
	}
	return tests
}

func postedSubtasks(r *request) (subtasks []bank.Subtask) {
	for row, id := range r.PostForm["subtask_id"] {
		line := func(name string) string { return typedLine(r.inRow(name, row)) }
		s := bank.Subtask{
			ID: id, Points: line("subtask_points"), Rule: line("subtask_rule"),
			Requirement: line("subtask_requirement"), Bounds: line("subtask_bounds"),
			Random: line("subtask_random"), Special: typedLines(r.inRow("subtask_special", row)),
			Removed: slices.Contains(r.PostForm["subtask_removed"], id),
		}
		isRepeated := slices.Index(r.PostForm["subtask_id"], id) < row
		if !s.IsBlank() && !isRepeated && id != "" {
			subtasks = append(subtasks, s)
		}
	}
	return subtasks
}

// isOverlong reports whether the texts are more than a form may have. Only its files may be larger.
func (r *request) isOverlong() bool {
	size := 0
	for _, values := range r.PostForm {
		for _, value := range values {
			size += len(value)
		}
	}
	return size > int(largestBody)
}
