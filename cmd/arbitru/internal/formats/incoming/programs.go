package incoming

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
)

// AddText puts a file in the problem.
func (p *Problem) AddText(to, text string) {
	if p.Texts == nil {
		p.Texts = map[string]string{}
	}
	p.Texts[to] = text
}

// TakeProgram copies a generator, a validator or the like into a folder named for its role, and returns its path.
func (p *Problem) TakeProgram(role string, f archive.File) (string, error) {
	to := path.Join(role, fileName(f))
	if _, done := p.Texts[to]; done {
		return to, nil
	}
	p.Use(f)
	if !p.IsSource(f) {
		return "", i18n.Fail("import.refusal.not_a_source", "role", roleName(role), "file", f.Name)
	}
	text, err := p.Text(f)
	if err != nil {
		return "", i18n.Fail("import.refusal.unread_program", "role", roleName(role), "why", err)
	} else if python2.MatchString(text) {
		return "", i18n.Fail("import.refusal.python2", "role", roleName(role), "file", f.Name)
	}
	p.addSource(role, to, p.withModules(f, text), p.beside(f))
	return to, nil
}

// roleName gives the words for a program's role, such as "generator".
func roleName(role string) message.Text { return i18n.Text("import.role." + role) }

// TakeValidator keeps the first validator that can be run. Any other is reported as lost, with no warning, since no
// score depends on a validator.
func (p *Problem) TakeValidator(f archive.File) {
	p.Use(f)
	if p.Validator != "" {
		p.Lose(i18n.Text("import.lost.second_validator", "file", f.Name, "kept", p.Validator))
	} else if to, err := p.TakeProgram("validator", f); err != nil {
		p.Lose(message.TextOf(err))
	} else {
		p.Validator = to
	}
}

var pythonImport = regexp.MustCompile(`(?m)^[ \t]*(?:from|import)[ \t]+(\w+)`)

// withModules puts before a Python program the modules beside it that it imports, since a program is one file.
func (p *Problem) withModules(f archive.File, text string) string {
	var modules strings.Builder
	seen := map[string]bool{StemOf(f): true}
	var visit func(text string)
	visit = func(text string) {
		for _, match := range pythonImport.FindAllStringSubmatch(text, -1) {
			name := match[1]
			if seen[name] {
				continue
			}
			seen[name] = true
			if module, err := p.beside(f)(name + ".py"); err == nil {
				visit(module)
				fmt.Fprintf(&modules, "exec(%s, vars(sys.modules.setdefault(%q, type(sys)(%[2]q))))\n",
					strconv.QuoteToASCII(module), name)
			}
		}
	}
	if ExtensionOf(f) == ".py" {
		visit(text)
	}
	if modules.Len() == 0 {
		return text
	}
	return "import sys  # the modules that lay beside this file follow\n" + modules.String() + text
}

// TakeGraders makes it a function task, whose submissions are saved as source and built with files.
func (p *Problem) TakeGraders(files []archive.File, source string) {
	p.Task.Type, p.Task.Source = problems.FunctionTask, source
	for _, f := range files {
		p.Task.Files = append(p.Task.Files, p.Copy(f, "grader/"+baseName(f)))
	}
}

// Offer lets pupils download files, as far as problem.toml allows.
func (p *Problem) Offer(files ...archive.File) {
	const most = 100
	for _, f := range files {
		p.Use(f)
		if f.Size > MaxTextFile || len(p.Task.Offer) == most {
			p.Lose(i18n.Text("import.lost.large_offer", "file", f.Name, "most", most, "size", MaxTextFile))
		} else {
			p.Task.Offer = append(p.Task.Offer, p.Copy(f, "public/"+baseName(f)))
		}
	}
}

var plainName = regexp.MustCompile(`^\w[\w.+-]{0,99}$`)

// baseName keeps a name that sources may refer to, if it is safe.
func baseName(f archive.File) string {
	if name := path.Base(f.Name); plainName.MatchString(name) {
		return name
	}
	return "file-" + Slug(StemOf(f)) + "." + Slug(ExtensionOf(f))
}

// IsHeader reports whether f is named as a header of C or C++.
func IsHeader(f archive.File) bool { return slices.Contains([]string{".h", ".hpp"}, ExtensionOf(f)) }

// AddFolderSolution keeps a program of several files, which all lie under the archive's folder.
func (p *Problem) AddFolderSolution(files []archive.File, folder, to string, expected Solution) {
	p.Use(files...)
	switch {
	case !slices.ContainsFunc(files, p.IsSource):
		p.Lose(i18n.Text("import.lost.language", "file", folder))
	case len(p.Solutions) == MaxEntries:
		p.Lose(i18n.Text("import.lost.many_solutions", "most", MaxEntries))
	default:
		expected.File = fmt.Sprintf("solutions/%s/%d-%s", Slug(to), len(p.Solutions)+1, Slug(path.Base(folder)))
		for _, f := range files {
			p.Copy(f, expected.File+f.Name[len(folder):])
		}
		p.Solutions = append(p.Solutions, expected)
	}
}

// Has reports whether a file has been copied to that path in the problem.
func (p *Problem) Has(name string) bool { return p.isTaken(name) }
