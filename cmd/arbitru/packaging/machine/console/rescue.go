package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
)

// mostChoices fit on the screen.
const mostChoices = 16

// A person is a line of "user list --json" or of "user reset --json".
type person struct {
	Name     string `json:"name"`
	Login    string `json:"login"`
	Teacher  bool   `json:"teacher"`
	Password string `json:"password"`
}

func people(verb string, logins ...string) ([]person, error) {
	printed, err := arbitru(database, append([]string{"user", verb, "--json", "--"}, logins...)...)
	if err != nil {
		return nil, err
	}
	return decodeLines[person](printed)
}

// resetPassword is for a teacher who has lost theirs, whom no one can help in the browser.
func (c *console) resetPassword() error {
	everyone, err := people("list")
	if err != nil {
		return err
	}
	teachers := slices.DeleteFunc(everyone, func(p person) bool { return !p.Teacher })
	if len(teachers) == 0 {
		return i18n.Refuse(i18n.NotFound, "machine.password.no_teacher")
	}
	var names []string
	for _, teacher := range teachers {
		names = append(names, fmt.Sprintf("%s (%s)", teacher.Name, teacher.Login))
	}
	place, err := c.pick(say(heading, i18n.Text("machine.password.ask")), names)
	if err != nil {
		return err
	}
	if err := c.confirm(say(heading, i18n.Text("machine.password.confirm", "name", names[place]))); err != nil {
		return err
	}
	reset, err := people("reset", teachers[place].Login)
	for _, teacher := range reset {
		made := i18n.Text("machine.password.made", "name", teacher.Login)
		c.tell(say(heading, made), verbatim(good, teacher.Password))
	}
	return err
}

// A backup is a nightly one, or the database as it was before someone went back.
type backup struct {
	path    string
	madeAt  time.Time
	isAside bool
}

// listBackups reads no database, which may be what is broken. It gives the latest first.
func listBackups(database string) (backups []backup) {
	aside := filesLike(database + ".before-restore-*[0-9]")
	for _, path := range append(filesLike(database+"-backups/*.db"), aside...) {
		if info, err := os.Stat(path); err == nil {
			backups = append(backups, backup{path, info.ModTime(), slices.Contains(aside, path)})
		}
	}
	slices.SortFunc(backups, func(a, b backup) int {
		return cmp.Or(b.madeAt.Compare(a.madeAt), strings.Compare(b.path, a.path))
	})
	return backups[:min(mostChoices, len(backups))]
}

func (b backup) title(zone *time.Location) string {
	title := b.madeAt.In(zone).Format("2006-01-02 15:04")
	if b.isAside {
		title += " *"
	}
	return title
}

// goBack restores a backup from the data disk. What was there is kept, and is listed the next time.
func (c *console) goBack() error {
	backups := listBackups(database)
	if len(backups) == 0 {
		return i18n.Refuse(i18n.NotFound, "machine.back.no_backup")
	}
	var titles []string
	for _, b := range backups {
		titles = append(titles, b.title(readClock().now.Location()))
	}
	place, err := c.pick(say(heading, i18n.Text("machine.back.ask")), titles)
	if err != nil {
		return err
	}
	if err := c.confirm(say(doubt, i18n.Text("machine.back.confirm", "time", titles[place]))); err != nil {
		return err
	}
	if err := c.restore(backups[place].path); err != nil {
		return err
	}
	c.tell(say(good, i18n.Text("machine.back.done", "time", titles[place])))
	return nil
}

// startAfresh lets the browser restore a downloaded backup, which it does only while there are no accounts.
func (c *console) startAfresh() error {
	if err := c.confirm(say(doubt, i18n.Text("machine.afresh.confirm"))); err != nil {
		return err
	}
	// Any command makes a database that is missing. Each must be new, since it draws the school's secrets.
	empty := fmt.Sprintf("%s/empty-%d.db", tempFolder, time.Now().UnixNano())
	if _, err := arbitru(empty, "user", "list"); err != nil {
		return err
	}
	return c.restore(empty)
}

func (c *console) restore(backup string) error {
	c.draw(say(heading, i18n.Text("machine.back.restoring")))
	if err := controlServer("stop"); err != nil {
		return err
	}
	_, err := arbitru(database, "restore", backup)
	return errors.Join(err, controlServer("start"))
}

// repair is the last way to the nightly backups, which are on the damaged disk too.
func (c *console) repair() error {
	if err := c.confirm(say(doubt, i18n.Text("machine.disk.repair"))); err != nil {
		return err
	}
	c.draw(say(heading, i18n.Text("machine.disk.checking")))
	data, err := findDisk()
	if err != nil {
		return err
	}
	c.diskFault = checkDisk(data, everyRepair)
	return c.diskFault
}

// filesLike ignores the only error of Glob, which is a bad pattern.
func filesLike(pattern string) []string {
	paths, _ := filepath.Glob(pattern)
	return paths
}
