package machine

import (
	"regexp"
	"strings"
	"testing"
)

// These find a choice's number in the list of backups.
const nightlyBackup, setAside = `(\d)  \S+ \d\d:\d\d +\n`, `(\d)  \S+ \d\d:\d\d \*`

func (m *vm) goBack(choice string) {
	m.Helper()
	m.press("4")
	number := m.see("Care copie", choice)
	m.picture("backups")
	m.press(number + "\nda\n")
	m.see("Datele au revenit la starea din")
	m.press("\n")
	m.see(`http://` + given)
}

func (m *vm) turnOff() {
	m.Helper()
	m.press("0da\n")
	m.awaitOff()
}

func TestTheKeysOfTheScreen(t *testing.T) {
	t.Parallel()
	system, data := unpacked(t)
	m := start(t, "UEFI", system, data, labNetwork)
	teacher := m.visitor(given)
	firstCode := m.see(setupCode)
	password := foundSchool(teacher, firstCode)
	backup := teacher.open("/teacher").post("/teacher/backup", "current", teacherPassword).page

	m.monitor("set_link adapter off")
	m.see("Rețeaua nu este conectată", "Its network is not connected")
	m.monitor("set_link adapter on")
	m.see(`http://` + given)

	m.monitor("sendkey kp_2")
	m.see("Fusul orar")
	m.press("iasi\n")
	m.see("Niciun fus orar nu se numește „iasi”")
	m.press("\b\b\b\btokyo\n")
	m.see(`Ora 17:\d\d, 2027-03-10, Asia/Tokyo`, `http://`+given)
	teacher.open("/teacher").find(`data-now="2027-03-10T17:`)

	eventually(t, "the nightly backup", func() (string, bool) {
		page := teacher.open("/teacher?lang=en").page
		return page, strings.Contains(page, "last backup was made")
	})
	m.press("3")
	m.see(`1  Profesor \(profesor\)`)
	m.press("1\nnu\n")
	m.see("Scrieți DA sau apăsați Esc")
	m.press("\b\bda\n")
	newPassword := m.see(`(?s)Sign in as profesor.*?\n {30,}(\S+) +\n`)
	m.visitor(given).signIn("profesor", newPassword)
	m.press("\n")

	// The backup has the old password, and what is set aside has the new one.
	m.goBack(nightlyBackup)
	m.visitor(given).signIn("profesor", teacherPassword)
	m.goBack(setAside)
	m.visitor(given).signIn("profesor", newPassword)

	m.press("5")
	m.see("Serverul va porni fără conturi")
	m.press("da\n")
	code := m.see(setupCode)
	if code == firstCode {
		t.Error("the code is the same again")
	}
	m.visitor(given).upload("/setup/backup?token="+code, "no backup", 400)
	m.see("Serverul tocmai a raportat", "warning: a backup from the browser was refused")
	m.visitor(given).upload("/setup/backup?token="+code, backup, 200).find("copie.db")
	m.visitor(given).signIn("turcan stefan", password).find("Tema 1")
	m.turnOff()

	// A folder and the database are damaged, and the disk is enlarged.
	raw := data + ".raw"
	output("qemu-img", "convert", "-O", "raw", data, raw)
	for _, harm := range []string{"zap_block -f /tmp 0", "ssv state 2", "zap_block -f /school/arbitru.db -p 255 0"} {
		output("debugfs", "-w", "-R", harm, raw)
	}
	output("qemu-img", "convert", "-O", "qcow2", raw, data)
	output("qemu-img", "resize", data, "80G")
	m = start(t, "UEFI", system, data, labNetwork)
	m.see("Discul de date este deteriorat")
	m.press("4")
	m.see("Reparați discul")
	m.press("da\n")
	m.see("Serverul s-a oprit", `arbitru: .*/data/school/arbitru\.db`, "Asia/Tokyo")
	m.picture("stopped")
	m.goBack(nightlyBackup)
	m.visitor(given).signIn("turcan stefan", password).find("Tema 1")
	m.turnOff()
	output("qemu-img", "convert", "-O", "raw", data, raw)
	if about := output("dumpe2fs", "-h", raw); !regexp.MustCompile(`Block count: +20971520\n`).MatchString(about) {
		t.Errorf("the filesystem does not fill 80 GB:\n%s", about)
	}
}

func TestTheScreenSaysWhyTheLabCannotUseTheMachine(t *testing.T) {
	t.Parallel()
	system, data := unpacked(t)
	m := start(t, "BIOS", system, data, natNetwork)
	m.see("Mașina nu este accesibilă din laborator", `VirtualBox hides it behind this computer, at 10\.0\.2\.15`, setupCode)
	m.picture("nat")
	m.press("1")
	m.see("o adresă fixă nu schimbă acest lucru")
	m.pullThePlug()

	m = start(t, "BIOS", system, data, labNetwork+",domainname=mshome.net")
	m.see("în locul lui „Default Switch”", "Hyper-V hides it")
	// This is the address of QEMU's own router.
	m.press("1")
	m.see("Scrieți o adresă rezervată")
	m.press("192.0.2.2\n\n")
	// The screen says the same while a free address is tried, which takes some seconds.
	m.see("o are alt calculator", "Ora 10:02", "o are alt calculator")
	m.pullThePlug()

	// The start of the school's disk is lost, as if something else had written there.
	output("qemu-io", "-c", "write -z 0 4M", data)
	before := output("sha256sum", data)
	m = start(t, "BIOS", system, data, labNetwork)
	m.see("Nu s-a scris nimic pe el", "The server cannot start")
	m.turnOff()
	if output("sha256sum", data) != before {
		t.Error("the disk was written to")
	}
}
