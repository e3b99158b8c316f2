package main

import (
	"encoding/json"
	"testing"
)

func TestManyResultsComeInOrderAndWhole(t *testing.T) {
	slow(t)
	const copies = 450
	m := newMachine(t, noWarming)
	year{1, 5, 1, copies}.fill(m)
	command := m.command("results", "--json")
	lines := json.NewDecoder(must(command.StdoutPipe()))
	must(0, command.Start())
	id := 0
	for lines.More() {
		var result struct {
			ID    int
			Tests []struct{ Verdict string }
		}
		must(0, lines.Decode(&result))
		id++
		if result.ID != id || len(result.Tests) != 18 || result.Tests[17].Verdict != "AC" {
			t.Fatalf("line %d is %+v", id, result)
		}
	}
	if err := command.Wait(); err != nil || id != copies+1 {
		t.Errorf("%d lines, %v", id, err)
	}
}
