package bank

import (
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/problem/manifest"
)

func plansOf(p Problem) string {
	var plans []string
	for _, block := range must(manifest.Read(p.FS)).All("tests") {
		plans = append(plans, block.Text("plan"))
	}
	return strings.Join(strings.Fields(strings.Join(plans, " ")), " ")
}

func TestANewProblemIsFair(t *testing.T) {
	b := newBank(t)
	p := must(written(t, b, twoSubtasks))
	if plansOf(p) != "fair fair" || !p.PairsTests || must(b.Edit(t.Context(), p)).Form().OffersFair {
		t.Errorf("problem.toml is\n%s", read(p, manifest.Name))
	}
}

func TestAStoredProblemIsMadeFairOnlyWhenAsked(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, "name = 'sums'\nmodel = 'builtin:gondola'\nlimits = {time = '1s', memory = '2MB'}\n"+
		"input.describe = 'n: 1..99'\ncheck = {tolerance = 0.1}\ntests = [{plan = 'cover', count = 6, planned = 5}]")
	wantUnchanged(t, b, p)
	if titled := must(edited(t, b, p, func(f *Form) { f.Title = "Sums" })); titled.Digest != p.Digest {
		t.Error("a new title changed the tests")
	} else {
		p = titled
	}
	for _, step := range []step{
		{func(f *Form) { f.Random = "7" }, "cover"},
		{func(f *Form) { f.Subtasks = []Subtask{{ID: "a", Points: "100", Rule: "each", Random: "4"}} }, "cover"},
		{func(f *Form) { f.Fair = true }, "fair"},
	} {
		if p = must(edited(t, b, p, step.change)); plansOf(p) != step.want || p.PairsTests != (step.want == "fair") {
			t.Errorf("want %s in\n%s", step.want, read(p, manifest.Name))
		}
	}
}

func TestAFunctionAndItsRulesAreSetAndUndone(t *testing.T) {
	b := newBank(t)
	first := must(written(t, b, func(f *Form) { f.Description = "n: 1..9\na[n]: 1..9" }))
	task := Task{
		Signature: "void f(int n, int a[])", Changes: "a", FromOne: true, Languages: []string{"cpp"}, Forbid: "sort, swap",
	}
	p := must(edited(t, b, first, func(f *Form) { f.Task = task }))
	if f := p.Task.Function; f.FirstIndex != "1" || len(f.Writes) != 1 || len(p.Task.Rules.Forbid) != 2 {
		t.Errorf("problem.toml is\n%s", read(p, manifest.Name))
	}
	wantUnchanged(t, b, p)
	for field, change := range map[string]func(*Form){
		"signature":  func(f *Form) { f.Description = "n: 1..9\nb[n]: 1..9, c: 1" },
		"changes":    func(f *Form) { f.Changes = "z" },
		"index_from": func(f *Form) { f.Signature = "void f(vector<int> &a, int n)" },
		"forbid":     func(f *Form) { f.Forbid = "std::sort" },
		"languages":  func(f *Form) { f.Languages = []string{"pascal"} },
	} {
		_, err := edited(t, b, p, change)
		wantAt(t, err, field, "")
	}
	p = must(edited(t, b, p, func(f *Form) { f.Changes = NoChanges }))
	if len(p.Task.Function.Writes) != 0 {
		t.Errorf("a function that prints gives %q", p.Task.Function.Writes)
	}
	wantUnchanged(t, b, p)
	p = must(edited(t, b, p, func(f *Form) { f.Signature, f.Languages, f.Forbid = "", nil, "" }))
	if p.Digest != first.Digest || strings.Contains(read(p, manifest.Name), "task") {
		t.Errorf("undone, problem.toml is\n%s", read(p, manifest.Name))
	}
}
