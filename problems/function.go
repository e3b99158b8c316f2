package problems

import (
	"errors"
	"path"
	"slices"
	"testing/fstest"

	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/signature"
)

// generatedFolder holds the files that are written from a signature. They can be opened in a problem's FS, but no
// listing shows them, so a copy of the folder never has them.
const generatedFolder = ".generated/"

// CallFile is the one among a signature's Files that only this judge can build.
const CallFile = generatedFolder + signature.CallFile

// signatureKeys are those that mean something only beside a signature.
var signatureKeys = []string{"index_from", "changes"}

// sourceFor gives the name that a submission is saved under, where the graders are ours and so any name will do.
func (l *loader) sourceFor(t tomlfile.Table) string {
	if t.Has("source") {
		return t.Text("source")
	}
	if signature.CanBeSource(l.Name) {
		return l.Name
	}
	return "solution"
}

// readSignature adds the graders and the starting sources of a function. It needs the description and [check].
func (l *loader) readSignature() {
	t := l.top.Table("task")
	if !t.Has("signature") {
		return
	}
	request := l.signatureRequest(t)
	if t.Err() != nil {
		return
	}
	function, err := signature.New(request)
	if fault, ok := errors.AsType[*signature.Fault](err); ok {
		t.Fail(fault.Key, "quote", "words", fault.Reason)
		return
	}
	task := &l.Task
	task.Function, task.Source = function, request.Source
	task.Signatures = map[string][]string{"cpp": {function.Cpp.Signature}, "python": {function.Python.Signature}}
	task.Files = []string{
		l.generate(signature.CppGraderFile, function.Cpp.Grader),
		l.generate(signature.CallFile, function.Call),
		l.generate(signature.PythonGraderFile, function.Python.Grader),
	}
	task.Digest = l.taskDigest()
	l.offerStarter(".cpp", function.Cpp.Starter)
	l.offerStarter(".py", function.Python.Starter)
	l.tolerateReals(t, function.Tolerance)
}

func (l *loader) signatureRequest(t tomlfile.Table) signature.Request {
	for _, key := range [...]string{"files", "signatures"} {
		if t.Has(key) {
			t.Fail(key, "loader.beside_signature", "key", key)
		}
	}
	if l.Check.Interactor != nil {
		t.Fail("signature", "loader.signature_interactor")
	}
	request := signature.Request{
		Signature: t.Text("signature"), Description: l.Description, FromOne: t.Integer("index_from", 0, 1) == 1,
		Forbid: l.Task.Rules.Forbid, Source: l.sourceFor(t),
		InputFile: l.IO.Input, OutputFile: l.IO.Output, Tolerance: l.Check.Tolerance,
	}
	if t.Has("changes") {
		request.Changes = append([]string{}, t.Scalars("changes")...)
	}
	if !signature.CanBeSource(request.Source) {
		failSource(t, request.Source)
	}
	return request
}

// generate adds a file to the problem, and returns its name there.
func (l *loader) generate(name, content string) string {
	name = generatedFolder + name
	l.pinned.generated[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	l.digests[name] = digestOf(content)
	return name
}

// offerStarter gives way to the setter's own starting source.
func (l *loader) offerStarter(extension, content string) {
	task := &l.Task
	if !slices.ContainsFunc(task.Start, func(name string) bool { return path.Ext(name) == extension }) {
		task.Start = append(task.Start, l.generate(task.Source+extension, content))
	}
}

// tolerateReals sets a tolerance for a function that gives real numbers, unless [check] has a way of its own.
func (l *loader) tolerateReals(t tomlfile.Table, tolerance float64) {
	switch c := &l.Check; {
	case tolerance == 0, c.Tolerance > 0, c.Protocol != "":
	case c.Lines != nil:
		t.Fail("signature", "loader.reals_by_line")
	default:
		c.Tolerance = tolerance
	}
}
