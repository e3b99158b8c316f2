package web

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	problemdraft "arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/judge"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A browser forgets a chosen file with the page. So the server keeps those of a problem that is not saved yet, and
// the form names them by their keys.

const (
	attachmentsLife = 12 * time.Hour
	mostAttached    = 20
)

// An attachedRow is a row in the editor's list of files. Key is empty for one that the problem has already.
type attachedRow struct {
	Name, Key, Address string
	// Unused is set if no statement shows it, and Detached if it is to be removed.
	Unused, Detached bool
}

func attachedAddress(key string) string { return "/teacher/bank/attachments/" + key }

func (s *Server) attachedFile(r *request) error {
	kept, err := s.attachments.get(r)
	if err != nil {
		return err
	}
	file, err := os.Open(kept.path)
	if err != nil {
		return err
	}
	defer file.Close()
	r.showFile(kept.path, file)
	return nil
}

// takeFiles follows what the form says of files. It does all that it can, and returns the first refusal.
func (s *Server) takeFiles(r *request, d *editorData) (err error) {
	for row, key := range r.PostForm["attached_key"] {
		name := r.inRow("attached_name", row)
		if _, found := s.attachments.under(r.view.Who.ID, key); found && len(d.added) < mostAttached {
			d.added = append(d.added, attachedRow{Name: name, Key: key})
		} else if key != "" {
			err = cmp.Or(err, bank.InField("attachment", i18n.Refuse(i18n.Conflict, "form.file_lost", "name", name)))
		}
	}
	if name := r.PostForm.Get("detach"); name != "" {
		d.detach(name)
	}
	if name := r.PostForm.Get("mention"); name != "" {
		d.Detached = slices.DeleteFunc(d.Detached, func(other string) bool { return other == name })
		d.mention(r, name)
	}
	for _, header := range r.files("attachment") {
		if refusal := s.attach(r, d, header); refusal != nil {
			err = cmp.Or(err, bank.InField("attachment", refusal))
		}
	}
	for _, header := range r.files("checker_file") {
		if refusal := s.takeChecker(r, d, header); refusal != nil {
			err = cmp.Or(err, bank.InField("checker_file", refusal))
		}
	}
	return err
}

func (d *editorData) detach(name string) {
	d.added = slices.DeleteFunc(d.added, func(a attachedRow) bool { return a.Name == name })
	if slices.Contains(d.stored, name) && !slices.Contains(d.Detached, name) {
		d.Detached = append(d.Detached, name)
	}
	for file, text := range d.Statements {
		d.Statements[file] = statement.Without(text, name)
	}
}

func (s *Server) attach(r *request, d *editorData, header *multipart.FileHeader) error {
	if err := checkAttachment(header); err != nil {
		return err
	}
	name := d.nameFor(header.Filename)
	if err := s.keepAttached(r, d, name, header); err != nil {
		return err
	}
	d.mention(r, name)
	return nil
}

func (s *Server) keepAttached(r *request, d *editorData, name string, header *multipart.FileHeader) error {
	d.added = slices.DeleteFunc(d.added, func(a attachedRow) bool { return a.Name == name })
	if len(d.added) == mostAttached {
		return i18n.Refuse(i18n.TooLarge, "form.too_many_files", "most", mostAttached)
	}
	kept, err := s.keepSent(header)
	if err != nil {
		return err
	}
	key := rand.Text()
	s.attachments.put(r.view.Who.ID, key, kept)
	d.added = append(d.added, attachedRow{Name: name, Key: key})
	return nil
}

// checkAttachment refuses a file that pupils' browsers could not show.
func checkAttachment(header *multipart.FileHeader) error {
	name := i18n.Clip(header.Filename)
	if !statement.IsAttachment(header.Filename) {
		return i18n.Refuse(i18n.Invalid, "form.not_attachable", "name", name)
	}
	if units.Bytes(header.Size) > bank.LargestFile {
		return i18n.Refuse(i18n.TooLarge, "bank.file_too_large", "limit", bank.LargestFile)
	}
	start, err := startOf(header, units.KiB)
	sound := len(start) > 0
	switch kind := strings.ToLower(path.Ext(header.Filename)); {
	case kind == ".pdf":
		sound = bytes.Contains(start, []byte("%PDF-"))
	case kind != ".svg" && statement.IsPicture(kind):
		sound = strings.HasPrefix(http.DetectContentType(start), "image/")
	}
	if err == nil && !sound {
		return i18n.Refuse(i18n.Invalid, "form.misnamed_file", "name", name)
	}
	return err
}

func startOf(header *multipart.FileHeader, size units.Bytes) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(size)))
}

// nameFor gives a file the name under which a statement misses it, or else a plain one that replaces no other
// picture. A PDF is the statement.
func (d *editorData) nameFor(sent string) string {
	for _, name := range d.mentioned() {
		if strings.EqualFold(path.Base(name), sent) && !d.hasAttachment(name) {
			return name
		}
	}
	extension := strings.ToLower(path.Ext(sent))
	if extension == ".pdf" {
		return statement.PDF
	}
	stem := cmp.Or(problemdraft.Slug(strings.TrimSuffix(sent, path.Ext(sent))), "figure")
	name := stem + extension
	for number := 2; d.hasAttachment(name); number++ {
		name = fmt.Sprint(stem, "-", number, extension)
	}
	return name
}

func (d *editorData) hasAttachment(name string) bool {
	return slices.ContainsFunc(d.Attachments(), func(a attachedRow) bool { return a.Name == name && !a.Detached })
}

// mentioned lists the files that the statements show or link to.
func (d *editorData) mentioned() (names []string) {
	for _, file := range slices.Sorted(maps.Keys(d.Statements)) {
		page, _ := statement.Render(d.Statements[file], "/") // one that cannot be shown names no files
		names = append(names, page.Files...)
	}
	return names
}

// mention puts a file in the statement that has the cursor, as a paragraph after the cursor's line.
func (d *editorData) mention(r *request, name string) {
	if slices.Contains(d.mentioned(), name) || len(d.Statements) == 0 {
		return
	}
	file, written, _ := strings.Cut(r.PostForm.Get("cursor"), "/")
	if _, found := d.Statements[file]; !found {
		file = slices.Min(slices.Collect(maps.Keys(d.Statements)))
	}
	lines := strings.SplitAfter(d.Statements[file], "\n")
	line := int(number(written))
	if line < 1 || line > len(lines) {
		line = len(lines)
	}
	markdown := statement.Mention(name)
	if name == statement.PDF {
		markdown = fmt.Sprintf("[%s](%s)", i18n.In(r.language).Say("page.bank_editor.pdf_link"), name)
	}
	before, after := strings.Join(lines[:line], ""), strings.Join(lines[line:], "")
	paragraphs := []string{strings.TrimRight(before, "\n"), markdown, strings.Trim(after, "\n")}
	d.Statements[file] = strings.Trim(strings.Join(paragraphs, "\n\n"), "\n") + "\n"
}

// takeChecker puts a source in the checker's box, where it is kept like any text, or keeps a header for it.
func (s *Server) takeChecker(r *request, d *editorData, header *multipart.FileHeader) error {
	name := fileName(header.Filename)
	if units.Bytes(header.Size) > bank.LargestText {
		return i18n.Refuse(i18n.TooLarge, "bank.file_too_large", "limit", bank.LargestText)
	}
	if !d.Interactive {
		d.Compare = bank.CompareByChecker
	}
	if bank.IsHeader(name) {
		return s.keepAttached(r, d, name, header)
	}
	data, err := contentOf(header)
	if err != nil {
		return err
	}
	source, err := plaintext.Decode(data)
	extension := strings.ToLower(path.Ext(name))
	if _, unknown := r.view.Identify(judge.Source{Name: name, Data: data}); err != nil || unknown != nil {
		return i18n.Refuse(i18n.Invalid, "form.not_a_source", "name", name)
	}
	d.Checker, d.CheckerExtension = source, extension
	return nil
}

// Attachments lists the problem's own, and then those that are being added.
func (d *editorData) Attachments() (all []attachedRow) {
	mentioned := d.mentioned()
	isUnused := func(name string) bool { return !slices.Contains(mentioned, name) && !bank.IsHeader(name) }
	// With no text, pupils get the problem's PDF by itself.
	isStatement := func(name string) bool { return name == statement.PDFOf(d.Of.Problem.Problem) && d.hasNoText() }
	for _, name := range d.stored {
		if !slices.ContainsFunc(d.added, func(a attachedRow) bool { return a.Name == name }) {
			all = append(all, attachedRow{
				Name: name, Address: fileData{banked: *d.Of, Path: name}.Download(),
				Unused: isUnused(name) && !isStatement(name), Detached: slices.Contains(d.Detached, name),
			})
		}
	}
	for _, a := range d.added {
		a.Address, a.Unused = attachedAddress(a.Key), isUnused(a.Name)
		all = append(all, a)
	}
	return all
}

func (d *editorData) hasNoText() bool {
	return strings.TrimSpace(strings.Join(slices.Collect(maps.Values(d.Statements)), "")) == ""
}

// pathOf is where the preview finds one of the statement's files.
func (d *editorData) pathOf(name string) string {
	if at := slices.IndexFunc(d.added, func(a attachedRow) bool { return a.Name == name }); at >= 0 {
		return attachedAddress(d.added[at].Key)
	}
	if d.Of == nil {
		return "/" + name
	}
	return d.Of.FilesAddress() + name
}

// readAttached gives the form the files that it adds.
func (s *Server) readAttached(r *request, d *editorData) error {
	for _, a := range d.added {
		kept, found := s.attachments.under(r.view.Who.ID, a.Key)
		if !found {
			return bank.InField("attachment", i18n.Refuse(i18n.Conflict, "form.file_lost", "name", a.Name))
		}
		data, err := os.ReadFile(kept.path)
		if err != nil {
			return err
		}
		d.Attached = append(d.Attached, bank.Attachment{Name: a.Name, Data: data})
	}
	return nil
}
