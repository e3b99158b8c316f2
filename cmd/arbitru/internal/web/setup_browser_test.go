package web

import (
	"os"
	"path/filepath"
	"testing"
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
	b.open(s.SetupPath + "&lang=ro")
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
