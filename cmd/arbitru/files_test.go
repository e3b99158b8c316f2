package main

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"arbitru/cmd/arbitru/internal/disk"
)

func TestAKilledBackupLeavesNoDraft(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	stick := t.TempDir()
	unnamed, err := disk.Unnamed(stick)
	if err != nil {
		t.Skip(err)
	}
	unnamed.Close()
	m.addUser("ana")
	db := must(sql.Open("sqlite3", m.dir+"/db"))
	must(db.Exec("CREATE TABLE ballast AS SELECT zeroblob(100000000)"))
	must(0, db.Close())

	p := m.start("backup", stick+"/copy.db")
	m.until("the copy to begin", func() bool {
		descriptors, _ := filepath.Glob(filepath.Join("/proc", strconv.Itoa(p.Pid), "fd", "*"))
		return exists(stick+"/copy.db") || slices.ContainsFunc(descriptors, func(descriptor string) bool {
			target, _ := os.Readlink(descriptor)
			info, err := os.Stat(descriptor)
			return strings.HasPrefix(target, stick) && err == nil && info.Size() > 1<<20
		})
	})
	p.kill()
	for _, entry := range must(os.ReadDir(stick)) {
		if entry.Name() != "copy.db" {
			t.Errorf("%s was left", entry.Name())
		}
	}
}

func TestAReadOnlyBackupOpens(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	m.run("judge", m.echoProblem(), m.write("a.c", napper(1)))
	stick := t.TempDir()
	m.run("backup", stick+"/unused.db")
	m.run("backup", stick+"/used.db")
	m.run("--db", stick+"/used.db", "results")
	must(0, errors.Join(os.Chmod(stick+"/unused.db", 0o400), os.Chmod(stick+"/used.db", 0o400), os.Chmod(stick, 0o500)))
	t.Cleanup(func() { must(0, os.Chmod(stick, 0o700)) })
	for _, name := range []string{"/unused.db", "/used.db"} {
		command := m.command("--db", stick+name, "results")
		if os.Geteuid() == 0 {
			// In a namespace that maps no user, root obeys permissions too.
			command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
		}
		out, err := command.CombinedOutput()
		if command.ProcessState == nil {
			t.Skip(err)
		} else if err != nil || !strings.Contains(string(out), "AC") {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}
