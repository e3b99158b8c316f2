package web

import "testing"

func TestARowTypedTwiceIsAQuestion(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	const list = "Ana Pop\nDan Rus\nPOP ANA"
	asked := []string{"new: 2", "listed twice: 1", "the same pupil twice?"}
	s.want(200, boss.loadList("5A", list, asked), "slips: 2", "POP ANA, who is listed more than once")

	// A script is told too, also when the pupil is already known.
	imported := boss.follow(boss.post("/teacher/pupils", "action", "import", "class", "5A", "names", list))
	s.want(200, imported, "slips: 0", "listed more than once")

	// Once the teacher has said that there are two, the list has no question left.
	s.want(200, boss.loadList("5A", list, nil, "row2", "add"), "slips: 1", "!listed more than once")
	s.want(200, boss.loadList("5A", list, []string{"already here: 3", "!listed twice"}), "slips: 0")
	s.want(200, boss.loadList("", "Nume;Clasa\nIon Popa;6A\nIon Popa;6B", []string{"new: 2"}), "slips: 2")
}
