package main

import (
	"bytes"
	"database/sql"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func (m *machine) keptBackups() []string { return must(filepath.Glob(m.dir + "/db-backups/*.db")) }

func TestAMissedBackupIsMadeAtTheStartAndAnEraseReplacesIt(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	teacher := m.addUser("prof", "--teacher")
	m.addUser("Zenobia")
	blocker := m.write("db-backups", "a file in the folder's place")
	s := m.serve()
	browser := s.signIn(teacher)
	m.until("the failure", func() bool { return strings.Contains(browser.page("/teacher/pupils"), "nightly backup failed") })
	wantIn(t, browser.page("/teacher"), "could not be made", "No backup has been made")
	s.kill()

	must(0, os.Remove(blocker))
	browser = m.serve("--backups", "2").signIn(teacher)
	m.until("a backup", func() bool { return len(m.keptBackups()) == 1 })
	wantIn(t, browser.page("/teacher"), "The last backup was made on", "1, of at most 2")
	wantIn(t, m.run("--db", m.keptBackups()[0], "user", "list"), "Zenobia")
	m.run("user", "remove", "zenobia", "--erase", "--yes")
	kept := m.keptBackups()
	if len(kept) != 1 || bytes.Contains(bytes.ToLower(must(os.ReadFile(kept[0]))), []byte("zenobia")) {
		t.Errorf("the name is still in %v", kept)
	}
}

func wantIn(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("want %q in:\n%s", text, page)
		}
	}
}

func (s server) setupToken() string { return s.says(`/setup\?token=(\w+)\n`) }

func textOf(response *http.Response, err error) string {
	defer must(response, err).Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

// fill sends a file from the first page, and returns the page that this leads to.
func (s server) fill(token, name string, content []byte) string {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(must(form.CreateFormFile("file", name)).Write(content))
	must(0, form.Close())
	return textOf(http.Post(s.url+"/setup/backup?token="+token, form.FormDataContentType(), &body))
}

// altered gives a database's bytes after a statement.
func (m *machine) altered(database []byte, statement string) []byte {
	path := m.write("altered.db", string(database))
	db := must(sql.Open("sqlite3", path))
	must(db.Exec(statement))
	must(0, db.Close())
	return must(os.ReadFile(path))
}

func TestANewServerIsFilledFromABackup(t *testing.T) {
	slow(t)
	t.Parallel()
	old := newMachine(t, noWarming)
	teacher, ana := old.addUser("prof", "--teacher"), old.addUser("ana", "--class", "9A")
	old.run("bank", "add", old.echoProblem())
	old.run("assign", "Tema", "--class", "9A", "--problem", "echo")
	// With no one to judge it, the submission stays pending.
	oldServer := old.serve("--jobs", "0", "--worker-listen", "127.0.0.1:0")
	pending := oldServer.submit(ana, "echo", "a.c", napper(1))
	old.run("backup", "copy.db")
	oldServer.kill()
	good := must(os.ReadFile(old.dir + "/copy.db"))

	m := newMachine(t, noWarming)
	s := m.serve("--worker-listen", freeAddress())
	token := s.setupToken()
	wantIn(t, s.fill("guess", "a.db", good[:1000]), "not the code that the server shows now", `name="token"`)
	for reason, file := range map[string][]byte{
		"not a backup": []byte("PK"), "damaged or incomplete": good[:len(good)/2],
		"another program": m.altered(nil, "CREATE TABLE a (b)"), "newer arbitru": m.altered(good, "PRAGMA user_version = 999"),
	} {
		wantIn(t, s.fill(token, "a.db", file), reason, "Restore the backup")
	}
	reader := must(sql.Open("sqlite3", m.dir+"/db"))
	must(reader.Exec("SELECT count(*) FROM people"))
	wantIn(t, s.fill(token, "a.db", good), "has the database open", "Restore the backup")
	must(0, reader.Close())

	var pages [2]string
	var both sync.WaitGroup
	for i, name := range []string{"first.db", "second.db"} {
		both.Go(func() { pages[i] = s.fill(token, name, good) })
	}
	both.Wait()
	restored := "now runs on the backup " + s.says(`Restored the backup "(\S+)"`)
	for _, page := range append(pages[:], s.fill(token, "third.db", good), textOf(http.Get(s.url+"/setup?token="+token))) {
		wantIn(t, page, restored)
	}
	intruder := url.Values{"token": {token}, "name": {"x"}, "password": {"long enough"}, "again": {"long enough"}}
	wantIn(t, textOf(http.PostForm(s.url+"/setup", intruder)), "link has been used")

	wantIn(t, s.signIn(teacher).page("/teacher/bank"), "echo")
	if got := s.verdict(ana, pending); got.Verdict != "AC" {
		t.Errorf("the pending submission got %+v", got)
	}
	const secrets = "SELECT secret || private_key FROM school, lab"
	if m.ask("db", secrets) != old.ask("copy.db", secrets) {
		t.Error("the secrets for tests and workers differ")
	}
	if left := must(filepath.Glob(m.dir + "/.arbitru-draft-*")); len(left) > 0 || strings.Count(s.log.String(), "Restored") != 1 {
		t.Errorf("it was restored twice, or left %v", left)
	}
}

func (m *machine) ask(database, query string) (answer string) {
	db := must(sql.Open("sqlite3", filepath.Join(m.dir, database)))
	defer db.Close()
	must(0, db.QueryRow(query).Scan(&answer))
	return answer
}

// The tests of store restore the schemas between these.
func TestOldSchemasFillANewServer(t *testing.T) {
	slow(t)
	t.Parallel()
	for _, fixture := range []string{"schema-1.db", "schema-7.db"} {
		m := newMachine(t, noWarming)
		s := m.serve("--backups", "0")
		token, backup := s.setupToken(), must(os.ReadFile("internal/store/testdata/"+fixture))
		// Neither has a teacher, so the same link goes on to make one.
		wantIn(t, s.fill(token, "old.db", backup), "old.db", `name="again"`)
		if m.ask("db", "SELECT count(*) FROM submissions") == "0" {
			t.Errorf("%s: the submissions are missing", fixture)
		}
		s.kill()
	}
}

func TestABackupNeverReplacesAccounts(t *testing.T) {
	slow(t)
	t.Parallel()
	m := newMachine(t, noWarming)
	s := m.serve()
	m.run("backup", "empty.db")
	m.addUser("ana")
	wantIn(t, s.fill(s.setupToken(), "a.db", must(os.ReadFile(m.dir+"/empty.db"))), "already has accounts")
	wantIn(t, m.run("user", "list"), "ana")
}
