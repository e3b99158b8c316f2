// Package highlight turns a source into HTML, line by line, and owns the
// colours. Whatever the source holds stays text. It knows nothing of the page
// around the lines.
package highlight

import (
	"html/template"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"arbitru/problems/plaintext"
)

// CSS colours what Lines returns. Each colour has a contrast of at least 6:1
// on white, which leaves room for a tinted line.
const CSS template.CSS = `.hl-k{color:#7a1fa2;font-weight:600}
.hl-t{color:#0b4fa8}
.hl-s{color:#12632a}
.hl-n{color:#9a3800}
.hl-c{color:#565e68;font-style:italic}
.hl-p{color:#8c1d4f}
`

var classes = map[chroma.TokenType]string{
	chroma.Keyword: "hl-k", chroma.KeywordType: "hl-t", chroma.String: "hl-s",
	chroma.Number: "hl-n", chroma.Comment: "hl-c", chroma.CommentPreproc: "hl-p",
}

// mostColoured bounds the time that one source can take.
const mostColoured = 64 << 10

// Lines returns the HTML of each line of text, without its line feed, for an
// element that keeps white space. The language is found as by Family. A source
// in an unknown language, and whatever follows the first 64 KB, is left plain.
func Lines(text, language, fileName string) []template.HTML {
	if text == "" {
		return nil
	}
	text = plaintext.Printable(strings.ToValidUTF8(strings.TrimSuffix(text, "\n"), "\uFFFD"))
	var html strings.Builder
	for _, token := range tokenise(text, Family(language, fileName)) {
		class := classes[token.Type]
		// No span crosses a line's end, so each line stands alone.
		for line := range strings.Lines(token.Value) {
			content, ended := strings.CutSuffix(line, "\n")
			content = template.HTMLEscapeString(content)
			if class != "" && content != "" {
				content = `<span class="` + class + `">` + content + "</span>"
			}
			html.WriteString(content)
			if ended {
				html.WriteByte('\n')
			}
		}
	}
	var lines []template.HTML
	for line := range strings.SplitSeq(html.String(), "\n") {
		lines = append(lines, template.HTML(line))
	}
	return lines
}

// tokenise returns tokens that, joined, are exactly the text. What the lexer does not cover is one plain token.
func tokenise(text, family string) []chroma.Token {
	var tokens []chroma.Token
	if lexer := lexers()[family]; lexer != nil {
		// The cut may fall inside a character, whose first bytes are then dropped from the head.
		head := strings.ToValidUTF8(text[:min(len(text), mostColoured)], "")
		if next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, head); err == nil {
			for token := next(); token != chroma.EOF && strings.HasPrefix(text, token.Value); token = next() {
				tokens = append(tokens, token)
				text = text[len(token.Value):]
			}
		}
	}
	return append(tokens, chroma.Token{Type: chroma.Text, Value: text})
}
