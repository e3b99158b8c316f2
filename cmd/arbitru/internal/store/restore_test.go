package store

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func contents(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	check(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = string(read(t, filepath.Join(folder, entry.Name())))
	}
	return files
}

func sampleBackup(t *testing.T) string {
	s, path := open(t, filepath.Join(t.TempDir(), "a.db")), filepath.Join(t.TempDir(), "backup.db")
	for _, r := range samples() {
		save(t, s, r)
	}
	check(t, s.Backup(t.Context(), path))
	return path
}

// startWriter returns once the child has stored more submissions than there are samples.
func startWriter(t *testing.T, path string) (kill func()) {
	child := writer(t, 5000, path)
	out, err := child.StdoutPipe()
	check(t, errors.Join(err, child.Start()))
	lines := bufio.NewScanner(out)
	for range 5 {
		lines.Scan()
	}
	return func() {
		check(t, child.Process.Kill())
		_ = child.Wait()
	}
}

// killedDatabase has all its submissions in the -wal.
func killedDatabase(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "a.db")
	startWriter(t, path)()
	return path
}

func submissionsIn(t *testing.T, path string) int {
	t.Helper()
	s := open(t, path)
	defer s.Close()
	check(t, checkPages(t.Context(), s.db, "integrity_check"))
	return len(all(t, s, Filter{}))
}

func TestRestoreKeepsAKilledDatabaseAndGoesBack(t *testing.T) {
	path, backup := killedDatabase(t), sampleBackup(t)
	file, wal := read(t, path), read(t, path+walSuffix)
	kept, err := Restore(t.Context(), path, backup)
	check(t, err)
	if len(kept) != 2 || !bytes.Equal(read(t, kept[0]), file) || !bytes.Equal(read(t, kept[1]), wal) {
		t.Fatalf("%v are not what was there", kept)
	}
	s := open(t, path)
	wantSamples(t, s)
	check(t, s.Close())
	_, err = Restore(t.Context(), path, kept[0])
	check(t, err)
	if got := submissionsIn(t, path); got < 5 {
		t.Errorf("%d submissions came back", got)
	}
}

func TestRestoreTakesEveryReleasedSchemaOverAnything(t *testing.T) {
	slow(t)
	fixtures, _ := filepath.Glob("testdata/*.db")
	for _, fixture := range append(fixtures, sampleBackup(t)) {
		before, path := read(t, fixture), filepath.Join(t.TempDir(), "new", "a.db")
		if kept, err := Restore(t.Context(), path, fixture); err != nil || kept != nil {
			t.Fatal(kept, err)
		}
		check(t, os.WriteFile(path, []byte("ruined"), 0o600))
		link := filepath.Join(t.TempDir(), "link")
		check(t, os.Symlink(path, link))
		kept, err := Restore(t.Context(), link, fixture)
		check(t, err)
		if string(read(t, kept[0])) != "ruined" || !bytes.Equal(read(t, fixture), before) {
			t.Errorf("%s: the old file is lost, or the backup changed", fixture)
		}
		wantSamples(t, open(t, path))
	}
}

func TestRestoreRefusesAndChangesNothing(t *testing.T) {
	path, good := killedDatabase(t), read(t, sampleBackup(t))
	holding := func(data []byte, statement string) string {
		file := filepath.Join(t.TempDir(), "b.db")
		check(t, os.WriteFile(file, data, 0o600))
		if statement != "" {
			db, err := sql.Open("sqlite3", file)
			check(t, err)
			_, err = db.Exec(statement)
			check(t, errors.Join(err, db.Close()))
		}
		return file
	}
	zeroed := bytes.Clone(good)
	clear(zeroed[len(zeroed)-4096:])
	link, pipe := filepath.Join(t.TempDir(), "link"), filepath.Join(t.TempDir(), "pipe")
	check(t, errors.Join(os.Link(path, link), unix.Mkfifo(pipe, 0o600)))
	before := contents(t, filepath.Dir(path))
	for backup, want := range map[string]string{
		path: "the database itself", link: "the database itself", path + "-none": "no such file",
		path + walSuffix: "not a database", pipe: "not a database", t.TempDir(): "not a database",
		holding(nil, ""):                          "not a database",
		holding(nil, "VACUUM"):                    "empty database",
		holding(nil, "CREATE TABLE a (b)"):        "another program",
		holding(good, "PRAGMA user_version = 99"): "newer arbitru",
		holding(good, "DROP TABLE test_results"):  "damaged",
		holding(good[:len(good)-1], ""):           "damaged",
		holding(good[:len(good)-4096], ""):        "damaged",
		holding(zeroed, ""):                       "damaged",
	} {
		_, err := Restore(t.Context(), path, backup)
		if !errors.Is(err, ErrNotRestored) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if !cmp.Equal(before, contents(t, filepath.Dir(path))) {
			t.Fatalf("%s: the database's folder changed", want)
		}
	}
}

func TestRestoreRefusesWhatIsOpen(t *testing.T) {
	backup, path := sampleBackup(t), filepath.Join(t.TempDir(), "a.db")
	defer startWriter(t, path)()
	if _, err := Restore(t.Context(), backup, path); !errors.Is(err, ErrInUse) {
		t.Errorf("from a database in use: %v", err)
	}
	for _, state := range []string{"in use", "deleted"} {
		if _, err := Restore(t.Context(), path, backup); !errors.Is(err, ErrInUse) {
			t.Errorf("over a database %s: %v", state, err)
		}
		os.Remove(path)
	}
	open(t, backup).db.SetMaxIdleConns(0)
	if _, err := Restore(t.Context(), backup, sampleBackup(t)); !errors.Is(err, ErrInUse) {
		t.Errorf("over an idle database: %v", err)
	}
}

func TestAKilledRestoreLeavesTheOldOrTheNew(t *testing.T) {
	slow(t)
	const variable = "ARBITRU_TEST_RESTORE"
	var steps int
	var path, backup string
	if _, err := fmt.Sscanf(os.Getenv(variable), "%d %q %q", &steps, &path, &backup); err == nil {
		afterStep = func() {
			steps--
			if steps == 0 {
				_ = unix.Kill(os.Getpid(), unix.SIGKILL)
			}
		}
		_, err := Restore(t.Context(), path, backup)
		check(t, err)
		return
	}
	original, backup := killedDatabase(t), sampleBackup(t)
	fresh := func() string {
		path := filepath.Join(t.TempDir(), "a.db")
		check(t, copyDatabase(path, original))
		return path
	}
	old, seen := submissionsIn(t, fresh()), map[int]bool{}
	for killed := true; killed; {
		steps, path = steps+1, fresh()
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), fmt.Sprintf("%s=%d %q %q", variable, steps, path, backup))
		log, _ := child.CombinedOutput()
		if killed = child.ProcessState.ExitCode() == -1; !killed && !child.ProcessState.Success() {
			t.Fatalf("%s", log)
		}
		got := submissionsIn(t, path)
		kept, _ := filepath.Glob(path + ".before-restore-*[0-9]")
		if got != old && (got != len(samples()) || len(kept) != 1 || submissionsIn(t, kept[0]) != old) {
			t.Errorf("after step %d there are %d submissions of %d, and %v", steps, got, old, kept)
		}
		seen[got] = true
	}
	if len(seen) != 2 {
		t.Errorf("the kills left %v", seen)
	}
}

func TestABackupCopiedByHandIgnoresTheOldWAL(t *testing.T) {
	path := killedDatabase(t)
	check(t, os.WriteFile(path, read(t, sampleBackup(t)), 0o600))
	s := open(t, path)
	wantSamples(t, s)
	if aside, _ := filepath.Glob(path + ".stale-*-wal"); len(aside) != 1 || !strings.Contains(s.Warning, aside[0]) {
		t.Errorf("%v were set aside, with the warning %q", aside, s.Warning)
	}
}

func TestABackupGoesIntoWALMode(t *testing.T) {
	var mode string
	check(t, open(t, sampleBackup(t)).db.QueryRow("PRAGMA journal_mode").Scan(&mode))
	if mode != "wal" {
		t.Error(mode)
	}
}

func TestADamagedDatabaseIsNotBackedUp(t *testing.T) {
	path := sampleBackup(t)
	// Opening a database does not read its sources, so only the backup meets the damage.
	var page int
	sound := open(t, path)
	check(t, sound.db.QueryRow("SELECT rootpage FROM sqlite_schema WHERE name = 'sources'").Scan(&page))
	sound.Close()
	data := read(t, path)
	clear(data[(page-1)*4096 : page*4096])
	check(t, os.WriteFile(path, data, 0o600))
	if err := open(t, path).Backup(t.Context(), path+"2"); !errors.Is(err, ErrDamaged) || exists(path+"2") {
		t.Error(err)
	}
}
