package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/olympiad/document"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/problem/statement/printing"
)

// A statementLayout is how a target keeps statements.
type statementLayout struct {
	// usual is the language of a statement whose own cannot be told.
	usual string
	name  func(language string) string
	// pictures adds to a folder the files that a statement refers to, and returns the statement as it must then be.
	pictures func(markdown, folder string) string
	complete func(ctx context.Context, markdown, language string) (string, error)
}

// addStatements returns the statements' languages, the one for a target that shows only one first.
func (p *Package) addStatements(layout statementLayout) (languages []string, err error) {
	statements, err := p.problem.Statements()
	if err != nil {
		return nil, err
	}
	first := cmp.Or(p.nameLanguage(statements, layout.usual), layout.usual)
	for _, language := range slices.Sorted(maps.Keys(statements)) {
		if !languageCode.MatchString(language) {
			p.note(i18n.Text("export.note.unknown_language", "language", language))
			continue
		}
		to := layout.name(language)
		markdown := layout.pictures(statements[language], path.Dir(to))
		p.add(to, func(ctx context.Context, w io.Writer) error {
			text, err := layout.complete(ctx, markdown, language)
			if err == nil {
				_, err = io.WriteString(w, text)
			}
			return err
		})
		languages = append(languages, language)
		if language == first {
			slices.Reverse(languages)
		}
	}
	if len(languages) == 0 && statement.PDFOf(p.problem) == "" {
		p.note(i18n.Text("export.note.no_statement"))
	}
	return languages, nil
}

// nameLanguage files a plain statement.md under the language of its words, and returns that.
func (p *Package) nameLanguage(statements map[string]string, usual string) string {
	text, found := statements[""]
	if !found {
		return ""
	}
	delete(statements, "")
	language := cmp.Or(document.Language(text), usual)
	if statements[language] != "" {
		p.note(i18n.Text("export.note.second_statement", "language", language))
		return language
	}
	statements[language] = text
	p.note(i18n.Text("export.note.guessed_language", "language", language))
	return language
}

func (p *Package) picturesBeside(markdown, folder string) string {
	page, _ := statement.Render(markdown, "") // one that cannot be shown has no pictures
	for _, picture := range page.Files {
		if beside := path.Join(folder, picture); p.isFile(picture) && !p.has(beside) {
			p.addCopy(beside, picture)
		}
	}
	return markdown
}

var languageCode = regexp.MustCompile(`^[a-z]{2,3}$`)

func (p *Package) withExamples(ctx context.Context, markdown, language string) (string, error) {
	return printing.WithExamples(ctx, p.bench, p.problem, markdown, language)
}

// addPDF writes the problem's own PDF, or else its statement as printed, or else a placeholder.
func (p *Package) addPDF(name, language string) {
	statements, _ := p.problem.Statements() // they have been read once
	markdown := cmp.Or(statements[language], statements[""])
	own := statement.PDFOf(p.problem)
	// Beside a text, a PDF of another name is only something that it may link to.
	if markdown != "" && own != statement.PDF {
		own = statement.OnlyPDF(markdown)
	}
	switch {
	case p.has(name):
		return
	case own != "" && p.isFile(own):
		p.addCopy(name, own)
		return
	case printing.Browser() == "":
		p.note(i18n.Text("export.note.no_chromium", "file", name))
	}
	p.add(name, func(ctx context.Context, to io.Writer) error {
		page, err := printing.Page(ctx, p.bench, p.problem, markdown, language)
		if err != nil {
			return err
		}
		pdf, err := printing.Print(ctx, page)
		if err != nil {
			pdf = printing.Placeholder()
			if !errors.Is(err, printing.ErrNoBrowser) {
				p.note(i18n.Text("export.note.unprinted", "file", name, "why", err))
			}
		}
		_, err = to.Write(pdf)
		return err
	})
}

// withoutTitle is for Kattis, which sets the title and the examples itself.
func withoutTitle(_ context.Context, markdown, _ string) (string, error) {
	if strings.HasPrefix(markdown, "# ") {
		_, markdown, _ = strings.Cut(markdown, "\n")
	}
	return fmt.Sprintln(strings.TrimSpace(markdown)), nil
}
