package mutate

import "strings"

// These are the repairs of calls, and of reading and printing with streams.

var likeCalls = map[string][]string{
	"min": {"max"}, "max": {"min"}, "floor": {"ceil"}, "ceil": {"floor"}, "toupper": {"tolower"}, "tolower": {"toupper"},
	"upper": {"lower"}, "lower": {"upper"}, "append": {"extend"}, "extend": {"append"}, "remove": {"pop"},
	"int": {"float"}, "float": {"int"},
}

func (r *repairer) repairCall(n *node) {
	name, function := n.called(), n.get("function")
	arguments := n.get("arguments").parts()
	for _, other := range likeCalls[name] {
		if !r.typed || function.text == name {
			r.offer(function, strings.TrimSuffix(function.text, name)+other, CheckFormula, usual)
		}
	}
	for i := 1; i < len(arguments); i++ {
		first, second := arguments[i-1], arguments[i]
		areAlike := r.classOf(first) == r.classOf(second) && first.kind == second.kind
		if areAlike && (r.classOf(first) != "" || first.is("pointer_expression")) {
			r.offer(n, n.swapping(first, second), CheckVariable, known)
		}
	}
	if !r.typed {
		r.repairPythonCall(n, arguments)
	}
}

func (r *repairer) repairPythonCall(n *node, arguments []*node) {
	switch name := n.called(); {
	case name == "input" && !n.parent.is("argument_list", "attribute"):
		r.offer(n, "int("+n.text+")", CheckType, classic)
	case name == "split" && isStart(n):
		r.offer(n, "list(map(int, "+n.text+"))", CheckType, classic)
	case name == "range" && len(arguments) == 1:
		r.offer(arguments[0], "1, "+arguments[0].text, CheckBounds, usual)
		r.offer(arguments[0], "1, "+arguments[0].text+" + 1", CheckBounds, classic)
	case name == "sort" && len(arguments) == 0:
		r.offer(n.get("arguments"), "(reverse=True)", CheckComparison, known)
	case (name == "sort" || name == "sorted") && !strings.Contains(n.text, "reverse"):
		r.offer(n, strings.TrimSuffix(n.text, ")")+", reverse=True)", CheckComparison, known)
	}
}

// repairStream reads a whole line in place of a word, or swaps two values that are read or printed.
func (r *repairer) repairStream(n *node) {
	operator, stream, last := n.operator(), n.get("left"), n.get("right")
	if !r.typed || operator != "<<" && operator != ">>" || isNumber(r.classOf(stream)) {
		return
	}
	if operator == ">>" && stream.is("identifier") {
		read := r.variableNamed(last.text, n)
		switch {
		case read.class == "string":
			r.offer(n, "getline("+stream.text+", "+last.text+")", CheckReading, classic)
		case read.written == "char" && read.class == integer+"[]":
			r.offer(n, stream.text+".getline("+last.text+", sizeof "+last.text+")", CheckReading, classic)
		}
	}
	for before := stream; before.operator() == operator && isNumber(r.classOf(last)); before = before.get("left") {
		if other := before.get("right"); isNumber(r.classOf(other)) && !other.is("char_literal") && !last.is("char_literal") {
			r.offer(n, n.swapping(other, last), CheckVariable, usual)
			return
		}
	}
}

// swapping gives the text of n, with two of its parts in each other's place.
func (n *node) swapping(first, second *node) string {
	between := n.text[first.end-n.start : second.start-n.start]
	return n.text[:first.start-n.start] + second.text + between + first.text + n.text[second.end-n.start:]
}
