package similar

import "slices"

// plainForm gives one form to the statements that say the same thing in the commonest different ways.
func plainForm(tokens []token) []token {
	return orderOperands(turnComparison(spellOut(tokens)))
}

var (
	increments  = setOf("++ --")
	updates     = setOf("+= -= *= /= %= //=")
	pascalSteps = map[string]string{"inc": "+", "dec": "-"}
	greater     = map[string]string{">": "<", ">=": "<="}
	joiners     = setOf("&& || and or = ? return ,")
	commuting   = setOf("+ *")
)

// spellOut writes x++, x += 1 and inc(x) as x = x + 1.
func spellOut(tokens []token) []token {
	update := func(target []token, operator string, operand ...token) []token {
		return slices.Concat(target, []token{{text: "="}}, target, []token{{text: operator}}, operand)
	}
	one, last := token{text: "1", kind: number}, len(tokens)-1
	i := slices.IndexFunc(tokens, func(t token) bool { return updates[t.text] })
	switch {
	case i >= 0:
		return update(tokens[:i], tokens[i].text[:len(tokens[i].text)-1], tokens[i+1:]...)
	case pascalSteps[tokens[0].text] != "" && last == 1:
		return update(tokens[1:], pascalSteps[tokens[0].text], one)
	case pascalSteps[tokens[0].text] != "" && at(tokens, 2).text == ",":
		return update(tokens[1:2], pascalSteps[tokens[0].text], tokens[3:]...)
	case increments[tokens[0].text]:
		return update(tokens[1:], tokens[0].text[:1], one)
	case increments[tokens[last].text]:
		return update(tokens[:last], tokens[last].text[:1], one)
	}
	return tokens
}

// turnComparison writes a condition that is only a > b as b < a.
func turnComparison(tokens []token) []token {
	i := slices.IndexFunc(tokens, func(t token) bool { return greater[t.text] != "" })
	if i < 0 || slices.ContainsFunc(tokens, func(t token) bool { return joiners[t.text] }) {
		return tokens
	}
	start := 0
	if tokens[0].text == "if" || tokens[0].text == "elif" {
		start = 1
	}
	return slices.Concat(tokens[:start], tokens[i+1:], []token{{text: greater[tokens[i].text]}}, tokens[start:i])
}

// orderOperands writes x = y + x as x = x + y, and x = 1 + y as x = y + 1.
func orderOperands(tokens []token) []token {
	if len(tokens) != 5 || !commuting[tokens[3].text] {
		return tokens
	}
	target, left, right := tokens[0], tokens[2], tokens[4]
	if left.kind == number || right.text == target.text {
		return []token{target, tokens[1], right, tokens[3], left}
	}
	return tokens
}
