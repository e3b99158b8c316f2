package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial does what the page says: it saves each block that names a file,
// runs each command, and looks for each line shown under it, where … is anything.
func TestTutorial(t *testing.T) {
	slow(t)
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	dir, checked := t.TempDir(), 0
	t.Setenv("ARBITRU_CACHE", t.TempDir())
	t.Setenv("ARBITRU_DB", filepath.Join(dir, "arbitru.db"))
	saysNo := regexp.MustCompile(`arbitru stress|judge .* ana\.cpp`)
	for _, block := range regexp.MustCompile("(?s)```\\w+ ?(\\S*)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if file := block[1]; file != "" {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(block[2]), 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		}
		var printed []byte
		for line := range strings.Lines(block[2]) {
			if typed, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				command := exec.Command("sh", "-c", typed)
				command.Dir = dir
				if printed, err = command.CombinedOutput(); err != nil && !saysNo.MatchString(typed) {
					t.Fatalf("%s%v\n%s", line, err, printed)
				}
				continue
			}
			checked++
			if !regexp.MustCompile("(?m)^" + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")).Match(printed) {
				t.Errorf("the page shows %q, but the command printed:\n%s", line, printed)
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d lines of output were checked", checked)
	}
}
