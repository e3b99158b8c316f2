package bank

import "testing"

const sumsTests = "\ntests = [{files = 'tests/*.in'}]"

func TestACopyIsStillIncludedByItsGrader(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, "name = 'sums'\nlimits = {time = '1s', memory = '1MB'}\n"+
		"task = {type = 'fragment', files = ['tests/1.ok']}"+sumsTests)
	e := must(b.Edit(t.Context(), p))
	e.Rename("sums-2")
	if copied := must(e.Save(t.Context(), Draft{Name: "sums-2"})); copied.Task.Source != "sums" {
		t.Errorf("a submission is saved as %q", copied.Task.Source)
	}
}

func TestAnOutputTaskIsEditedWithoutLimits(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, "name = 'sums'\ntask = {type = 'output'}"+sumsTests)
	titled, err := edited(t, b, p, func(f *Form) { f.Title = "Sums" })
	if err != nil || titled.Title != "Sums" || titled.Digest != p.Digest {
		t.Errorf("%+v, %v", titled.Problem, err)
	}
}
