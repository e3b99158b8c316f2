package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The process that swaps the schools is tested with the serve command. Here the next server is started by hand.
func TestFillingAServerInABrowser(t *testing.T) {
	old := newSchool(t)
	boss := old.user("Profesor", true)
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(old.db.BackupToDownload(t.Context(), backup, after(0).Time))

	s := startSite(t, filepath.Join(t.TempDir(), "a.db"), nil)
	b, first := s.browser(), s.Server
	first.config.Replace = func(refill *Refill) {
		defer refill.Discard()
		check(s.db.Close())
		must(refill.Install(t.Context()))
		next := startSite(t, s.db.Path(), nil)
		must(next.db.KeepBackup(t.Context(), after(0).Time, 7))
		next.config.Refill, first.Handler = refill, next.Handler
	}
	b.open(SetupPath(s.SetupCode) + "&lang=ro")
	b.upload("note.db", "nu este o copie")
	b.click("#fill")
	b.look("fill", "nu este o copie de siguranță", "cel mult 4096 MB")
	b.upload("școala.db", string(must(os.ReadFile(backup))))
	b.click("#fill")
	b.look("filled", "datele din copia școala.db")
	b.click("main a")
	b.fill("#name", boss.name, "#password", boss.password)
	b.click("button.main")
	b.open("/teacher")
	b.look("backups", "Ultima copie a fost făcută pe", "Ultima descărcare a fost pe")
}

func TestTheCodeFromAnotherScreenMakesTheFirstAccount(t *testing.T) {
	s := newSchool(t)
	s.SetupCode = "OIB234ABCDEF"
	b := s.browser()
	b.open("/signin?lang=ro")
	b.fill("#token", "OIB2-34AB-CDEG")
	b.click("#with-code")
	b.look("code", "Serverul nu are încă un profesor", "Acesta nu este codul")

	// A pupil who was added with a command can sign in meanwhile.
	s.user("Ana Pop", false)
	b.open("/")
	b.look("code-and-password", "Intră în cont", "Serverul nu are încă un profesor")
	b.fill("#token", " 0182-34ab cdef")
	b.click("#with-code")
	b.fill("#name", "Profesor", "#password", "a long password", "#again", "a long password")
	b.click("button.main")
	b.see("Adăugați elevi")

	if page := s.stranger().get("/signin"); strings.Contains(page.body, `name="token"`) {
		t.Error("the code is still asked for")
	}
	s.want(403, s.stranger().get(SetupPath(s.SetupCode)), "link has been used")
}

func TestATeacherIsToldOfAClockThatDiffersFromTheirs(t *testing.T) {
	s := newSchool(t)
	b := s.browserOf(s.user("Profesor", true))
	warned := func() bool {
		b.open("/teacher/classes?lang=ro")
		return strings.Contains(b.read("document.body.innerText"), "Ceasul serverului arată")
	}
	if warned() {
		t.Error("the clocks agree")
	}
	s.ahead.Store(int64(5 * time.Minute))
	if !warned() {
		t.Error("the server is five minutes ahead")
	}
	b.look("clocks-differ")
	s.ahead.Store(int64(-2 * time.Hour))
	if !warned() {
		t.Error("the server is two hours behind")
	}
}
