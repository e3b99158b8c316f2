// Package protocol owns the table of checker protocols: how each judge's checkers
// are called, and how they answer. It runs nothing, and knows no problem folder.
package protocol

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"arbitru/problems/units"
)

// Protocol is one entry of the table.
type Protocol struct {
	Name string
	Call func(Test) Call
	// Read fails if the checker or interactor did not answer as the protocol says.
	Read func(Reply) (Ruling, error)
	// Interact calls an interactor. It is nil if the protocol has none.
	// If it names an Output, the interactor writes that file, for a checker to read.
	Interact func(Test) Call

	// Compares is set if the protocol may be named without a checker. Kattis's default comparison is then used.
	Compares bool
	// These say which other fields of Test the protocol uses. The problem's digest must cover those.
	UsesFlags, UsesScale, UsesProblemName, UsesNumber bool
}

// The names of a checker's files in its box, where the protocol leaves them open.
const input, output, answer = "input", "output", "answer"

// A new protocol also needs its reply read in C, by the adapter that exports carry. A test there says so.
var table = []Protocol{
	{
		Name: "testlib", Call: callTestlib, Read: readTestlib,
		Interact: byArguments(input, output, answer), UsesScale: true, UsesFlags: true,
	},
	{Name: "cms", Call: byArguments(input, answer, output), Read: readCMS},
	{Name: "kattis", Call: callKattis, Read: readKattis, Interact: callKattis, Compares: true, UsesFlags: true},
	{Name: "kilonova-legacy", Call: byArguments(output, answer, input), Read: readPercent},
	{Name: "infoarena", Call: byNames, Read: readInfoarena, UsesProblemName: true},
	{Name: "oji", Call: callOJI, Read: readOJI, UsesProblemName: true, UsesNumber: true},
}

// Names lists the protocols, the most usual first.
func Names() (names []string) {
	for _, p := range table {
		names = append(names, p.Name)
	}
	return names
}

// Named returns the zero Protocol if there is none of that name.
func Named(name string) Protocol {
	for _, p := range table {
		if p.Name == name {
			return p
		}
	}
	return Protocol{}
}

// Test is all that a protocol may know of a test.
type Test struct {
	// InputFile and OutputFile are the submission's, or "" for the standard streams.
	ProblemName, InputFile, OutputFile string
	Number                             int
	Points                             units.Points
	Flags                              []string
	Scale                              string
}

// Call gives a checker's arguments and the names of its files. If Output is "", the submission's output comes on
// standard input.
type Call struct {
	Args                  []string
	Input, Output, Answer string
}

func byArguments(order ...string) func(Test) Call {
	return func(Test) Call { return Call{order, input, output, answer} }
}

// callTestlib passes flags such as --group, which testlib's checkers take and its interactors do not.
func callTestlib(t Test) Call {
	return Call{append([]string{input, output, answer}, t.Flags...), input, output, answer}
}

// callKattis makes the box itself the feedback folder.
func callKattis(t Test) Call {
	return Call{Args: append([]string{input, answer, "./"}, t.Flags...), Input: input, Answer: answer}
}

func byNames(t Test) Call {
	in, out := cmp.Or(t.InputFile, t.ProblemName+".in"), cmp.Or(t.OutputFile, t.ProblemName+".out")
	return Call{Input: in, Output: out, Answer: strings.TrimSuffix(out, path.Ext(out)) + ".ok"}
}

func callOJI(t Test) Call {
	call := byNames(t)
	call.Args = []string{strconv.Itoa(t.Number), wholePoints(t.Points).Exact()}
	return call
}

// wholePoints is what a checker that counts in whole points is told a test is worth. A test that is worth nothing, or a
// fraction, is said to be worth 100, and the checker's reply is scaled.
func wholePoints(worth units.Points) units.Points {
	isFraction := strings.Contains(worth.Exact(), "/")
	if worth.IsZero() || isFraction {
		return units.Ratio(100, 1)
	}
	return worth
}
