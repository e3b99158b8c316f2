package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/grading/uploads"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge"
)

const (
	homeworkPath = "/teacher/assignments/1/homework"
	marksPage    = "/teacher/assignments/1/marks"
)

// zipped packs files, which are given as a name and a content in turn.
func zipped(files ...string) []byte {
	var packed bytes.Buffer
	packer := zip.NewWriter(&packed)
	for ; len(files) > 0; files = files[2:] {
		must(io.WriteString(must(packer.Create(files[0])), files[1]))
	}
	check(packer.Close())
	return packed.Bytes()
}

var (
	selectTag = regexp.MustCompile(`(?s)<select name="([^"]+)".*?</select>`)
	optionTag = regexp.MustCompile(`<option value="([^"]*)"( selected)?`)
)

// selected gives what a browser would send for each of a page's lists.
func (r reply) selected() map[string]string {
	values := map[string]string{}
	for _, list := range selectTag.FindAllStringSubmatch(r.body, -1) {
		for i, option := range optionTag.FindAllStringSubmatch(list[0], -1) {
			if i == 0 || option[2] != "" {
				values[html.UnescapeString(list[1])] = option[1]
			}
		}
	}
	return values
}

func (v *visitor) preview(download []byte) reply {
	v.Helper()
	return v.follow(v.upload(homeworkPath, "tema.zip", download))
}

// postAgreeing sends a form again with a yes, if it would move marks.
func (v *visitor) postAgreeing(path string, fields ...string) reply {
	got := v.post(path, fields...)
	if token := regexp.MustCompile(`name="agreed" value="(\w+)"`).FindStringSubmatch(got.body); token != nil {
		return v.post(path, append(fields, "agreed", token[1])...)
	}
	return got
}

// handIn takes a download as its preview has it, but for some fields, and waits for the judge.
func (v *visitor) handIn(download []byte, changed ...string) reply {
	v.Helper()
	page := v.preview(download)
	values := maps.Clone(page.selected())
	for ; len(changed) > 0; changed = changed[2:] {
		values[changed[0]] = changed[1]
	}
	var fields []string
	for name, value := range values {
		fields = append(fields, name, value)
	}
	defer v.settle()
	return v.postAgreeing(page.Request.URL.Path, fields...)
}

func (v *visitor) takeBackUpload(id int) reply {
	return v.postAgreeing(homeworkPath, "action", "take back", "upload", fmt.Sprint(id))
}

func (v *visitor) wantMarks(texts ...string) {
	v.Helper()
	v.want(200, v.get(marksPage+".csv"), texts...)
}

func (v *visitor) wantOwner(download []byte, name, want string, texts ...string) {
	v.Helper()
	page := v.preview(download)
	v.want(200, page, texts...)
	if got := page.selected()["owner "+name]; got != want {
		v.Errorf("%s is given to %q, want %q", name, got, want)
	}
}

func (v *visitor) value() string { return fmt.Sprint(v.id) }

func TestANamesakeOfAnotherClassIsTheTeachersChoice(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("Ana Pop", false, "9A")
	s.user("Dan Rus", false, "9A")
	s.user("Ana Pop", false, "9B")
	s.user("Eva Toma", false, "9B")
	s.assign("Tema", "9A")
	const hers, dans, evas = "Ana Pop/double.c", "Dan Rus/double.c", "Eva Toma/double.c"
	alone, ours, theirs := zipped(hers, right), zipped(hers, right, dans, half), zipped(hers, half, evas, half)
	boss.wantOwner(alone, "Ana Pop", "later", "another class has this name")
	boss.wantOwner(theirs, "Ana Pop", "later")
	boss.wantOwner(zipped(hers, right, dans, half, evas, half), "Ana Pop", "later")
	boss.wantOwner(zipped("9B/"+hers, right, "9B/"+dans, half), "Ana Pop", "later")
	boss.wantOwner(zipped("9A/"+hers, right), "Ana Pop", ana.value())
	boss.wantOwner(ours, "Ana Pop", ana.value())

	s.want(200, boss.follow(boss.handIn(alone)), "Names given to no pupil yet: 1")
	s.want(404, ana.get("/submissions/1"))
	s.want(303, boss.handIn(alone, "owner Ana Pop", ana.value()))
	boss.wantOwner(zipped(hers, half), "Ana Pop", ana.value(), "Remembered")
	// The choice does not carry over to what is plainly the other class's download.
	boss.wantOwner(theirs, "Ana Pop", "later")

	// Taking back asks first, hides the source, and forgets the choice.
	s.want(200, ana.get("/submissions/1"))
	s.want(409, boss.post(homeworkPath, "action", "take back", "upload", "1"), "Ana Pop")
	s.want(200, boss.follow(boss.takeBackUpload(1)), "was taken back", "!No. 1")
	s.want(404, ana.get("/submissions/1"))
	s.want(400, boss.takeBackUpload(1), "no upload 1")
	boss.wantOwner(alone, "Ana Pop", "later")
}

func TestChoicesAmongMoodlesParticipants(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("Ana Pop", false, "9A")
	maria, dan := s.user("Ana Maria Pop", false, "9A"), s.user("Dan Rus", false, "9A")
	s.assign("Tema", "9A")
	const first, second = "Ana Pop_1_assignsubmission_file/double.c", "Ana Pop_2_assignsubmission_file/double.c"
	both := zipped(first, right, second, half, "Dan Rus_3_assignsubmission_file/double.c", right)
	twice := []string{"owner Ana Pop (1)", ana.value(), "owner Ana Pop (2)", ana.value()}
	s.want(409, boss.handIn(both, twice...), "would get the work of both", `name="twice"`)
	boss.wantMarks("!,10")

	s.want(303, boss.handIn(both, "owner Ana Pop (1)", maria.value(), "owner Ana Pop (2)", ana.value(), "owner Dan Rus", ""))
	boss.wantMarks("Ana Maria Pop,10", "Ana Pop,5.5")
	s.want(303, boss.handIn(both))
	boss.wantOwner(both, "Dan Rus", "", "Remembered")
	boss.wantOwner(zipped(first, half), "Ana Pop", maria.value(), "Remembered")
	newcomer := zipped("Ana Pop_9_assignsubmission_file/double.c", right)
	boss.wantOwner(newcomer, "Ana Pop", "later", "chosen for another participant")
	s.want(409, boss.handIn(newcomer, "owner Ana Pop", ana.value()), "already has the work of participant 2")

	// A corrected choice moves the work.
	s.want(303, boss.handIn(both, "owner Ana Pop (1)", ana.value(), "owner Ana Pop (2)", maria.value(), "owner Dan Rus", dan.value()))
	boss.wantMarks("Ana Maria Pop,5.5", "Ana Pop,10", "Dan Rus,10")
	s.want(303, boss.handIn(both, append(twice, "twice", "on")...))
	boss.wantMarks("Ana Maria Pop,not due", "Ana Pop,10")
	s.want(200, boss.get(marksPage), "No. 1", "!No. 2", "Sources: 3.")
}

func TestUploadingAgain(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, ana, dan := s.user("boss", true), s.user("ana", false, "9A"), s.user("dan", false, "9A")
	s.assign("Tema", "9A")
	s.set(func(c *school.Settings) {
		c.Attempts, c.DueAt, c.LateUntil = "last", after(time.Hour), after(2*time.Hour)
		c.LatePenalty = must(school.ParsePenalty("50"))
	})
	a, b := zipped("ana/double.c", right), zipped("ana/double.c", half)
	for _, step := range []struct {
		download []byte
		late     []string
		want     string
	}{
		{a, []string{"late", "on"}, "ana,5.5"}, {a, nil, "ana,10"}, {a, []string{"late", "on"}, "ana,10"},
		{b, nil, "ana,5.5"}, {a, nil, "ana,10"}, {a, nil, "ana,10"},
	} {
		s.want(303, boss.handIn(step.download, step.late...))
		boss.wantMarks(step.want)
	}
	s.want(200, boss.get("/submissions/3"))
	s.want(404, boss.get("/submissions/4"))

	// What the teacher arranged by hand stays.
	annotate := func(fields ...string) {
		t.Helper()
		seal := boss.get("/submissions/3").field("seal")
		s.want(303, boss.postAgreeing("/teacher/submissions/3", append(fields, "seal", seal)...))
		s.want(303, boss.handIn(a))
		s.want(404, boss.get("/submissions/4"))
	}
	annotate("timing", "late")
	boss.wantMarks("ana,5.5")
	annotate("owner", dan.value())
	boss.wantMarks("dan,5.5")
	s.want(404, ana.get("/submissions/3"))

	// So does what the pupil sent since.
	ana.submit(right)
	s.want(303, boss.handIn(b))
	boss.wantMarks("ana,10")
}

func TestTakingBackKeepsWhatOthersHold(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, colleague := s.user("boss", true, "9A"), s.user("colleague", true, "9B")
	s.user("ana", false, "9A")
	s.user("dan", false, "9A")
	s.user("eva", false, "9B")
	s.assign("Tema", "9A")
	s.set(func(c *school.Settings) {
		c.Classes = append(c.Classes, s.roster().ClassNamed("9B"))
		c.DueAt, c.LateUntil, c.LatePenalty = after(time.Hour), after(2*time.Hour), must(school.ParsePenalty("50"))
	})
	s.want(303, boss.handIn(zipped("ana/double.c", right), "late", "on"))
	everyone := zipped("ana/double.c", right, "dan/double.c", right, "eva/double.c", right)
	s.want(303, boss.handIn(everyone, "owner eva", ""))
	s.want(200, colleague.get(marksPage), "!No. ")
	s.want(400, colleague.takeBackUpload(2))

	// A colleague who has the same archive neither inherits nor undoes the first one's choices.
	s.want(303, colleague.handIn(everyone, "owner ana", "", "owner dan", ""))
	boss.wantMarks("ana,10", "dan,10")
	s.want(303, boss.takeBackUpload(2))
	boss.wantMarks("ana,5.5", "dan,not due")
	colleague.wantMarks("eva,10")
	s.want(200, boss.get(marksPage), "No. 1", "!No. 2")
}

func TestAFilesProblemIsChosenAndRemembered(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.user("Ana Pop", false, "9A")
	s.assign("Tema", "9A")
	const file = "Submitted files/Ana Pop/Tema 2/Version 1/p2.c"
	s.want(200, boss.preview(zipped(file, right)), "may be another")
	s.want(400, boss.handIn(zipped(file, right), "problem "+file, "gondola"))
	s.want(303, boss.handIn(zipped(file, half), "problem "+file, "double"))
	boss.wantMarks("Ana Pop,5.5")
	s.want(200, boss.preview(zipped(file, right)), "Remembered")
	s.want(303, boss.handIn(zipped(file, right)))
	boss.wantMarks("Ana Pop,10")
}

func TestFeedbackPagesShowNoMoreThanTheServer(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	s.user("ana", false, "9A")
	s.assign("Tema", "9A")
	s.want(303, boss.handIn(zipped("ana/double.c", program(`int k = n; printf("%d\n", k * 100 / 50);`))))
	const answer, score, hiddenTest, source, finding = "18001462274", "50 / 100", "0/50", "scanf", `class="findings"`
	for name, c := range map[string]struct {
		change       func(*school.Settings)
		shown, never []string
	}{
		"each test":   {func(*school.Settings) {}, []string{score, hiddenTest, source, finding}, nil},
		"no findings": {func(c *school.Settings) { c.Explains = false }, []string{score}, []string{finding}},
		"the score":   {func(c *school.Settings) { c.Feedback = school.ScoreOnly }, []string{score}, []string{hiddenTest}},
		"examples": {func(c *school.Settings) { c.Feedback = school.ExamplesOnly },
			[]string{source, "no score"}, []string{"Total", score, hiddenTest, finding}},
		"not started": {func(c *school.Settings) { c.StartsAt = after(time.Hour) }, nil, []string{"Total", "Double", source}},
	} {
		view := must(s.school.View(s.Context(), boss.id))
		book := must(grading.OfAssignment(s.Context(), s.school, view, view.Roster().Assignment(1)))
		book.Rows[0].Pupil = &homework.Pupil{Name: "ana"}
		grader := grading.Grader{Judge: s.school.Judge}
		check(grader.Explain(s.Context(), book, func(_ *grading.Entry, err error) { t.Error(err) }))
		entry := book.Rows[0].Entries[0]
		entry.Findings = append(entry.Findings, judge.Finding{Kind: judge.CaseFinding, Input: "1", Expected: answer})

		changed, settings := *book.Assignment, school.SettingsOf(book.Assignment)
		c.change(&settings)
		changed.Assignment, book.Assignment = settings.Assignment, &changed
		pages := report.Pages{Book: book.Disclosed(time.Now())}
		pages.Source = func(entry *grading.Entry) ([]byte, error) { return grader.Source(s.Context(), entry) }
		var page strings.Builder
		check(pages.WriteFeedback(&page, pages.Book.Rows[0]))
		for _, text := range slices.Concat(c.shown, c.never, []string{answer}) {
			if strings.Contains(page.String(), text) != slices.Contains(c.shown, text) {
				t.Errorf("%s: %q is wrongly there, or wrongly not", name, text)
			}
		}
	}
}

func TestAnUploadIsStoredWholeOrNotAtAll(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.user("ana", false, "9A")
	dan := s.user("dan", false, "9A")
	s.assign("Tema", "9A")
	view := must(s.school.View(s.Context(), boss.id))
	download := must(archive.Read(s.Context(), "tema.zip", zipped("ana/double.c", right, "dan/double.c", half), homework.Limits()))
	defer download.Close()
	a := view.Roster().Assignment(1)
	u := &uploads.Upload{Assignment: a, Rule: marks.Best, Candidates: view.Pupils(a), Problems: must(s.school.ProblemsOf(s.Context(), a))}
	u.Download = must(homework.Read(s.Context(), download, homework.Options{Problems: bank.Loaded(u.Problems), Identify: view.Identify}))
	check(u.Prepare(s.Context(), s.db, view.Roster()))

	// The second pupil is gone by the time that the work is stored.
	check(s.school.Erase(s.Context(), dan.id))
	if _, err := u.HandIn(s.Context(), s.school); err == nil {
		t.Fatal("work was stored for no one")
	}
	s.want(404, boss.get("/submissions/1"))
	s.want(200, boss.get(marksPage), "!No. 1")
}

func TestRefusedWorkIsNotNothing(t *testing.T) {
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("ana", false, "9A")
	s.user("dan", false, "9A")
	s.assign("Tema", "9A")
	s.set(func(c *school.Settings) { c.DueAt = after(0) })
	const reason = "it is not a source in a known language"
	essay := zipped("ana/tema.docx", "text")
	s.want(200, boss.preview(essay), ">refused<", reason)
	s.want(303, boss.handIn(essay))
	for _, page := range []string{
		marksPage, marksPage + ".csv", "/teacher/classes/1", "/teacher/gradebook/report.html?assignment=1",
	} {
		s.want(200, boss.get(page), "refused", "tema.docx", reason)
	}
	s.want(200, ana.get("/assignments/1"), "tema.docx", reason, "!othing handed in")
	s.want(200, boss.get("/teacher/gradebook/marks.csv?assignment=1"), "ana,refused,0", "dan,,0")
	// It is in no mean, while what was never handed in is the lowest mark.
	boss.wantMarks("ana,refused,,", "dan,missing,1,")

	s.want(303, boss.handIn(zipped("ana/double.c", right)))
	boss.wantMarks("ana,10,10", "!refused")
	s.want(303, boss.takeBackUpload(2))
	boss.wantMarks("ana,refused,,")
	s.want(303, boss.takeBackUpload(1))
	boss.wantMarks("ana,missing,1")
}

func TestANamesakeWhoHasLeftMakesANameDoubtful(t *testing.T) {
	s := newSchool(t)
	boss := s.user("boss", true)
	s.user("Ana Pop", false, "9A")
	gone := s.user("Pop Ana", false, "9B")
	check(s.school.Move(s.Context(), gone.id, []string{"9A"}, func(*roster.Class) bool { return true }))
	s.assign("Tema", "9A")
	check(s.school.Remove(s.Context(), gone.id))
	boss.wantOwner(zipped("Ana Pop/double.c", right), "Ana Pop", "later")
}
