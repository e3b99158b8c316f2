package statement

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"arbitru/problems"
)

// PDF is the usual name of a statement that is a PDF.
const PDF = "statement.pdf"

// A PDF of any other name may be an editorial, which pupils must not get.
var statementName = regexp.MustCompile(`^(statement|problem|problema|enun[tțţ](ul)?|cerin[tțţ]a)([-_. ](ro|en))?$`)

// PDFOf finds the PDF that is a problem's statement: one called so, or named after the problem. It is "" for none.
func PDFOf(p *problems.Problem) (found string) {
	entries, _ := fs.ReadDir(p.FS, ".") // a folder that cannot be listed has none
	for _, entry := range entries {
		stem, isPDF := strings.CutSuffix(strings.ToLower(entry.Name()), ".pdf")
		if !isPDF || !isFile(p.FS, entry.Name()) {
			continue
		}
		if entry.Name() == PDF || found == "" && (statementName.MatchString(stem) || strings.EqualFold(stem, p.Name)) {
			found = entry.Name()
		}
	}
	return found
}

func isFile(folder fs.FS, name string) bool {
	info, err := fs.Stat(folder, name)
	return err == nil && info.Mode().IsRegular()
}

// Of returns a problem's statements by language. One that is only a PDF becomes a link to it.
func Of(p *problems.Problem) (map[string]string, error) {
	markdown, err := p.Statements()
	if err != nil || len(markdown) > 0 {
		return markdown, err
	}
	if name := PDFOf(p); name != "" {
		markdown[""] = Mention(name)
	}
	return markdown, nil
}

// Missing lists the files that a statement shows or links to, and that the folder lacks.
func Missing(folder fs.FS, markdown string) []string {
	page, _ := Render(markdown, "/") // one that cannot be shown names no files
	named := slices.Compact(slices.Sorted(slices.Values(page.Files)))
	return slices.DeleteFunc(named, func(name string) bool { return isFile(folder, name) })
}

// IsPicture reports whether a statement shows a file, and does not only link to it.
func IsPicture(name string) bool {
	return slices.Contains(pictureKinds, strings.ToLower(path.Ext(name)))
}

// Mention is the Markdown that shows a picture, or links to a document.
func Mention(name string) string {
	address := strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F", "<", "%3C", ">", "%3E").Replace(name)
	if strings.ContainsAny(address, " ()") {
		address = "<" + address + ">"
	}
	if IsPicture(name) {
		return "![](" + address + ")"
	}
	return "[" + strings.NewReplacer("[", "", "]", "").Replace(name) + "](" + address + ")"
}

const (
	referenceStart = `(!?)\[([^\[\]\n]*)\]\(`
	// bareAddress may have spaces, and brackets such as those of "figure (1).png".
	bareAddress = `(?:[^()\n]|\([^()\n]*\))+`
)

var (
	reference       = regexp.MustCompile(referenceStart + bareAddress + `\)(?:\n\n|\n$)?`)
	spacedReference = regexp.MustCompile(`^` + referenceStart + `(` + bareAddress + `)\)`)
)

// Without takes a file's pictures and links out of a statement.
func Without(markdown, name string) string {
	return reference.ReplaceAllStringFunc(markdown, func(written string) string {
		if page, _ := Render(written, "/"); slices.Equal(page.Files, []string{name}) {
			return ""
		}
		return written
	})
}

// OnlyPDF names the PDF of a statement that is nothing but a link to it, under a heading at most. It is "" for any
// other statement.
func OnlyPDF(markdown string) string {
	page, _ := Render(markdown, "/") // one that cannot be shown names no files
	if len(page.Files) != 1 || !strings.EqualFold(path.Ext(page.Files[0]), ".pdf") {
		return ""
	}
	if rest, _ := Render(Without(markdown, page.Files[0]), "/"); strings.TrimSpace(string(rest.HTML+rest.Explanation)) != "" {
		return ""
	}
	return page.Files[0]
}

// A spacedNameParser reads ![](my figure.png), which in plain Markdown is only text.
type spacedNameParser struct{}

func (spacedNameParser) Trigger() []byte { return []byte{'!', '['} }

func (spacedNameParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const longest = 500
	line, _ := block.PeekLine()
	match := spacedReference.FindSubmatch(line[:min(len(line), longest)])
	if match == nil {
		return nil
	}
	name := strings.TrimSpace(string(match[3]))
	if !strings.Contains(name, " ") || !IsAttachment(name) {
		return nil
	}
	block.Advance(len(match[0]))
	link := ast.NewLink()
	link.Destination = []byte(name)
	link.AppendChild(link, ast.NewString(match[2]))
	if len(match[1]) > 0 {
		return ast.NewImage(link)
	}
	return link
}
