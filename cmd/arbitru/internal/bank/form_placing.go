package bank

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/testgen"
)

// OtherTest is a test, or a block of generated ones, of which a Form shows only the subtask.
type OtherTest struct {
	// Key is the path of its input, or else the place of its block after a slash, which no path starts with.
	Key, Label string
	Subtask    string
}

const mostOthers = 500

// showOthers lists the scored tests that have no other field.
func (e *Edit) showOthers(f *Form, subtasks map[string]string) {
	seen := map[string]bool{}
	for _, test := range f.Tests {
		seen[test.File] = true
	}
	for place, block := range e.manifest.All("tests") {
		if holdsExamples(block) || isCounted(block) || specialOf(block) != "" {
			continue
		}
		if !block.Has("files") {
			made := cmp.Or(block.Text("run"), block.Text("with"), block.Text("plan"), "random")
			label := strings.Join(strings.Fields(made), " ")
			if block.Has("count") {
				label = block.Text("count") + " × " + label
			}
			f.Others = append(f.Others, OtherTest{"/" + strconv.Itoa(place), label, subtaskOf(block.Texts("groups"))})
		}
		for _, file := range e.inputsOf(block) {
			if !seen[file] {
				seen[file] = true
				f.Others = append(f.Others, OtherTest{file, file, subtasks[file]})
			}
		}
	}
	f.Others = f.Others[:min(len(f.Others), mostOthers)]
}

// subtasksByFile gives the subtask of each stored input that is not an example.
func subtasksByFile(tests []problems.Test) map[string]string {
	groups := map[string][]string{}
	for _, test := range tests {
		if !test.Example {
			groups[test.InputFile] = append(groups[test.InputFile], test.Groups...)
		}
	}
	subtasks := map[string]string{}
	for file, names := range groups {
		subtasks[file] = subtaskOf(names)
	}
	return subtasks
}

func (e *Edit) inputsOf(block *manifest.Table) (files []string) {
	for _, written := range block.Texts("files") {
		if pattern := cleanPath(written); e.has(pattern) {
			files = append(files, pattern)
		} else {
			files = append(files, problems.InputsMatching(e.folder, pattern)...)
		}
	}
	return files
}

// A placing puts a form's tests in the subtasks that were chosen for them.
type placing struct {
	*Edit
	was, now    Form
	description *testgen.Description
	// names has the group of each subtask's ID.
	names map[string]string
	// moves has the group that each input goes to, which is "" for none.
	moves map[string]string
}

// choose gives the group for a test. If the test is stored, before is the subtask that it had.
func (p *placing) choose(field, chosen, before string, stored bool) (group string, moved bool, err error) {
	group, exists := p.names[chosen]
	switch {
	case stored && chosen == before && (exists || chosen == InSeveral):
		return group, false, nil
	case exists:
		if s, _ := p.now.subtask(chosen); s.Rule == sumRule {
			return "", false, summedFault(slices.Index(p.now.Subtasks, s))
		}
		return group, true, nil
	case stored && before == "" && (len(p.was.Subtasks) > 0 || len(p.names) == 0):
		return "", false, nil
	case len(p.names) == 0 || p.was.Mixed:
		return "", true, nil
	default:
		return "", false, InField(field, i18n.Refuse(i18n.Invalid, "form.no_subtask_chosen"))
	}
}

// placePasted takes the tests after they were written, when each has its file.
func (p *placing) placePasted(tests []PastedTest) error {
	for row, test := range tests {
		if test.blank() {
			continue
		}
		var before PastedTest
		if known := indexOfTest(p.was.Tests, p.now.Tests[row].File); known >= 0 {
			before = p.was.Tests[known]
		}
		field := InRow("test_subtask", row)
		group, moved, err := p.choose(field, test.Subtask, before.Subtask, before.File != "")
		if err != nil {
			return err
		}
		if moved {
			p.moves[test.File] = group
		}
		if group == "" || !moved && test.Input == before.Input {
			continue
		}
		if why := misfit(p.description, p.group(group).Text("with"), test.Input); why != nil {
			return InField(field, i18n.Refuse(i18n.Invalid, "form.outside_subtask", "number", row+1, "why", why))
		}
	}
	return nil
}

// misfit says why an input is outside a narrowing. One that is not valid at all is left for the check to report.
func misfit(description *testgen.Description, narrowing, input string) error {
	if description == nil {
		return nil
	}
	var cleaned bytes.Buffer
	narrowed, err := description.With(narrowing)
	if err == nil {
		err = plaintext.Copy(&cleaned, strings.NewReader(plaintext.PlainSpaces(input)), true)
	}
	if err == nil {
		_, err = description.Validate(bytes.NewReader(cleaned.Bytes()))
	}
	if err != nil {
		return nil //nolint:nilerr // as above
	}
	return narrowed.Fits(&cleaned)
}

// placeOthers is given the blocks as they were when the form was shown.
func (p *placing) placeOthers(blocks []*manifest.Table) error {
	for row, before := range p.was.Others {
		chosen := before.Subtask
		if row < len(p.now.Others) && p.now.Others[row].Key == before.Key {
			chosen = p.now.Others[row].Subtask
		}
		group, moved, err := p.choose(InRow("other_subtask", row), chosen, before.Subtask, true)
		if err != nil {
			return err
		}
		if !moved {
			continue
		}
		if written, isBlock := strings.CutPrefix(before.Key, "/"); isBlock {
			place, _ := strconv.Atoi(written) // the form wrote it
			p.moveBlock(blocks[place], group)
		} else {
			p.moves[before.Key] = group
		}
	}
	return nil
}

// moveFiles cuts each block into runs of inputs that go to the same place, so that no test changes its number.
func (p *placing) moveFiles() {
	for _, block := range p.manifest.All("tests") {
		if len(p.moves) == 0 || holdsExamples(block) {
			continue
		}
		runs := p.runsIn(block)
		parts := []*manifest.Table{block}
		for len(parts) < len(runs) {
			parts = append(parts, p.manifest.Repeat(parts[len(parts)-1]))
		}
		for i, run := range runs {
			if len(runs) > 1 {
				parts[i].Set("files", run.files)
			}
			if run.moves {
				p.moveBlock(parts[i], run.group)
			}
		}
	}
}

type run struct {
	files []string
	moves bool
	group string
}

func (p *placing) runsIn(block *manifest.Table) (runs []run) {
	present := subtaskOf(block.Texts("groups"))
	for _, file := range p.inputsOf(block) {
		group, moves := p.moves[file]
		if !moves || present == subtaskOf(listOf(group)) {
			group, moves = "", false
		}
		if last := len(runs) - 1; last < 0 || runs[last].moves != moves || runs[last].group != group {
			runs = append(runs, run{moves: moves, group: group})
		}
		runs[len(runs)-1].files = append(runs[len(runs)-1].files, file)
	}
	return runs
}

func (e *Edit) moveBlock(block *manifest.Table, group string) {
	e.repointed = e.repointed || block.Has("points")
	dropOwnPoints(block)
	block.Set("groups", listValue(listOf(group)))
}

// listOf is empty for "".
func listOf(group string) []string {
	if group == "" {
		return nil
	}
	return []string{group}
}

// checkFilled refuses a subtask that has no tests. It comes before the groups are numbered again.
func (p *placing) checkFilled() error {
	isScored := func(block *manifest.Table) bool { return !holdsExamples(block) }
	for row, s := range p.now.Subtasks {
		if s.Removed {
			continue
		}
		name := p.names[s.ID]
		blocks := p.blocksOf(name)
		filled := len(blocks) > 0 || len(p.group(name).Texts("needs")) > 0
		if !filled || s.Rule == problems.EachRule && !slices.ContainsFunc(blocks, isScored) {
			return InField(InRow("subtask_random", row), i18n.Refuse(i18n.Invalid, "form.empty_subtask", "number", row+1))
		}
	}
	return nil
}
