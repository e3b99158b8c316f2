package explain

import (
	"context"

	"arbitru/judge/internal/lexical"
)

// A dialect is what differs between the toolchains that a language's explain key can name.
type dialect struct {
	syntax *lexical.Syntax
	// firstError reads a compiler's log, and rules put its words plainly.
	firstError func(log, file string) complaint
	rules      []rule
	streams    streams
	// examine runs the source on a case.
	examine func(context.Context, *inquiry, Case) ([]Finding, error)
}

// dialectOf gives a language that names none a dialect that reads only the usual FILE:LINE: error.
func dialectOf(name string) dialect {
	switch name {
	case "gcc":
		return dialect{lexical.C, gccError, gccRules, cStreams, examineGCC}
	case "fpc":
		return dialect{lexical.Pascal, pascalError, pascalRules, pascalStreams, examinePascal}
	case "python":
		return dialect{lexical.Python, pythonError, pythonRules, pythonStreams, examinePython}
	case "java":
		return dialect{syntax: lexical.C, firstError: gccError, rules: javaRules, examine: javaTrace.examine}
	case "go":
		return dialect{syntax: lexical.Go, firstError: goError, examine: goTrace.examine}
	case "rust":
		return dialect{syntax: lexical.Rust, firstError: rustError, examine: rustTrace.examine}
	default:
		return dialect{syntax: lexical.C, firstError: gccError}
	}
}
