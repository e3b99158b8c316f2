package web

import (
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems/course"
)

// openFirstChapter opens it to a class, and returns the id of its practice.
func (v *visitor) openFirstChapter(class string) int64 {
	v.Helper()
	box := fmt.Sprintf("%d/1/", v.roster().ClassNamed(class).ID)
	v.want(http.StatusSeeOther, v.post("/teacher/practice", "open", box))
	return v.roster().PracticeOf(roster.Topic{Chapter: 1}).ID
}

func (s *site) assignFirstExercise(class string, change func(*school.Settings)) int64 {
	settings := school.NewSettings()
	settings.Title, settings.Classes, settings.DueAt = "Tema 1", []*roster.Class{s.roster().ClassNamed(class)}, after(time.Hour)
	change(&settings)
	return must(s.school.Assign(s.Context(), settings, []bank.Problem{must(s.school.Exercise(s.Context(), firstExercise))}, nil))
}

func TestPracticeIsNoAssignment(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.want(200, ana.get("/"), `!"/practice"`)
	id := boss.openFirstChapter("9A")
	s.want(200, ana.get("/"), `id="to-practice"`)
	s.want(200, ana.get("/api/v1/assignments"), "[]")
	s.want(200, boss.get("/teacher/assignments"), "!Reading and calculating")
	for _, path := range []string{
		"/assignments/%d", "/scoreboard?assignment=%d", "/questions?assignment=%d", "/teacher/assignments/%d",
		"/teacher/assignments/%d/marks", "/teacher/assignments/%d/marks.csv", "/teacher/gradebook/report.html?assignment=%d",
		"/api/v1/scoreboard?assignment=%d", "/api/v1/problems/" + firstExercise + "?assignment=%d",
	} {
		s.want(404, boss.get(fmt.Sprintf(path, id)))
	}
	s.want(404, ana.post("/problems/"+firstExercise, "source", sum, "language", "c"))

	s.assign("Tema", "9A")
	s.want(200, ana.get("/"), `!id="to-practice"`, `"/practice"`)
	s.want(200, ana.get("/questions"), "Tema")
	ana.submit(right)
	s.want(200, ana.get("/"), `id="to-practice"`)
}

func TestHomeworkIsNeverSentToPractice(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	inPractice := fmt.Sprintf("/problems/%s?assignment=%d", firstExercise, boss.openFirstChapter("9A"))
	s.want(200, ana.get(inPractice), "earns no mark")
	id := s.assignFirstExercise("9A", func(c *school.Settings) { c.StartsAt = after(time.Minute) })
	s.want(403, ana.get(inPractice), "closed for practice")
	s.want(403, ana.post(inPractice, "source", sum, "language", "c"))
	s.want(200, ana.get("/practice"), "closed for now", "!"+firstExercise, "!Tema 1")

	s.ahead.Store(int64(2 * time.Minute))
	inHomework := fmt.Sprintf("/problems/%s?assignment=%d", firstExercise, id)
	s.want(200, ana.get("/practice"), inHomework, "!"+inPractice)
	s.want(200, ana.follow(ana.get(inPractice)), inHomework, "Show hint 1 of")
	s.want(409, ana.post(inPractice, "source", sum, "language", "c"), "nothing was sent", inHomework, "!"+inPractice, "scanf")
	s.want(200, ana.get("/submissions"), "!"+firstExercise)
}

// secretsOf lists what no pupil may read of an exercise: the start of its notes, and its solutions' names and long lines.
func secretsOf(e *course.Exercise) (secrets []string) {
	for _, language := range []string{"ro", "en"} {
		secrets = append(secrets, strings.Join(strings.Fields(e.Note(language))[:5], " "))
	}
	for _, name := range must(fs.Glob(e.Files, "solutions/*")) {
		secrets = append(secrets, name)
		for line := range strings.Lines(string(must(fs.ReadFile(e.Files, name)))) {
			if line = strings.TrimSpace(line); len(line) > 20 {
				secrets = append(secrets, line)
			}
		}
	}
	return secrets
}

func TestPupilsGetNoSolutionNoteOrUnopenedHint(t *testing.T) {
	s := newSchool(t)
	boss, ana, dan := s.user("boss", true, "9A", "9B"), s.user("ana", false, "9A"), s.user("dan", false, "9B")
	e := course.Shipped().Find(firstExercise)
	places := map[*visitor]int64{ana: boss.openFirstChapter("9A"), dan: s.assignFirstExercise("9B", func(*school.Settings) {})}
	boss.openFirstChapter("9B")
	for pupil, id := range places {
		problem, query := "/problems/"+e.Name, fmt.Sprint("?assignment=", id)
		s.want(404, pupil.post(problem+"/hints"+query, "hint", "2"))
		for range 2 {
			s.want(200, pupil.follow(pupil.post(problem+"/hints"+query, "hint", "1")), e.Hints("en")[0], "Show hint 2 of")
		}
		sent := pupil.post(problem+query, "source", right, "language", "c").Header.Get("Location")
		s.settle()
		s.want(200, pupil.get(sent), "wrong answer")
		paths := []string{
			"/", "/practice", "/submissions", sent, sent + "/source", "/api/v1" + sent, "/api/v1/assignments",
			"/notice" + query, "/questions" + query, "/scoreboard" + query, "/submissions" + query, fmt.Sprint("/assignments/", id),
			problem + query, "/api/v1" + problem + query, problem + "/inputs.zip" + query, "/api/v1" + problem + "/inputs.zip" + query,
			"/teacher/course/" + e.Name, "/teacher/bank/problems/course:" + e.Name,
		}
		for _, file := range []string{"teaching.toml", "problem.toml", "solutions/model.cpp", "model.cpp"} {
			for _, path := range []string{
				problem + "/files/", problem + "/offered/", "/api/v1" + problem + "/offered/", fmt.Sprint("/assignments/", id, problem, "/files/"),
			} {
				s.want(404, pupil.get(path+file+query))
			}
		}
		secrets := append(secretsOf(e), e.Hints("ro")[1], e.Hints("en")[1])
		for _, language := range []string{"ro", "en"} {
			pupil.get("/?lang=" + language)
			for _, path := range paths {
				shown := html.UnescapeString(pupil.get(path).body)
				for _, secret := range secrets {
					if strings.Contains(shown, secret) {
						t.Errorf("%s shows %s %q", path, pupil.name, secret)
					}
				}
			}
		}
	}
}

func TestPracticeInABrowser(t *testing.T) {
	s := newSchool(t)
	teacher, pupil := s.browserOf(s.user("Profesor", true, "9A", "9B")), s.browserOf(s.user("Ana Bălan", false, "9A"))
	other := s.user("Dan Țurcan", false, "9B")
	s.user("Ștefan Pop", false, "9A")

	teacher.open("/teacher/course?lang=ro")
	teacher.press(`[name=chapter][value="1"]`)
	teacher.click(`[formaction="/teacher/practice"]`)
	teacher.press(`[name=open][value="1/1/"]`)
	teacher.look("practice-openings", "capitole întregi", "9B")
	teacher.click("#openings .main")
	s.want(200, other.get("/"), `!"/practice"`)

	pupil.open("/?lang=ro")
	pupil.look("practice-home", "Până la tema următoare")
	pupil.click("#to-practice a")
	pupil.click("#next")
	pupil.fill("#source", right, "#language", "c")
	pupil.click("#hints button")
	pupil.look("practice-problem", "două variabile", "Arată indicația 2")
	pupil.click("[value=submit]")
	pupil.see("răspuns greșit", "Urmează:")
	pupil.click("#to-submission a")
	pupil.back("/problems/" + firstExercise)
	pupil.see("Arată indicația 2")
	pupil.load(clickAfterBack(`header [href="/practice"]`))
	pupil.see("Continuă: Suma")
	pupil.click("#next")
	pupil.fill("#source", sum)
	pupil.click("[value=submit]")
	pupil.look("practice-verdict", "100 / 100", "Urmează:")
	pupil.click("#next")
	pupil.fill("#source", right, "#language", "c")
	pupil.click("[value=submit]")
	pupil.see("răspuns greșit")

	teacher.open("/teacher/classes/1")
	teacher.click(`[href="/teacher/classes/1/practice"]`)
	teacher.press(`[name=open][value="1/1/"]`)
	teacher.click("#openings .main")
	pupil.open("/practice")
	pupil.see("nu a deschis nimic")
	for range 2 {
		teacher.click("[value=all]")
	}
	teacher.look("practice-class", "Ana Bălan", "1/")
	teacher.click("#progress thead a")
	teacher.look("practice-topic", "100", "1 indicație")
	teacher.click("#progress td a")
	teacher.look("practice-submission", "Ana Bălan", "100 / 100")
	s.assignFirstExercise("9A", func(*school.Settings) {})
	pupil.open("/practice")
	pupil.look("practice-map", "rezolvate: 1 din", "Continuă:", "la „Tema 1”")
}
