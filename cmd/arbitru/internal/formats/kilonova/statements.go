package kilonova

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
)

// picture is how a statement shows an attachment: ~[figure.png], or ~[figure.png|width=50%].
var picture = regexp.MustCompile(`~\[([^\]|\n]+)(?:\|[^\]\n]*)?\]`)

// convertPictures writes the statements' pictures in plain Markdown, and brings their files along.
func (p *reader) convertPictures() {
	for _, c := range slices.Clone(p.Copies) {
		if !strings.HasPrefix(c.To, "statement.") || path.Ext(c.To) != ".md" {
			continue
		}
		text, err := p.Text(c.File)
		if err != nil || !picture.MatchString(text) {
			continue
		}
		p.Copies = slices.DeleteFunc(p.Copies, func(other incoming.Copied) bool { return other.To == c.To })
		p.AddText(c.To, picture.ReplaceAllStringFunc(text, p.takePicture))
	}
}

func (p *reader) takePicture(written string) string {
	name := strings.TrimSpace(picture.FindStringSubmatch(written)[1])
	if !statement.IsAttachment(name) {
		return written
	}
	f, found := p.Find("attachments/" + name)
	if !found {
		p.Lose(i18n.Text("import.kilonova.picture", "file", i18n.Clip(name)))
		return written
	}
	isCopy := func(c incoming.Copied) bool { return c.File.Name == f.Name && path.Dir(c.To) == "pictures" }
	if at := slices.IndexFunc(p.Copies, isCopy); at >= 0 {
		return "![](" + p.Copies[at].To + ")"
	}
	to := "pictures/" + cmp.Or(incoming.Slug(incoming.StemOf(f)), "picture") + incoming.ExtensionOf(f)
	return "![](" + p.Copy(f, to) + ")"
}
