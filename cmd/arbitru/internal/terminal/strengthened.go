package terminal

import (
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/problem/strengthen"
	"arbitru/judge"
	"arbitru/problems/units"
)

// Strengthening shows how far strengthen is.
func (t *Terminal) Strengthening(p strengthen.Progress) {
	switch p.Stage {
	case strengthen.Preparing:
		t.Statusf("judging the solutions and compiling their mutants")
	case strengthen.Screening:
		t.Statusf("test %d of %d: %d of %d wrong programs caught", p.Done+1, p.Total, p.Caught, p.Suspects)
	case strengthen.Searching:
		t.Statusf("%d inputs tried: %d of the other %d wrong programs caught", p.Done, p.Caught, p.Suspects)
	case strengthen.Checking:
		t.Statusf("checking the new tests")
	}
}

// Strengthened prints all that strengthen found.
func (t *Terminal) Strengthened(r strengthen.Result) {
	t.suspects("These pass every test and every input tried. Many such changes are harmless:", r.Survivors)
	t.suspects("These fail on inputs for which no test was left; run strengthen again:", r.Leftovers)
	t.Added(r.Change)
	if len(r.Moves) > 0 {
		t.Line(Heading, "A rejudge would change these, but for the marks of an assignment that has ended:")
		t.Changes(r.Moves)
		t.Printf("\n")
	}
	for _, d := range r.Disagreements {
		t.Line(Bad, "%s should be right, but gets %s on a valid input: %s",
			i18n.English(d.Program), d.Verdict, i18n.English(d.Reason))
		t.Printf("Either it or the model is wrong, so the input (%s) is no test:\n", i18n.English(d.Recipe))
		t.Block(Opening(string(d.Input)))
		t.Printf("\n")
	}
	t.Printf("%d inputs tried.", r.Tried)
	if r.Mutants > 0 {
		t.Printf(" Of %d mutants, the tests caught %d (%d%%) before, and %d (%d%%) after.",
			r.Mutants, r.CaughtBefore, r.Percent(r.CaughtBefore), r.CaughtAfter, r.Percent(r.CaughtAfter))
	}
	t.Printf("\n")
	if len(r.Tests) > 0 && r.CaughtAfter == r.CaughtBefore {
		t.Printf("The new tests are for other mistakes than these mutants, as each says above.\n")
	}
}

func (t *Terminal) suspects(heading string, all []strengthen.Suspect) {
	const most = 40
	if len(all) == 0 {
		return
	}
	t.Line(Heading, "%s", heading)
	for _, s := range all[:min(len(all), most)] {
		t.Printf("  %s\n", oneLine(s.String()))
	}
	if len(all) > most {
		t.Printf("  and %d more, which --json lists\n", len(all)-most)
	}
	t.Printf("\n")
}

// Added prints the new tests, and the listed results that they move.
func (t *Terminal) Added(c strengthen.Change) {
	for _, test := range c.Tests {
		earns := "in the group " + strings.Join(test.Groups, ", ")
		if test.Splits != "" {
			earns = "splits the points of test " + test.Splits
		}
		t.Line(Heading, "Test %s (%s) %s", test.Name, test.Origin(), earns)
		for _, reason := range test.Reasons() {
			t.Printf("  %s\n", oneLine(reason))
		}
	}
	for _, line := range i18n.In("en").Render(c.Repair) {
		t.Line(Doubt, "%s", line)
	}
	for _, restated := range c.Restated {
		t.Line(Doubt, "The listed result of %s goes from %s to %s.", restated.File, restated.Was, restated.Now)
	}
	if !c.IsEmpty() {
		t.Printf("\n")
	}
}

// Opening gives the start of a text, so that a long one does not flood the terminal.
func Opening(text string) string {
	const bytesShown, linesShown = 2000, 60
	lines := strings.SplitAfterN(text[:min(len(text), bytesShown)], "\n", linesShown+1)
	shown := strings.Join(lines[:min(len(lines), linesShown)], "")
	switch {
	case text == "":
		return "(nothing)"
	case len(shown) < len(text):
		return shown + " […]"
	default:
		return text
	}
}

type strengthenedJSON struct {
	Mutants       int                `json:"mutants"`
	CaughtBefore  int                `json:"caught_before"`
	CaughtAfter   int                `json:"caught_after"`
	TestsAdded    int                `json:"tests_added"`
	DryRun        bool               `json:"dry_run"`
	InputsTried   int                `json:"inputs_tried"`
	Tests         []addedJSON        `json:"tests"`
	Survivors     []string           `json:"survivors"`
	Leftovers     []string           `json:"leftovers"`
	Repair        []string           `json:"repair"`
	Restated      []restatedJSON     `json:"restated"`
	Disagreements []disagreementJSON `json:"disagreements"`
	Moves         []moveJSON         `json:"moves"`
	Warnings      []string           `json:"warnings"`
}

type addedJSON struct {
	Name    string   `json:"name"`
	Origin  string   `json:"origin"`
	Splits  string   `json:"splits,omitempty"`
	Groups  []string `json:"groups"`
	Catches []string `json:"catches"`
	Has     []string `json:"has"`
}

type restatedJSON struct {
	File string `json:"file"`
	Was  string `json:"was"`
	Now  string `json:"now"`
}

type disagreementJSON struct {
	File    string        `json:"file"`
	Verdict judge.Verdict `json:"verdict"`
	Message string        `json:"message"`
	Origin  string        `json:"origin"`
	Input   string        `json:"input"`
}

type moveJSON struct {
	ID   int64        `json:"id"`
	User string       `json:"user"`
	Was  units.Points `json:"was"`
	Now  units.Points `json:"now"`
}

// StrengthenedJSON gives a result for --json. An empty list is written as [], never as null.
func StrengthenedJSON(r strengthen.Result, dryRun bool) any {
	return strengthenedJSON{
		Mutants: r.Mutants, CaughtBefore: r.CaughtBefore, CaughtAfter: r.CaughtAfter, TestsAdded: len(r.Tests),
		DryRun: dryRun, InputsTried: r.Tried, Survivors: texts(r.Survivors), Leftovers: texts(r.Leftovers),
		Tests: each(r.Tests, func(t strengthen.Test) addedJSON {
			return addedJSON{
				Name:    t.Name,
				Origin:  t.Origin(),
				Splits:  t.Splits,
				Groups:  texts(t.Groups),
				Catches: texts(t.Catches),
				Has:     texts(i18n.In("en").Render(t.Has)),
			}
		}),
		Repair:   texts(i18n.In("en").Render(r.Repair)),
		Restated: each(r.Restated, func(r strengthen.Restated) restatedJSON { return restatedJSON(r) }),
		Disagreements: each(r.Disagreements, func(d strengthen.Disagreement) disagreementJSON {
			return disagreementJSON{
				File:    i18n.English(d.Program),
				Verdict: d.Verdict,
				Message: i18n.English(d.Reason),
				Origin:  i18n.English(d.Recipe),
				Input:   Opening(string(d.Input)),
			}
		}),
		Moves: each(r.Moves, func(c judging.Change) moveJSON {
			return moveJSON{c.Result.ID, c.Result.User, c.Before.Score, c.Result.Judgement.Score}
		}),
		Warnings: i18n.EachInEnglish(r.Warnings),
	}
}

func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func texts[T any](all []T) []string { return each(all, func(one T) string { return fmt.Sprint(one) }) }
