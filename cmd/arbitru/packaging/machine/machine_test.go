// Package machine tests the ready machine under QEMU, through its screen, its keyboard and its pages.
package machine

import (
	"maps"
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
	builtOn         = `arbitru [^,\n]+, (\S+)`
	firstBuiltOn    = "2026-09-01"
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
			m.see(", " + firstBuiltOn)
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
			m.turnOff()

			m = start(t, firmware, built(t, *upgrade, "*.iso"), data, labNetwork)
			if m.see(`http://`+fixed, `Ora 10:\d\d, 2027-03-10, Europe/Bucharest`, builtOn) == firstBuiltOn {
				t.Error("the first system is still running")
			}
			pupil = m.visitor(fixed).signIn("turcan stefan", password)
			pupil.wantVerdict(last, accepted)
			pupil.wantVerdict(pupil.submit("c", solutions["c"]+"\n// after the upgrade"), accepted)
			m.monitor("system_powerdown")
			m.awaitOff()
		})
	}
}
