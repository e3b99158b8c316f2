package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestACommandLowersAMarkOnlyWithAYes(t *testing.T) {
	t.Parallel()
	m := newMachine(t, noWarming)
	m.write("db", string(must(readFile("testdata/release-schema-7/school.db", 1<<20))))
	before := m.run("marks", "--class", "9A")

	// Eva is excused from the assignment in which Ana has 5.5.
	refused := m.command("user", "merge", "eva.toma", "ana.pop")
	said, _ := refused.CombinedOutput()
	listed := regexp.MustCompile(`Ultima +Ana Pop +ana.pop +5.5 +excused\n(.*\n)*.*--yes`)
	if refused.ProcessState.ExitCode() != statusBadInput || !listed.Match(said) {
		t.Errorf("status %d, after:\n%s", refused.ProcessState.ExitCode(), said)
	}
	if after := m.run("marks", "--class", "9A"); after != before {
		t.Errorf("the marks are now:\n%s", after)
	}

	m.run("user", "merge", "eva.toma", "ana.pop", "--yes")
	const recorded = `"reason":"two records of the pupil were merged","note":"","from":"5.5","to":"excused"`
	if got := m.run("marks", "--assignment", "1", "--json"); !strings.Contains(got, recorded) {
		t.Errorf("the marks are:\n%s", got)
	}
}
