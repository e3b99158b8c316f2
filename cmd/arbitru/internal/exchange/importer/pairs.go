package importer

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/archive"
)

// answerExtensions are in order of trust: beside a .ok, a .out is some program's output.
var answerExtensions = []string{".ok", ".ko", ".ans", ".a", ".sol", ".output", ".out"}

var prefixed = regexp.MustCompile(`^(?i)(input|output)[._-]?(\d+)(?:\.txt)?$`)

func hasPrefixRole(f archive.File, role string) bool {
	match := prefixed.FindStringSubmatch(path.Base(f.Name))
	return match != nil && strings.EqualFold(match[1], role)
}

func isInput(f archive.File) bool {
	return extensionOf(f) == ".in" || extensionOf(f) == ".input" || hasPrefixRole(f, "input")
}

// answerRank is lower for a likelier answer, and -1 for any other file.
func answerRank(f archive.File) int {
	if hasPrefixRole(f, "output") {
		return len(answerExtensions)
	}
	return slices.Index(answerExtensions, extensionOf(f))
}

// testKey is what an input's name shares with its answer's.
func testKey(f archive.File) string {
	if match := prefixed.FindStringSubmatch(path.Base(f.Name)); match != nil {
		return match[2]
	}
	return strings.ToLower(stemOf(f))
}

// pairTests finds the tests of a layout that has no tree, in order and with their
// numbers, and the problem's name if theirs give it.
func (p *plan) pairTests() (name string, err error) {
	candidates := p.matching(func(f archive.File) bool { return !inFolder(f, "attachments") && !inFolder(f, "submissions") })
	inputs, answers := map[string][]archive.File{}, map[string][]archive.File{}
	for _, f := range candidates {
		if key := testKey(f); isInput(f) {
			inputs[key] = append(inputs[key], f)
		} else if answerRank(f) >= 0 {
			answers[key] = append(answers[key], f)
		}
	}
	if len(inputs) == 0 {
		return "", ErrNoTests
	}
	numbers, err := p.numberTests(slices.Sorted(maps.Keys(inputs)))
	if err != nil {
		return "", err
	}
	var unanswered []archive.File
	for _, n := range numbers.tests {
		if same := inputs[n.key]; len(same) > 1 {
			return "", fmt.Errorf("%s are inputs of the same test; name the folder of one problem, with one copy of each test", listFiles(same))
		}
		t := &test{id: n.id, input: inputs[n.key][0], stem: fmt.Sprint("tests/", n.id)}
		if !numbers.fromNames {
			t.stem = strings.TrimSuffix(t.stem+"-"+slug(n.key), "-")
		}
		if t.answer, err = bestAnswer(t.input, answers[n.key]); err != nil {
			return "", err
		} else if t.answer.Name == "" {
			unanswered = append(unanswered, t.input)
		}
		p.use(t.input, t.answer)
		p.tests = append(p.tests, t)
	}
	if len(unanswered) > 0 {
		return "", noAnswers(unanswered)
	}
	for _, f := range candidates {
		if key := testKey(f); answerRank(f) >= 0 && inputs[key] == nil && numbers.fits(key) {
			return "", fmt.Errorf("the answer %q has no input; add the input, or remove the answer", f.Name)
		}
	}
	return numbers.name, nil
}

func noAnswers(inputs []archive.File) error {
	return fmt.Errorf("there is no answer for %s; add a file of the same name that ends in .ok or .ans, or remove the input", listFiles(inputs))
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
		return archive.File{}, fmt.Errorf("%s could each be the answer for %q; keep one", listFiles(answers[:2]), input.Name)
	default:
		return answers[0], nil
	}
}
