package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/disk"
)

func pretendNetwork(t *testing.T) {
	networkOf = func(string) string { return "NFS" }
	t.Cleanup(func() { networkOf = disk.Network })
}

func TestADatabaseGoesToTheNetworkAndBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	check(t, copyDatabase(path, killedDatabase(t)))
	pretendNetwork(t)
	s := open(t, path)
	save(t, s, samples()[0])
	count := len(all(t, s, Filter{}))
	if count < 6 || exists(path+shmSuffix) {
		t.Errorf("%d submissions; shared memory: %v", count, exists(path+shmSuffix))
	}
	if err := checkUnused(path); !errors.Is(err, ErrInUse) {
		t.Errorf("it is not locked: %v", err)
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(t, errors.Join(s.Backup(t.Context(), backup), s.Close()))

	networkOf = disk.Network
	if submissionsIn(t, path) != count || submissionsIn(t, backup) != count {
		t.Error("submissions were lost")
	}
}

func TestTheSecondOnANetworkIsToldWhy(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	kill := startWriter(t, path)
	pretendNetwork(t)
	if _, err := Open(t.Context(), path); !errors.Is(err, ErrInUse) || !strings.Contains(err.Error(), "(NFS)") {
		t.Error(err)
	}
	kill()
	check(t, os.Remove(path+shmSuffix))
	if got := submissionsIn(t, path); got < 5 {
		t.Errorf("%d submissions", got)
	}
}
