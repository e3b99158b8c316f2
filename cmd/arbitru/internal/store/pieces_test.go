package store

import (
	"crypto/rand"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"arbitru/problems/units"
)

func TestOnlyThePiecesOfNoSaveAreCleared(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "a.db")
	saver, other := open(t, path), open(t, path)
	store := func(digest string) error {
		piece := make([]byte, 4*units.MiB)
		_, _ = rand.Read(piece)
		return saver.Write(ctx, func(q *Queries) error { return q.AddBankPiece(ctx, digest, 0, piece) })
	}
	unnamed := func() string {
		digests, err := other.UnnamedContents(ctx)
		check(t, err)
		return strings.Join(digests, " ")
	}
	check(t, store("killed"))
	failure := errors.New("the save fails")
	err := saver.WhileSaving(ctx, func() error {
		check(t, errors.Join(store("under way"), other.ClearDeadPieces(ctx, 0)))
		if left := unnamed(); left != "under way" {
			t.Errorf("during a save there are %q", left)
		}
		return failure
	})
	if size := sizeOf(path) + sizeOf(path+walSuffix); !errors.Is(err, failure) || unnamed() != "" || size > 1<<20 {
		t.Errorf("after %v there are %q, in %d bytes", err, unnamed(), size)
	}
}

func TestWhatCannotFitIsRefusedBeforeItIsWritten(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	check(t, s.CheckRoom(t.Context(), units.KiB))
	if err := s.CheckRoom(t.Context(), 1<<60); err == nil || !strings.Contains(err.Error(), "the disk is full") {
		t.Errorf("got %v", err)
	}
}
