package bank

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/judge"
	"arbitru/judge/message"
)

// written makes a problem in the form, with a description and a solution.
func written(t *testing.T, b *Bank, change func(*Form)) (Problem, error) {
	e := b.New("sums")
	form := e.Form()
	form.Title, form.Solution, form.Description = "Sums", "int main() {}", "C: 1..2\nn: 2..1000"
	change(&form)
	if err := e.Apply(form); err != nil {
		return Problem{}, err
	}
	return e.Save(t.Context(), Draft{Name: "sums"})
}

func twoSubtasks(f *Form) {
	f.Free = "10"
	f.Subtasks = []Subtask{
		{ID: "a", Points: "30", Requirement: "1", Bounds: "n <= 100", Rule: "each", Random: "2"},
		{ID: "b", Points: "60", Rule: "worst", Random: "2", Special: "n: max"},
	}
	f.Tests = []PastedTest{{Input: "2\n500", Subtask: "b"}, {Input: "1\n7", Subtask: "a"}}
}

// scoring gives each test's file, groups and worth, and then the groups' bounds.
func scoring(p Problem) string {
	var parts []string
	for i, test := range p.Tests(p.Seed) {
		file := strings.TrimSuffix(strings.TrimPrefix(test.InputFile, "tests/"), ".in")
		parts = append(parts, fmt.Sprint(file, test.Groups, judge.Worth(p.Problem)[i]))
	}
	for _, group := range p.Groups {
		parts = append(parts, "|"+group.With)
	}
	return strings.Join(parts, " ")
}

func wantUnchanged(t *testing.T, b *Bank, p Problem) {
	t.Helper()
	e := must(b.Edit(t.Context(), p))
	if err := e.Apply(e.Form()); err != nil || e.Changed() {
		t.Errorf("a form that was left alone gives %v and\n%s", err, e.manifest)
	}
}

type step struct {
	change func(*Form)
	want   string
}

func follow(t *testing.T, b *Bank, p Problem, steps ...step) Problem {
	t.Helper()
	for i, step := range steps {
		next, err := edited(t, b, p, step.change)
		if err != nil {
			t.Fatalf("step %d: %v", i+1, err)
		}
		if p = next; scoring(p) != step.want {
			t.Fatalf("step %d gives %s, want %s\n%s", i+1, scoring(p), step.want, read(p, manifest.Name))
		}
		wantUnchanged(t, b, p)
	}
	return p
}

func TestSubtasksAreWrittenChangedAndRemoved(t *testing.T) {
	b := newBank(t)
	p := must(written(t, b, twoSubtasks))
	if s := must(b.Edit(t.Context(), p)).Form().Subtasks[0]; s != (Subtask{"stored/1", "30", "1", "n: 2..100", "each", "2", "", false}) {
		t.Errorf("the form shows %+v", s)
	}
	follow(t, b, p,
		step{func(*Form) {}, "1[2] 15 2[1] 10 [1] 10 [1] 10 [2] 15 [2] 15 [2] 15 |C: 1, n: 2..100 |"},
		step{func(f *Form) { f.Description = "T: 1..2\nn: 2..1000" },
			"1[2] 15 2[1] 10 [1] 10 [1] 10 [2] 15 [2] 15 [2] 15 |T: 1, n: 2..100 |"},
		step{func(f *Form) {
			f.Tests[1].Subtask, f.Subtasks[1].Special, f.Subtasks[0].Random, f.Subtasks[0].Requirement = "stored/2", "", "1", ""
		}, "1[2] 15 2[2] 15 [1] 30 [2] 15 [2] 15 |n: 2..100 |"},
		step{func(f *Form) {
			f.Subtasks[0].Removed = true
			f.Subtasks = append(f.Subtasks, Subtask{ID: "c", Points: "30", Bounds: "n > 990", Rule: "worst", Random: "1"})
		}, "1[1] 15 2[1] 15 [1] 15 [1] 15 [2] 30 | |n: 991..1000"},
		step{func(f *Form) { f.Subtasks, f.Free, f.Random = nil, "", "3" }, "1[] 20 2[] 20 [] 20 [] 20 [] 20"},
	)
}

func TestImportedTestsArePutInSubtasksWithoutMoving(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, strings.Replace(handWritten, "total = 100", "total = 90", 1)+
		"[[solutions]]\nfile = 'tests/1.ok'\nscore = 100\n")
	p = follow(t, b, p, step{func(f *Form) {
		f.Free = "10"
		f.Subtasks = []Subtask{{ID: "a", Points: "20", Rule: "worst"}, {ID: "b", Points: "70", Rule: "each"}}
		f.Tests[0].Subtask, f.Others[0].Subtask = "b", "a"
	}, "examples/1[] 0 1[2] 70 2[1] 20 | |"})
	if !p.Total.Equal(hundred) || p.Solutions[0].Verdict != "AC" || p.Solutions[0].Score != nil ||
		!strings.Contains(read(p, manifest.Name), "# The example comes first.") {
		t.Errorf("problem.toml is\n%s", read(p, manifest.Name))
	}
}

func TestWhatNamesARemovedSubtaskIsMended(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, `name = 'sums'
limits = {time = '1s', memory = '2MB'}
groups = [{name = '1', rule = 'sum'}, {name = '2', points = 30, needs = '1'}, {name = '3', points = 50, needs = ['1', '2']}]
tests = [{files = 'examples/1.in', groups = '1', points = 20}, {files = 'tests/*.in', groups = ['2', '3']}]
[[solutions]]
file = 'tests/1.ok'
[solutions.groups]
1 = 'AC'
3 = 'WA'
`)
	wantUnchanged(t, b, p)
	for field, change := range map[string]func(*Form){
		"subtask_rule-0": func(f *Form) { f.Subtasks[0].Points = "21" },
		"subtask_rule-1": func(f *Form) { f.Subtasks[1].Rule = "each" },
	} {
		_, err := edited(t, b, p, change)
		wantAt(t, err, field, "")
	}
	p = follow(t, b, p, step{func(f *Form) {
		f.Subtasks[0].Removed, f.Subtasks[1].Points, f.Tests[0].Subtask = true, "50", "stored/2"
	}, "examples/1[1] 16.67 1[1 2] 41.67 2[1 2] 41.67 | |"})
	if got := fmt.Sprint(p.Groups[0].Needs, p.Groups[1].Needs, p.Solutions[0].Groups); got != "[] [1] map[2:WA]" {
		t.Errorf("got %s", got)
	}
}

func TestAnAddedTestStaysInItsSubtask(t *testing.T) {
	b := newBank(t)
	p := must(written(t, b, twoSubtasks))
	e := must(b.Edit(t.Context(), p))
	added := read(p, manifest.Name) + "\n[[tests]]\nwith = 'n: 5'\nseed = 1\ngroups = '1'\nsplits = 3\n"
	p = must(must(e, e.Put(manifest.Name, []byte(added))).Save(t.Context(), Draft{Name: p.Name, After: p.VersionID}))
	follow(t, b, p, step{func(f *Form) { f.Subtasks[0].Random, f.Subtasks[1].Rule = "0", "each" },
		"1[2] 15 2[1] 15 [2] 15 [2] 15 [2] 15 [1] 15 |C: 1, n: 2..100 |"})
}

func wantAt(t *testing.T, err error, field, romanian string) {
	t.Helper()
	refusal, _ := errors.AsType[FieldError](err)
	said := i18n.In("ro").Sentence(message.TextOf(err))
	if refusal.Field != field || !strings.Contains(said, romanian) || strings.Contains(said, "toml") {
		t.Errorf("got %q at %q, want %q at %q", said, refusal.Field, romanian, field)
	}
}

func TestEachFaultIsAtItsField(t *testing.T) {
	b := newBank(t)
	for _, c := range []struct {
		change      func(*Form)
		field, want string
	}{
		{func(f *Form) { f.Subtasks[1].Points = "50" }, "subtasks", "(80) și cele din oficiu (10) însumează 90, nu 100"},
		{func(f *Form) { f.Free = "" }, "subtasks", "însumează 90, nu 100"},
		{func(f *Form) { f.Free = "100" }, "free", "mai mic decât 100"},
		{func(f *Form) { f.Subtasks[1].Points = "" }, "subtask_points-1", "subtaskului 2 ca număr"},
		{func(f *Form) { f.Subtasks[0].Bounds = "m <= 5" }, "subtask_bounds-0", "care sunt C, n"},
		{func(f *Form) { f.Subtasks[0].Bounds = "n <= 5000" }, "subtask_bounds-0", "2..1000"},
		{func(f *Form) { f.Subtasks[0].Requirement = "3" }, "subtask_requirement-0", "îl poate avea C"},
		{func(f *Form) { f.Description = "n: 1..1000" }, "subtask_requirement-0", "C: 1..2"},
		{func(f *Form) { f.Description = "" }, "subtask_bounds-0", "scrieți-o întâi"},
		{func(f *Form) { f.Subtasks[0].Special = "n: 500" }, "subtask_special-0", "linia 1"},
		{func(f *Form) { f.Subtasks[1].Random = "999" }, "subtask_random-1", "între 0 și 1000"},
		{func(f *Form) { f.Subtasks[0].Random, f.Tests = "0", nil }, "subtask_random-0", "nu are teste"},
		{func(f *Form) { f.Special = "n: min" }, "special", "mutați"},
		{func(f *Form) { f.Tests[1].Subtask = "" }, "test_subtask-1", "alegeți un subtask"},
		{func(f *Form) { f.Subtasks[1].Removed = true }, "test_subtask-0", "alegeți un subtask"},
		{func(f *Form) { f.Tests[0].Subtask = "a" }, "test_subtask-0", "nu respectă restricțiile"},
		{func(f *Form) { f.Compare, f.Tolerance = CompareRoughly, "3" }, "tolerance", "între 0 și 1"},
		{func(f *Form) { f.Compare, f.Lines = CompareLines, "40 50" }, "lines", "însumează 90"},
		{func(f *Form) { f.Compare = CompareLines }, "lines", "câte un procent"},
		{func(f *Form) { f.Compare = CompareByChecker }, "checker", "sursa verificatorului"},
		{func(f *Form) { f.Input = "stdin" }, "input", "tastatură"},
	} {
		_, err := written(t, b, func(f *Form) { twoSubtasks(f); c.change(f) })
		wantAt(t, err, c.field, c.want)
	}
}

func TestTheWayToCompareIsChangedAndUndone(t *testing.T) {
	b := newBank(t)
	first := must(written(t, b, func(*Form) {}))
	p := first
	for _, step := range []step{
		{func(f *Form) { f.Compare, f.Tolerance, f.Lines = CompareRoughly, "10^-3", "left over" }, "[] 0.001  "},
		{func(f *Form) { f.Compare, f.Lines = CompareLines, "40%, 60%" }, "[0.4 0.6] 0  "},
		{func(f *Form) { f.Lines = "25,75" }, "[0.25 0.75] 0  "},
		{func(f *Form) { f.Compare, f.Checker = CompareByChecker, Skeleton(".cpp", "ro") }, "[] 0 cms checker/checker.cpp"},
		{func(f *Form) { f.CheckerExtension, f.Protocol = ".py", "oji" }, "[] 0 oji checker/checker.py"},
		{func(f *Form) { f.Compare = CompareExactly }, "[] 0  "},
	} {
		p = must(edited(t, b, p, step.change))
		got := fmt.Sprintf("%v %v %s ", p.Check.Lines, p.Check.Tolerance, p.Check.Protocol)
		if p.Check.Program != nil {
			got += p.Check.Program.File
		}
		if got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
		wantUnchanged(t, b, p)
	}
	if p.Digest != first.Digest || len(must(p.Contents())) != len(must(first.Contents())) {
		t.Errorf("undone, it has %v", must(p.Contents()))
	}
}
