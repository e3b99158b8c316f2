package bank

import (
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
)

// Task is the part of a Form that says what pupils hand in.
type Task struct {
	// Signature is "" for a whole program. Changes lists the arrays that are checked after the call.
	Signature, Changes string
	FromOne            bool
	// Languages has the ids of the only ones that are taken, in order, and is empty for all.
	Languages []string
	Forbid    string
}

// NoChanges is the Changes of a function that changes no array, and so is judged by what it prints.
const NoChanges = "-"

// functionLanguages are those that a grader is written in.
var functionLanguages = []string{"cpp", "python"}

func (e *Edit) showTask(f *Form) {
	task := e.from.Task
	f.TakesOutputs = task.Type == problems.OutputTask
	f.OwnGrader = task.Files != nil && task.Function == nil
	f.Languages = slices.Sorted(slices.Values(task.Rules.Languages))
	f.Forbid = strings.Join(task.Rules.Forbid, ", ")
	if task.Function != nil {
		table := e.manifest.First("task")
		f.Signature = strings.Join(strings.Fields(table.Text("signature")), " ")
		f.Changes = strings.Join(table.Texts("changes"), ", ")
		if table.Has("changes") && f.Changes == "" {
			f.Changes = NoChanges
		}
		f.FromOne = table.Text("index_from") == "1"
	}
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
}

func (e *Edit) applyTask(was, f Form) error {
	if was.TakesOutputs {
		return nil
	}
	before := e.manifest.String()
	if !was.OwnGrader && !was.Interactive {
		e.applySignature(was.Task, f.Task)
	}
	chosen := slices.Sorted(slices.Values(f.Languages))
	isOther := func(id string) bool {
		return !slices.Contains(functionLanguages, id) && !slices.Contains(was.Languages, id)
	}
	if f.Signature != "" && slices.ContainsFunc(chosen, isOther) {
		return InField("languages", i18n.Refuse(i18n.Invalid, "form.function_languages"))
	}
	if !slices.Equal(chosen, was.Languages) {
		e.manifest.Set("task", "languages", listValue(chosen))
	}
	if f.Forbid != was.Forbid {
		e.manifest.Set("task", "forbid", listValue(words(f.Forbid)))
	}
	if table := e.manifest.First("task"); table != nil && table.Only() && e.manifest.String() != before {
		e.manifest.Remove(table)
	}
	return nil
}

func (e *Edit) applySignature(was, t Task) {
	if t.Signature == "" {
		if was.Signature != "" {
			for _, key := range []string{"type", "signature", "changes", "index_from", "source"} {
				e.manifest.Set("task", key, "")
			}
		}
		return
	}
	if t.Signature != was.Signature {
		e.manifest.Set("task", "type", string(problems.FunctionTask))
		e.manifest.Set("task", "signature", t.Signature)
	}
	if t.Changes == NoChanges && was.Changes != NoChanges {
		e.manifest.Set("task", "changes", []string{})
	} else if t.Changes != was.Changes {
		e.manifest.Set("task", "changes", listValue(words(t.Changes)))
	}
	if t.FromOne && !was.FromOne {
		e.manifest.Set("task", "index_from", 1)
	} else if was.FromOne && !t.FromOne {
		e.manifest.Set("task", "index_from", "")
	}
}
