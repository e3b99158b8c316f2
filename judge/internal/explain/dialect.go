package explain

import (
	"context"
	"regexp"
)

// A dialect is what differs between the toolchains that a language's explain key can name.
type dialect struct {
	prose *regexp.Regexp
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
		return dialect{cProse, gccError, gccRules, cStreams, examineGCC}
	case "fpc":
		return dialect{pascalProse, pascalError, pascalRules, pascalStreams, examinePascal}
	case "python":
		return dialect{pythonProse, pythonError, pythonRules, pythonStreams, examinePython}
	case "java":
		return dialect{prose: cProse, firstError: gccError, rules: javaRules, examine: javaTrace.examine}
	case "go":
		return dialect{prose: cProse, firstError: goError, examine: goTrace.examine}
	case "rust":
		return dialect{prose: cProse, firstError: rustError, examine: rustTrace.examine}
	default:
		return dialect{prose: cProse, firstError: gccError}
	}
}
