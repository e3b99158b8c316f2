package main

import (
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The files in testdata/release-0.1 are what that release's binary stored and printed. None is ever changed.
func TestWhatTheFirstReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	m := newMachine(t, noWarming)
	must(0, os.CopyFS(m.dir, os.DirFS("testdata/release-0.1")))
	must(0, os.Rename(m.dir+"/school.db", m.dir+"/db"))
	var released struct {
		Accounts   map[string]credentials
		Scoreboard any
	}
	must(0, json.Unmarshal(must(os.ReadFile(m.dir+"/server.json")), &released))
	if diff := cmp.Diff(objects(string(must(os.ReadFile(m.dir+"/results.jsonl")))), objects(m.run("results", "--json")), newFields); diff != "" {
		t.Error(diff)
	}
	for command, want := range map[string]string{
		"assignments":         `1 +Lucrare +9A +echo `,
		"marks --class 9A":    `Ana Pop +5.5 .*\nȘtefan Țurcan +10 .*\nDan Plecat +10 `,
		"user list":           `Ana Pop \(9B\) +ana.pop.9b +9B\nIon Fără Cont +ion.fara.cont +no account\n`,
		"user list --removed": `Dan Plecat`,
	} {
		if got := m.run(strings.Fields(command)...); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s printed:\n%s", command, got)
		}
	}

	s := m.serve("--problem", "./echo", "--problem", "split")
	ana := released.Accounts["Ana Pop"]
	var scoreboard any
	must(0, s.call(ana, http.MethodGet, "/scoreboard", nil, &scoreboard))
	if diff := cmp.Diff(released.Scoreboard, scoreboard); diff != "" {
		t.Error(diff)
	}
	// Prose cannot be told apart from a hidden test's secrets, so a pupil gets none of it.
	if got := s.verdict(ana, 2).Tests[1]; got.Verdict != "WA" || got.Message != "" {
		t.Errorf("the pupil sees %+v", got)
	}
	if got := s.verdict(released.Accounts["Profesor"], 2).Tests[1]; !strings.Contains(got.Message, "731137") {
		t.Errorf("the teacher sees %+v", got)
	}
	if err := s.call(released.Accounts["Dan Plecat"], http.MethodGet, "/scoreboard", nil, &scoreboard); err == nil {
		t.Error("a removed account works again")
	}
	if page := s.signIn(ana).page("/questions"); !strings.Contains(page, "Poate n să fie 0?") || !strings.Contains(page, "Răspuns:") {
		t.Errorf("the questions are:\n%s", page)
	}
}

// The files in testdata/release-schema-7 are what the release with that schema stored and printed. None is ever changed.
// It has a mark that late work lowered, a moved and a removed pupil, a fix that was never rejudged,
// and a solution of split that the next edition fails.
func TestTheUpgradeFromSchema7MovesNoMark(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	must(0, os.CopyFS(m.dir, os.DirFS("testdata/release-schema-7")))
	must(0, os.Rename(m.dir+"/school.db", m.dir+"/db"))
	released := map[string]string{
		"marks --class 9A": "marks-9A.jsonl", "marks --class 9B": "marks-9B.jsonl", "results": "results.jsonl",
	}
	unchanged := func() {
		t.Helper()
		for command, file := range released {
			want, got := objects(string(must(os.ReadFile(m.dir+"/"+file)))), objects(m.run(append(strings.Fields(command), "--json")...))
			if diff := cmp.Diff(want, got, newFields); diff != "" {
				t.Errorf("%s: %s", command, diff)
			}
		}
	}
	unchanged()
	if got := m.run("assignments", "--json"); strings.Count(got, `"scoreboard":true`) != 3 || !strings.Contains(got, ":59:00Z") {
		t.Errorf("the assignments are:\n%s", got)
	}
	m.serve().says("Ready")
	unchanged()
	means := `Ana Pop +5.5 +7 +8.5 +7 +Ultima; Comună; Deschisă\nEva Toma +excused +missing +not due +1\nIon Rus +missing +8.5 +not due +4.75\n`
	if got := m.run("marks", "--class", "9A"); !regexp.MustCompile(means).MatchString(got) {
		t.Errorf("the gradebook is:\n%s", got)
	}

	// Dan had moved to 9B, so his new work is not in 9A's gradebook.
	m.run("assign", "Nouă", "--class", "9A", "--class", "9B", "--problem", "twice")
	must(0, os.MkdirAll(m.dir+"/work/Dan Ilie", 0o700))
	m.write("work/Dan Ilie/twice.c", "int main(void) {}")
	m.run("grade", "work", "--assignment", "4")
	for class, want := range map[string]bool{"9A": false, "9B": true} {
		if got := m.run("marks", "--class", class, "--assignment", "4", "--json"); strings.Contains(got, "dan.ilie") != want {
			t.Errorf("%s has:\n%s", class, got)
		}
	}
}

// newFields passes over those that a release did not print.
var newFields = cmp.FilterPath(func(path cmp.Path) bool {
	_, inObject := path.Last().(cmp.MapIndex)
	released, _ := path.Last().Values()
	return inObject && !released.IsValid()
}, cmp.Ignore())

func objects(lines string) (all []map[string]any) {
	for line := range strings.Lines(lines) {
		var object map[string]any
		must(0, json.Unmarshal([]byte(line), &object))
		all = append(all, object)
	}
	return all
}
