//go:build ruleguard

// Package gorules has the project's own rules for golangci-lint, which .golangci.yml names. It is in no binary.
// The first clause of an if gives a value to what the condition tests, and does nothing else.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// A pattern must spell out each way in which an if can go on.
const (
	alone      = ` { $*_ }`
	withElse   = ` { $*_ } else { $*_ }`
	withElseIf = ` { $*_ } else if $*_ { $*_ }`
	withBoth   = ` { $*_ } else if $*_ { $*_ } else { $*_ }`
)

func unrelatedStatement(m dsl.Matcher) {
	m.Match(
		`if $first; $_`+alone, `if $first; $_`+withElse,
		`if $first; $_`+withElseIf, `if $first; $_`+withBoth,
	).
		Where(!m["first"].Node.Is("AssignStmt") || m["first"].Text.Matches(`^[^=]*[-+*/%&|^<>]=`)).
		At(m["first"]).
		Report("this statement is no part of the condition; give it a line of its own")
}

func untestedValue(m dsl.Matcher) {
	m.Match(
		`if $a := $_; $test`+alone, `if $a := $_; $test`+withElse,
		`if $a := $_; $test`+withElseIf, `if $a := $_; $test`+withBoth,
		`if $a = $_; $test`+alone, `if $a = $_; $test`+withElse,
		`if $a = $_; $test`+withElseIf, `if $a = $_; $test`+withBoth,
	).
		Where(!m["test"].Contains("$a")).
		At(m["a"]).
		Report("the condition does not test $a; give it a line of its own")
}

func untestedValues(m dsl.Matcher) {
	m.Match(
		`if $a, $b := $*_; $test`+alone, `if $a, $b := $*_; $test`+withElse,
		`if $a, $b := $*_; $test`+withElseIf, `if $a, $b := $*_; $test`+withBoth,
		`if $a, $b = $_; $test`+alone, `if $a, $b = $_; $test`+withElse,
		`if $a, $b = $_; $test`+withElseIf, `if $a, $b = $_; $test`+withBoth,
	).
		Where(!m["test"].Contains("$a") && !m["test"].Contains("$b")).
		At(m["a"]).
		Report("the condition tests neither $a nor $b; give them a line of their own")
}

func severalAssignments(m dsl.Matcher) {
	m.Match(
		`if $a, $*_ = $_, $_, $*_; $_`+alone, `if $a, $*_ = $_, $_, $*_; $_`+withElse,
		`if $a, $*_ = $_, $_, $*_; $_`+withElseIf, `if $a, $*_ = $_, $_, $*_; $_`+withBoth,
	).
		At(m["a"]).
		Report("these are several assignments; give each a line of its own")
}
