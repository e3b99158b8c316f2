package bank

import (
	"strconv"
	"testing"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

func TestATypedInputIsSavedWithALineFeed(t *testing.T) {
	b := newBank(t)
	p := must(edited(t, b, addSums(t, b, handWritten), func(f *Form) { f.Tests[0].Input = "1 3" }))
	e := must(b.Edit(t.Context(), p))
	p = must(must(e, e.PutTyped("examples/1.in", "2 1")).Save(t.Context(), Draft{Name: p.Name, After: p.VersionID}))
	if got := read(p, "tests/1.in") + read(p, "examples/1.in"); got != "1 3\n2 1\n" {
		t.Errorf("the inputs are %q", got)
	}
	if !p.Tests(p.Seed)[2].Unended {
		t.Error("an input that no one typed got a line feed")
	}
}

func TestAVersionThatWasSavedWithLineFeedsKeepsThem(t *testing.T) {
	b := newBank(t)
	unended := *addSums(t, b, handWritten).Problem
	unended.Digest = addSums(t, newBank(t), handWritten+"[input]\nfinal_line_feed = true").Digest
	old := must(b.Save(t.Context(), "old", &unended, false))
	retitled := must(edited(t, b, old, func(f *Form) { f.Title = "Other" }))
	for _, p := range []Problem{old, retitled} {
		if p.Digest != unended.Digest || p.Tests(p.Seed)[2].Unended {
			t.Errorf("version %d has other tests than were saved", p.VersionID)
		}
	}
}

func TestOnlyANewLabelKeepsTheFindings(t *testing.T) {
	const sound = `{"Done":true}`
	for what, c := range map[string]struct {
		before string
		change func(*Form)
		want   string
	}{
		"a title":         {sound, func(f *Form) { f.Title, f.Tags = "Other", "a, b" }, sound},
		"a limit":         {sound, func(f *Form) { f.Title, f.Time = "Other", "2s" }, awaited},
		"an answer":       {sound, func(f *Form) { f.Tests[0].Answer = "5" }, awaited},
		"a statement":     {sound, func(f *Form) { f.Statements["statement.ro.md"] = "" }, awaited},
		"after no check":  {"", func(f *Form) { f.Title = "Other" }, awaited},
		"after a failure": {`{"Done":true,"Failure":"x"}`, func(f *Form) { f.Title = "Other" }, awaited},
	} {
		b := newBank(t)
		p := addSums(t, b, handWritten)
		must(0, b.Store.Write(t.Context(), func(q *store.Queries) error {
			return q.SetFindings(t.Context(), c.before, p.VersionID)
		}))
		p = must(edited(t, b, p, c.change))
		if got := must(b.Store.BankVersionByID(t.Context(), p.VersionID)).Findings; got != c.want {
			t.Errorf("%s: the findings are %q", what, got)
		}
	}
}

func TestTheFormRecountsAnOutputTaskAtItsEnd(t *testing.T) {
	const settings = "name = 'maze'\nmodel = 'm.c'\ntask.type = 'output'\ninput.describe = 'n: 1..10^9, m: 1..10^9'\n" +
		"[[tests]]\nplan = 'cover'\ncount = 10\n"
	b := newBank(t)
	folder := fstest.MapFS{manifest.Name: {Data: []byte(settings)}, "m.c": {}}
	p := must(b.Save(t.Context(), "maze", must(problems.Load(folder)), false))
	for _, count := range []int{12, 15, 11, 7, 9} {
		next := must(edited(t, b, p, func(f *Form) { f.Random = strconv.Itoa(count) }))
		if changed := problems.ChangedInputs(p.Problem, next.Problem); changed != nil || len(next.Tests(1)) != count {
			t.Fatalf("with %d tests, %v change in\n%s", count, changed, read(next, manifest.Name))
		}
		p = next
	}
}

func TestClearingLeavesEveryVersionWhole(t *testing.T) {
	b := newBank(t)
	p := addSums(t, b, handWritten)
	must(0, b.Store.Write(t.Context(), func(q *store.Queries) error { return q.AddBankPiece(t.Context(), "dead", 0, []byte{0}) }))
	must(edited(t, b, p, func(f *Form) { f.Tests[0].Answer = "5" }))
	if must(b.Store.HasBankPiece(t.Context(), "dead", 0)) != 0 || read(p, "tests/1.ok") != "4\n" {
		t.Error("a dead piece is left, or a live one is gone")
	}
}
