package mutate

import (
	"iter"
	"slices"
	"strings"
	"time"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// A node is a part of a source's syntax tree. A kind that both C++ and Python have goes by its name in C++.
type node struct {
	kind, field, text string
	start, end, line  int
	// broken is set if the parser had to guess somewhere inside, as it must at some macros.
	broken bool
	// named is false for punctuation and keywords.
	named    bool
	parent   *node
	children []*node
}

const (
	deepest      = 300
	longestParse = 5 * time.Second
)

func parse(d *dialect, text string) (*node, error) {
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(sitter.NewLanguage(d.grammar())); err != nil {
		return nil, err
	}
	data := []byte(text)
	deadline := time.Now().Add(longestParse)
	tree := parser.ParseWithOptions(
		func(offset int, _ sitter.Point) []byte { return data[min(offset, len(data)):] }, nil,
		&sitter.ParseOptions{ProgressCallback: func(sitter.ParseState) bool { return time.Now().After(deadline) }})
	if tree == nil {
		return nil, ErrTangled
	}
	defer tree.Close()
	cursor := tree.Walk()
	defer cursor.Close()
	root, err := copyTree(d, cursor, text, 0)
	if err == nil {
		// The parser leaves leading and trailing blanks out of the root.
		root.start, root.end = 0, len(text)
		root.text = text
	}
	return root, err
}

func copyTree(d *dialect, cursor *sitter.TreeCursor, text string, depth int) (*node, error) {
	if depth > deepest {
		return nil, ErrTangled
	}
	from := cursor.Node()
	n := &node{
		kind: from.Kind(), field: cursor.FieldName(), start: int(from.StartByte()), end: int(from.EndByte()),
		line: int(from.StartPosition().Row) + 1, broken: from.HasError(), named: from.IsNamed(), parent: nothing,
	}
	n.text = text[n.start:n.end]
	if shared, found := d.kinds[n.kind]; found && n.named {
		n.kind = shared
	}
	if !cursor.GotoFirstChild() {
		return n, nil
	}
	defer cursor.GotoParent()
	for more := true; more; more = cursor.GotoNextSibling() {
		child, err := copyTree(d, cursor, text, depth+1)
		if err != nil {
			return nil, err
		}
		if child.kind != "comment" {
			child.parent = n
			n.children = append(n.children, child)
		}
	}
	return n, nil
}

// nothing stands for a part that is missing, so that paths through the tree need no checks.
var nothing = func() *node {
	n := &node{}
	n.parent = n
	return n
}()

func (n *node) get(field string) *node {
	for _, child := range n.children {
		if child.field == field {
			return child
		}
	}
	return nothing
}

func (n *node) is(kinds ...string) bool { return slices.Contains(kinds, n.kind) }

func (n *node) operator() string { return n.get("operator").text }

// parts lists the children, without brackets, commas and keywords.
func (n *node) parts() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return !child.named })
}

// unbracketed returns the expression inside any brackets.
func (n *node) unbracketed() *node {
	if parts := n.parts(); n.is("parenthesized_expression", "condition_clause") && len(parts) == 1 {
		return parts[0].unbracketed()
	}
	return n
}

// all gives n and everything in it, in the order written.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.visit(yield) }
}

func (n *node) visit(yield func(*node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.children, func(child *node) bool { return !child.visit(yield) })
}

func (n *node) contains(wanted func(*node) bool) bool {
	return !n.visit(func(inner *node) bool { return !wanted(inner) })
}

// within returns the nearest node round n that is of one of the kinds.
func (n *node) within(kinds ...string) *node {
	outer := n.parent
	for outer != nothing && !outer.is(kinds...) {
		outer = outer.parent
	}
	return outer
}

// replacing gives the text of n, with a new text in the place of one of its parts.
func (n *node) replacing(part *node, text string) string {
	return n.text[:part.start-n.start] + text + n.text[part.end-n.start:]
}

// called is the name of the function that a call calls, without its namespace or object.
func (n *node) called() string {
	name, _, _ := strings.Cut(n.get("function").text, "<")
	return name[strings.LastIndexAny(name, ".:>")+1:]
}
