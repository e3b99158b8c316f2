// Package explain finds why a source fails, and on which line. It reads the compiler's log, reads the source, and
// runs a second, checked build in the sandbox. It knows no task type and no checker, and no verdict depends on it.
package explain

import (
	"slices"

	"arbitru/judge/message"
)

// Kind is a family of faults.
type Kind string

// The kinds.
const (
	Syntax        Kind = "syntax"
	Index         Kind = "index"
	Overflow      Kind = "overflow"
	Division      Kind = "division"
	Uninitialised Kind = "uninitialised"
	Return        Kind = "return"
	Pointer       Kind = "pointer"
	Recursion     Kind = "recursion"
	Time          Kind = "time"
	Memory        Kind = "memory"
	IO            Kind = "io"
	Exception     Kind = "exception"
)

// Finding is one fault. Name is always a word of the source, never one that the program printed.
type Finding struct {
	Kind Kind
	Line int
	Name string
	Text message.Text
	// Test and Example are those of the case that showed it, if one did.
	Test    string
	Example bool
}

// mostFindings is as many as a beginner will read. It also bounds what a program can signal of a hidden test.
const mostFindings = 4

// distinct keeps the first finding of each kind on each line.
func distinct(findings []Finding) (kept []Finding) {
	for _, f := range findings {
		same := func(other Finding) bool {
			return other.Kind == f.Kind && other.Line == f.Line && (f.Kind != Memory || other.Name == f.Name)
		}
		if len(kept) < mostFindings && !slices.ContainsFunc(kept, same) {
			kept = append(kept, f)
		}
	}
	return kept
}

// say words a finding.
func say(code string, args ...message.Arg) message.Text { return message.New("explain."+code, args...) }

// at makes a finding about a line.
func at(kind Kind, line int, code string, args ...message.Arg) Finding {
	return Finding{Kind: kind, Line: line, Text: say(code, args...)}
}

// about makes a finding about a variable or a function, whose name may be unknown.
func about(name string, kind Kind, line int, code string, args ...message.Arg) Finding {
	f := at(kind, line, code, append(args, message.Public("name", name))...)
	f.Name = name
	return f
}
