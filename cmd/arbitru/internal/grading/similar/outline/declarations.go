package outline

import (
	"maps"
	"strings"
)

// dropTypes removes types, casts and std::, which can be changed without understanding a program.
func dropTypes(tokens []token, d *dialect) []token {
	types := set{}
	maps.Copy(types, d.types)
	var out []token
	for i := 0; i < len(tokens); i++ {
		t, next := tokens[i], at(tokens, i+1)
		switch {
		case t.is("typedef"), t.is("using"):
			alias := next
			for ; i+1 < len(tokens) && !tokens[i+1].is(";"); i++ {
				if t.is("typedef") {
					alias = tokens[i+1]
				}
			}
			types[alias.text] = true
		case t.text == "std" && next.is("::"):
			i++
		case t.is("::") && next.is("<"): // Rust's parse::<i32>
			i = afterTypeArguments(tokens, i+1, types) - 1
		case t.is(":") && d.lifetimes && afterTypeArguments(tokens, i+2, types) > i+2: // Rust's v: Vec<i32>
			i = afterTypeArguments(tokens, i+2, types) - 1
		case t.is("[") && next.is("]") && d.typeFirst: // int[] a
			i++
		case t.is(":") && types[next.text] && !at(tokens, i+2).is("("): // n: integer
		case at(out, len(out)-1).kind != name && isCast(tokens, i, types):
			i = afterTypes(tokens, i+1, types)
		case t.kind != name:
			out = append(out, t)
		case d.typeFirst && afterTypeArguments(tokens, i+1, types) > i+1: // vector<int>
			i = afterTypeArguments(tokens, i+1, types) - 1
		case types[t.text], d.typeFirst && next.kind == name: // a known type, or the first of two names in a row
			for d.typeFirst && (at(tokens, i+1).is("*") || at(tokens, i+1).is("&")) {
				i++
			}
		default:
			out = append(out, t)
		}
	}
	return out
}

// isCast reports whether a list of types in brackets, such as (long long), starts at open.
func isCast(tokens []token, open int, types set) bool {
	if !tokens[open].is("(") {
		return false
	}
	end := afterTypes(tokens, open+1, types)
	return end > open+1 && at(tokens, end).is(")")
}

func afterTypes(tokens []token, i int, types set) int {
	for types[at(tokens, i).text] {
		i++
	}
	return i
}

// afterTypeArguments returns the index after a list such as <pair<int, int>>, or open if none starts there.
func afterTypeArguments(tokens []token, open int, types set) int {
	const longest = 24
	if !at(tokens, open).is("<") {
		return open
	}
	depth := 0
	hasType := false
	for i := open; i < min(open+longest, len(tokens)); i++ {
		switch t := tokens[i]; {
		case t.is("<"):
			depth++
		case t.is(">"), t.is(">>"):
			depth -= len(t.text)
		case t.kind == symbol && !t.is(",") && !t.is("::"):
			return open
		}
		hasType = hasType || types[tokens[i].text]
		if depth <= 0 {
			if hasType || i <= open+2 {
				return i + 1
			}
			break
		}
	}
	return open
}

// inlineConstants puts a number in place of each name that was given to it:
// one declared constant, or one in capitals that is never assigned again.
func inlineConstants(tokens []token, d *dialect) []token {
	values := map[string]token{}
	writes := map[string]int{}
	declared := false // set inside a const declaration
	for i, t := range tokens {
		declared = t.is("const") || declared && !t.is(";") && !t.is(")")
		before, next := at(tokens, i-1), at(tokens, i+1)
		if t.kind != name {
			continue
		}
		if precedence[next.text] == assignment || next.is("++") || next.is("--") || before.is("++") ||
			before.is("--") || before.is(">>") || before.is("&") {
			writes[t.text]++
		}
		value, after := at(tokens, i+2), at(tokens, i+3)
		if value.kind != number || !after.is(";") && !after.is(",") {
			continue
		}
		inCapitals := d.indented && t.text == strings.ToUpper(t.text)
		// Pascal defines a constant with =, which the scanner has turned into ==.
		if next.is("=") && (declared || inCapitals) || next.is("==") && d.ignoreCase && (declared || before.is(";")) {
			values[t.text] = value
		}
	}
	var out []token
	for _, t := range tokens {
		if value, found := values[t.text]; found && writes[t.text] <= 1 {
			t.kind, t.text = number, value.text
		}
		if !t.is("const") {
			out = append(out, t)
		}
	}
	return out
}
