package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

const erasedName = "Zenobia Nemaipomenita"

// halfErased is a database as a process leaves it that is killed right after an erase's commit.
func halfErased(t *testing.T) *Store {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "a.db"))
	check(t, err)
	t.Cleanup(func() { s.Close() })
	id, err := s.AddPerson(t.Context(), erasedName, "z", false)
	check(t, errors.Join(err, s.DeletePerson(t.Context(), id), s.OweErasure(t.Context())))
	if !holdsName(s.Path()) {
		t.Fatal("a plain delete left no trace")
	}
	return s
}

func holdsName(database string) bool {
	for _, suffix := range everyFile {
		if data, _ := os.ReadFile(database + suffix); bytes.Contains(data, []byte(erasedName)) {
			return true
		}
	}
	return false
}

func TestTheNextCommandFinishesAnErase(t *testing.T) {
	killed := halfErased(t)
	next, err := Open(t.Context(), killed.Path())
	check(t, err)
	defer next.Close()
	if holdsName(next.Path()) || next.Warning != "" {
		t.Errorf("the name is still there, or there is a warning: %q", next.Warning)
	}
}

func TestAnEraseBesideAReaderSaysSoAndIsFinishedLater(t *testing.T) {
	s := halfErased(t)
	reader, err := s.db.Conn(t.Context())
	check(t, err)
	defer reader.Close()
	_, err = reader.ExecContext(t.Context(), "BEGIN DEFERRED; SELECT count(*) FROM people")
	check(t, err)
	if err := s.FinishErasures(t.Context(), 0); !errors.Is(err, ErrEraseUnfinished) {
		t.Errorf("beside a reader, got %v", err)
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(t, s.Backup(t.Context(), backup))
	if holdsName(backup) {
		t.Error("the name is in a new backup")
	}
	_, err = reader.ExecContext(t.Context(), "ROLLBACK")
	check(t, errors.Join(err, s.FinishErasures(t.Context(), 0)))
	if holdsName(s.Path()) {
		t.Error("the name is still there")
	}
}
