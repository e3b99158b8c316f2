package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyAbandonedStagingFoldersAreSwept(t *testing.T) {
	parent := t.TempDir()
	living, err1 := NewStaging(parent)
	killed := filepath.Join(parent, ownPrefix()+"killed")
	err2 := os.Mkdir(killed, 0o700)
	recent, old := filepath.Join(parent, stagingPrefix+"elsewhere-1"), filepath.Join(parent, stagingPrefix+"elsewhere-2")
	longAgo := time.Now().Add(-48 * time.Hour)
	err := errors.Join(err1, err2, os.Mkdir(recent, 0o700), os.Mkdir(old, 0o700), os.Chtimes(old, longAgo, longAgo))
	if err != nil {
		t.Fatal(err)
	}
	defer living.Remove()
	next, err := NewStaging(parent)
	if err != nil {
		t.Fatal(err)
	}
	next.Remove()
	for path, want := range map[string]bool{living.Path: true, recent: true, killed: false, old: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}
