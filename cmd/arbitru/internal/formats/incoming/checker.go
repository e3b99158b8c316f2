package incoming

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
)

var (
	quotedInclude = regexp.MustCompile(`(?m)^\s*#\s*include\s*(?:"([\w.+-]+\.(?:h|hpp))"|<(testlib\.h)>)`)
	// These are found without the archive's help, even if written in quotes.
	systemHeaders = []string{
		"assert.h", "ctype.h", "float.h", "limits.h", "math.h", "stdarg.h",
		"stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h",
	}
)

// TakeChecker copies a checker or an interactor from the archive, with the headers that it includes.
func (p *Problem) TakeChecker(f archive.File, protocol string) error {
	text, err := p.Text(f)
	if err != nil {
		return i18n.Fail("import.refusal.unread_checker", "why", err)
	}
	return p.AddChecker(f.Name, p.withModules(f, text), protocol, p.beside(f))
}

// beside reads the files in the folder of f.
func (p *Problem) beside(f archive.File) func(name string) (string, error) {
	return func(name string) (string, error) {
		other, found := p.Find(path.Join(path.Dir(f.Name), name))
		if !found {
			return "", fs.ErrNotExist
		}
		return p.Text(other)
	}
}

// AddChecker makes a source the problem's checker. It looks for each included header with beside, and then anywhere in
// the archive.
func (p *Problem) AddChecker(name, text, protocol string, beside func(header string) (string, error)) error {
	file := archive.File{Name: name}
	if !p.IsSource(file) {
		return i18n.Fail("import.refusal.odd_checker", "file", name)
	}
	to := path.Join("checker", fileName(file))
	p.Check = (Check{Protocol: protocol, Program: to, From: name})
	if p.Interactive {
		p.Check.Program, p.Check.Interactor = "", to
	}
	p.addSource("checker", to, text, beside)
	return nil
}

// addSource keeps a program, and beside it the headers that it includes.
func (p *Problem) addSource(role, to, text string, beside func(header string) (string, error)) {
	folder := path.Dir(to) + "/"
	p.AddText(to, text)
	for pending := []string{text}; len(pending) > 0; pending = pending[1:] {
		for _, match := range quotedInclude.FindAllStringSubmatch(pending[0], -1) {
			header := match[1] + match[2]
			if _, done := p.Texts[folder+header]; done || len(p.Texts) > MaxEntries {
				continue
			}
			content, err := beside(header)
			isHeader := func(f archive.File) bool { return strings.EqualFold(path.Base(f.Name), header) }
			if at := slices.IndexFunc(p.Files, isHeader); err != nil && at >= 0 {
				content, err = p.Text(p.Files[at])
			}
			if err == nil {
				p.Texts[folder+header], pending = content, append(pending, content)
			} else if !slices.Contains(systemHeaders, header) {
				p.Advise(i18n.Text("import.absent_header", "role", roleName(role), "file", header))
			}
		}
	}
}
