package exporter

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
)

// inlineReference is a picture or a link in Markdown, with its address in place.
var inlineReference = regexp.MustCompile(`(!?)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]` + // its words
	`\(\s*(?:<[^>\n]*>|(?:[^()\n]|\([^()\n]*\))+?)` + // its address
	`(?:\s+["'][^\n]*?["'])?\s*\)`) // its title

// kilonovaPictures adds a statement's files as attachments, which have no folders, and refers to them as
// Kilonova does: ~[figure.png] for a picture.
func (p *Package) kilonovaPictures(markdown, folder string) string {
	whole, _ := statement.Render(markdown, "/") // one that cannot be shown has no pictures
	converted := inlineReference.ReplaceAllStringFunc(markdown, func(reference string) string {
		alone, _ := statement.Render(reference, "/")
		if len(alone.Files) != 1 || !slices.Contains(whole.Files, alone.Files[0]) || !p.isFile(alone.Files[0]) {
			return reference
		}
		name, match := p.attach(alone.Files[0], folder), inlineReference.FindStringSubmatch(reference)
		if match[1] == "" {
			return fmt.Sprintf("[%s](%s)", match[2], name)
		}
		return "~[" + name + "]"
	})
	left, _ := statement.Render(converted, "/")
	for _, name := range left.Files {
		isShown := strings.Contains(string(left.HTML), `<img src="`+(&url.URL{Path: "/" + name}).EscapedPath())
		if isShown && p.isFile(name) {
			p.note(i18n.Text("export.note.picture", "file", name, "attached", p.attach(name, folder)))
		}
	}
	return converted
}

// attach adds a file once, and returns the name that it has among the attachments.
func (p *Package) attach(file, folder string) string {
	if p.attached[file] == "" {
		extension := path.Ext(file)
		stem := cmp.Or(incoming.Slug(strings.TrimSuffix(path.Base(file), extension)), "file")
		to := p.free(path.Join(folder, stem+extension))
		p.addCopy(to, file)
		p.attached[file] = path.Base(to)
	}
	return p.attached[file]
}
