package web

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheTeachersPageSaysWhenABackupWasDownloaded(t *testing.T) {
	s := newSchool(t)
	boss, colleague := s.user("boss", true), s.user("colleague", true)
	s.want(401, boss.post("/teacher/backup", "current", "wrong"))
	s.want(200, boss.get("/teacher"), "No backup has been made", "has ever been downloaded", "Download a backup")
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(os.WriteFile(backup, []byte(boss.post("/teacher/backup", "current", boss.password).body), 0o600))
	s.restart()
	s.want(200, colleague.get("/teacher"), "last downloaded on", "!Download a backup", "!"+s.db.ShelfFolder())
	if must(startSite(t, backup, nil).db.LastDownload(t.Context())).IsZero() {
		t.Error("the backup does not know that it was downloaded")
	}
}
