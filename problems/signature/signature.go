// Package signature turns a function's signature, in C++ or in Python, into the graders and the starting sources of
// both languages. It reads no file and runs nothing.
//
// The graders are part of a problem's digest, and decide its marks. What they are for a given Request must therefore
// never change; a test pins them.
package signature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/testgen"
)

// Request is what a problem says of its function. Only Signature is needed.
type Request struct {
	Signature string
	// Description, if there is one, says where each parameter is in the input.
	Description *testgen.Description
	// FromOne puts the first value of each C++ array at index 1.
	FromOne bool
	// Changes lists the arrays and texts that are checked after the call, such as "a" or "b[m][n]".
	// If it is nil, the signature decides.
	Changes []string
	// Forbid holds the names that a submission may not use, and so a starting source may not either.
	Forbid []string

	// Source is the name that a submission is saved under, with no extension.
	Source string
	// InputFile and OutputFile are "" for the standard streams.
	InputFile, OutputFile string
	// Tolerance is the problem's own, or 0.
	Tolerance float64
}

// Function is all that follows from a Request.
type Function struct {
	Name        string
	Cpp, Python Language
	// Call is the C++ source that includes a submission, and lets the grader call any harmless variant of the function.
	Call string

	// Reads names the values of a test's input, in order.
	Reads []string
	// Writes names those of its answer that follow the function's result, in order.
	Writes []string
	// HasResult is set if an answer starts with what the function returns. If there is neither that nor anything in
	// Writes, the answer is what the function prints.
	HasResult bool
	// AssumesChanges is set if Writes is only what a void function could change. If the model prints, that is doubtful.
	AssumesChanges bool
	// Returns names the parameters whose values a function in Python returns. They follow the function's own result,
	// if ReturnsResult is set. It is nil if the signature was written in Python, which then says that itself.
	Returns       []string
	ReturnsResult bool
	// InPlace names the lists that a function in Python must change.
	InPlace []string
	// FirstIndex is "0" or "1" if the function has an array of C++, and otherwise "".
	FirstIndex string
	// Tolerance is what suits the real numbers of an answer, or 0 if it has none.
	Tolerance float64
}

// ReadsInOrder lists Reads for a person.
func (f *Function) ReadsInOrder() string { return strings.Join(f.Reads, ", ") }

// Language is a function's texts in one language.
type Language struct{ Signature, Starter, Grader string }

// The keys of problem.toml that a Fault can be of.
const (
	signatureKey = "signature"
	changesKey   = "changes"
	indexKey     = "index_from"
	forbidKey    = "forbid"
)

// Fault is what is unsupported or ambiguous in a Request. Every error of New is one.
type Fault struct {
	// Key is the key under [task] to correct: signature, changes, index_from or forbid.
	Key    string
	Reason message.Text
}

func (f *Fault) Error() string { return f.Reason.Clauses() }

// Message gives the fault in any language.
func (f *Fault) Message() message.Text { return f.Reason }

func errorAt(key, code string, pairs ...any) error { return &Fault{key, message.With(code, pairs...)} }

func fail(code string, pairs ...any) error { return errorAt(signatureKey, code, pairs...) }

// quoted shows what a user wrote, however long or odd.
func quoted(written string) string { return fmt.Sprintf("%.60q", written) }

const (
	longestSignature = 1000
	mostParameters   = 20
)

var pythonSigns = regexp.MustCompile(`^\s*(?:def\s|\w+\s*\(.*(?:->|\w\s*:\s*\w))`)

// New reads a signature, and writes what is made of it.
func New(r Request) (*Function, error) {
	if len(r.Signature) > longestSignature {
		return nil, fail("signature.too_long", "characters", longestSignature, "parameters", mostParameters)
	}
	// A signature is often pasted from a textbook or a web page.
	r.Signature = plaintext.PlainSpaces(r.Signature)
	parse := parseCpp
	if pythonSigns.MatchString(r.Signature) {
		parse = parsePython
	}
	f, err := parse(r.Signature)
	if err != nil {
		return nil, err
	}
	f.Request = r
	for _, step := range []func() error{f.checkNames, f.findInputs, f.findOutputs, f.checkIndex} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f.written(), nil
}

func (f *function) checkIndex() error {
	if f.FromOne && !f.hasArrays() {
		return errorAt(indexKey, "signature.nothing_to_index")
	}
	return nil
}

func (f *function) written() *Function {
	written := &Function{
		Name: f.name, Call: f.cppCall(),
		Cpp:    Language{f.cppSignature(), f.cppStarter(), f.cppGrader()},
		Python: Language{f.pythonSignature(true), f.pythonStarter(), f.pythonGrader()},

		Reads: namesOf(f.inputs), HasResult: f.result != nil, Tolerance: f.tolerance(),
		ReturnsResult: slices.Contains(f.returned(), f.result), AssumesChanges: f.assumesChanges,
	}
	for _, p := range f.outputs() {
		if p == f.result {
			continue
		}
		written.Writes = append(written.Writes, p.name)
		if !f.isReturned(p) && p.rank > 0 {
			written.InPlace = append(written.InPlace, p.name)
		} else if f.isReturned(p) && !f.inPython {
			written.Returns = append(written.Returns, p.name)
		}
	}
	if f.hasArrays() {
		written.FirstIndex = fmt.Sprint(f.firstIndex())
	}
	return written
}
