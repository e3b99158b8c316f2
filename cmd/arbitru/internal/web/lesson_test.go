package web

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

var lessonRouteCases = []routeCase{
	{"GET /teacher/assignments/{assignment}/live", "", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/live", "/teacher/assignments/3/live", "", anyTeacher(200)},
	{"GET /teacher/assignments/{assignment}/live", "/teacher/assignments/3/live?class=1", "", itsTeacher(200)},
	{"POST /teacher/assignments/{assignment}/live", "", "to=1&text=look", itsTeacher(303)},
	{"POST /teacher/assignments/{assignment}/live", "/teacher/assignments/2/live", "to=1&text=look", anyTeacher(404)},
	{"GET /teacher/assignments/{assignment}/live/sources", "/teacher/assignments/1/live/sources?id=1", "", itsTeacher(200)},
	{"GET /teacher/assignments/{assignment}/live/sources", "/teacher/assignments/2/live/sources?id=1", "", anyTeacher(404)},
	{"POST /teacher/assignments/{assignment}/live/sources", "/teacher/assignments/1/live/sources?id=1",
		"submission=1&line=1&text=look", itsTeacher(303)},
	{"POST /teacher/submissions/{id}/comments", "", "line=2&text=look", itsTeacher(303)},
	{"POST /problems/{name}/help", "/problems/double/help?assignment=1", "", byRole{toSignIn, 404, 303, 303, 404, 404}},
	{"GET /told", "/told?assignment=1&problem=double", "", accounts(200)},
	{"GET /told/next", "/told/next?since=-99999999999999999", "", accounts(200)},
	{"POST /told/{id}", "", "", accounts(303)},
}

const livePage = "/teacher/assignments/1/live"

// newLesson gives double to 9A, whose teacher it returns with some pupils.
func newLesson(t *testing.T, names ...string) (s *site, teacher *visitor, pupils []*visitor) {
	s = newSchool(t)
	teacher = s.user("Doamna Profesoară", true, "9A")
	for _, name := range names {
		pupils = append(pupils, s.user(name, false, "9A"))
	}
	s.assign("Ora 1", "9A")
	return s, teacher, pupils
}

// sent stores a submission to double as already judged, which is quicker than judging it.
func (v *visitor) sent(verdict judge.Verdict, score int64, source string) int64 {
	entry, _ := v.roster().Assignment(1).Problem("double")
	id := must(v.db.Submit(v.Context(), store.Submission{
		PersonID: v.id, AssignmentID: 1, Problem: "double", BankID: entry.BankID, FileName: v.name + ".c", Language: "c",
		SubmittedAt: v.school.Now(),
	}, []byte(source)))
	if verdict != judge.Pending {
		v.judgedAs(id, verdict, score)
	}
	return id
}

func (s *site) judgedAs(id int64, verdict judge.Verdict, score int64) {
	made := judge.Judgement{Verdict: verdict, Score: units.Ratio(score, 1), MaxScore: units.Ratio(100, 1)}
	check(s.db.Record(s.Context(), id, made, judge.Limits{}))
}

// explainedAs stores a submission's explanation.
func (s *site) explainedAs(id int64, findings ...judge.Finding) {
	check(s.db.SaveFindings(s.Context(), must(s.db.Brief(s.Context(), id, store.Latest)), findings))
}

// between narrows a page to the first piece of it that begins and ends with two texts.
func (r reply) between(start, end string) reply {
	_, rest, _ := strings.Cut(r.body, start)
	r.body, _, _ = strings.Cut(rest, end)
	return r
}

func (r reply) all(pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(r.body, -1) {
		found = append(found, match[1])
	}
	return found
}

func (r reply) seatOf(name string) reply { return r.between(`class="who">`+name, "</tr>") }

func TestTheLivePageTellsEachStateApart(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana", "Bob", "Cati", "Dan", "Ema", "Fane", "Gina", "Horia")
	check(s.db.NoteTry(t.Context(), p[1].id, 1, "double", store.At(time.Now())))
	for range 7 {
		p[2].sent(judge.CompileFailed, 0, "x")
	}
	s.explainedAs(p[3].sent(judge.WrongAnswer, 0, half))
	p[4].sent(judge.WrongAnswer, 80, half)
	s.explainedAs(p[4].sent(judge.WrongAnswer, 50, half))
	p[5].sent(judge.Accepted, 100, right)
	p[6].sent(judge.Pending, 0, right)
	p[7].sent(judge.JudgeError, 0, right)

	page := teacher.get(livePage)
	for name, texts := range map[string][]string{
		"Ana": {"not begun", "!min"}, "Bob": {"writing", "&lt; 1 min"}, "Cati": {"does not compile", "×7", "stuck"},
		"Dan": {"wrong answer", "×1", "!stuck"}, "Ema": {">50<span> / 100", "best 80"}, "Fane": {"solved"},
		"Gina": {"being judged"}, "Horia": {"the judge failed", "!/ 100", "!wrong"},
	} {
		s.want(200, page.seatOf(name), texts...)
	}
	s.want(200, page, "The judge failed on 1 source", "finished: 1 of 8", "3 sources in a row")
	s.want(200, page.between(`id="needs"`, "</ul>"), "Cati", "sent 7 sources with no gain", "!Dan")
	s.want(200, page.between(`id="groups"`, "</section>"), "Cati", "Dan", "Ema", "!Horia", "!Gina", "!Fane")

	s.ahead.Store(int64(12 * time.Minute))
	s.want(200, teacher.get(livePage).between(`id="needs"`, "</ul>"),
		"Bob", "has done nothing for 12 min", "!Ana", "!Fane", "!Gina", "!Horia")
}

func TestAnUnchangedPollHasNoContent(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana")
	// The version also changes with the clock, so that is held back.
	now := time.Now().Truncate(time.Hour)
	setClock := func() { s.ahead.Store(int64(time.Until(now))) }
	setClock()
	version := teacher.get(livePage).all(`data-version="(\w+)"`)[0]
	poll := func() reply {
		return teacher.send(http.MethodGet, livePage, "", "X-Part", "lesson", "X-Version", version)
	}
	var id int64
	for _, change := range []func(){
		func() { check(s.db.NoteTry(t.Context(), p[0].id, 1, "double", store.At(now))) },
		func() { id = p[0].sent(judge.Pending, 0, half) },
		func() {
			// It is too old to be searched, so nothing changes unbidden.
			now = now.Add(3 * time.Hour)
			setClock()
		},
		func() { s.judgedAs(id, judge.WrongAnswer, 0) },
		func() { s.explainedAs(id) },
		func() { p[0].post("/problems/double/help?assignment=1") },
		func() { p[0].post("/problems/double/help?assignment=1", "action", "withdraw") },
	} {
		setClock()
		s.want(http.StatusNoContent, poll())
		change()
		changed := poll()
		s.want(200, changed, "!<header>")
		version = changed.all(`data-version="(\w+)"`)[0]
	}
}

func TestOnlyRecentLatestFailuresAreSearched(t *testing.T) {
	slow(t)
	s, teacher, p := newLesson(t, "Ana", "Bob", "Cati")
	old := p[0].sent(judge.WrongAnswer, 50, half)
	s.ahead.Store(int64(3 * time.Hour))
	replaced := p[1].sent(judge.WrongAnswer, 50, half)
	p[1].submit(overrun)
	p[2].submit(overrun)
	together := regexp.MustCompile(`class="count">2</b>\s*<span>[^<]*index`)
	for deadline := time.Now().Add(time.Minute); !together.MatchString(teacher.get(livePage).body); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal(teacher.get(livePage).between(`id="groups"`, "</section>").body)
		}
	}
	for _, id := range []int64{old, replaced} {
		if _, stored, _ := s.db.Findings(t.Context(), must(s.db.Brief(t.Context(), id, store.Latest))); stored {
			t.Errorf("submission %d was searched", id)
		}
	}
	s.want(200, teacher.get(livePage).between("<span>wrong answer", "</details>"), "Ana", "!Bob")
}

func TestAskingForHelp(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana", "Bob")
	const problem, help = "/problems/double?assignment=1", "/problems/double/help?assignment=1"
	needs := func() reply { return teacher.get(livePage).between(`id="needs"`, "</ul>") }
	s.want(200, teacher.get(problem), "!Ask for help")
	s.want(200, p[1].follow(p[1].post(help)), "You have asked for help")
	p[0].post(help)
	p[1].post(help)
	if got := needs().all(`<b>(\w+)</b>`); !slices.Equal(got, []string{"Bob", "Ana"}) {
		t.Errorf("the line is %q", got)
	}
	s.want(200, teacher.get("/teacher/bank"), "2 pupils ask for help", livePage+"?class=1")
	live := teacher.get(livePage)
	s.want(200, live, "!pupils ask")
	s.want(200, teacher.get(strings.ReplaceAll(live.all(`data-from="(/notice[^"]*)"`)[0], "&amp;", "&")), "!pupils ask")
	s.want(404, p[0].post("/problems/split/help?assignment=1"))

	s.want(200, p[0].follow(p[0].post(help, "action", "withdraw")), "Ask for help")
	request := needs().field("helped")
	for range 2 {
		s.want(200, teacher.follow(teacher.post(livePage, "helped", request)), "No one is stuck")
	}
	s.want(200, p[1].get(problem), "Ask for help", "!You have asked")

	// A request follows a merge, and goes with an erase.
	p[1].post(help)
	check(s.school.Merge(s.agreeing(), p[1].id, p[0].id))
	s.want(200, needs(), "Ana")
	check(s.school.Erase(s.agreeing(), p[0].id))
	if left := must(s.db.HelpRequestsIn(t.Context(), 1)); len(left) > 0 {
		t.Errorf("%+v is left", left)
	}
}

func TestANoteReachesOnlyItsGroup(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana", "Bob", "Cati")
	first, second := fmt.Sprint(p[0].sent(judge.CompileFailed, 0, "x")), fmt.Sprint(p[1].sent(judge.CompileFailed, 0, "x"))
	group := teacher.get(livePage).field("group")
	long := strings.Repeat("ă", 2001)
	s.want(400, teacher.post(livePage, "group", group, "to", first, "text", long), long+"</textarea>")
	s.want(400, teacher.post(livePage, "group", "gone", "to", first, "text", long), long)
	s.want(404, teacher.post(livePage, "to", first, "to", "99", "text", "to no one"))

	since := p[0].get("/").all(`data-since="(\d+)"`)[0]
	woken := make(chan reply)
	go func() { woken <- p[0].get("/told/next?since=" + since) }()
	note := []string{"to", first, "to", second, "to", first, "text", "Look at <stdio.h>", "once", "a"}
	teacher.post(livePage, note...)
	s.want(200, teacher.follow(teacher.post(livePage, note...)), "went to 2 pupils")
	s.want(200, <-woken)
	for _, path := range []string{"/", "/assignments/1", "/problems/double?assignment=1", "/questions?assignment=1", "/told"} {
		s.want(200, p[0].get(path), "Look at &lt;stdio.h&gt;", "!Bob", "!to no one", "!Announcement")
		s.want(200, p[2].get(path), "!Look at")
	}

	read := p[0].get("/told").all(`action="(/told/\d+)"`)
	if len(read) != 1 {
		t.Fatalf("the notes are %q", read)
	}
	p[1].post(read[0])
	s.want(200, p[0].get("/told"), "Look at")
	s.want(200, p[0].follow(p[0].post(read[0])), "!Look at")
	s.want(200, p[0].get("/questions?assignment=1"), "Look at")

	messages := teacher.get("/questions?assignment=1")
	s.want(200, messages, "Message to Ana, Bob")
	change := messages.all(`action="(/teacher/questions/\d+)"`)[0]
	s.want(404, teacher.post(change, "action", "public", "answer", "to all"))
	s.want(200, teacher.follow(teacher.post(change, "action", "delete")), "!Look at")
	s.want(200, p[1].get("/"), "!Look at")

	teacher.post("/questions?assignment=1", "text", "Ten minutes more")
	s.want(200, p[2].get("/").between(`id="notice"`, "</div>"), "Ora 1", "Ten minutes more")
}

func TestCommentsOnLines(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana", "Bob")
	ana := p[0]
	ana.sent(judge.Accepted, 100, "first\nsecond\nthird\n")
	const comments, source, problem = "/teacher/submissions/1/comments", "/submissions/1", "/problems/double?assignment=1"
	for _, line := range []string{"0", "4", "-1", "two", "9223372036854775807"} {
		s.want(400, teacher.post(comments, "submission", "1", "line", line, "text", "kept words"), "no such line", "kept words")
	}
	id := teacher.follow(teacher.post(comments, "line", "2", "text", "Why <this>?")).field("remark")
	s.want(200, ana.get("/told"), "has commented")
	for _, path := range []string{"/", problem} {
		s.want(200, ana.get(path).between(`id="comments"`, "</section>"), "Line 2:", "Why &lt;this&gt;?")
		s.want(200, p[1].get(path), "!Why", "!has commented")
	}
	opened := ana.get(source)
	s.want(200, opened.between("second", "third"), "Why &lt;this&gt;?")
	s.want(200, opened, "!has commented", "!Comment on a line")
	s.want(200, ana.get("/told"), "!has commented")

	teacher.post(comments, "remark", id, "text", "Better")
	s.want(200, ana.get("/"), "has commented", "Better", "!Why")
	teacher.post(comments, "remark", id, "action", "delete")
	s.want(200, ana.get("/"), "!has commented", "!Better")
	s.want(409, teacher.post(comments, "submission", "1", "remark", id, "text", "kept words"), "deleted meanwhile", "kept words")

	// The comment on the whole source is told of in the same way, and is out of reach with its problem.
	teacher.post("/teacher/submissions/1", "seal", store.Digest(""), "comment", "Well done")
	s.want(200, ana.get(problem), "has commented", "Well done")
	s.set(func(c *school.Settings) { c.StartsAt = after(time.Hour) })
	s.want(200, ana.get("/"), "!has commented", "!Well done")

	teacher.post(comments, "line", "1", "text", "To be erased")
	check(s.school.Erase(s.agreeing(), ana.id))
	if left := must(s.db.LineComments(t.Context(), 1)); len(left) > 0 {
		t.Errorf("%+v is left", left)
	}
}

func TestACommentOnOneOfSeveralFiles(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana")
	_, files, err := bundle.Program{Files: []bundle.File{
		{Name: "a.c", Data: []byte("one\n")}, {Name: "b.c", Data: []byte("two\nthree\nfour\n")},
	}}.Pack()
	check(err)
	p[0].sent(judge.Accepted, 100, string(files))
	const comments = "/teacher/submissions/1/comments"
	s.want(400, teacher.post(comments, "file", "0", "line", "3", "text", "in the next file"))
	s.want(400, teacher.post(comments, "file", "2", "line", "2", "text", "in no file"))
	s.want(303, teacher.post(comments, "file", "1", "line", "2", "text", "Here"))
	s.want(200, p[0].get("/submissions/1").between("three", "four"), "Here")
}

func TestTheProjectorShowsNoName(t *testing.T) {
	names := []string{"Anghel Ioana", "Bălan Ștefan", "Costea Mihnea", "Dinu Rareș", "Enache Tudor", "Florea Ilinca", "Grigore Vlad",
		"Horvat Luca", "Iancu Sofia", "Jianu Petra", "Lazăr Victor", "Pop Ana"}
	s, teacher, pupils := newLesson(t, names...)
	for i, pupil := range pupils {
		signed := fmt.Sprintf("// %s\nint %s, anaPop, popana, sbalan;\nvoid f() { s.pop(); puts(\"STEFAN\"); }", names[i], pupil.name)
		id := pupil.sent(judge.CompileFailed, 0, signed)
		teacher.post(fmt.Sprintf("/teacher/submissions/%d/comments", id), "line", "1", "text", "Ioana, look")
		pupil.post("/problems/double/help?assignment=1")
	}
	pupils[0].post("/questions?assignment=1", "text", "why?")
	live := teacher.get(livePage + "?names=hidden")
	sources := teacher.get(strings.ReplaceAll(live.all(`class="button" href="([^"]*sources[^"]*)"`)[0], "&amp;", "&"))
	s.want(200, sources, "pop()", "•••, look", "Pupil 12")
	refused := teacher.post(livePage+"?names=hidden", "to", "1", "text", "")
	missing := teacher.get(livePage + "/sources?id=99&names=hidden")
	s.want(404, missing, `!id="notice"`)
	words := append(strings.Fields(strings.Join(names, " ")), "balan", "stefan", "anaPop", "popana", "Profesoară")
	named := regexp.MustCompile(`(?i)\b(` + strings.Join(words, "|") + `)[^(\w]|sbalan|person=|href="/submissions`)
	for _, page := range []reply{live, sources, refused} {
		if found := named.FindString(page.body); found != "" {
			t.Errorf("%s shows %q", page.Request.URL, found)
		}
		for _, link := range page.all(`(?:href|action|data-from)="(/teacher[^"]*)"`) {
			if isToggle := strings.Contains(page.body, `id="names" href="`+link+`"`); !isToggle && !strings.Contains(link, "names=hidden") {
				t.Errorf("%s leads to %s", page.Request.URL, link)
			}
		}
	}
	// The submissions were sent in the order of the class's list.
	for _, order := range [][]string{live.between("<tbody>", "</tbody>").all(`id=(\d+)`), sources.all(`id="source-(\d+)"`)} {
		if len(order) != len(names) || slices.IsSorted(numbers(order)) {
			t.Errorf("the order is %q", order)
		}
	}
}

func TestTheProjectorShowsNoHiddenTest(t *testing.T) {
	s, teacher, pupils := newLesson(t, "Ana")
	wrong := must(s.db.Brief(t.Context(), pupils[0].sent(judge.WrongAnswer, 50, half), store.Latest))
	edge := judge.Finding{Kind: judge.EdgeFinding, Gist: message.New("topic.input", message.Secret("input", "n = 731137"))}
	check(s.db.SaveFindings(t.Context(), wrong, []judge.Finding{edge}))
	s.want(200, teacher.get(livePage), "731137")
	s.want(200, teacher.get(livePage+"?names=hidden"), "special case", "!731137")
}

func TestALessonHasOneClassOfOnesOwn(t *testing.T) {
	s := newSchool(t)
	teacher, colleague := s.user("Prof", true, "9A", "9C"), s.user("Coleg", true, "9B")
	s.user("Ana", false, "9A")
	s.user("Cati", false, "9C")
	bob := s.user("Bob", false, "9B")
	s.assign("Ora 1", "9A")
	s.set(func(c *school.Settings) { c.Classes = s.roster().Classes })
	inClass := func(name string) string { return fmt.Sprint(livePage, "?class=", s.roster().ClassNamed(name).ID) }
	bob.sent(judge.CompileFailed, 0, "x")
	bob.post("/problems/double/help?assignment=1")

	s.want(200, teacher.get(livePage), "Ana", "!Cati", "!Bob", inClass("9C"), "!"+inClass("9B"), "!pupil asks for help")
	s.want(200, teacher.get(inClass("9C")), "Cati", "!Ana")
	s.want(404, teacher.get(inClass("9B")))
	s.want(404, teacher.get(livePage+"/sources?id=1"))
	s.want(404, teacher.post(livePage, "to", "1", "text", "not mine"))
	s.want(404, teacher.post(livePage, "helped", "1"))
	s.want(200, colleague.follow(colleague.post(livePage, "to", "1", "text", "for Bob")), "Bob", "asks for help", "!Ana")
	s.want(200, teacher.get("/questions?assignment=1"), "!for Bob")
	s.want(404, teacher.post("/teacher/questions/1", "action", "delete"))
}

func TestALessonOnAChaptersPractice(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana")
	practice := teacher.openFirstChapter("9A")
	live, problem := fmt.Sprintf("/teacher/assignments/%d/live", practice), "/problems/"+firstExercise
	in := fmt.Sprint("?assignment=", practice)
	s.want(200, teacher.get(fmt.Sprint("/teacher/classes/1/practice/", practice)), live+"?class=1")
	s.want(303, p[0].post(problem+in, "language", "c", "source", "int main( {", "action", "submit"))
	s.want(303, p[0].post(problem+"/help"+in))
	s.settle()
	s.want(200, teacher.get(live).seatOf("Ana"), "does not compile", "not begun", "asks for help")
	s.want(303, teacher.post(live, "to", "1", "text", "A bracket"))
	s.want(200, p[0].get(problem+in), "A bracket")
}

func TestALessonGivesEachPupilTheirOwnRow(t *testing.T) {
	s, teacher, p := newLesson(t, "Ana", "Bob", "Cati")
	settings := school.SettingsOf(s.roster().Assignment(1))
	settings.Test, settings.DueAt = true, after(time.Hour)
	second := must(s.school.Exercise(t.Context(), firstExercise))
	entry := second.Entry()
	entry.InRows, settings.Problems[0].InRows = store.RowSet(0).With(2), store.RowSet(0).With(1)
	settings.Problems = append(settings.Problems, entry)
	must(s.school.Save(s.agreeing(), settings))
	p[0].sent(judge.Accepted, 100, right)
	check(s.school.Change(s.agreeing(), func(c roster.Change) error {
		return c.SaveArrangement(t.Context(), store.SaveArrangementParams{AssignmentID: 1, PersonID: p[2].id, Excused: true})
	}))

	s.ahead.Store(int64(20 * time.Minute))
	page := teacher.get(livePage)
	s.want(200, page.seatOf("Ana"), "solved", "another row", "!not begun", "!stuck")
	s.want(200, page.seatOf("Bob"), "another row", "not begun")
	s.want(200, page.between(`id="not-begun"`, "</p>"), "Bob", "!Cati")
	s.want(200, page, "finished: 1 of 3")
	s.want(200, teacher.get(livePage+"?names=hidden"), "!Ana", "!Bob", "!Cati")
}
