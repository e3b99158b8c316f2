// Package machine tests the ready machine under QEMU, through its screen, its keyboard and its pages.
package machine

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	given           = "192.0.2.15"
	fixed           = "192.0.2.50"
	teacherPassword = "o parolă lungă"
	setupCode       = `\s([A-Z2-7]{4}-[A-Z2-7]{4}-[A-Z2-7]{4})\s`
	accepted        = `(?i)headline [^>]*>right <b>100`
)

// These add up a number's digits.
var solutions = map[string]string{
	"c": `#include <stdio.h>
int main(void) { int c, s = 0; while ((c = getchar()) >= '0') s += c - '0'; printf("%d\n", s); }`,
	"cpp": `#include <iostream>
int main() { char c; int s = 0; while (std::cin >> c) s += c - '0'; std::cout << s << '\n'; }`,
	"pascal": `var n, s: int64;
begin read(n); s := 0; while n > 0 do begin s := s + n mod 10; n := n div 10 end; writeln(s) end.`,
	"python": `print(sum(map(int, input().strip())))`,
}

// foundSchool makes the teacher's account, a class and its homework, and gives the password on a pupil's slip.
func foundSchool(teacher *visitor, code string) (pupilPassword string) {
	teacher.open("/").find(`name="token"`)
	teacher.open("/setup?token="+strings.ToLower(code)).
		post("/setup", "name", "Profesor", "password", teacherPassword, "again", teacherPassword)
	teacher.post("/teacher/pupils", "action", "preview", "class", "9A", "names", "Ștefan Țurcan\nAna Pop")
	teacher.post(teacher.find(`method="post" action="(/teacher/lists/[^"]+)"`))
	teacher.find(`<dd>http://192\.0\.2\.15</dd>`)
	pupilPassword = teacher.find(`(?s)Țurcan.*?"password">([^<]+)`)
	teacher.open("/teacher/assignments/new").post("/teacher/assignments/new", "title", "Tema 1", "class", "9A",
		"shown", "course:suma-cifrelor", "feedback", "tests", "attempts", "best")
	return pupilPassword
}

func TestASchoolFromItsFirstStartToAnUpgrade(t *testing.T) {
	for firmware := range firmwares {
		t.Run(firmware, func(t *testing.T) {
			t.Parallel()
			system, data := unpacked(t)
			m := start(t, firmware, system, data, labNetwork)
			code := m.see("Elevii și profesorii deschid această adresă", "Pupils and teachers open", `http://`+given,
				`Ora 10:\d\d, 2027-03-10, Europe/Bucharest`, "No time server has checked the clock", setupCode)
			m.picture("first-start-" + firmware)
			password := foundSchool(m.visitor(given), code)
			eventually(t, "the code to go", func() (string, bool) {
				return m.text(), !regexp.MustCompile(setupCode).MatchString(m.text())
			})
			pupil := m.visitor(given).signIn("turcan stefan", password)
			for language, source := range solutions {
				pupil.wantVerdict(pupil.submit(language, source), accepted)
			}
			pupil.wantVerdict(pupil.submit("c", strings.Replace(solutions["c"], "s = 0", "s = 1", 1)), `(?i)headline [^>]*>wrong answer`)
			// Port 68 is where the network's DHCP server answers.
			if got := slices.Sorted(maps.Keys(m.listening())); !slices.Equal(got, []string{"tcp 80", "udp 68"}) {
				t.Errorf("the machine listens on %q", got)
			}

			last := pupil.submit("c", solutions["c"]+"\n// sent as the power went")
			m.pullThePlug()
			m = start(t, firmware, system, data, labNetwork)
			m.see(`http://` + given)
			pupil.site = m.urlOf(given)
			pupil.wantVerdict(last, accepted)

			m.press("1")
			m.see("Scrieți o adresă rezervată")
			m.press("192.0.2.255\n")
			m.see("Un calculator nu poate avea această adresă")
			m.press("\b\b\b50\n192.0.2.2\n")
			m.see(`http://` + fixed)
			m.press("0da\n")
			m.awaitOff()

			m = start(t, firmware, built(t, *upgrade, "*.iso"), data, labNetwork)
			m.see(`http://`+fixed, `Ora 08:\d\d, 2027-03-10, Europe/London`)
			pupil = m.visitor(fixed).signIn("turcan stefan", password)
			pupil.wantVerdict(last, accepted)
			pupil.wantVerdict(pupil.submit("c", solutions["c"]+"\n// after the upgrade"), accepted)
			m.monitor("system_powerdown")
			m.awaitOff()
		})
	}
}

func TestTheKeysOfTheScreenAndFillingANewMachine(t *testing.T) {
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

	m.press("2")
	m.see("Fusul orar")
	m.press("iasi\n")
	m.see("Niciun fus orar nu se numește „iasi”")
	m.press("\b\b\b\btokyo\n")
	m.see(`Ora 17:\d\d, 2027-03-10, Asia/Tokyo`, `http://`+given)
	teacher.open("/teacher").find(`data-now="2027-03-10T17:`)

	eventually(t, "the nightly backup", func() (string, bool) {
		return teacher.open("/teacher?lang=en").page, strings.Contains(teacher.page, "last backup was made")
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
	for _, want := range []string{teacherPassword, newPassword} {
		m.press("4")
		m.see("Care copie")
		m.picture("backups")
		m.press("1\nda\n")
		m.see("Școala este cum era la")
		m.press("\n")
		m.see(`http://` + given)
		m.visitor(given).signIn("profesor", want)
	}
	m.press("0da\n")
	m.awaitOff()

	raw := data + ".raw"
	output("qemu-img", "convert", "-O", "raw", data, raw)
	output("debugfs", "-w", "-R", "zap_block -f /school/arbitru.db -p 255 0", raw)
	output("qemu-img", "convert", "-O", "qcow2", raw, data)
	output("qemu-img", "resize", data, "80G")
	m = start(t, "UEFI", system, data, labNetwork)
	m.see("Serverul s-a oprit", `arbitru: .*/data/school/arbitru\.db`, "Asia/Tokyo")
	m.picture("stopped")
	m.press("4")
	m.see("Care copie")
	m.press("1\nda\n")
	m.see("Școala este cum era la")
	m.press("\n")
	m.see(`http://` + given)
	m.visitor(given).signIn("turcan stefan", password).find("Tema 1")
	m.press("0da\n")
	m.awaitOff()
	output("qemu-img", "convert", "-O", "raw", data, raw)
	if about := output("dumpe2fs", "-h", raw); !regexp.MustCompile(`Block count: +20971520\n`).MatchString(about) {
		t.Errorf("the filesystem does not fill 80 GB:\n%s", about)
	}

	system, data = unpacked(t)
	m = start(t, "BIOS", system, data, labNetwork)
	code := m.see(setupCode)
	if code == firstCode {
		t.Error("two machines have one code")
	}
	m.visitor(given).upload("/setup/backup?token="+code, backup).find("copie.db")
	m.visitor(given).signIn("turcan stefan", password).find("Tema 1")
}

func TestTheScreenSaysWhyTheLabCannotUseTheMachine(t *testing.T) {
	t.Parallel()
	system, data := unpacked(t)
	m := start(t, "BIOS", system, data, natNetwork)
	m.see("Mașina nu este accesibilă din laborator", `VirtualBox hides it behind this computer, at 10\.0\.2\.15`)
	m.picture("nat")
	m.pullThePlug()

	m = start(t, "UEFI", system, data, labNetwork+",domainname=mshome.net")
	m.see("în locul lui „Default Switch”", "Hyper-V hides it")
	m.pullThePlug()

	// The start of the school's disk is lost, as if something else had written there.
	output("qemu-io", "-c", "write -z 0 4M", data)
	before := output("sha256sum", data)
	m = start(t, "BIOS", system, data, labNetwork)
	m.see("Nu s-a scris nimic pe el", "The server cannot start")
	m.press("0da\n")
	m.awaitOff()
	if output("sha256sum", data) != before {
		t.Error("the disk was written to")
	}
}

func TestWhatIsDownloadedIsSmallAndHoldsNoSecret(t *testing.T) {
	for _, pattern := range []string{"*.ova", "*.zip", "*.iso"} {
		if size := must(os.Stat(built(t, *first, pattern))).Size(); size >= 1e9 {
			t.Errorf("%s has %d bytes", pattern, size)
		}
	}
	root := t.TempDir() + "/root"
	for _, name := range []string{"1-debian.squashfs", "2-arbitru.squashfs"} {
		output("unsquashfs", "-quiet", "-no-progress", "-force", "-dest", root, layer(t, built(t, *first, "*.iso"), name))
	}
	for line := range strings.Lines(string(must(os.ReadFile(root + "/etc/shadow")))) {
		if hash := strings.Split(line, ":")[1]; hash == "" || strings.Trim(hash, "!*") != "" {
			t.Errorf("someone can sign in: %s", line)
		}
	}
	const identities = `.*(machine-id|random-seed|credential\.secret|ssh_host.*|authorized_keys|\.key|sources\.list)`
	found := output("find", root+"/etc", root+"/var", root+"/root", "-regextype", "egrep", "-type", "f", "-size", "+0",
		"(", "-regex", identities, "-o", "-exec", "grep", "-q", "PRIVATE KEY", "{}", ";", ")", "-print")
	if found != "" {
		t.Errorf("every copy would have these:\n%s", found)
	}
}
