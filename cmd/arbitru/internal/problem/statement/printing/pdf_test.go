package printing

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// standIn puts on the path, as the browser, a script that any user may run. In it, $pdf is the file to print to.
func standIn(t *testing.T, script string) {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "arbitru-browser-") //nolint:usetesting // t.TempDir is closed to other users.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	script = "#!/bin/sh\nfor arg; do case $arg in --print-to-pdf=*) pdf=${arg#*=};; esac; done\n" + script
	err = errors.Join(os.Chmod(dir, 0o755), os.WriteFile(filepath.Join(dir, "chromium"), []byte(script), 0o755))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func TestTheBrowserIsNeverRootAndKeepsItsSandbox(t *testing.T) {
	t.Setenv("CANARY", "secret")
	standIn(t, `echo "user $(id -u) groups $(id -G) $CANARY $*" >"$pdf"`)
	told, err := Print(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if regexp.MustCompile(`user 0 |groups 0 |secret|no-sandbox`).Match(told) {
		t.Errorf("the browser was run with: %s", told)
	}
}

func TestTheBrowserCannotHaveAnotherFileTakenForThePDF(t *testing.T) {
	canary := filepath.Join(t.TempDir(), "canary")
	if err := os.WriteFile(canary, []byte("secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	standIn(t, `ln -s '`+canary+`' "$pdf"`)
	if pdf, err := Print(t.Context(), nil); err == nil {
		t.Errorf("it gave %q", pdf)
	}
}
