package incoming

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/judge/message"
)

var python2 = regexp.MustCompile(`^#!.*python2`)

// Copied is a file that goes into the problem unchanged.
type Copied struct {
	File archive.File
	To   string
}

// Copy returns the path that the file gets, which is to unless that is taken.
func (p *Problem) Copy(f archive.File, to string) string {
	p.Use(f)
	extension := path.Ext(to)
	for n, stem := 2, strings.TrimSuffix(to, extension); p.isTaken(to); n++ {
		to = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	p.Copies = append(p.Copies, Copied{f, to})
	return to
}

func (p *Problem) isTaken(name string) bool {
	return slices.ContainsFunc(p.Copies, func(c Copied) bool { return c.To == name })
}

// AddSolution copies a solution into the problem. One that cannot be judged here is reported as lost.
func (p *Problem) AddSolution(f archive.File, folder string, expected Solution) {
	p.Use(f)
	if !p.IsSource(f) {
		p.Lose(i18n.Text("import.lost.language", "file", f.Name))
		return
	}
	switch text, err := p.Text(f); {
	case err != nil:
		p.Lose(message.TextOf(err))
	case python2.MatchString(text):
		p.Lose(i18n.Text("import.lost.python2", "file", f.Name))
	case len(p.Solutions) == MaxEntries:
		p.Lose(i18n.Text("import.lost.many_solutions", "most", MaxEntries))
	default:
		expected.File = p.Copy(f, path.Join("solutions", Slug(folder), fileName(f)))
		p.Solutions = append(p.Solutions, expected)
	}
}

// IsSource reports whether f is named as a source in a language that can be judged.
func (p *Problem) IsSource(f archive.File) bool {
	return slices.Contains(p.Options.Extensions, ExtensionOf(f))
}

// CopyStatements takes the Markdown files that match pattern, whose group is the language.
func (p *Problem) CopyStatements(pattern *regexp.Regexp) {
	for _, f := range p.Files {
		if match := pattern.FindStringSubmatch(strings.ToLower(f.Name)); match != nil && f.Size <= MaxTextFile {
			p.Copy(f, strings.Replace("statement."+match[1]+".md", "..", ".", 1))
			p.copyPictures(f)
		}
	}
}

// copyPictures brings along the files that a statement refers to. One that cannot be read refers to none.
func (p *Problem) copyPictures(of archive.File) {
	markdown, _ := p.Text(of)
	page, _ := statement.Render(markdown, "")
	for _, name := range page.Files {
		beside := path.Join(path.Dir(of.Name), name)
		at := slices.IndexFunc(p.Files, func(f archive.File) bool { return f.Name == beside })
		if at >= 0 && !p.isTaken(name) {
			p.Copy(p.Files[at], name)
		}
	}
}
