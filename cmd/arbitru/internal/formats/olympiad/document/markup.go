package document

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// roles gives the meaning of the tags of HTML, DocBook, Word and OpenDocument, in that order.
var roles = byTag(map[string]string{
	"paragraph": "p para title w:p text:p text:h",
	"item":      "li listitem w:numpr text:list-item",
	"break":     "br w:br text:line-break",
	"space":     "w:tab text:s text:tab",
	"table":     "table informaltable w:tbl table:table",
	"row":       "tr row w:tr table:table-row",
	"cell":      "td entry w:tc table:table-cell",
	"sup":       "sup superscript m:sup",
	"sub":       "sub subscript m:sub",
	"picture":   "img w:drawing w:pict w:object draw:frame draw:custom-shape",
	"hidden":    "head w:instrtext w:del mc:fallback wp:posoffset wp:align office:annotation text:tracked-changes",
})

func byTag(tagsByRole map[string]string) map[string]string {
	roles := map[string]string{}
	for role, tags := range tagsByRole {
		for tag := range strings.FieldsSeq(tags) {
			roles[tag] = role
		}
	}
	return roles
}

// symbols are the signs that statements take from the font Symbol, by their place in it.
var symbols = map[string]string{
	"a3": "≤", "b3": "≥", "b9": "≠", "ce": "∈", "b4": "×", "d7": "·", "b7": "•", "ae": "→", "2d": "−", "bc": "…",
	"3c": "<", "3e": ">", "3d": "=",
}

// A page is a document on its way to Markdown. A table inside another becomes lines of the outer one's cell.
type page struct {
	Document
	text, markdown, line strings.Builder
	cell, row            []string
	tables, rows, hidden int
	isItem, keepsLines   bool
	script               string // that of Word's current run
	// OpenDocument names a style, says whether it is sup or sub, and then opens spans by that name.
	style   string
	scripts map[string]string
	spans   []string
}

func fromMarkup(markup string) Document {
	p := &page{keepsLines: strings.Contains(markup[:min(len(markup), 200)], "DocBook"), scripts: map[string]string{}}
	if start := strings.Index(markup, "<chapter"); p.keepsLines && start >= 0 {
		markup = markup[start:] // what comes before is the file's properties
	}
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		tokens.NextIsNotRawText()
		switch token := tokens.Token(); {
		case roles[token.Data] == "hidden" && token.Type == html.StartTagToken:
			p.hidden++
		case roles[token.Data] == "hidden" && token.Type == html.EndTagToken:
			p.hidden = max(0, p.hidden-1)
		case p.hidden > 0:
		case token.Type == html.TextToken:
			p.write(token.Data)
		case token.Type == html.EndTagToken:
			p.close(token.Data)
		case token.Type == html.StartTagToken, token.Type == html.SelfClosingTagToken:
			p.open(token)
		}
	}
	p.endLine()
	p.Text, p.Markdown = p.text.String(), p.markdown.String()
	return p.Document
}

func (p *page) write(text string) {
	for i, line := range strings.Split(text, "\n") {
		if i > 0 && p.keepsLines && p.tables > 0 {
			p.endLine()
		}
		p.line.WriteString(escape(line))
		p.text.WriteString(line)
	}
}

func (p *page) open(tag html.Token) {
	value := func(key string) string {
		if at := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == key }); at >= 0 {
			return strings.ToLower(tag.Attr[at].Val)
		}
		return ""
	}
	switch role := roles[tag.Data]; {
	case role == "item":
		p.isItem = true
	case role == "break":
		p.endLine()
	case role == "space":
		p.write(" ")
	case role == "table":
		p.endLine()
		p.tables++
	case role == "sup", role == "sub":
		p.line.WriteString("<" + role + ">")
	case role == "picture":
		p.HasPictures = true
	case tag.Data == "w:vertalign":
		p.script = cmp.Or(roles[value("w:val")], p.script)
	case tag.Data == "w:position" && value("w:val") != "0":
		p.script = "sup"
		if strings.HasPrefix(value("w:val"), "-") {
			p.script = "sub"
		}
	case tag.Data == "style:style":
		p.style = value("style:name")
	case tag.Data == "style:text-properties":
		position := value("style:text-position")
		if strings.HasPrefix(position, "sub") || strings.HasPrefix(position, "-") {
			p.scripts[p.style] = "sub"
		} else if position != "" && position[0] != '0' {
			p.scripts[p.style] = "sup"
		}
	case tag.Data == "text:span" && tag.Type == html.StartTagToken:
		p.spans = append(p.spans, p.scripts[value("text:style-name")])
		p.open(html.Token{Data: p.spans[len(p.spans)-1]})
	case tag.Data == "w:r":
		p.script = ""
	case tag.Data == "w:t" && p.script != "":
		p.line.WriteString("<" + p.script + ">")
	case tag.Data == "w:sym":
		sign, known := symbols[strings.TrimPrefix(value("w:char"), "f0")]
		if !known {
			sign = "\uFFFD"
		}
		p.write(sign)
	}
}

func (p *page) close(tag string) {
	switch role, isInner := roles[tag], p.tables > 1; {
	case role == "sup", role == "sub":
		p.line.WriteString("</" + role + ">")
	case tag == "w:t" && p.script != "":
		p.line.WriteString("</" + p.script + ">")
	case tag == "text:span" && len(p.spans) > 0:
		p.close(p.spans[len(p.spans)-1])
		p.spans = p.spans[:len(p.spans)-1]
	case isInner && (role == "paragraph" || role == "cell"):
		p.write(" ")
	case role == "paragraph", isInner && role == "row":
		p.endLine()
	case role == "cell":
		p.endLine()
		p.row, p.cell = append(p.row, strings.Join(p.cell, "<br>")), nil
	case role == "row" && strings.Join(p.row, "") == "":
		p.row = nil
	case role == "row":
		p.markdown.WriteString("| " + strings.Join(p.row, " | ") + " |\n")
		p.rows++
		if p.rows == 1 {
			p.markdown.WriteString(strings.Repeat("|---", len(p.row)) + "|\n")
		}
		p.row = nil
	case role == "table":
		if p.tables = max(0, p.tables-1); p.tables == 0 {
			p.markdown.WriteString("\n")
			p.rows = 0
		}
	}
}

var (
	splitScript = strings.NewReplacer("</sup><sup>", "", "</sub><sub>", "", "<sup></sup>", "", "<sub></sub>", "")
	heading     = regexp.MustCompile(`^(?i)(cerin[tţț]|date de i|restric[tţț]|exempl|explica[tţț])[\pL ]{0,24}:?$`)
	listMark    = regexp.MustCompile(`^(\d*)([-+=.)])`)
)

func (p *page) endLine() {
	line := strings.Join(strings.Fields(splitScript.Replace(p.line.String())), " ")
	p.line.Reset()
	if line == "" {
		return
	}
	p.text.WriteString("\n")
	switch line = listMark.ReplaceAllString(line, `$1\$2`); {
	case p.tables > 0:
		p.cell = append(p.cell, line)
	case heading.MatchString(line):
		p.markdown.WriteString("## " + line + "\n\n")
	case p.isItem:
		p.markdown.WriteString("- " + line + "\n\n")
	default:
		p.markdown.WriteString(line + "\n\n")
	}
	p.isItem = false
}

var punctuation = regexp.MustCompile("[\\\\`*_\\[\\]<>|$~#&]")

func escape(text string) string { return punctuation.ReplaceAllString(text, `\$0`) }

// fromLines keeps a plain text's lines apart, as an example needs them.
func fromLines(text string) string {
	var markdown strings.Builder
	for line := range strings.Lines(text) {
		if line = listMark.ReplaceAllString(escape(strings.TrimSpace(line)), `$1\$2`); line != "" {
			markdown.WriteString(line + "  ")
		}
		markdown.WriteString("\n")
	}
	return markdown.String()
}
