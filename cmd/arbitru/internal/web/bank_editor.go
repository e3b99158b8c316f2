package web

import (
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/judge"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

// editorData is what the editor's page shows.
type editorData struct {
	bank.Form
	// Of is the version that is being edited, or nil for a new problem.
	Of       *banked
	Previews []problemData
	// Posted is set if the page shows what was just sent, which is newer than what the browser has kept.
	Posted bool

	r *request
	// shown is the form of the stored problem.
	shown bank.Form
	// stored names the pictures and documents that the problem has, and added are those that it is to get.
	stored []string
	added  []attachedRow
}

// Stale reports whether someone else's save came first.
func (d *editorData) Stale() bool { return errors.Is(d.r.fault, bank.ErrStale) }

// FaultField is the field that was refused, or "".
func (d *editorData) FaultField() string {
	refusal, _ := errors.AsType[bank.FieldError](d.r.fault)
	return refusal.Field
}

// At is the refusal of a field, or nil.
func (d *editorData) At(field string) error {
	if d.FaultField() == field {
		return d.r.fault
	}
	return nil
}

// Unfolds reports whether a folded part is wanted: a link leads to it, or a field that starts so was refused.
func (d *editorData) Unfolds(part string, fields ...string) bool {
	isRefused := func(start string) bool { return strings.HasPrefix(d.FaultField(), start) }
	return d.r.URL.Query().Get("open") == part || slices.ContainsFunc(fields, isRefused)
}

// A formRow is one of a list in the editor. Row is -1 in the pattern from which the script makes more.
type formRow[T any] struct {
	Editor *editorData
	Kind   string
	Row    int
	Item   T
}

// ID names one of the row's fields.
func (row formRow[T]) ID(field string) string { return bank.InRow(row.Kind+"_"+field, row.Row) }

// At is the refusal of one of the row's fields, or nil.
func (row formRow[T]) At(field string) error { return row.Editor.At(row.ID(field)) }

// formRows are a list's rows, and its pattern.
type formRows[T any] struct {
	Rows    []formRow[T]
	Pattern formRow[T]
}

func rowsOf[T any](d *editorData, kind string, items []T, pattern T) formRows[T] {
	rows := formRows[T]{Pattern: formRow[T]{d, kind, -1, pattern}}
	for i, item := range items {
		rows.Rows = append(rows.Rows, formRow[T]{d, kind, i, item})
	}
	return rows
}

// TestRows gives the form's examples or tests, and a blank row to fill in.
func (d *editorData) TestRows(kind string) formRows[bank.PastedTest] {
	tests := d.Tests
	if kind == "example" {
		tests = d.Examples
	}
	return rowsOf(d, kind, append(slices.Clone(tests), bank.PastedTest{}), bank.PastedTest{})
}

// SubtaskRows gives the subtasks, and a blank row to fill in.
func (d *editorData) SubtaskRows() formRows[bank.Subtask] {
	return rowsOf(d, "subtask", append(slices.Clone(d.Subtasks), bank.NewSubtask(rand.Text())), bank.NewSubtask(""))
}

// OtherRows gives the tests of which only the subtask is shown.
func (d *editorData) OtherRows() []formRow[bank.OtherTest] {
	return rowsOf(d, "other", d.Others, bank.OtherTest{}).Rows
}

// AttachmentRows gives the statement's files, and the checker's headers.
func (d *editorData) AttachmentRows() formRows[attachedRow] {
	return rowsOf(d, "attached", d.Attachments(), attachedRow{})
}

// StoredRule is the rule that a subtask has in the stored problem, or "".
func (d *editorData) StoredRule(id string) string {
	if at := slices.IndexFunc(d.shown.Subtasks, func(s bank.Subtask) bool { return s.ID == id }); at >= 0 {
		return d.shown.Subtasks[at].Rule
	}
	return ""
}

// StoredCompare reports whether the problem compares in a way that the form cannot show.
func (d *editorData) StoredCompare() bool { return d.shown.Compare == bank.CompareAsStored }

type subtaskChoice struct {
	Subtasks []bank.Subtask
	Chosen   string
}

// Choice is for the list from which a test's subtask is chosen.
func (d *editorData) Choice(chosen string) subtaskChoice { return subtaskChoice{d.Subtasks, chosen} }

// Protocols has first the one that the skeletons follow.
func (d *editorData) Protocols() []string {
	others := slices.DeleteFunc(protocol.Names(), func(name string) bool { return name == bank.SkeletonProtocol })
	return append([]string{bank.SkeletonProtocol}, others...)
}

// Skeleton is a checker to start from, or "".
func (d *editorData) Skeleton(extension string) string { return bank.Skeleton(extension, d.r.language) }

// LargestFile is the most that a picture or a PDF may have.
func (d *editorData) LargestFile() units.Bytes { return bank.LargestFile }

// LargestSource is the most that a checker or its header may have.
func (d *editorData) LargestSource() units.Bytes { return bank.LargestText }

// Headers names those that are being added for the checker.
func (d *editorData) Headers() (names []string) {
	for _, a := range d.added {
		if bank.IsHeader(a.Name) {
			names = append(names, a.Name)
		}
	}
	return names
}

// LanguageChoices lists each language once, as that covers its dialects, and any other that the problem names.
func (d *editorData) LanguageChoices() (choices []judge.Language) {
	unknown := slices.Clone(d.shown.Languages)
	for _, l := range d.r.view.Languages() {
		if d.r.server.school.Judge.Local.Family(l.ID) == l.ID || slices.Contains(unknown, l.ID) {
			choices = append(choices, l)
		}
		unknown = slices.DeleteFunc(unknown, func(id string) bool { return id == l.ID })
	}
	for _, id := range unknown {
		choices = append(choices, judge.Language{ID: id, Name: id})
	}
	return choices
}

// A sourceKind is a language, as a file's name tells it.
type sourceKind struct {
	Extension, Name string
	Chosen          bool
}

// SourceKinds lists the languages, with one that has the chosen extension.
func (d *editorData) SourceKinds(chosen string) (kinds []sourceKind) {
	for _, l := range d.r.view.Languages() {
		if slices.Contains(l.Extensions, chosen) {
			kinds = append(kinds, sourceKind{chosen, l.Name, true})
			chosen = ""
		} else if len(l.Extensions) > 0 {
			kinds = append(kinds, sourceKind{l.Extensions[0], l.Name, false})
		}
	}
	if chosen != "" {
		kinds = append(kinds, sourceKind{chosen, chosen, true})
	}
	return kinds
}
