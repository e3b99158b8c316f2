package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/problems/units"
)

// A keeper works on a school, and keeps three backups of it.
type keeper struct {
	*testing.T
	*Store
}

func newKeeper(t *testing.T) keeper { return keeper{t, open(t, filepath.Join(t.TempDir(), "a.db"))} }

func march(day int) time.Time { return time.Date(2027, time.March, day, 3, 0, 0, 0, time.Local) }

func (k keeper) add(name string) int64 {
	id, err := k.AddPerson(k.Context(), name, Digest(fmt.Sprint(name, time.Now())), false)
	check(k.T, err)
	return id
}

func (k keeper) keep(now time.Time) {
	k.Helper()
	_, err := k.KeepBackup(k.Context(), now, 3)
	check(k.T, err)
}

// workOn changes the school before each day's backup.
func (k keeper) workOn(days ...int) {
	k.Helper()
	for _, day := range days {
		k.add("Ana")
		k.keep(march(day))
	}
}

func (k keeper) shelf() *Shelf {
	sh, err := k.Shelf(k.Context())
	check(k.T, err)
	return sh
}

func (k keeper) wantDays(want ...int) {
	k.Helper()
	var days []int
	for _, kept := range k.shelf().Kept {
		days = append(days, kept.MadeAt.Day())
	}
	if !slices.Equal(days, want) {
		k.Errorf("the backups are of the days %v, want %v", days, want)
	}
}

func TestTheLatestBackupsAreKeptWhateverTheClockDoes(t *testing.T) {
	k := newKeeper(t)
	k.workOn(10, 11, 12, 13)
	k.wantDays(11, 12, 13)
	k.workOn(30, 1, 1, 1)
	k.wantDays(13, 30, 1)
	k.workOn(14, 15)
	k.wantDays(1, 14, 15)
	for path, want := range map[string]os.FileMode{k.ShelfFolder(): 0o700, k.shelf().Latest().Path: 0o400} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
	}
	_, err := Restore(t.Context(), filepath.Join(t.TempDir(), "b.db"), k.shelf().Latest().Path)
	check(t, err)
}

func TestAnEmptyOrUnchangedDatabaseAddsNoBackup(t *testing.T) {
	k, ctx := newKeeper(t), t.Context()
	k.keep(march(1))
	k.wantDays()
	id := k.add("Ana")
	contest, err := k.AddAssignment(ctx, sampleTime)
	check(t, errors.Join(err, k.AddWorker(ctx, "pc01", "public")))
	k.keep(march(2))
	check(t, errors.Join(k.StartSession(ctx, "session", id, sampleTime), k.NoteDownload(ctx, sampleTime),
		k.SawWorkers(ctx, []Worker{sampleWorker})))
	// Each start with problems saves the contest again.
	_, err = k.SaveAssignment(ctx, SaveAssignmentParams{ID: contest})
	check(t, err)
	k.keep(march(3))
	k.wantDays(2)
	check(t, k.RenamePerson(ctx, "Ina", id))
	k.keep(march(4))
	k.wantDays(2, 4)

	// A backup that has gone bad does not stand for the database.
	latest := k.shelf().Latest().Path
	check(t, errors.Join(os.Chmod(latest, 0o600), os.Truncate(latest, sizeOf(latest)-4096)))
	k.keep(march(5))
	k.wantDays(2, 4, 5)
}

func TestOnlyThisSchoolsOwnBackupsAreDeleted(t *testing.T) {
	lost := newKeeper(t)
	lost.workOn(1, 2)
	spared := []string{lost.shelf().Kept[0].Path, lost.shelf().Kept[1].Path}
	for _, name := range []string{"notes.txt", "2020-01-01-0300-n1-00000000.db", filepath.Base(spared[0]) + ".copy"} {
		spared = append(spared, filepath.Join(lost.ShelfFolder(), name))
		check(t, os.WriteFile(spared[len(spared)-1], nil, 0o600))
	}
	check(t, errors.Join(lost.Close(), os.Remove(lost.Path())))

	k := keeper{t, open(t, lost.Path())}
	k.workOn(3, 4, 5, 6)
	k.wantDays(4, 5, 6)
	check(t, errors.Join(k.OweErasure(t.Context()), k.FinishErasures(t.Context(), 0)))
	if slices.ContainsFunc(spared, func(path string) bool { return !exists(path) }) || k.shelf().Others != 3 {
		t.Errorf("one of %v is gone, or is not counted", spared)
	}
}

func TestADamagedDatabasePushesNoBackupOut(t *testing.T) {
	k := newKeeper(t)
	k.workOn(1, 2, 3)
	k.add("Ina")
	_, err := k.db.Exec(`PRAGMA writable_schema = ON; PRAGMA schema_version = 9999;
		UPDATE sqlite_schema SET sql = 'CREATE INDEX people_by_name ON people (login)' WHERE name = 'people_by_name'`)
	check(t, err)
	if _, err := k.KeepBackup(t.Context(), march(4), 3); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
	k.wantDays(1, 2, 3)
	if len(contents(t, k.ShelfFolder())) != 3 {
		t.Error("a draft was left")
	}
}

// leaveRoom makes the disk seem to have room for that many backups, besides what must stay free.
func (k keeper) leaveRoom(backups float64) {
	size := float64(sizeOf(k.shelf().Latest().Path))
	freeIn = func(string) (units.Bytes, bool) { return spareRoom + units.Bytes((1+backups)*size), true }
	k.Cleanup(func() { freeIn = disk.Free })
}

func TestBackupsNeverFillTheDisk(t *testing.T) {
	k := newKeeper(t)
	k.workOn(1, 2, 3)
	k.add("Ina")
	k.leaveRoom(-1.5)
	if _, err := k.KeepBackup(t.Context(), march(4), 3); !errors.Is(err, ErrNoRoom) {
		t.Errorf("got %v", err)
	}
	k.wantDays(1, 2, 3)
	if _, err := k.Receive(t.Context(), "b.db", strings.NewReader(""), units.MiB); !errors.Is(err, ErrNoRoom) {
		t.Errorf("an upload gave %v", err)
	}
	k.leaveRoom(-0.5)
	if crowded, err := k.KeepBackup(t.Context(), march(4), 3); err != nil || !crowded {
		t.Errorf("got %v, %v", crowded, err)
	}
	k.wantDays(3, 4)
}

func TestAnEraseReplacesTheKeptBackups(t *testing.T) {
	k, ctx := newKeeper(t), t.Context()
	id := k.add(erasedName)
	k.workOn(1, 2, 3)
	check(t, errors.Join(k.DeletePerson(ctx, id), k.OweErasure(ctx)))
	k.leaveRoom(-9)
	if err := k.FinishErasures(ctx, 0); !errors.Is(err, ErrEraseUnfinished) {
		t.Errorf("with no room, got %v", err)
	}
	k.wantDays(1, 2, 3)
	check(t, k.Backup(ctx, filepath.Join(t.TempDir(), "by-hand.db")))

	freeIn = disk.Free
	check(t, k.FinishErasures(ctx, 0))
	renewed := k.shelf().Latest().Path
	if len(contents(t, k.ShelfFolder())) != 1 || holdsName(renewed) {
		t.Errorf("the name is still in %v", k.shelf().Kept)
	}

	// Going back to that backup must not cost the later ones.
	k.workOn(4)
	check(t, k.Close())
	_, err := Restore(ctx, k.Path(), renewed)
	check(t, err)
	if kept := (keeper{t, open(t, k.Path())}).shelf().Kept; len(kept) != 2 {
		t.Errorf("after a restore, %v are kept", kept)
	}
}
