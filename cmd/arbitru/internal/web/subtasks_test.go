package web

import (
	"fmt"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/school"
)

// newSubtasks gives a class double with three subtasks. The source that it returns fails test 5, in the second.
func newSubtasks(t *testing.T) (s *site, ana *visitor, source string) {
	s = newSchool(t)
	files := []string{"problem.toml", `name = "double"
limits = {time = "1s", memory = "64MB"}
input = {describe = "n: 1..10^9"}
groups = [
  {name = "1", points = 20, with = "n: 1..3"}, {name = "2", points = 30, with = "n: 1..1000"},
  {name = "mare", points = 50, needs = ["2"]},
]
tests = [
  {files = "1.in", example = true}, {files = "[23].in", groups = ["1"]}, {files = "[456].in", groups = ["2"]},
  {files = "[78].in", groups = ["mare"]},
]`}
	for n := 1; n <= 8; n++ {
		files = append(files, fmt.Sprint(n, ".in"), fmt.Sprintln(n), fmt.Sprint(n, ".ok"), fmt.Sprintln(2*n))
	}
	s.folder = writeFiles(t.TempDir(), files...)
	s.publish()
	ana = s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	return s, ana, program(`printf("%lld\n", n == 5 ? 0 : 2 * n);`)
}

func TestAPupilSeesWhichSubtaskWasLostOnlyWithTheTests(t *testing.T) {
	s, ana, source := newSubtasks(t)
	s.want(200, ana.get("/problems/double"), "Subtask 2", "1 ≤ n ≤ 1000", "together with: subtask 2")
	path := ana.submit(source)
	s.want(200, ana.get(path), "20 / 20", "0 / 30", "Test 5 failed, and one failed test", "only if subtask 2 is solved",
		"!0 / 10<")
	for _, level := range []string{school.ScoreOnly, school.ExamplesOnly} {
		s.set(func(c *school.Settings) { c.Feedback = level })
		s.want(200, ana.get(path), "!ubtask", "!est 5")
	}
}

func TestAPupilSeesWhyAGuessedTestEarnedNothing(t *testing.T) {
	s := newSchool(t)
	s.folder = writeFiles(t.TempDir(), "problem.toml", `name = "double"
pair_tests = true
limits = {time = "1s", memory = "64MB"}
tests = [{files = "*.in"}]`, "1.in", "1\n", "1.ok", "0\n", "2.in", "2\n", "2.ok", "0\n", "3.in", "3\n", "3.ok", "6\n")
	s.publish()
	ana := s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	path := ana.submit(program(`puts("0");`))
	s.want(200, ana.get(path), "!ubtask")
	if told := strings.Count(ana.get(path).body, "only together with test 3"); told != 2 {
		t.Errorf("%d of the two right tests say why they earned nothing", told)
	}
	s.set(func(c *school.Settings) { c.Feedback = school.ScoreOnly })
	s.want(200, ana.get(path), "!test 3")
}

func TestSubtasksInABrowser(t *testing.T) {
	s, ana, source := newSubtasks(t)
	pupil := s.browser()
	pupil.open("/?lang=ro")
	pupil.fill("#name", ana.name, "#password", ana.password)
	pupil.click("button.main")
	pupil.open("/problems/double")
	pupil.look("subtasks-problem", "Subtaskuri", "Subtaskul „mare”")
	pupil.fill("#source", source, "#language", "c")
	pupil.click("[value=submit]")
	pupil.look("subtasks-lost", "20 / 100", "Testul 5 a picat", "numai dacă este rezolvat și subtaskul 2")
}
