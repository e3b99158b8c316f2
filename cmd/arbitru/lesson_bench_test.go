package main

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/problems/course"
)

const (
	lessonPupils = 30
	lessonLength = 72 * time.Second
	// Each pupil sends a source this often, so only some of them do while the benchmark lasts.
	lessonSendingPace = 3 * time.Minute
	livePage          = "/teacher/assignments/1/live"
)

var lessonExercises = []string{"par-sau-impar", "mai-mic-mai-mare", "calificativul-la-test", "an-bisect"}

// lessonSource is right, prints a prompt or does not compile, by turns. Sources of different marks are compiled apart.
func lessonSource(exercise string, turn int, mark string) string {
	model := string(must(fs.ReadFile(course.Shipped().Find(exercise).Files, "solutions/model.cpp")))
	mistake := []string{"", `cout << "n = ";`, "int forgotten"}[turn%3]
	return strings.Replace(model, "int main() {", "int main() {\n"+mistake, 1) + "int " + mark + ";\n"
}

// A lessonRoom is a server with a class that has solved one problem of four, and failed to compile another.
type lessonRoom struct {
	server
	teacher session
	pupils  []session
	// shownAt has when the teacher's page first showed each submission's verdict.
	shownAt map[string]time.Time
}

func newLessonRoom(b *testing.B, explains bool) *lessonRoom {
	s := newMachine(b, "").serve()
	room := &lessonRoom{server: s, shownAt: map[string]time.Time{}}
	teacher := s.addUser("prof", "--teacher")
	room.teacher = s.signIn(teacher)
	var class []credentials
	for i := range lessonPupils {
		class = append(class, s.addUser(fmt.Sprint("elev", i), "--class", "9A"))
		room.pupils = append(room.pupils, s.signIn(class[i]))
	}
	assign := []string{"assign", "Ora 1", "--class", "9A", fmt.Sprint("--explain=", explains)}
	for _, exercise := range lessonExercises {
		assign = append(assign, "--problem", course.Prefix+exercise)
	}
	s.run(assign...)
	s.says("Ready")
	// The tests are made on first use.
	for _, exercise := range lessonExercises {
		s.verdict(teacher, s.submit(teacher, exercise, "a.cpp", lessonSource(exercise, 0, "earlier")))
	}
	for _, pupil := range class {
		s.submit(pupil, lessonExercises[0], "a.cpp", lessonSource(lessonExercises[0], 0, "earlier"))
		s.verdict(pupil, s.submit(pupil, lessonExercises[1], "a.cpp", "int main() { return 0 }"))
	}
	return room
}

// ask makes a request as a page's script does. It gives nothing once the lesson is over.
func (s session) ask(ctx context.Context, path string, form url.Values, headers ...string) (*http.Response, string) {
	method := http.MethodGet
	if form != nil {
		method, headers = http.MethodPost, append(headers, "Content-Type", "application/x-www-form-urlencoded")
	}
	request := must(http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(form.Encode())))
	for ; len(headers) > 0; headers = headers[2:] {
		request.Header.Set(headers[0], headers[1])
	}
	response, err := s.client.Do(request)
	if err != nil {
		if ctx.Err() == nil {
			s.Error(err)
		}
		return &http.Response{Request: request}, ""
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		s.Errorf("%s: %s", path, response.Status)
	}
	body, _ := io.ReadAll(response.Body) // the lesson may end meanwhile
	return response, string(body)
}

// pause reports whether the lesson is still on after a while.
func pause(ctx context.Context, span time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}

func firstMatch(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// attend does what a pupil's browser does: it saves the draft, looks for news, and waits for a verdict and its
// explanation.
func (s session) attend(ctx context.Context, seat int, all *sync.WaitGroup) {
	exercise := lessonExercises[2+seat%2]
	problem, source := "/problems/"+exercise, lessonSource(exercise, seat, fmt.Sprint("pupil", seat))
	_, page := s.ask(ctx, problem+"?assignment=1", nil)
	proof, since := firstMatch(`name="proof" value="(\w+)"`, page), firstMatch(`data-since="(\d+)"`, page)
	every := func(pace time.Duration, do func()) {
		all.Go(func() {
			for wait := pace * time.Duration(seat) / lessonPupils; pause(ctx, wait); wait = pace {
				do()
			}
		})
	}
	every(15*time.Second, func() { s.ask(ctx, "/notice?assignment=1", nil) })
	every(time.Millisecond, func() { s.ask(ctx, "/told/next?since="+since, nil) })
	draft := url.Values{"proof": {proof}, "language": {"cpp"}, "revision": {"0"}, "writer": {"bench"}}
	every(10*time.Second, func() {
		draft.Set("source", source+"// "+draft.Get("revision"))
		saved, _ := s.ask(ctx, problem+"/draft?assignment=1", draft, "X-Part", "revision")
		draft.Set("revision", saved.Header.Get("X-Revision"))
	})
	every(lessonSendingPace, func() {
		s.awaitResult(ctx, problem+"?assignment=1", url.Values{"proof": {proof}, "language": {"cpp"}, "source": {source}})
	})
}

// awaitResult submits a form, and asks as the page's script does until it has the verdict and any explanation.
func (s session) awaitResult(ctx context.Context, problem string, form url.Values) {
	response, result := s.ask(ctx, problem, form)
	for {
		pace, _ := strconv.Atoi(firstMatch(`id="result"[^>]* data-live="(\d+)"`, result))
		if pace == 0 || !pause(ctx, time.Duration(pace)*time.Millisecond) {
			return
		}
		_, result = s.ask(ctx, response.Request.URL.Path, nil, "X-Part", "result")
	}
}

var shownResult = regexp.MustCompile(`<td class="(\w+)[^>]*><a class="pill" href="/submissions/(\d+)"`)

// watch does what lesson.js does.
func (r *lessonRoom) watch(ctx context.Context) {
	_, page := r.teacher.ask(ctx, livePage, nil)
	for version := ""; ; _, page = r.teacher.ask(ctx, livePage, nil, "X-Part", "lesson", "X-Version", version) {
		if page != "" {
			version = firstMatch(`data-version="(\w+)"`, page)
		}
		for _, cell := range shownResult.FindAllStringSubmatch(page, -1) {
			if state, id := cell[1], cell[2]; state != "being_judged" && r.shownAt[id].IsZero() {
				r.shownAt[id] = time.Now()
			}
		}
		if !pause(ctx, time.Second) {
			return
		}
	}
}

// delays gives, for each verdict that was stored in some span, the time until the teacher's page had it.
func (r *lessonRoom) delays(from, to time.Time) (all []time.Duration) {
	db := must(sql.Open("sqlite3", r.dir+"/db"))
	defer db.Close()
	rows := must(db.Query("SELECT submission_id, judged_at FROM judgements WHERE judged_at BETWEEN ? AND ?", from.UnixMilli(), to.UnixMilli()))
	defer rows.Close()
	for rows.Next() {
		var id string
		var judgedAt int64
		must(0, rows.Scan(&id, &judgedAt))
		if r.shownAt[id].IsZero() {
			r.Errorf("submission %s was never shown", id)
		}
		all = append(all, r.shownAt[id].Sub(time.UnixMilli(judgedAt)))
	}
	return must(all, rows.Err())
}

// ownCPU is the time of the process alone.
func (p *process) ownCPU() time.Duration {
	const schedulerClock = 2
	var used unix.Timespec
	must(0, unix.ClockGettime(int32(^p.Pid<<3|schedulerClock), &used))
	return time.Duration(used.Nano())
}

// wholeCPU adds that of all its descendants, living or not: the compilers, the sandbox and the programs in it.
func (p *process) wholeCPU() time.Duration {
	const tick = 10 * time.Millisecond
	children, used := map[string][]string{}, map[string]time.Duration{}
	for _, path := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		stat, err := os.ReadFile(path)
		if err != nil || len(stat) == 0 {
			continue
		}
		pid, fields := filepath.Base(filepath.Dir(path)), strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		parent, times := fields[1], fields[11:15]
		children[parent] = append(children[parent], pid)
		for _, ticks := range times {
			used[pid] += time.Duration(must(strconv.Atoi(ticks))) * tick
		}
	}
	var total time.Duration
	for family := []string{strconv.Itoa(p.Pid)}; len(family) > 0; family = append(family[1:], children[family[0]]...) {
		total += used[family[0]]
	}
	return total
}

// BenchmarkLesson plays one lesson on two servers at once, of which one has the live page open. Where pupils get no
// explanations, the page is alone in asking for them.
func BenchmarkLesson(b *testing.B) {
	b.Run("usual", func(b *testing.B) { benchmarkLesson(b, true) })
	b.Run("unexplained", func(b *testing.B) { benchmarkLesson(b, false) })
}

func benchmarkLesson(b *testing.B, explains bool) {
	for b.Loop() {
		var rooms [2]*lessonRoom
		var all sync.WaitGroup
		for i := range rooms {
			all.Go(func() { rooms[i] = newLessonRoom(b, explains) })
		}
		all.Wait()
		watched := rooms[1]
		// This is the middle of a lesson, so the page has met the earlier work already.
		watched.teacher.page(livePage)
		ctx, stop := context.WithTimeout(b.Context(), lessonLength)
		var own, whole [2]time.Duration
		start := time.Now()
		for i, room := range rooms {
			own[i], whole[i] = -room.ownCPU(), -room.wholeCPU()
			for seat, pupil := range room.pupils {
				all.Go(func() { pupil.attend(ctx, seat, &all) })
			}
		}
		watched.watch(ctx)
		all.Wait()
		stop()
		for i, room := range rooms {
			own[i], whole[i] = own[i]+room.ownCPU(), whole[i]+room.wholeCPU()
		}
		delays := watched.delays(start, start.Add(lessonLength-3*time.Second))
		b.ReportMetric(percentile(delays, 50), "shown-median-ms")
		b.ReportMetric(percentile(delays, 100), "shown-slowest-ms")
		b.ReportMetric(whole[0].Seconds(), "whole-cpu-s")
		b.ReportMetric(own[0].Seconds(), "own-cpu-s")
		b.ReportMetric(100*(whole[1]-whole[0]).Seconds()/whole[0].Seconds(), "whole-added-%")
		b.ReportMetric(100*(own[1]-own[0]).Seconds()/own[0].Seconds(), "own-added-%")
		b.ReportMetric(100*(own[1]-own[0]).Seconds()/whole[0].Seconds(), "own-added-%-of-whole")
		b.ReportMetric(watched.costOfPolls(true), "unchanged-poll-ms")
		b.ReportMetric(watched.costOfPolls(false), "redraw-ms")
	}
}

// costOfPolls gives the server's milliseconds of CPU for one, when they come back to back.
func (r *lessonRoom) costOfPolls(unchanged bool) float64 {
	const count = 200
	before, version := r.ownCPU(), ""
	for range count {
		_, page := r.teacher.ask(r.Context(), livePage, nil, "X-Part", "lesson", "X-Version", version)
		if unchanged && page != "" {
			version = firstMatch(`data-version="(\w+)"`, page)
		}
	}
	return (r.ownCPU() - before).Seconds() * 1000 / count
}
