// Package numbered reads what several formats share: tests as numbered pairs of files,
// a score file, and a checker among them. It does not know which format it is reading.
package numbered

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
)

// Reader reads numbered tests into a problem.
type Reader struct{ *incoming.Problem }

var plainStatement = regexp.MustCompile(`^(?:attachments/)?statement(?:[.-]([a-z]{2,3}))?\.md$`)

// answerExtensions are in order of trust: beside a .ok, a .out is some program's output.
var answerExtensions = []string{".ok", ".ko", ".ans", ".a", ".sol", ".output", ".out", ".o"}

var prefixed = regexp.MustCompile(`^(?i)(input|output)[._-]?(\d+)(?:\.txt)?$`)

func hasPrefixRole(f archive.File, role string) bool {
	match := prefixed.FindStringSubmatch(path.Base(f.Name))
	return match != nil && strings.EqualFold(match[1], role)
}

// IsInput reports whether f is named as a test's input.
func IsInput(f archive.File) bool {
	return incoming.ExtensionOf(f) == ".in" || incoming.ExtensionOf(f) == ".input" || hasPrefixRole(f, "input")
}

// AffectsScores reports whether f is named as an input, an answer, a score file or a checker.
func AffectsScores(f archive.File) bool {
	return IsInput(f) || answerRank(f) >= 0 || IsScoreFile(f) || hasCheckerStem(f)
}

// answerRank is lower for a likelier answer, and -1 for any other file.
func answerRank(f archive.File) int {
	if hasPrefixRole(f, "output") {
		return len(answerExtensions)
	}
	return slices.Index(answerExtensions, incoming.ExtensionOf(f))
}

// testKey is what an input's name shares with its answer's.
func testKey(f archive.File) string {
	if match := prefixed.FindStringSubmatch(path.Base(f.Name)); match != nil {
		return match[2]
	}
	return strings.ToLower(incoming.StemOf(f))
}

// ReadTests finds the tests of a layout that has no tree, in order and with their
// numbers, and the problem's name if theirs give it. With byBytes, tests whose names
// hold no numbering are in the order of those names' bytes, and none is left out as a stray.
func (p Reader) ReadTests(byBytes bool) (name string, err error) {
	candidates := p.Matching(func(f archive.File) bool {
		return !incoming.InFolder(f, "attachments") && !incoming.InFolder(f, "submissions")
	})
	inputs, answers := map[string][]archive.File{}, map[string][]archive.File{}
	for _, f := range candidates {
		key := testKey(f)
		if IsInput(f) {
			inputs[key] = append(inputs[key], f)
		} else if answerRank(f) >= 0 {
			answers[key] = append(answers[key], f)
		}
	}
	if len(inputs) == 0 {
		return "", incoming.ErrNoTests
	}
	numbers, err := p.numberTests(slices.Sorted(maps.Keys(inputs)), byBytes)
	if err != nil {
		return "", err
	}
	var unanswered []archive.File
	for _, n := range numbers.tests {
		if same := inputs[n.key]; len(same) > 1 {
			return "", i18n.Fail("import.numbered.same_test", "files", incoming.ListFiles(same))
		}
		t := &incoming.Test{ID: n.id, Input: inputs[n.key][0], Stem: fmt.Sprint("tests/", n.id)}
		if !numbers.fromNames {
			t.Stem = strings.TrimSuffix(t.Stem+"-"+incoming.Slug(n.key), "-")
		}
		if t.Answer, err = bestAnswer(t.Input, answers[n.key]); err != nil {
			return "", err
		} else if t.Answer.Name == "" {
			unanswered = append(unanswered, t.Input)
		}
		p.Use(t.Input, t.Answer)
		p.Tests = append(p.Tests, t)
	}
	if len(unanswered) > 0 {
		return "", incoming.NoAnswers(unanswered)
	}
	for _, f := range candidates {
		if key := testKey(f); answerRank(f) >= 0 && inputs[key] == nil && numbers.fits(key) {
			return "", i18n.Fail("import.numbered.no_input", "file", f.Name)
		}
	}
	if !incoming.IsGeneric(numbers.name) {
		p.Name = numbers.name
		p.IOName = numbers.name
		p.IOFrom = i18n.Text("import.io.test_names")
	}
	p.CopyStatements(plainStatement)
	return numbers.name, nil
}

// bestAnswer prefers the input's own folder, then the likelier extension.
func bestAnswer(input archive.File, answers []archive.File) (archive.File, error) {
	rank := func(f archive.File) int {
		if path.Dir(f.Name) != path.Dir(input.Name) {
			return answerRank(f) + len(answerExtensions) + 1
		}
		return answerRank(f)
	}
	slices.SortStableFunc(answers, func(a, b archive.File) int { return rank(a) - rank(b) })
	switch {
	case len(answers) == 0:
		return archive.File{}, nil
	case len(answers) > 1 && rank(answers[0]) == rank(answers[1]):
		return archive.File{}, i18n.Fail("import.numbered.several_answers",
			"files", incoming.ListFiles(answers[:2]), "input", input.Name)
	default:
		return answers[0], nil
	}
}
