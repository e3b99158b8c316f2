package web

import (
	"crypto/rand"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A browser forgets a chosen file with the page. So the server keeps one that was tried or refused,
// and the next form names it, until the pupil types in the box or chooses another.

// largestKept has room for any program, but not for a whole task's outputs.
const largestKept = 2 * school.LargestSource

// A chosenFile is what a pupil sent in place of the text: a file, an archive or a folder.
type chosenFile struct {
	school.Gathered
	problem string
}

// A fileRef is how a form names a chosenFile.
type fileRef struct {
	// Name is empty if there is no such file, and Key if it is lost.
	Name, Key string
	// Shown is the digest of what the form showed in its place, by which an edit is known without a script.
	Shown string
}

func shownDigest(d draft) string { return store.Digest(d.Language + "\n" + typed(d.Source)) }

// postedWork gives what a form hands in, and the form to show after it. Once there has been a file,
// that form never holds the text from before.
func (s *Server) postedWork(r *request, p *problems.Problem) (school.Gathered, draft, error) {
	form := r.PostForm
	d := draft{Source: form.Get("source"), Language: form.Get("language"), Input: form.Get("input")}
	files, err := r.chosenFiles()
	if err != nil {
		return school.Gathered{}, d, err
	}
	if len(files) > 0 {
		work, err := r.view.Gather(r.Context(), p, files, "")
		if err != nil {
			d.Source, d.File = "", fileRef{Name: files[0].Name}
			return work, d, err
		}
		return work, s.keepFile(r, p, work, d), nil
	}
	named := fileRef{form.Get("kept_name"), form.Get("kept"), form.Get("kept_shown")}
	if named.Name != "" && (strings.TrimSpace(d.Source) == "" || named.Shown == shownDigest(d)) {
		return s.keptWork(r, p, named, d)
	}
	if p.Task.Type == problems.OutputTask {
		return school.Gathered{}, d, i18n.Refuse(i18n.Invalid, "refusal.no_outputs")
	}
	return school.Gathered{Source: typedSource(r, p, d)}, d, nil
}

func typedSource(r *request, p *problems.Problem, d draft) judge.Source {
	source := judge.Source{Name: p.Name, Data: []byte(d.Source), Language: d.Language}
	for _, l := range r.view.LanguagesFor(p) {
		if l.ID == source.Language && len(l.Extensions) > 0 {
			source.Name += l.Extensions[0]
		}
	}
	return source
}

// keepFile puts a single source's text in the box, where the pupil can go on with it, and empties the box for any other.
func (s *Server) keepFile(r *request, p *problems.Problem, work school.Gathered, d draft) draft {
	source := work.Source
	d.Source, d.File = "", fileRef{Name: source.Name}
	if units.Bytes(len(source.Data)) > largestKept {
		return d
	}
	several := bundle.Is(source.Data)
	if !several {
		d.Source, _ = plaintext.Decode(source.Data) // a binary file leaves it empty
	}
	language, _ := r.view.Identify(source) // one that is unknown is not offered
	offered := slices.ContainsFunc(r.languages(p), func(l offeredLanguage) bool { return l.ID == language })
	if offered {
		d.Language = language
	}
	hasText := strings.TrimSpace(d.Source) != ""
	switch {
	case several || hasText && offered:
		d.File.Key, d.File.Shown = rand.Text(), shownDigest(d)
		s.chosen.put(r.view.Who.ID, d.File.Key, chosenFile{work, p.Name})
	case hasText:
		// The file would be refused again, but its text can be sent in a language from the list.
		d.File = fileRef{}
	}
	return d
}

func (s *Server) keptWork(r *request, p *problems.Problem, named fileRef, d draft) (school.Gathered, draft, error) {
	file, found := s.chosen.under(r.view.Who.ID, named.Key)
	if found && file.problem == p.Name {
		d.File = named
		return file.Gathered, d, nil
	}
	// Any text in the box is the file's own, and may be sent as text.
	if strings.TrimSpace(d.Source) == "" {
		d.File = fileRef{Name: named.Name}
	}
	return school.Gathered{}, d, i18n.Refuse(i18n.Conflict, "refusal.file_lost", "name", named.Name)
}
