package main

import (
	"strings"
	"testing"
)

func TestTheBankShowsWhatACommandsCheckFound(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	teacher, folder := m.addUser("boss", "--teacher", "--class", "9A"), m.echoProblem()
	m.run("assign", "Tema", "--class", "9A", "--problem", folder)
	m.run("bank", "add", folder, "--name", "sound")
	m.write("echo/statement.md", "![](lost.png)\n")
	m.run("bank", "add", folder, "--name", "faulty", "--with-faults")

	browser := m.serve().signIn(teacher)
	for name, want := range map[string]string{"echo": "No faults", "sound": "No faults", "faulty": "something to mend"} {
		if !strings.Contains(browser.page("/teacher/bank/problems/"+name), want) {
			t.Errorf("the page of %s does not say %q", name, want)
		}
	}
}
