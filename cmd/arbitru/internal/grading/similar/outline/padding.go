package outline

import (
	"slices"
	"strings"
)

// dropPadding removes the functions that nothing calls, and the work on variables that nothing uses. It ignores
// scopes, so a name that is used anywhere is kept everywhere.
func dropPadding(clauses []*clause, functions []*function) []*clause {
	// A clause is needed if its function is called and the variable that it sets is used. Until then it waits under
	// the name that is missing.
	waiting := map[string][]*clause{}
	used := set{}
	needed := map[*clause]bool{}
	var consider, need func(*clause)
	use := func(word string) {
		if !used[word] {
			used[word] = true
			for _, c := range waiting[word] {
				consider(c)
			}
		}
	}
	need = func(c *clause) {
		for ; c != nil && !needed[c]; c = c.guard {
			needed[c] = true
			c.expression.walk(func(n *node) {
				if n.kind == name {
					use(n.text)
				}
			})
		}
	}
	consider = func(c *clause) {
		target := c.target()
		switch f := c.function; {
		case f != nil && !f.calledUnseen() && !used[f.name]:
			waiting[f.name] = append(waiting[f.name], c)
		case target != "" && !used[target] && !f.passesOut(target):
			waiting[target] = append(waiting[target], c)
		case !c.isHeader:
			need(c)
		}
	}
	// With no entry point, as in a library handed in for a grader, any function may be the one.
	isEntryPoint := func(c *clause) bool { return c.target() == "" && (c.function == nil || c.function.name == "main") }
	if !slices.ContainsFunc(clauses, isEntryPoint) {
		for _, f := range functions {
			used[f.name] = true
		}
	}
	for _, c := range clauses {
		consider(c)
	}
	// A program that prints nothing is unfinished, not padded.
	if len(needed) == 0 {
		return clauses
	}
	return slices.DeleteFunc(clauses, func(c *clause) bool { return !needed[c] })
}

// target is the variable that the clause sets, if it does nothing else.
func (c *clause) target() string {
	if !c.expression.isBinary("=") {
		return ""
	}
	calls := false
	c.expression.walk(func(n *node) { calls = calls || n.is(call) })
	if calls {
		return ""
	}
	return c.expression.operands[0].variable()
}

// calledByRuntime names the functions that run without a call in the source. A Go method is read as having the name
// "(".
var calledByRuntime = setOf("main run compare compareTo cmp toString (")

func (f *function) calledUnseen() bool {
	return calledByRuntime[f.name] || strings.HasPrefix(f.name, "__")
}

// passesOut reports whether the caller may see what is assigned to variable.
func (f *function) passesOut(variable string) bool {
	if f == nil {
		return false
	}
	header := f.names[:min(len(f.names), mostStatementTokens)]
	isInHeader := slices.ContainsFunc(header, func(t token) bool { return t.text == variable })
	return isInHeader || variable == "result" || variable == "this"
}
