package outline

import "slices"

// addSpeltOut adds a statement as beginners write it, so that a library call in its place hides nothing:
// m = max(m, d) as if (m < d) m = d, and d = abs(e) as d = e; if (d < 0) d = -d.
func (p *parser) addSpeltOut(n *node, tokens []token) {
	if !n.isBinary("=") || n.operands[0].kind != name || !n.operands[1].isBinary(call) {
		p.add(n, tokens)
		return
	}
	target := n.operands[0]
	function := n.operands[1].operands[0].text
	argument := n.operands[1].operands[1]
	assignIf := func(condition, value *node) {
		header := p.add(operation("if", withoutNegation(condition)), tokens)
		header.isHeader = true
		p.under(header, func() { p.add(operation("=", target, value), tokens) })
	}
	own := slices.IndexFunc(argument.operands, func(o *node) bool { return o.kind == name && o.text == target.text })
	switch {
	case function == "abs" || function == "llabs" || function == "labs":
		if argument.kind != name || argument.text != target.text {
			p.add(operation("=", target, argument), tokens)
		}
		assignIf(operation("<", target, &node{kind: number, text: "0"}), operation("-", target))
	case function == "max" && argument.isBinary("max") && own >= 0:
		assignIf(operation("<", target, argument.operands[1-own]), argument.operands[1-own])
	case function == "min" && argument.isBinary("min") && own >= 0:
		assignIf(operation("<", argument.operands[1-own], target), argument.operands[1-own])
	default:
		p.add(n, tokens)
	}
}
