package problems

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnOversizedManifestIsRefusedBeforeItIsDecoded(t *testing.T) {
	folder := t.TempDir()
	text := "name = 'a'\n" + strings.Repeat("a.", 60_000) + "a = 1\n"
	if err := os.WriteFile(filepath.Join(folder, manifest), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(folder); err == nil || !strings.Contains(err.Error(), ":2: keys, lists and tables are nested") {
		t.Error(err)
	}
}
