package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/problems/course"
)

const (
	firstExercise = "suma-doua-numere"
	sum           = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n"
)

// useSmallCourse has the first exercise under three names: double and pairs in chapter 1, and hard in chapter 2.
func (s *site) useSmallCourse() {
	root, original := fstest.MapFS{}, course.Shipped().Find(firstExercise).Files
	for _, e := range []struct{ dir, title, difficulty string }{
		{"01/01-double", "Întâiul", "1"}, {"01/02-pairs", "Șiruri", "2"}, {"02/01-hard", "Greu", "5"},
	} {
		renamed := strings.NewReplacer(firstExercise, e.dir[len("01/01-"):], "Suma a două numere", e.title,
			"difficulty = 1", "difficulty = "+e.difficulty)
		check(fs.WalkDir(original, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				root[e.dir+"/"+name] = &fstest.MapFile{Data: []byte(renamed.Replace(string(must(fs.ReadFile(original, name)))))}
			}
			return err
		}))
	}
	explained := root["01/02-pairs/statement.ro.md"]
	explained.Data = append(explained.Data, "\n## Explicație\n\nDe aceea.\n"...)
	s.school.Bank.OtherCourse = course.Read(root)
}

func (v *visitor) give(path string, fields ...string) reply {
	return v.post(path, append(fields, "title", "Tema", "class", "9A", "feedback", "tests", "attempts", "best")...)
}

func (s *site) wantProblems(assignment int64, want string) {
	s.Helper()
	var got []string
	for _, entry := range s.roster().Assignment(assignment).Shown() {
		got = append(got, bank.FullName(entry))
	}
	if strings.Join(got, " ") != want {
		s.Errorf("assignment %d has %q, want %s", assignment, got, want)
	}
}

func TestSearchingTheCourse(t *testing.T) {
	s := newSchool(t)
	s.useSmallCourse()
	teacher := s.user("boss", true, "9A")
	for query, want := range map[string][]string{
		"":                         {"Întâiul", "Șiruri", "Greu", "Tot capitolul"},
		"q=SIRURI":                 {"!Întâiul", ">Șiruri<", "!Tot capitolul"},
		"q=%C5%9Firuri+aceea":      {"!Întâiul", ">Șiruri<"},
		"q=decizii":                {"!Întâiul", "Greu"},
		"difficulty=5":             {"!Întâiul", "Greu"},
		"in=1":                     {"Întâiul", "!Greu"},
		"in=1&difficulty=5":        {"Niciun exercițiu"},
		"q=greu&exercise=double":   {"Bifate mai înainte", `"Întâiul" checked`},
		"in=x&difficulty=-1&q=%3C": {"Niciun exercițiu"},
	} {
		s.want(http.StatusOK, teacher.get("/teacher/course?lang=ro&"+query), want...)
	}
	for query, title := range map[string]string{
		"exercise=hard":                        "Greu",
		"chapter=1&exercise=pairs&chapter=1":   "Citire și calcule",
		"exercise=hard&exercise=pairs":         "Citire și calcule (2); Decizii",
		"exercise=gone&chapter=99&chapter=abc": "",
	} {
		if got := teacher.get("/teacher/assignments/new?" + query).field("title"); got != title {
			t.Errorf("%s suggests %q, want %q", query, got, title)
		}
	}
	s.want(http.StatusOK, teacher.get("/teacher/course/pairs"), "Ai nevoie de două variabile", "wrong-prompt.cpp")
	if kept := len(s.roster().Published); kept != 1 {
		t.Errorf("looking at the course has left %d problems in the database", kept)
	}
}

func TestAFormKeepsAnExerciseApartFromItsNamesake(t *testing.T) {
	s := newSchool(t)
	s.useSmallCourse()
	teacher := s.user("boss", true, "9A")
	s.want(http.StatusBadRequest, teacher.give("/teacher/assignments/new", "shown", "course:double", "shown", "double"),
		"problems are named double", `value="course:double" checked`, `value="double" checked`)
	s.want(http.StatusNotFound, teacher.give("/teacher/assignments/new", "shown", "course:gone"), "no exercise gone")
	teacher.follow(teacher.give("/teacher/assignments/new", "shown", "course:double", "shown", "course:double"))
	teacher.follow(teacher.give("/teacher/assignments/1", "shown", "course:double", "shown", "course:hard"))
	s.wantProblems(1, "course:double course:hard")
	s.want(http.StatusBadRequest, teacher.give("/teacher/assignments/1", "shown", "double"), "problems are named double")

	s.want(http.StatusOK, teacher.get("/teacher/bank"), "!course:")
	s.want(http.StatusNotFound, teacher.get("/teacher/bank/problems/course:double/edit"))
	s.want(http.StatusOK, teacher.get("/teacher/bank/problems/double"), "!/assignments/1")
}

func TestAPupilGetsOnlyAnExercisesStatement(t *testing.T) {
	s := newSchool(t)
	s.useSmallCourse()
	teacher, pupil := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	teacher.follow(teacher.give("/teacher/assignments/new", "shown", "course:pairs"))
	seed := fmt.Sprint(s.roster().Assignment(1).Problems[0].Seed)
	posted := map[string]string{"problem": "course:pairs", "filename": "a.c", "source": sum}
	s.want(http.StatusAccepted, pupil.send(http.MethodPost, "/api/v1/submissions", string(must(json.Marshal(posted)))))
	s.settle()
	s.want(http.StatusOK, pupil.get("/submissions/1"), "100 / 100")
	s.want(http.StatusOK, teacher.get("/teacher/assignments/1/tests/pairs"), "22-pairs.ok")

	for _, path := range []string{"/", "/problems/pairs", "/submissions/1", "/api/v1/problems/pairs", "/api/v1/submissions/1"} {
		s.want(http.StatusOK, pupil.get(path), "!"+seed, "!model.cpp", "!using namespace", "!pupils forget")
	}
	for _, path := range []string{"files/teaching.toml", "files/solutions/model.cpp", "offered/model.cpp", "inputs.zip"} {
		s.want(http.StatusNotFound, pupil.get("/problems/pairs/"+path))
	}
	s.want(http.StatusOK, pupil.get("/problems/pairs?lang=en"), "<title>The sum of two numbers<")
	for _, page := range []reply{pupil.get("/problems/pairs?lang=ro"), teacher.get("/teacher/course/pairs/print?lang=ro")} {
		_, below, _ := strings.Cut(page.body, "5 -8")
		if !strings.Contains(page.body, "<title>Șiruri<") || !strings.Contains(below, "De aceea") {
			t.Errorf("the title is not Romanian, or the explanation is not below the examples:\n%s", page.body)
		}
	}
}

func TestACopyOfAnExerciseIsTheTeachersOwn(t *testing.T) {
	s := newSchool(t)
	teacher := s.user("boss", true, "9A")
	s.want(http.StatusBadRequest, teacher.post("/teacher/course/"+firstExercise, "name", "a b"), `value="a b"`)
	s.want(http.StatusOK, teacher.follow(teacher.post("/teacher/course/"+firstExercise, "name", "suma")), "teaching.toml")
	s.want(http.StatusOK, teacher.get("/teacher/bank/problems/suma/edit"), "Suma a două numere")
	s.want(http.StatusOK, teacher.get("/teacher/bank/problems/suma/file?path=problem.toml"), "seed = ")
}

// clickAfterBack clicks all that a selector finds. chromedp's own Click finds nothing in a page that Back has restored.
func clickAfterBack(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`document.querySelectorAll(%q).forEach(e => e.click())`, selector))
}

// TestAFirstHomeworkInABrowser also takes the guide's pictures of the course, in the language of -in.
func TestAFirstHomeworkInABrowser(t *testing.T) {
	s := startSite(t, t.TempDir()+"/a.db", nil)
	whole := course.Shipped()
	chapter, last := whole.Chapters[0], whole.Exercises[len(whole.Exercises)-1]
	boss, ana := s.user("Profesor", true, "9A", "9B"), s.user("Ana", false, "9A")
	teacher := s.browserOf(boss)
	teacher.open("/?lang=" + *pictureLanguage)
	teacher.look("empty-home")
	teacher.click("main a.main")
	teacher.until(`document.querySelector(".chosen button").disabled`)
	wantTicked := func(count int) {
		teacher.until(fmt.Sprintf(`document.querySelector("#ticked b")?.textContent == "%d"`, count))
	}

	// Ticks outlast reading an exercise, and a box that is pressed twice is clear again.
	teacher.press("[name=chapter][value='1']")
	teacher.press("[value=" + firstExercise + "]")
	wantTicked(len(chapter.Exercises) - 1)
	teacher.press("[value=" + firstExercise + "]")
	teacher.look("course", chapter.Title.In(*pictureLanguage))
	teacher.click("#chapter-1 tr:last-child a")
	teacher.look("exercise", "model.cpp", "right.py")
	teacher.press("[data-back]")
	wantTicked(len(chapter.Exercises))

	teacher.load(clickAfterBack(".chosen button.main"))
	teacher.holds("#title", chapter.Title.In(*pictureLanguage))
	teacher.press("[value='9A']")
	teacher.fill("#end", timeField(after(72*time.Hour)))
	teacher.look("assign")
	teacher.click("button.main")
	teacher.see(chapter.Exercises[0].Title.In(*pictureLanguage))

	// Back leads to the same form, from which another class gets the chapter.
	teacher.back("/teacher/assignments/new")
	teacher.until(`document.querySelector("[value='9A']")?.checked`)
	teacher.load(clickAfterBack("[value='9A'], [value='9B'], button.main"))
	if all := s.roster().Assignments; len(all) != 2 || len(all[1].Problems) != len(chapter.Exercises) || len(all[1].Classes) != 1 {
		t.Fatalf("there are %d assignments, and the last is %+v", len(all), all[len(all)-1])
	}

	// A search keeps what is ticked.
	teacher.open("/teacher/course")
	teacher.press("[value=" + firstExercise + "]")
	teacher.do(chromedp.Focus(chromedp.CSS("#q")))
	teacher.load(chromedp.KeyEvent(last.Name + kb.Enter))
	teacher.look("course-search", last.Title.In(*pictureLanguage))
	wantTicked(1)

	teacher.open("/teacher/assignments/2")
	teacher.press("#more-exercises summary")
	teacher.write("#more-exercises [type=search]", last.Title.In(*pictureLanguage))
	teacher.press("[value='course:" + last.Name + "']")
	teacher.look("more-exercises")
	teacher.click("button.main")
	if _, added := s.roster().Assignment(2).Problem(last.Name); !added {
		t.Errorf("%s was not added", last.Name)
	}

	teacher.open("/teacher/assignments/1/marks")
	teacher.look("chapter-marks", "Ana")

	teacher.click("[action='/signout'] button")
	teacher.signIn(ana)
	teacher.look("homework")
	teacher.click(`[href^="/problems/` + firstExercise + `"]`)
	teacher.fill("#source", sum, "#language", "c")
	teacher.look("homework-problem", "12 30")
	teacher.click("[value=submit]")
	teacher.see("100 / 100")
}
