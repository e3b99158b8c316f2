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
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// PastedTest is a test in a Form. File is its input's, or "" for a new one. One that is left blank is removed,
// and one with no answer gets the solution's. Subtask is the ID of its subtask, if any.
type PastedTest struct{ File, Input, Answer, Subtask string }

func (t PastedTest) blank() bool { return strings.TrimSpace(t.Input+t.Answer) == "" }

// A form shows so many tests, each up to this size. The others are edited as files.
const (
	mostShown    = 60
	largestShown = 8 * units.KiB
)

func answerOf(input string) string { return strings.TrimSuffix(input, path.Ext(input)) + ".ok" }

func (e *Edit) showTests(f *Form) {
	tests := e.from.Tests(e.from.Seed)
	subtasks := subtasksByFile(tests)
	seen := map[string]bool{"": true}
	for _, test := range tests {
		if seen[test.InputFile] || len(f.Examples)+len(f.Tests) == mostShown {
			continue
		}
		seen[test.InputFile] = true
		input, inputFits := Text(e.folder, test.InputFile, largestShown)
		answer, answerFits := Text(e.folder, test.AnswerFile, largestShown)
		shown := PastedTest{File: test.InputFile, Input: input, Answer: answer}
		switch {
		case !inputFits || !answerFits && test.AnswerFile != "":
		case test.Example:
			f.Examples = append(f.Examples, shown)
		default:
			shown.Subtask = subtasks[test.InputFile]
			f.Tests = append(f.Tests, shown)
		}
	}
	e.showOthers(f, subtasks)
	f.StatesPoints = len(e.from.Groups) == 0 && slices.ContainsFunc(e.manifest.All("tests"), statesPoints)
	f.allStated = !e.sharesPoints() && e.from.MaxScore.Cmp(e.from.Total) >= 0
	loose := e.drawnIn("")
	f.Unshown = len(tests) - len(f.Examples) - len(f.Tests) - loose.count()
	for _, group := range e.from.Groups {
		own := e.drawnIn(group.Name).count()
		f.Unshown -= own
		// The number is not used while there are subtasks, and is ready for when they are removed.
		if own > 0 && !f.Mixed {
			loose.random = usualDrawn
		}
	}
	f.Random, f.Special = loose.asTyped()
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

func (e *Edit) applyTests(was, f Form, description *testgen.Description) (err error) {
	shownBlocks := e.manifest.All("tests")
	p := &placing{Edit: e, was: was, now: f, description: description, moves: map[string]string{}}
	if p.names, err = e.applySubtasks(was, f, description); err != nil {
		return err
	}
	if _, err := e.applyPasted(was.Examples, f.Examples, true); err != nil {
		return err
	}
	pasted, err := e.applyPasted(was.Tests, f.Tests, false)
	if err != nil {
		return err
	}
	// A block that is moved may look like one that the form draws, so drawing comes first.
	if err := cmp.Or(p.applyDrawn(), p.placePasted(pasted), p.placeOthers(shownBlocks)); err != nil {
		return err
	}
	p.moveFiles()
	if err := p.checkFilled(); err != nil {
		return err
	}
	e.removeSubtasks(was, f)
	return e.applySharing(was, f)
}

// applySharing drops the points that tests state, if that is asked for, and makes sure that some test earns points.
func (e *Edit) applySharing(was, f Form) error {
	blocks := e.manifest.All("tests")
	isFull := was.StatesPoints && was.allStated && !f.HasSubtasks() && !slices.ContainsFunc(f.Tests, PastedTest.blank)
	if isFull && !f.ShareEqually && e.sharesPoints() {
		return InField("equally", i18n.Refuse(i18n.Invalid, "bank.no_points_left"))
	}
	for _, block := range blocks {
		if f.ShareEqually && was.StatesPoints && statesPoints(block) {
			block.Set("points", "")
		}
	}
	if !slices.ContainsFunc(blocks, func(block *manifest.Table) bool { return !holdsExamples(block) }) {
		return InField("description", i18n.Refuse(i18n.Invalid, "bank.no_tests"))
	}
	return nil
}

func indexOfTest(tests []PastedTest, file string) int {
	return slices.IndexFunc(tests, func(test PastedTest) bool { return test.File == file })
}

// applyPasted returns the tests with the files that they now have.
func (e *Edit) applyPasted(was, now []PastedTest, example bool) ([]PastedTest, error) {
	now = slices.Clone(now)
	for i, test := range now {
		known := indexOfTest(was, test.File)
		switch {
		case known >= 0 && test.Input == was[known].Input && test.Answer == was[known].Answer:
			continue
		case test.blank():
			if known >= 0 {
				e.removeTest(test.File)
			}
			continue
		case strings.TrimSpace(test.Answer) != "" || !e.needsAnswers():
		case example:
			return nil, InField(InRow("example_answer", i), i18n.Refuse(i18n.Invalid, "bank.example_unanswered", "number", i+1))
		default:
			return nil, InField(InRow("test_answer", i), i18n.Refuse(i18n.Invalid, "bank.test_unanswered", "number", i+1))
		}
		if known < 0 {
			now[i].File = e.addTest(example)
		}
		if known < 0 || test.Input != was[known].Input {
			e.write(now[i].File, []byte(withLineFeed(plaintext.PlainSpaces(test.Input))))
		}
		if known < 0 || test.Answer != was[known].Answer {
			e.writeText(answerOf(now[i].File), plaintext.PlainSpaces(test.Answer))
		}
	}
	return now, nil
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
