// Package outline reduces a source to the statements that do its work, in a
// form that names, layout, comments, types, macros and padding do not change.
// It reads one source at a time, and knows nothing of comparing them.
package outline

import (
	"hash/fnv"
	"slices"
)

// These bound the work on a giant source.
const (
	// MostStatements is how many statements of a source are kept.
	MostStatements      = 1000
	mostTokens          = 50_000
	mostStatementTokens = 200
	mostMacroTokens     = 500
)

// Statement is a simple statement, or the header of an if or a loop.
type Statement struct {
	// Shape is equal for statements that differ only by a renaming.
	Shape uint64
	// Guard is the shape of the if or loop that the statement is under, or 0.
	Guard uint64
	// Parts are the shapes of the operations inside it.
	Parts []uint64
	Uses  []Use
	// Function is equal for the statements of one function.
	Function int
	// First and Last are its lines, from 1. They are 0 if another statement covers them.
	First, Last int
}

// Use is a variable's part in a statement.
type Use struct {
	Variable string
	// Role stands for the places where the variable appears in the statement.
	Role uint64
}

// Read outlines a text in a family of languages: c, cpp, pascal, python, java,
// go, rust, or any other. It reports whether the whole text was within the bounds.
func Read(text, family string) (statements []Statement, whole bool) {
	d := dialects[family]
	if d == nil {
		d = unknownDialect
	}
	tokens, whole := scan(text+"\n", d)
	if d.preprocessed {
		tokens = preprocess(tokens, d)
	}
	tokens = inlineConstants(dropTypes(tokens, d), d)
	p := parse(tokens, d)
	clauses := dropPadding(p.clauses, p.functions)
	if len(clauses) > MostStatements {
		clauses = clauses[:MostStatements]
		whole = false
	}

	// own holds the names that the author chose, and could rename. A name that is only ever called, and is not defined
	// here, belongs to a library.
	own := set{}
	for i, t := range tokens {
		if t.kind == name && !at(tokens, i+1).is("(") {
			own[t.text] = true
		}
	}
	numbers := map[*function]int{}
	for i, f := range p.functions {
		own[f.name] = true
		numbers[f] = i + 1
	}
	shapes := map[*clause]uint64{}
	for _, c := range clauses {
		s := Statement{Guard: shapes[c.guard], Function: numbers[c.function], First: c.first, Last: c.last}
		s.Shape = s.describe(c.expression, 0, own)
		for _, use := range s.Uses {
			s.Shape += Mix(use.Role)
		}
		shapes[c] = s.Shape
		statements = append(statements, s)
	}
	return statements, whole
}

// describe returns the shape of n, and notes its parts and variables. path is a hash of where n lies in the statement.
// The operands of a commutative operator all get the same place, so their order does not change the shape.
func (s *Statement) describe(n *node, path uint64, own set) uint64 {
	switch {
	case n.kind == quoted:
		return uint64(quoted)
	case n.kind == name && own[n.text]:
		i := slices.IndexFunc(s.Uses, func(use Use) bool { return use.Variable == n.text })
		if i < 0 {
			i = len(s.Uses)
			s.Uses = append(s.Uses, Use{Variable: n.text})
		}
		s.Uses[i].Role += path
		return uint64(name)
	}
	hash := fnv.New64a()
	hash.Write([]byte(n.text))
	label := hash.Sum64()
	shape := label
	for i, operand := range n.operands {
		place := uint64(i)
		if commutative[n.text] {
			place = 0
		}
		shape += Mix(place, s.describe(operand, Mix(path, label, place), own))
	}
	if len(n.operands) > 0 && path != 0 && len(s.Parts) < mostParts {
		s.Parts = append(s.Parts, shape)
	}
	return shape
}

const mostParts = 8

// Mix hashes numbers in order, the same on every run and machine.
func Mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash = (hash + value + 1) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
		hash ^= hash >> 29
	}
	return hash
}
