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

	"arbitru/cmd/arbitru/internal/exchange/paper"
	"arbitru/cmd/arbitru/internal/web/statement"
)

const ownPDF = "statement.pdf"

// addStatements writes each statement where name says, with the pictures beside it. It returns their languages,
// the one for a target that shows only one first. A statement that names no language is taken to be in unnamed.
func (p *Package) addStatements(
	unnamed string, name func(language string) string, complete func(context.Context, string, string) (string, error),
) (languages []string, err error) {
	statements, err := p.problem.Statements()
	if err != nil {
		return nil, err
	}
	if text, found := statements[""]; found && statements[unnamed] == "" {
		statements[unnamed] = text
		p.note("statement.md names no language, and is marked as %q", unnamed)
	}
	delete(statements, "")
	for _, language := range slices.Sorted(maps.Keys(statements)) {
		if !languageCode.MatchString(language) {
			p.note("statement.%s.md is left out, as that is no language's code", language)
			continue
		}
		to := name(language)
		p.add(to, func(ctx context.Context, w io.Writer) error {
			text, err := complete(ctx, statements[language], language)
			if err == nil {
				_, err = io.WriteString(w, text)
			}
			return err
		})
		page, _ := statement.Render(statements[language], "") // one that cannot be shown has no pictures
		for _, picture := range page.Files {
			if beside := path.Join(path.Dir(to), picture); p.isFile(picture) && !p.has(beside) {
				p.addCopy(beside, picture)
			}
		}
		if languages = append(languages, language); language == unnamed {
			slices.Reverse(languages)
		}
	}
	if len(languages) == 0 && !p.isFile(ownPDF) {
		p.note("the problem has no statement")
	}
	return languages, nil
}

var languageCode = regexp.MustCompile(`^[a-z]{2,3}$`)

func (p *Package) withExamples(ctx context.Context, markdown, language string) (string, error) {
	return paper.WithExamples(ctx, p.bench, p.problem, markdown, language)
}

// addPDF writes the problem's own PDF, or else its statement as printed, or else a placeholder.
func (p *Package) addPDF(name, language string) {
	statements, _ := p.problem.Statements() // they have been read once
	markdown := cmp.Or(statements[language], statements[""])
	switch {
	case p.has(name):
		return
	case p.isFile(ownPDF):
		p.addCopy(name, ownPDF)
		return
	case paper.Browser() == "":
		p.note("%s is a placeholder, as no Chromium is installed to print the statement", name)
	}
	p.add(name, func(ctx context.Context, to io.Writer) error {
		page, err := paper.Page(ctx, p.bench, p.problem, markdown, language)
		if err != nil {
			return err
		}
		pdf, err := paper.Print(ctx, page)
		if err != nil {
			if pdf = paper.Placeholder(); !errors.Is(err, paper.ErrNoBrowser) {
				p.note("%s is a placeholder: %v", name, err)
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
