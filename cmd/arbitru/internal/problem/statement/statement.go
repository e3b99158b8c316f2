// Package statement turns a problem's Markdown into HTML, formulas included.
// Whatever a statement holds, it gives no script, style or request to another site.
package statement

import (
	"bytes"
	"cmp"
	"html/template"
	"io/fs"
	"mime"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Page is a rendered statement.
type Page struct {
	// Title is the heading that the statement began with, if any. HTML is the rest.
	Title string
	HTML  template.HTML
	// Files are the pictures and PDFs of the problem's folder that it shows or links to.
	Files []string
}

// Render points the statement's own files to addresses under base, which ends in a slash.
func Render(markdown, base string) (page Page, err error) {
	converter := goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(formulaParser{}, 150))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 100))),
	)
	source := []byte(markdown)
	document := converter.Parser().Parse(text.NewReader(source))
	if first, ok := document.FirstChild().(*ast.Heading); ok && first.Level == 1 {
		page.Title = string(first.Lines().Value(source))
		document.RemoveChild(document, first)
	}
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if image, ok := node.(*ast.Image); ok && entering {
			image.Destination = page.attach(image.Destination, base)
		} else if link, ok := node.(*ast.Link); ok && entering {
			link.Destination = page.attach(link.Destination, base)
		}
		return ast.WalkContinue, nil
	})
	var html bytes.Buffer
	if err == nil {
		err = converter.Renderer().Render(&html, source, document)
	}
	page.HTML = template.HTML(html.String())
	return page, err
}

// IsAttachment reports whether a file is of a kind that a statement can show. No test or source is.
func IsAttachment(name string) bool {
	kinds := []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf", ".doc", ".docx", ".odt", ".rtf"}
	return slices.Contains(kinds, strings.ToLower(path.Ext(name)))
}

// TypeOf is an attachment's media type. One that this computer does not know is only for saving.
func TypeOf(name string) string {
	return cmp.Or(mime.TypeByExtension(strings.ToLower(path.Ext(name))), "application/octet-stream")
}

func (p *Page) attach(destination []byte, base string) []byte {
	address, err := url.Parse(strings.ReplaceAll(string(destination), `\`, "/"))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return destination
	}
	name := path.Clean(address.Path)
	if !fs.ValidPath(name) || !IsAttachment(name) {
		return destination
	}
	p.Files = append(p.Files, name)
	return []byte((&url.URL{Path: base + name}).EscapedPath())
}
