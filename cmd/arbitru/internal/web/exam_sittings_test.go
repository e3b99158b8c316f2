package web

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school"
)

const examsMarks = "/teacher/assignments/1/marks"

// arrange sends the form on a pupil's page in the first assignment.
func (v *visitor) arrange(pupil *visitor, fields ...string) reply {
	page := fmt.Sprint("/teacher/assignments/1/pupils/", pupil.id)
	return v.post(page, append(fields, "seal", v.get(page).field("seal"))...)
}

// inRows gives double to row 1, and split and gondola to row 2.
func inRows(more ...string) []string {
	return examForm(append(more,
		"shown", "split", "shown", "gondola", "row-1", "double", "row-2", "split", "row-2", "gondola")...)
}

func (v *visitor) appeal(pupil *visitor, problem, points string) {
	path := fmt.Sprint("/teacher/assignments/1/pupils/", pupil.id, "/appeal")
	fields := []string{"problem", problem, "points", points, "why", "on paper"}
	got := v.post(path, fields...)
	if got.StatusCode == 409 {
		got = v.post(path, append(fields, "agreed", got.field("agreed"))...)
	}
	v.want(303, got)
}

func TestAMakeUpIsOnlyForItsPupil(t *testing.T) {
	s := newSchool(t)
	boss, ana, zoe := s.user("boss", true, "9A"), s.user("ana", false, "9A"), s.user("zoe", false, "9A")
	s.startExam(nil)
	s.assign("Tema", "9A")
	boss.appeal(ana, "double", "100")
	s.want(200, zoe.elsewhere().get(examsPage))

	start, due := timeField(after(24*time.Hour)), timeField(after(25*time.Hour))
	s.want(400, boss.arrange(zoe, "start", start), "needs a due time")
	s.want(400, boss.arrange(zoe, "start", start, "due", due, "excused", "on"), "take away the excuse")
	s.want(303, boss.arrange(zoe, "excused", "on"))
	s.want(409, boss.arrange(zoe, "due", due), "from now until", `!"excused" checked`)
	s.want(303, boss.arrange(zoe, "start", start, "due", due))
	s.want(303, boss.post(panel, "action", "minutes", "pupil", "class-1", "minutes", "5"))
	if got := timeField(s.roster().Assignment(1).Due(zoe.id)); got != due {
		t.Errorf("the class's minutes moved the make-up from %s to %s", due, got)
	}
	for range 2 {
		s.want(200, zoe.get("/assignments/2"))
		s.want(200, zoe.get(examsPage), "Starts", "!double")
		s.want(404, zoe.post("/problems/double?assignment=1", "language", "c", "source", right))
		s.wait(2 * time.Hour)
	}

	// The place that she had on the first day is not held against her.
	s.wait(20*time.Hour + 5*time.Minute)
	s.want(403, zoe.get("/assignments/2"))
	s.want(303, zoe.post("/problems/double?assignment=1", "language", "c", "source", half))
	s.want(303, boss.post(panel, "action", "minutes", "pupil", "class-1", "minutes", "5"))
	s.want(200, ana.get("/assignments/2"))
	s.settle()
	s.wait(2 * time.Hour)
	s.want(200, zoe.get("/assignments/2"))
	s.want(200, boss.get(examsMarks+".csv"), "ana,10,10", "zoe,5.5,5.5")
}

func TestMinutesGoOnlyToTheClassShown(t *testing.T) {
	s := newSchool(t)
	boss, colleague := s.user("boss", true, "9A", "9C"), s.user("colleague", true, "9B")
	ana, dan, eva := s.user("ana", false, "9A"), s.user("dan", false, "9B"), s.user("eva", false, "9C")
	s.startExam(func(c *school.Settings) { c.Classes = s.roster().Classes })
	s.wait(65 * time.Minute)
	id := func(class string) int64 { return s.roster().ClassNamed(class).ID }
	s.want(200, boss.get(fmt.Sprint("/teacher/assignments/1/live?class=", id("9A"))), "everyone in 9A", "!everyone in 9C")
	s.want(404, boss.post(panel, "action", "minutes", "pupil", fmt.Sprint("class-", id("9B")), "minutes", "2"))
	s.want(303, boss.post(panel, "action", "minutes", "pupil", fmt.Sprint("class-", id("9A")), "minutes", "2"))
	s.want(200, boss.get(panel), "more time have until")
	for pupil, status := range map[*visitor]int{ana: 403, dan: 200, eva: 200} {
		s.want(status, pupil.get("/account"))
	}
	s.want(200, colleague.get(examsMarks+".csv"), "dan,missing")
	s.wait(5 * time.Minute)
	s.want(200, boss.get(examsMarks), "missing", "!↻")
}

func TestAnAppealGoesWithItsRow(t *testing.T) {
	s := newSchool(t)
	boss, ana, dan := s.user("boss", true, "9A"), s.user("ana", false, "9A"), s.user("dan", false, "9A")
	s.want(303, boss.post("/teacher/assignments/new", inRows()...))
	s.want(200, dan.get(examsPage), "row 2")
	boss.appeal(ana, "double", "90")
	check(s.school.Merge(s.agreeing(), ana.id, dan.id))
	s.want(200, boss.get(examsMarks+".csv"), "dan,9.1")

	boss.agree([]string{"dan"}, panel, "action", "rows", fmt.Sprint("row-", dan.id), "2")
	s.wait(2 * time.Hour)
	s.want(200, boss.get(examsMarks+".csv"), "dan,refused", "the appeal is for a problem of another row")
	s.want(200, boss.get("/teacher/assignments/1/ranking"), "dan", "!Absent")
}

func TestRowsAreRankedByTheShareOfTheirPoints(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	dan, eva := s.user("dan", false, "9A"), s.user("eva", false, "9A")
	s.want(303, boss.post("/teacher/assignments/new", inRows()...))
	boss.appeal(ana, "double", "100")
	boss.appeal(dan, "split", "100")
	boss.appeal(dan, "gondola", "40")
	boss.appeal(eva, "double", "70")
	const ranking = "/teacher/assignments/1/ranking"
	s.want(200, boss.get(ranking+"/ranking.csv"),
		"total,out of,row", "1,ana,9A,,,100,100,100,1", "2,dan,9A,100,40,,140,200,2", "2,eva,9A,,,70,70,100,1")
	s.want(200, boss.get(ranking), "Row 2", "/ 200")
	s.want(200, boss.get("/scoreboard?assignment=1"), ">1</span> <span>ana", ">2</span> <span>eva", "/ 200")
}

func TestAPupilWhoHasBegunKeepsTheirRow(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	s.user("ana", false, "9A")
	s.user("dan", false, "9A")
	eva := s.user("eva", false, "9A")
	s.want(303, boss.post("/teacher/assignments/new", inRows()...))
	s.want(200, eva.get("/problems/double?assignment=1"), "row=1&amp;")
	s.want(303, boss.post("/teacher/assignments/1", inRows("row-3", "split")...))
	const notice = "/notice?assignment=1&row=1"
	s.want(200, eva.get(notice), "in row 1", "!changed your row")

	s.want(303, boss.post(panel, "action", "rows", fmt.Sprint("row-", eva.id), "3"))
	s.want(200, eva.get(notice), "in row 3", "changed your row")
	s.want(403, eva.post("/problems/double?assignment=1", "language", "c", "source", "typed here"),
		"not in your row", "in row 3", "typed here")
	s.want(403, eva.get("/problems/no-such?assignment=1"), "not in your row")
}

func TestTheFormAsksAboutTimesThatMayBeASlip(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true, "9A")
	const newOne = "/teacher/assignments/new"
	week := timeField(after(7 * 24 * time.Hour))
	asked := boss.post(newOne, examForm("end", week)...)
	s.want(409, asked, "from now until", `value="`+week+`"`)
	sure := asked.field("sure")
	s.want(409, boss.post(newOne, examForm("end", week, "start", timeField(after(time.Hour)), "sure", sure)...), "would close")
	s.want(303, boss.post(newOne, examForm("end", week, "sure", sure)...))
	s.want(303, boss.post("/teacher/assignments/1", examForm("end", week)...))

	s.want(200, boss.get(newOne+"?copy=1"), `name="copied"`)
	s.want(409, boss.post(newOne, examForm("copied", "1")...), "from now until", `name="copied"`)
	s.want(303, boss.post(newOne, examForm("copied", "1", "start", timeField(after(10*time.Minute)))...))
}

func TestAPlaceFromBeforeAMakeUpIsNoPresence(t *testing.T) {
	s := newSchool(t)
	boss, zoe := s.user("boss", true, "9A"), s.user("zoe", false, "9A")
	s.startExam(nil)
	const ranking = "/teacher/assignments/1/ranking/ranking.csv"
	s.want(200, zoe.get(examsPage))
	s.want(200, boss.get(ranking), "zoe")

	s.want(303, boss.arrange(zoe, "start", timeField(after(24*time.Hour)), "due", timeField(after(25*time.Hour))))
	s.want(200, boss.get(ranking), "!zoe")

	s.wait(24*time.Hour + 5*time.Minute)
	s.want(200, zoe.get(examsPage))
	s.want(200, boss.get(ranking), "zoe")
}

func TestNoPageCallsATestHomeworkInRomanian(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true, "9A"), s.user("ana", false, "9A")
	s.startExam(nil)
	s.want(200, ana.get(examsPage+"?lang=ro"))
	s.want(200, boss.get(examsMarks+"?lang=ro"))
	boss.appeal(ana, "double", "100")
	const settings = "/teacher/assignments/1"
	asked := boss.post(settings, examForm("scale", "0-100")...)
	s.want(409, asked, "Tema sau lucrarea")
	s.want(303, boss.post(settings, examForm("scale", "0-100", "agreed", asked.field("agreed"))...))

	// A teacher's menu has all the assignments, as "Teme".
	homework := regexp.MustCompile(`[ >][Tt]em(a|ă|ei)|<title>Teme`)
	for who, paths := range map[*visitor][]string{
		ana:  {"/", examsPage, "/problems/double?assignment=1", "/submissions?assignment=1", "/questions?assignment=1"},
		boss: {examsPage, examsMarks, panel, settings + "/live", settings + "/ranking", settings + "/pupils/2"},
	} {
		for _, path := range paths {
			page := who.get(path)
			s.want(200, page, `lang="ro">`+"\n<head>")
			if found := homework.FindString(page.body); found != "" {
				t.Errorf("%s says %q", path, found)
			}
		}
	}
}
