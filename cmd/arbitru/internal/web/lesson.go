package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

func (s *Server) lessonRoutes() []route {
	return []route{
		{"GET /teacher/assignments/{assignment}/live", teacher, inAny(s.lessonPage)},
		{"POST /teacher/assignments/{assignment}/live", teacher, inAny(s.actInLesson)},
		{"GET /teacher/assignments/{assignment}/live/sources", teacher, inAny(sourcesPage)},
		{"POST /teacher/assignments/{assignment}/live/sources", teacher, inAny(commentAmongSources)},
		{"POST /teacher/submissions/{id}/comments", teacher, s.commentOnSubmission},
		{"POST /problems/{name}/help", signedIn, inAny(askForHelp)},
		{"GET /told", signedIn, toldPart},
		{"GET /told/next", signedIn, awaitTold},
		{"POST /told/{id}", signedIn, markNoteRead},
	}
}

type lessonData struct {
	classroom
	school.Lesson
	Version string
	// Asking wait for help, the earliest first. Stuck leaves them out.
	Asking, Stuck, NotBegun []*school.Seat
	Failures                []shownGroup
	// Finished counts the pupils who have solved everything, and Unjudged the attempts on which the judge failed.
	Finished, Unjudged int
	// NoJudge is set while nothing can be judged.
	NoJudge bool
	// Titles has those of the problems, by name.
	Titles map[string]string

	now      time.Time
	language string
}

type shownGroup struct {
	*school.Group
	// Key is the same for as long as the group lasts.
	Key     string
	Sources string
}

func (s *Server) lessonPage(r *request) error {
	room, err := r.enterClassroom()
	if err != nil {
		return err
	}
	// The version is read first, so that a change that comes while the page is made is not missed.
	version, err := r.view.LessonVersion(r.Context(), r.in)
	if err != nil {
		return err
	}
	onlyPart := r.wantedPart() == "lesson"
	if onlyPart && r.Header.Get("X-Version") == version {
		r.w.WriteHeader(http.StatusNoContent)
		return nil
	}
	lesson, err := r.view.Lesson(r.Context(), r.in, room.Class)
	if err != nil {
		return err
	}
	data := r.showLesson(lesson)
	data.Version, data.NoJudge = version, s.school.Load().Slots == 0
	if onlyPart {
		return r.write("lesson part", r.page(data))
	}
	return r.render("lesson", data)
}

func (r *request) showLesson(lesson school.Lesson) *lessonData {
	data := &lessonData{
		classroom: r.room, Lesson: lesson, Titles: map[string]string{}, now: r.view.Now, language: r.language,
	}
	for _, problem := range lesson.Problems {
		data.Titles[problem.Name] = r.problemTitle(r.in, problem.Name)
	}
	sortAsShown(r, data.Pupils, func(seat *school.Seat) *roster.Person { return seat.Person })
	for _, seat := range data.Pupils {
		data.place(seat)
	}
	slices.SortFunc(data.Asking, func(x, y *school.Seat) int { return cmp.Compare(x.Help.ID, y.Help.ID) })
	for _, group := range lesson.Groups {
		sortAsShown(r, group.Members, func(m school.Member) *roster.Person { return m.Pupil })
		var ids []int64
		for _, member := range group.Members {
			ids = append(ids, member.Attempt.ID)
		}
		key := store.Digest(fmt.Sprintln(group.Mistake))[:12]
		data.Failures = append(data.Failures, shownGroup{group, key, r.room.sourcesAddress(ids...)})
	}
	return data
}

// place puts a pupil in the lists at the top of the page.
func (d *lessonData) place(seat *school.Seat) {
	switch {
	case seat.Help != nil:
		d.Asking = append(d.Asking, seat)
	case seat.Trouble != "":
		d.Stuck = append(d.Stuck, seat)
	case seat.Current == nil && !seat.Excused:
		d.NotBegun = append(d.NotBegun, seat)
	case seat.Done():
		d.Finished++
	}
	d.Unjudged += len(roster.Where(seat.Efforts, func(e *school.Effort) bool { return e.State == school.JudgeFailed }))
}

// problemTitle gives the title of a problem in an assignment or a practice, or its name if it is there no more.
func (r *request) problemTitle(a *roster.Assignment, name string) string {
	if entry, found := a.Problem(name); found {
		return cmp.Or(bank.TitleOf(entry, r.language), name)
	}
	if a.IsPractice() {
		for _, task := range r.view.Tasks(a.Topic()) {
			if task.Name == name {
				return task.Title.In(r.language)
			}
		}
	}
	return name
}

// Since says how long ago something was, rounded down.
func (d *lessonData) Since(moment time.Time) string {
	switch minutes := int(d.now.Sub(moment).Minutes()); {
	case minutes < 1:
		return "< 1 min"
	case minutes < 120:
		return fmt.Sprintf("%d min", minutes)
	case minutes < 48*60:
		return fmt.Sprintf("%d h", minutes/60)
	default:
		return i18n.In(d.language).Sentence(i18n.Text("count.days", "count", minutes/(24*60)))
	}
}

// Crowded reports whether the table has room only for the states' signs.
func (d *lessonData) Crowded() bool {
	const mostWithWords = 5
	return len(d.Problems) > mostWithWords
}

// Signs lists the states whose signs a crowded table explains.
func (*lessonData) Signs() []school.EffortState {
	return []school.EffortState{
		school.NotBegun, school.Writing, school.BeingJudged, school.DoesNotCompile, school.Wrong, school.PartlyRight,
		school.Solved, school.JudgeFailed,
	}
}

// Rule says who is taken to be stuck.
func (*lessonData) Rule() message.Text {
	return i18n.Text("page.lesson.rule", "attempts", school.StuckAttempts,
		"minutes", int(school.StuckAfter.Minutes()), "gone", int(school.GoneAfter.Minutes()))
}

// HasGroup reports whether a group is still there.
func (d *lessonData) HasGroup(key string) bool {
	return slices.ContainsFunc(d.Failures, func(g shownGroup) bool { return g.Key == key })
}

// actInLesson ends a request for help, or sends a note to a group.
func (s *Server) actInLesson(r *request) error {
	room, err := r.enterClassroom()
	if err != nil {
		return err
	}
	if r.PostForm.Has("helped") {
		err := r.view.ClearHelp(r.Context(), r.in, number(r.PostForm.Get("helped")))
		return r.conclude(err, room.Address(), s.lessonPage)
	}
	count, err := r.view.WriteTo(r.Context(), r.in, numbers(r.PostForm["to"]), r.PostForm.Get("text"))
	return r.conclude(err, room.address("live", url.Values{"sent": {fmt.Sprint(count)}}), s.lessonPage)
}

func numbers(texts []string) (all []int64) {
	for _, text := range texts {
		all = append(all, number(text))
	}
	return all
}

// NoteSentTo is how many pupils have just been written to, or 0.
func (p page) NoteSentTo() int64 { return number(p.query.Get("sent")) }
