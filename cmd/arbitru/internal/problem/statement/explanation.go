package statement

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

var explanationHeading = regexp.MustCompile(`(?i)^(explica[tțţ]i[ei]|explanations?):?$`)

// explanationIn finds the heading of a last section that explains the examples, or returns nil.
func explanationIn(document ast.Node, source []byte) ast.Node {
	for node := document.LastChild(); node != nil; node = node.PreviousSibling() {
		heading, isHeading := node.(*ast.Heading)
		if !isHeading || heading.Level > 2 {
			continue
		}
		if heading.Level == 2 && explanationHeading.Match(bytes.TrimSpace(heading.Lines().Value(source))) {
			return heading
		}
		return nil
	}
	return nil
}

// detachExplanation moves that section to a document of its own, which is empty if there is none.
func detachExplanation(document ast.Node, source []byte) ast.Node {
	explanation := ast.NewDocument()
	for node := explanationIn(document, source); node != nil; {
		next := node.NextSibling()
		explanation.AppendChild(explanation, node)
		node = next
	}
	return explanation
}

// CutExplanation splits a statement before a last section that explains the examples, so that they can go above it.
func CutExplanation(markdown string) (before, explanation string) {
	source := []byte(markdown)
	heading := explanationIn(goldmark.DefaultParser().Parse(text.NewReader(source)), source)
	if heading == nil {
		return markdown, ""
	}
	start := bytes.LastIndexByte(source[:heading.Lines().At(0).Start], '\n') + 1
	return markdown[:start], markdown[start:]
}
