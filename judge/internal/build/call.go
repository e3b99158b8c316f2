package build

import (
	"context"
	"errors"
	"maps"
	"strings"

	"arbitru/problems/signature"
)

// A function in C++ whose grader was written from its signature is not compiled by itself. One of the problem's files
// includes it and passes the grader's call on, so that the compiler, and not the linker, decides whether it fits.

// isCalled reports whether the submission is built that way.
func (f Files) isCalled() bool {
	return f.host != nil && f.host.problem.Task.Function != nil && !f.family.Interpreted
}

// linkThroughCall is link for such a function.
func (f *Files) linkThroughCall() {
	f.host.apart = []string{signature.CppGraderFile}
	delete(f.Texts, signature.CppGraderFile)
	f.Main = signature.CallFile
	f.units = f.unitsAmong(f.Own)
}

// usualOpening is what school sites put above a pupil's function.
const usualOpening = "#include <bits/stdc++.h>\nusing namespace std;\n"

// compileAsInSchool tries a rejected function again under the usual includes. It is first compiled without them, since
// they take names, such as count, that a complete source may use for itself.
func (b *Builder) compileAsInSchool(ctx context.Context, t *Toolchain, files Files, alone *Error) (product, error) {
	if !files.conceal(alone.Log).OwnError {
		return product{}, alone
	}
	files.Texts = maps.Clone(files.Texts)
	files.Texts[files.Main] = usualOpening + files.Texts[files.Main]
	built, err := b.compileInSomeWay(ctx, t, files, b.shortcuts(ctx, t, files.opening()))
	// Of two failures, the one with fewer errors is nearer to what the pupil meant.
	if failure, ok := errors.AsType[*Error](err); ok && errorsIn(failure.Log) > errorsIn(alone.Log) {
		return product{}, alone
	}
	return built, err
}

func errorsIn(log string) int { return strings.Count(log, "error:") }
