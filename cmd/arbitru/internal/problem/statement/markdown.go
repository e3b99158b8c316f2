package statement

import (
	"bytes"
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var formulaKind = ast.NewNodeKind("Formula")

type formulaNode struct {
	ast.BaseInline
	tex     string
	display bool
}

func (n *formulaNode) Kind() ast.NodeKind            { return formulaKind }
func (n *formulaNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// A formulaParser reads $…$ and $$…$$, which may span the lines of a paragraph.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const longest = 4000
	startLine, start := block.Position()
	line, _ := block.PeekLine()
	mark := line[:1]
	if bytes.HasPrefix(line, []byte("$$")) {
		mark = line[:2]
	}
	block.Advance(len(mark))
	var tex []byte
	for line, _ = block.PeekLine(); line != nil && len(tex) < longest; line, _ = block.PeekLine() {
		if end := closingMark(line[:min(len(line), longest)], mark); end >= 0 {
			// In "from $5 to $10" the dollars are prices, and a dollar after a backtick is in a span of code.
			after := line[end+len(mark):]
			isPrice := len(mark) == 1 && len(after) > 0 && util.IsNumeric(after[0])
			if isPrice || bytes.ContainsRune(line[:end], '`') {
				break
			}
			block.Advance(end + len(mark))
			return &formulaNode{tex: string(append(tex, line[:end]...)), display: len(mark) == 2}
		}
		tex = append(tex, line[:min(len(line), longest)]...)
		block.AdvanceLine()
	}
	block.SetPosition(startLine, start)
	return nil
}

func closingMark(line, mark []byte) int {
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if bytes.HasPrefix(line[i:], mark) {
			return i
		}
	}
	return -1
}

// A nodeRenderer writes formulas, and shows HTML as text where goldmark would drop it: "vector<int>" is not a tag.
type nodeRenderer struct{}

var (
	harmlessTag = regexp.MustCompile(`(?i)&lt;(/?(?:sub|sup|br|b|i|u)) ?/?&gt;`)
	comment     = regexp.MustCompile(`(?s)<!--.*?-->`)
)

func asText(raw []byte) string {
	return harmlessTag.ReplaceAllString(html.EscapeString(string(comment.ReplaceAll(raw, nil))), "<$1>")
}

func (nodeRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, render func(node ast.Node, source []byte) string) {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
			if entering {
				_, err = w.WriteString(render(node, source))
			}
			return ast.WalkSkipChildren, err
		})
	}
	register(formulaKind, func(node ast.Node, _ []byte) string {
		if node.(*formulaNode).display {
			return `<span class="formula display">` + formula(node.(*formulaNode).tex) + "</span>"
		}
		return `<span class="formula">` + formula(node.(*formulaNode).tex) + "</span>"
	})
	register(ast.KindRawHTML, func(node ast.Node, source []byte) string { return asText(node.(*ast.RawHTML).Segments.Value(source)) })
	register(ast.KindHTMLBlock, func(node ast.Node, source []byte) string {
		raw := node.Lines().Value(source)
		if block := node.(*ast.HTMLBlock); block.HasClosure() {
			raw = append(raw, block.ClosureLine.Value(source)...)
		}
		return "<p>" + asText(raw) + "</p>\n"
	})
}
