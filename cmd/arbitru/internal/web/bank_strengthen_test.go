package web

import "testing"

func TestATeacherStrengthensAProblem(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	page := bankedTwice + "/strengthen"
	const capped = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); if (n > 5) n = 5; printf(\"%d\", 2 * n); }"
	s.want(303, boss.post("/teacher/bank/new", "title", "Twice", "time", "1s", "memory", "16MB", "extension", ".c",
		"solution", capped, "description", "n: 1..9", "random", "0", "test_file", "", "test_input", "2", "test_answer", "4"))
	s.want(200, boss.checked(bankedTwice), "Strengthen the tests")
	s.want(409, boss.act(page, "add"), "search again")
	s.want(400, boss.act(page, "search", "for", "2h"))
	version := boss.get(page).field("version")
	for range 2 {
		s.want(303, boss.post(page, "action", "search", "for", "1ms", "version", version))
	}
	s.want(200, boss.checked(page), "It shares the points of test 1.", "It catches solutions/model.c:2 <code>")
	s.want(200, boss.get(page+"?lang=ro"), "Împarte punctele cu testul 1.")
	s.want(303, boss.post(page+"?lang=en", "action", "add", "version", version))
	s.want(409, boss.post(page, "action", "add", "version", version), "changed elsewhere")
	s.want(200, boss.checked(bankedTwice), "No faults", "found/1.in")
}

func TestARefusalToStrengthenSpeaksOfTheForm(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	page := bankedTwice + "/strengthen"
	s.want(303, boss.post("/teacher/bank/new", "title", "Twice", "time", "1s", "memory", "16MB",
		"random", "0", "test_file", "", "test_input", "2", "test_answer", "4"))
	s.want(303, boss.post(page, "action", "search", "for", "1m", "version", boss.get(page).field("version")))
	s.want(200, boss.checked(page), "give a right one under “Solution”")
	s.want(200, boss.get(page+"?lang=ro"), "scrieți unul corect la „Soluție”")
}
