//go:build ruleguard

// Package gorules has the project's own rules for golangci-lint, which .golangci.yml names. It is in no binary.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// The first clause of an if gives a value to what the condition tests, and does nothing else.

func ifWithUnrelatedStatement(m dsl.Matcher) {
	m.Match(`if $first; $_ { $*_ }`, `if $first; $_ { $*_ } else $_`).
		Where(!m["first"].Node.Is("AssignStmt") || m["first"].Text.Matches(`^[^=]*[-+*/%&|^<>]=`)).
		At(m["first"]).
		Report("this statement is no part of the condition; give it a line of its own")
}

func ifWithUntestedValue(m dsl.Matcher) {
	m.Match(
		`if $a := $_; $test { $*_ }`, `if $a := $_; $test { $*_ } else $_`,
		`if $a = $_; $test { $*_ }`, `if $a = $_; $test { $*_ } else $_`,
	).
		Where(!m["test"].Contains("$a")).
		At(m["a"]).
		Report("the condition does not test $a; give it a line of its own")
	m.Match(
		`if $a, $b := $*_; $test { $*_ }`, `if $a, $b := $*_; $test { $*_ } else $_`,
		`if $a, $b = $_; $test { $*_ }`, `if $a, $b = $_; $test { $*_ } else $_`,
	).
		Where(!m["test"].Contains("$a") && !m["test"].Contains("$b")).
		At(m["a"]).
		Report("the condition tests neither $a nor $b; give them a line of their own")
}

func ifWithSeveralAssignments(m dsl.Matcher) {
	m.Match(`if $a, $*_ = $_, $_, $*_; $_ { $*_ }`, `if $a, $*_ = $_, $_, $*_; $_ { $*_ } else $_`).
		At(m["a"]).
		Report("these are several assignments; give each a line of its own")
}
