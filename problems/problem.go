// Package problems owns the problem folder: what problem.toml means, which
// tests it gives, and the built-in folders. It reads files and runs no program,
// and no code in it depends on a problem's name.
package problems

import (
	"io"
	"io/fs"
	"time"

	"arbitru/problems/units"
	"arbitru/testgen"
)

// Problem is a loaded problem folder. Treat it as read-only. Every file name in
// it is a slash-separated path in FS, and was a regular file when loaded.
type Problem struct {
	Name  string // safe as a file name
	Title string // the name, if problem.toml gives none
	Seed  int64  // the seed to give Tests unless the user asks for another
	// Tags are labels to find it by, in the order written, each once.
	Tags []string

	FS  fs.FS
	Dir string // the folder's absolute path if Open found it on disk, else ""

	Task   Task
	IO     IO
	Limits Limits
	Check  Check
	// BuildFlags holds, by language id, what is added to a language's own flags for solutions and submissions.
	BuildFlags map[string][]string

	Model     *Program // nil only if every test has an answer file, or there is an interactor
	Validator *Program // nil if there is none
	// Description is nil if there is none. Its line 1 is DescriptionLine of problem.toml.
	Description     *testgen.Description
	DescriptionLine int

	Groups    []Group
	Claims    []Claim
	Solutions []Solution

	// PairsTests is set if the tests that one guess would pass get partners.
	PairsTests bool
	// FreePoints go to every submission that gets a score, even one that does not compile.
	FreePoints units.Points
	// MaxScore is the points of all tests and groups together, with FreePoints.
	MaxScore units.Points
	// Total is what they are meant to add up to: 100 unless problem.toml says otherwise.
	Total units.Points
	// Digest, in hexadecimal, changes with anything that can change a verdict or
	// a score under Seed, and not with titles, tags, statements, comments or, unless
	// tests are paired, claims.
	Digest string

	blocks []block
	closer io.Closer
}

// IO names the files that a submission reads and writes. "" is the standard stream.
type IO struct{ Input, Output string }

// Limits apply to a submission on each test.
type Limits struct {
	Time   time.Duration
	Memory units.Bytes
	Output units.Bytes
	Source units.Bytes // 0 if the problem sets none
	Stack  units.Bytes // 0 if the stack may grow to the memory limit
}

// Check says how an output is compared with the answer. At most one of Lines,
// Tolerance and Protocol is set; with none, tokens must match.
type Check struct {
	Lines     []units.Points // each line's share of a test; they add up to 1
	Tolerance float64        // for real numbers, absolute or relative

	// Protocol is how Program and Interactor are run: one of protocol.Names. With
	// neither of them it is "", or "kattis" for Kattis's default comparison.
	Protocol string
	// Program is the checker. Beside a testlib Interactor it checks what that wrote.
	Program    *Program
	Interactor *Program
	// Scale is what testlib's "points X" counts: "fraction", "percent" or
	// "points". It is "" under other protocols.
	Scale string
}

// Program is a model, generator, validator, checker or interactor: a source
// File, or for a model the Builtin name of a solution in package reference.
type Program struct {
	File    string
	Builtin string
	// Headers are the .h and .hpp files beside File and at the top of the folder,
	// such as testlib.h. No two have the same base name.
	Headers []string
	// Digest covers the source, its extension and its headers, or the built-in name.
	Digest string
}

// Group is a set of tests that are scored together.
type Group struct {
	Name   string
	Points units.Points
	Needs  []string
	// Tests holds ascending indexes into the result of Problem.Tests: the group's
	// own tests and those of every group that it needs, directly or not.
	Tests []int
	// Rule is "worst": Points times the lowest share of any of Tests; "all": Points
	// only if all of Tests are fully right; or "sum": Points is 0, and the tests
	// that list the group keep their own points unless one of Tests earns 0;
	// or "each": Points is 0, and its tests keep their own points whatever the others earn.
	Rule string
	// With is a narrowing of the description that the tests which list the group must fit, or "".
	With string
}

// Claim states that the tests for which a condition holds are worth exactly Points.
type Claim struct {
	Points    units.Points
	Holds     string         // the condition as written
	Condition *testgen.Claim // for Description.Validate
	Line      int            // in problem.toml
}

// Solution is a source with its expected result. At least one expectation is stated.
type Solution struct {
	File    string        // or a folder: a program of several files, or an output task's outputs
	Verdict string        // "" if not stated; "RE|MLE" allows either
	Score   *units.Points // nil if not stated
	// Groups holds the verdicts stated for groups, by name, in the same form as Verdict.
	Groups map[string]string
	Line   int // in problem.toml
}

// Close releases the folder of a problem that Open found on disk. FS is
// unusable afterwards.
func (p *Problem) Close() error {
	if p.closer == nil {
		return nil
	}
	return p.closer.Close()
}
