package bank

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// PastedTest is a test in a Form. File is its input's, or "" for a new one. One that is left blank is removed,
// and one with no answer gets the solution's.
type PastedTest struct{ File, Input, Answer string }

func (t PastedTest) blank() bool { return strings.TrimSpace(t.Input+t.Answer) == "" }

// A form shows so many tests, each up to this size. The others are edited as files.
const (
	mostShown    = 60
	largestShown = 8 * units.KiB
)

func answerOf(input string) string { return strings.TrimSuffix(input, path.Ext(input)) + ".ok" }

func (e *Edit) showTests(f *Form) {
	tests := e.from.Tests(e.from.Seed)
	seen := map[string]bool{"": true}
	for _, test := range tests {
		if seen[test.InputFile] || len(f.Examples)+len(f.Tests) == mostShown {
			continue
		}
		seen[test.InputFile] = true
		input, inputFits := Text(e.folder, test.InputFile, largestShown)
		answer, answerFits := Text(e.folder, test.AnswerFile, largestShown)
		shown := (PastedTest{test.InputFile, input, answer})
		switch {
		case !inputFits || !answerFits && test.AnswerFile != "":
		case test.Example:
			f.Examples = append(f.Examples, shown)
		default:
			f.Tests = append(f.Tests, shown)
		}
	}
	var random int
	var special []string
	for _, block := range e.manifest.All("tests") {
		if isCounted(block) {
			count, _ := strconv.Atoi(cmp.Or(block.Text("count"), "1")) // it has loaded
			random += count
		} else if narrowing := specialOf(block); narrowing != "" {
			special = append(special, narrowing)
		}
		f.StatesPoints = f.StatesPoints || len(e.from.Groups) == 0 && statesPoints(block)
	}
	f.allStated = !e.sharesPoints() && e.from.MaxScore.Cmp(e.from.Total) >= 0
	f.Random = strconv.Itoa(random)
	f.Special = strings.Join(special, "\n")
	f.Unshown = len(tests) - len(f.Examples) - len(f.Tests) - random - len(special)
}

// isCounted reports whether a block says only how many tests to draw, and so is a number in a form.
func isCounted(block *manifest.Table) bool {
	return block.Only("count") || block.Only("count", "plan", "planned") && block.Has("count")
}

// specialOf is the narrowing of a block that has nothing else, and so is one line of a form.
func specialOf(block *manifest.Table) string {
	if narrowing := strings.TrimSpace(block.Text("with")); block.Only("with") && !strings.Contains(narrowing, "\n") {
		return narrowing
	}
	return ""
}

func statesPoints(block *manifest.Table) bool { return block.Has("points") && !holdsExamples(block) }

// sharesPoints reports whether any test takes its points from what the others leave.
func (e *Edit) sharesPoints() bool {
	return slices.ContainsFunc(e.manifest.All("tests"), func(block *manifest.Table) bool {
		return !block.Has("points") && !block.Has("splits") && !holdsExamples(block)
	})
}

func holdsExamples(block *manifest.Table) bool {
	points, err := units.ParsePoints(block.Text("points"))
	if block.Has("example") {
		return block.Text("example") == "true"
	}
	return block.Has("files") && err == nil && points.IsZero()
}

func (e *Edit) applyTests(was, f Form) error {
	err := cmp.Or(e.applyPasted(was.Examples, f.Examples, true), e.applyPasted(was.Tests, f.Tests, false))
	if err := cmp.Or(err, e.applyDrawn(was, f)); err != nil {
		return err
	}
	blocks := e.manifest.All("tests")
	removed := slices.ContainsFunc(f.Tests, PastedTest.blank)
	if was.StatesPoints && !f.ShareEqually && was.allStated && e.sharesPoints() && !removed {
		return i18n.Refuse(i18n.Invalid, "bank.no_points_left")
	}
	for _, block := range blocks {
		if f.ShareEqually && was.StatesPoints && statesPoints(block) {
			block.Set("points", "")
		}
	}
	if !slices.ContainsFunc(blocks, func(block *manifest.Table) bool { return !holdsExamples(block) }) {
		return i18n.Refuse(i18n.Invalid, "bank.no_tests")
	}
	return nil
}

func (e *Edit) applyPasted(was, now []PastedTest, example bool) error {
	for i, test := range now {
		known := slices.IndexFunc(was, func(other PastedTest) bool { return other.File == test.File })
		switch {
		case known >= 0 && test == was[known], known < 0 && test.blank():
			continue
		case test.blank():
			e.removeTest(test.File)
			continue
		case strings.TrimSpace(test.Answer) != "" || !e.needsAnswers():
		case example:
			return i18n.Refuse(i18n.Invalid, "bank.example_unanswered", "number", i+1)
		default:
			return i18n.Refuse(i18n.Invalid, "bank.test_unanswered", "number", i+1)
		}
		if known < 0 {
			test.File = e.addTest(example)
		}
		if known < 0 || test.Input != was[known].Input {
			e.write(test.File, []byte(withLineFeed(plaintext.PlainSpaces(test.Input))))
		}
		if known < 0 || test.Answer != was[known].Answer {
			e.writeText(answerOf(test.File), plaintext.PlainSpaces(test.Answer))
		}
	}
	return nil
}

func (e *Edit) needsAnswers() bool {
	return e.manifest.Get("", "model") == "" && e.manifest.Get("check", "interactor") == ""
}

// addTest finds a name for a new input, and makes problem.toml list it.
func (e *Edit) addTest(example bool) (name string) {
	folder := "tests"
	place := e.manifest.After("tests")
	if example {
		folder = "examples"
		place = e.manifest.Before("tests")
	}
	// No pattern for hidden tests may take in an example, nor the other way round.
	for e.has(folder) || e.lists(folder+"/0.in", !example) && len(folder) < 20 {
		folder += "_"
	}
	others, _ := fs.Glob(e.folder, folder+"/*") // the pattern is valid
	last := 0
	for _, other := range others {
		number, _ := strconv.Atoi(strings.TrimSuffix(path.Base(other), path.Ext(other))) // 0 for any other name
		last = max(last, number)
	}
	if name = fmt.Sprintf("%s/%d.in", folder, last+1); e.lists(name, example) {
		return name
	}
	block := e.manifest.Add("tests", place)
	block.Set("files", name)
	if len(others) == 0 {
		block.Set("files", folder+"/*.in")
	}
	if example {
		block.Set("points", 0)
	}
	return name
}

// lists reports whether a file of this name would be matched by a block of examples or, if example is false, by a
// block of hidden tests.
func (e *Edit) lists(name string, example bool) bool {
	return slices.ContainsFunc(e.manifest.All("tests"), func(block *manifest.Table) bool {
		return holdsExamples(block) == example && slices.ContainsFunc(block.Texts("files"), func(pattern string) bool {
			matched, _ := path.Match(cleanPath(pattern), name) // it has loaded
			return matched
		})
	})
}

func (e *Edit) removeTest(input string) {
	e.remove(input)
	e.remove(answerOf(input))
	matchesNothing := func(pattern string) bool {
		if e.has(cleanPath(pattern)) {
			return false
		}
		found, _ := fs.Glob(e.folder, cleanPath(pattern)) // it has loaded
		return !slices.ContainsFunc(found, func(name string) bool { return path.Ext(name) != ".ok" })
	}
	for _, block := range e.manifest.All("tests") {
		listed := block.Texts("files")
		switch left := slices.DeleteFunc(slices.Clone(listed), matchesNothing); {
		case len(left) == len(listed):
		case len(left) == 0:
			e.manifest.Remove(block)
		default:
			block.Set("files", left)
		}
	}
}

// applyDrawn changes the tests that are drawn from the description. If the description is removed, so are the
// random tests.
func (e *Edit) applyDrawn(was, f Form) error {
	const most = 1000
	random, err := strconv.Atoi(cmp.Or(f.Random, "0"))
	special := items(f.Special, "\n")
	switch described := blankAsEmpty(f.Description) != ""; {
	case err != nil || random < 0 || random+len(special) > most && f.Random+f.Special != was.Random+was.Special:
		return i18n.Refuse(i18n.Invalid, "bank.bad_count", "most", most)
	case !described && len(special) > 0:
		return i18n.Refuse(i18n.Invalid, "bank.no_description")
	case !described:
		random = 0
	case (random > 0 || len(special) > 0) && e.needsAnswers():
		return i18n.Refuse(i18n.Invalid, "bank.no_solution")
	}
	recount := strconv.Itoa(random) != was.Random
	if recount && e.from != nil && e.from.Task.Type == problems.OutputTask {
		drawn, _ := strconv.Atoi(was.Random) // the form wrote it
		e.recountOutputs(drawn, random)
		recount = false
	}
	for _, block := range e.manifest.All("tests") {
		narrowing := specialOf(block)
		if at := slices.Index(special, narrowing); at >= 0 {
			special = slices.Delete(special, at, at+1)
		} else if narrowing != "" || recount && isCounted(block) {
			e.manifest.Remove(block)
		}
	}
	if recount && random > 0 {
		block := e.manifest.Add("tests", e.manifest.After("tests"))
		block.Set("plan", "cover")
		block.Set("count", random)
	}
	for _, narrowing := range special {
		e.manifest.Add("tests", e.manifest.After("tests")).Set("with", narrowing)
	}
	return nil
}
