package numbered

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/protocol"
)

var checkerStem = regexp.MustCompile(`^(.*[-_.])?(verif.*|checker.*|check|eval|evaluator)$`)

func hasCheckerStem(f archive.File) bool {
	return checkerStem.MatchString(strings.ToLower(incoming.StemOf(f)))
}

func isNamedLikeChecker(f archive.File) bool {
	return hasCheckerStem(f) && !incoming.InFolder(f, "submissions")
}

// IsCompiledChecker reports whether f is named as a checker's executable.
func IsCompiledChecker(f archive.File) bool {
	return isNamedLikeChecker(f) && slices.Contains([]string{".exe", ".com", ".bin", ".class",
		""}, incoming.ExtensionOf(f))
}

// IsChecker reports whether f is named as a checker's source.
func (p Reader) IsChecker(f archive.File) bool { return isNamedLikeChecker(f) && p.IsSource(f) }

// FindChecker takes the checker among the files, unless --checker was given. implied returns the protocol
// that the format gives to a checker's name, in lower case and without its extension, or "".
func (p Reader) FindChecker(implied func(stem string) string) error {
	if p.Options.Checker != "" {
		return nil
	}
	sources := p.Matching(p.IsChecker)
	binaries := p.Matching(IsCompiledChecker)
	p.Use(binaries...)
	if hinted, found := p.Find(p.Hints.Checker); found && len(sources) < 2 {
		// The checker was guessed from its content, so it is used only if the jury's sources will be run to test the
		// guess.
		byName := implied
		if p.Options.Prove {
			implied = func(stem string) string { return cmp.Or(byName(stem), "oji") }
			sources = []archive.File{hinted}
		} else if len(sources) == 0 {
			p.Ask(questions.Checker, i18n.Text("import.reads_answers", "file", hinted.Name))
		}
	}
	isUnclear := len(sources) > 1 || len(sources) == 1 && implied(strings.ToLower(incoming.StemOf(sources[0]))) == ""
	switch {
	case isUnclear && p.Options.AmongMany:
		p.Ask(questions.Checker, i18n.Text("import.unclear_checker", "files", incoming.ListFiles(sources)))
	case len(sources) > 1:
		return i18n.Fail("import.numbered.several_checkers", "files", incoming.ListFiles(sources))
	case len(sources) == 1:
		chosen := cmp.Or(p.Options.Protocol, implied(strings.ToLower(incoming.StemOf(sources[0]))))
		if chosen == "" {
			return i18n.Fail("import.numbered.no_protocol",
				"file", sources[0].Name, "protocols", strings.Join(protocol.Names(), ", "))
		}
		return p.TakeChecker(sources[0], chosen)
	case len(binaries) > 0:
		p.Ask(questions.Checker, i18n.Text("import.compiled_checker", "files", incoming.ListFiles(binaries)))
	}
	return nil
}
