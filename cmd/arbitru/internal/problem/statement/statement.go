// Package statement turns a problem's Markdown into HTML, formulas included.
// Whatever a statement holds, it gives no script, style or request to another site.
package statement

import (
	"bytes"
	"cmp"
	"errors"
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
	// Explanation is a last section that explains the examples, and so goes below them. HTML does not have it.
	Explanation template.HTML
	// Files are the pictures and PDFs of the problem's folder that it shows or links to.
	Files []string
	// Unshown are the addresses of pictures that no page shows: those of other sites, or of other kinds.
	Unshown []string
}

// Render points the statement's own files to addresses under base, which ends in a slash.
func Render(markdown, base string) (Page, error) {
	return RenderAt(markdown, func(name string) string { return base + name })
}

// RenderAt asks for the path of each of the statement's own files.
func RenderAt(markdown string, pathOf func(name string) string) (page Page, err error) {
	converter := goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough),
		goldmark.WithParserOptions(parser.WithInlineParsers(
			util.Prioritized(formulaParser{}, 150), util.Prioritized(spacedNameParser{}, 160))),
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
			page.show(image, pathOf)
		} else if link, ok := node.(*ast.Link); ok && entering {
			link.Destination = page.attach(link.Destination, pathOf)
		}
		return ast.WalkContinue, nil
	})
	explanation := detachExplanation(document, source)
	var above, below bytes.Buffer
	err = errors.Join(err,
		converter.Renderer().Render(&above, source, document), converter.Renderer().Render(&below, source, explanation))
	page.HTML, page.Explanation = template.HTML(above.String()), template.HTML(below.String())
	return page, err
}

var (
	pictureKinds  = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}
	documentKinds = []string{".pdf", ".doc", ".docx", ".odt", ".rtf"}
)

// IsAttachment reports whether a file is of a kind that a statement can show. No test or source is.
func IsAttachment(name string) bool {
	return IsPicture(name) || slices.Contains(documentKinds, strings.ToLower(path.Ext(name)))
}

// TypeOf is an attachment's media type. One that this computer does not know is only for saving.
func TypeOf(name string) string {
	return cmp.Or(mime.TypeByExtension(strings.ToLower(path.Ext(name))), "application/octet-stream")
}

func (p *Page) show(image *ast.Image, pathOf func(string) string) {
	written, before := string(image.Destination), len(p.Files)
	image.Destination = p.attach(image.Destination, pathOf)
	if len(p.Files) == before && !strings.HasPrefix(written, "data:") {
		p.Unshown = append(p.Unshown, written)
	}
}

func (p *Page) attach(destination []byte, pathOf func(string) string) []byte {
	address, err := url.Parse(strings.ReplaceAll(string(destination), `\`, "/"))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return destination
	}
	name := path.Clean(address.Path)
	if !fs.ValidPath(name) || !IsAttachment(name) {
		return destination
	}
	p.Files = append(p.Files, name)
	return []byte((&url.URL{Path: pathOf(name)}).EscapedPath())
}
