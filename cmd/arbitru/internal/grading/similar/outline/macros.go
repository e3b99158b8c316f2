package outline

import (
	"slices"
	"strings"
)

type macro struct {
	parameters []string // nil for a macro that takes no brackets
	body       []token
	expanding  bool
}

// A preprocessor expands #define and skips #if 0. It reads both branches of any other condition.
type preprocessor struct {
	macros map[string]*macro
	// fuel is how many more tokens expansion may visit, since macros can grow exponentially.
	fuel int
}

func preprocess(tokens []token, d *dialect) []token {
	p := preprocessor{macros: map[string]*macro{}, fuel: 2 * mostTokens}
	var out []token
	skipped := 0 // the depth of conditions inside an #if 0
	for len(tokens) > 0 {
		n := slices.IndexFunc(tokens, func(t token) bool { return t.kind == directive })
		if n < 0 {
			n = len(tokens)
		}
		if skipped == 0 {
			out = p.expand(out, tokens[:n])
		}
		text := at(tokens, n).text
		tokens = tokens[min(n+1, len(tokens)):]
		words, _ := scan(strings.ReplaceAll(text, "#", " "), d)
		switch command := at(words, 0).text; {
		case strings.HasPrefix(command, "if") && (skipped > 0 || at(words, 1).text == "0"):
			skipped++
		case skipped > 0 && command == "endif", skipped == 1 && command == "else":
			skipped--
		case skipped == 0 && command == "define" && at(words, 1).kind == name && len(words) < mostMacroTokens:
			p.define(text, words[1].text, words[2:])
		}
	}
	return out
}

func (p *preprocessor) define(text, macroName string, rest []token) {
	m := &macro{body: rest}
	if end := closing(rest, 0); strings.Contains(text, macroName+"(") && at(rest, 0).is("(") && end < len(rest) {
		m.parameters = []string{}
		m.body = rest[end+1:]
		for _, parameter := range split(rest[1:end], ",") {
			m.parameters = append(m.parameters, at(parameter, 0).text)
		}
	}
	p.macros[macroName] = m
}

func (p *preprocessor) expand(out, tokens []token) []token {
	for i := 0; i < len(tokens); i++ {
		use := tokens[i]
		m := p.macros[use.text]
		if m == nil || m.expanding || p.fuel <= 0 || m.parameters != nil && !at(tokens, i+1).is("(") {
			out = append(out, use)
			continue
		}
		var arguments [][]token
		if m.parameters != nil {
			end := closing(tokens, i+1)
			p.fuel -= end - i
			for _, argument := range split(tokens[i+2:end], ",") {
				arguments = append(arguments, p.expand(nil, argument))
			}
			i = end
		}
		var replaced []token
		for _, t := range m.body {
			t.line = use.line
			piece := []token{t}
			if n := slices.Index(m.parameters, t.text); n >= 0 && n < len(arguments) {
				piece = arguments[n]
			}
			p.fuel -= len(piece)
			if p.fuel > 0 {
				replaced = append(replaced, piece...)
			}
		}
		m.expanding = true
		out = p.expand(out, replaced)
		m.expanding = false
	}
	return out
}

// closing returns the index of the bracket that closes the one at open, or len(tokens).
func closing(tokens []token, open int) int {
	depth := 0
	for i := open; i < len(tokens); i++ {
		depth += tokens[i].nesting()
		if depth <= 0 {
			return i
		}
	}
	return len(tokens)
}

// split cuts tokens at each separator outside brackets.
func split(tokens []token, separator string) [][]token {
	var parts [][]token
	depth, start := 0, 0
	for i, t := range tokens {
		depth += t.nesting()
		if depth <= 0 && t.is(separator) {
			parts = append(parts, tokens[start:i])
			start = i + 1
		}
	}
	return append(parts, tokens[start:])
}
