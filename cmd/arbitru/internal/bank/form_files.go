package bank

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/olympiad/document"
	"arbitru/cmd/arbitru/internal/problem/statement"
)

// plainStatement is the file of a statement that does not say its language.
const plainStatement = "statement.md"

// Attachment is a file that a Form adds: a picture or a document of the statement's, or a header of the checker's.
type Attachment struct {
	Name string
	Data []byte
}

// IsHeader reports whether a file is one that a checker may include, as it does testlib.h.
func IsHeader(name string) bool { return path.Ext(name) == ".h" || path.Ext(name) == ".hpp" }

// Attachments lists the stored files that a statement can show.
func (e *Edit) Attachments() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.folder.tree)), func(name string) bool {
		return !statement.IsAttachment(name)
	})
}

func (e *Edit) showStatements(f *Form) {
	for name := range e.folder.tree {
		if matched, _ := path.Match("statement.*md", name); matched {
			if text, ok := Text(e.folder, name, LargestText); ok {
				f.Statements[name] = text
			}
		}
	}
	if len(f.Statements) == 0 && !e.has(plainStatement) {
		f.Statements[plainStatement] = ""
	}
}

func (e *Edit) applyStatements(was, f Form) {
	for _, name := range slices.Sorted(maps.Keys(was.Statements)) {
		text, typed := f.Statements[name]
		if !typed || text == was.Statements[name] {
			continue
		}
		// A new statement says its language, which other judges and screen readers need.
		language := cmp.Or(document.Language(text), f.PageLanguage)
		named := "statement." + language + ".md"
		if !e.has(name) && language != "" && !e.has(named) {
			name = named
		}
		e.writeText(name, text)
	}
}

// applyAttachments comes after the checker, beside which its headers go.
func (e *Edit) applyAttachments(f Form) error {
	for _, name := range e.Attachments() {
		if slices.Contains(f.Detached, name) {
			e.remove(name)
		}
	}
	checker := e.manifest.Get("check", "program")
	for _, file := range f.Attached {
		name := file.Name
		if IsHeader(name) && checker == "" {
			continue
		} else if IsHeader(name) {
			name = path.Join(path.Dir(cleanPath(checker)), name)
		}
		if err := e.Put(name, file.Data); err != nil {
			return InField("attachment", err)
		}
	}
	return nil
}

// MakeStatement makes a PDF of the problem's its statement.
func (e *Edit) MakeStatement(name string) error {
	if !e.has(name) || !strings.EqualFold(path.Ext(name), ".pdf") || e.has(statement.PDF) {
		return ErrStale
	}
	e.folder.tree[statement.PDF] = e.folder.tree[name]
	if stored, found := e.folder.files[name]; found {
		stored.Path = statement.PDF
		e.folder.files[statement.PDF] = stored
	}
	e.remove(name)
	return nil
}
