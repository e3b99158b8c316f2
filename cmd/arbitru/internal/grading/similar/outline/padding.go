package outline

import (
	"slices"
	"strings"
)

// dropPadding removes functions that nothing calls and work on variables that
// nothing uses. Names are not scoped, which errs on the side of keeping.
func dropPadding(clauses []*clause, functions []*function) []*clause {
	// A clause is needed once its function is, and then the variable that it sets.
	waiting := map[string][]*clause{}
	used, needed := set{}, map[*clause]bool{}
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
	if !slices.ContainsFunc(clauses, func(c *clause) bool {
		return c.target() == "" &&
			(c.function == nil || c.function.name == "main")
	}) {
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

// calledByRuntime includes "(", which is where a Go method's name is looked for.
var calledByRuntime = setOf("main run compare compareTo cmp toString (")

func (f *function) calledUnseen() bool {
	return calledByRuntime[f.name] || strings.HasPrefix(f.name, "__")
}

// passesOut reports whether the caller may see what is assigned to variable.
func (f *function) passesOut(variable string) bool {
	return f != nil && (variable == "result" || variable == "this" ||
		slices.ContainsFunc(f.names[:min(len(f.names), mostStatementTokens)], func(t token) bool {
			return t.text == variable
		}))
}
