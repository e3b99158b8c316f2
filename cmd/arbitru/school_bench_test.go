package main

import (
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/problems/course"
)

// A year is the size of a made-up school. Each submission has a source of its own and 18 tests.
type year struct{ classes, pupilsEach, assignments, submissions int }

// fill copies one real judgement and one real account, since judging 100,000 sources would take hours.
// With one assignment, it is the contest of "serve --problem gladiatori".
func (y year) fill(m *machine) (pupils []credentials, teacher credentials) {
	teacher = m.addUser("profesor", "--teacher")
	m.run("judge", "gladiatori", m.write("a.cpp", distinctSource("gladiatori", 0)), "--user", "profesor")
	db := must(sql.Open("sqlite3", m.dir+"/db"))
	defer db.Close()
	count := y.classes * y.pupilsEach
	must(db.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE n AS WITH RECURSIVE r (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i + 1 < %[4]d) SELECT i FROM r;
		INSERT INTO classes (id, name) SELECT i + 1, 'class ' || i FROM n WHERE i < %[1]d;
		INSERT INTO people (id, name, login, teacher, removed, password_hash)
			SELECT i + 2, 'Elev ' || i, 'elev.' || i, false, false, password_hash FROM n, people WHERE i < %[2]d;
		INSERT INTO memberships (person_id, class_id, joined_at) SELECT i + 2, i %% %[1]d + 1, 0 FROM n WHERE i < %[2]d;
		INSERT INTO assignments (id, title, starts_at, due_at, late_until, late_penalty, freezes_at, feedback, attempts, scoreboard, scale, contest)
			SELECT i + 1, 'Tema ' || i, 0, iif(i + %[1]d < %[3]d, 2000, 0), 0, '0', 0, 'tests', 'best', true, '', %[3]d = 1 FROM n WHERE i < %[3]d;
		INSERT INTO assignment_classes (assignment_id, class_id) SELECT id, (id - 1) %% %[1]d + 1 FROM assignments;
		INSERT INTO assignment_problems (assignment_id, position, name, bank_id, version_id, folder, title, max_points, hidden, unserved, part, edition, seed)
			SELECT id, 0, 'gladiatori', 0, 0, '', 'Gladiatori', '100', false, false, 0, 0, 0 FROM assignments;
		INSERT INTO sources SELECT i, CAST(content || '//' || i AS BLOB) FROM n, sources;
		INSERT INTO submissions (id, person_id, assignment_id, problem, file_name, language, source_sha256, submitted_at, time_override_ns, memory_override_bytes)
			SELECT i + 2, i %% %[2]d + 2, i %% %[1]d + 1 + %[1]d * (i * (%[3]d / %[1]d) / %[4]d), 'gladiatori', 'a.cpp', 'cpp', i, 1000, 0, 0 FROM n;
		INSERT INTO judgements (id, submission_id, judged_at, verdict, score, max_score, compile_log, time_limit_ns, memory_limit_bytes, problem_digest, toolchain, confinement, build)
			SELECT i + 2, i + 2, 1000, 'PA', i * 7919 %% 101, max_score, '', time_limit_ns, memory_limit_bytes, problem_digest, toolchain, confinement, build FROM n, judgements;
		INSERT INTO test_results (judgement_id, position, name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes, reason, share, advice, fingerprint)
			SELECT i + 2, position, name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes, reason, share, advice, fingerprint FROM n CROSS JOIN test_results;
		UPDATE school SET revision = revision + 1;
	`, y.classes, count, y.assignments, y.submissions)))
	for i := range count {
		pupils = append(pupils, credentials{Name: fmt.Sprint("elev.", i), Password: teacher.Password})
	}
	return pupils, teacher
}

func (p *process) peakMegabytes() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)) / 1024
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// BenchmarkLongContest has ten pupils of 300 load the scoreboard 20 times each, while others submit.
func BenchmarkLongContest(b *testing.B) {
	for b.Loop() {
		took := map[int]time.Duration{}
		for _, submissions := range []int{1000, 100_000} {
			m := newMachine(b, noWarming)
			pupils, teacher := year{1, 300, 1, submissions}.fill(m)
			if submissions > 1000 {
				b.ReportMetric(timed(func() { m.run("results") }).Seconds(), "results-s")
				b.ReportMetric(timed(func() { must(0, m.command("results", "--json").Run()) }).Seconds(), "results-json-s")
				b.ReportMetric(timed(func() { m.run("rejudge", "gladiatori") }).Seconds(), "idle-rejudge-s")
			}
			s := m.serve("--problem", "gladiatori")
			s.says("Ready")
			var viewers []session
			for _, pupil := range pupils[:10] {
				viewers = append(viewers, s.signIn(pupil))
			}
			for range 20 {
				s.verdict(teacher, s.submit(teacher, "gladiatori", "a.c", "no"))
				var all sync.WaitGroup
				took[submissions] += timed(func() {
					for _, viewer := range viewers {
						all.Go(func() { viewer.page("/scoreboard") })
					}
					all.Wait()
				})
			}
			b.ReportMetric(s.peakMegabytes(), fmt.Sprint("peak-MB-", submissions))
			s.kill()
		}
		b.ReportMetric(took[100_000].Seconds()/took[1000].Seconds(), "times-1000")
	}
}

// BenchmarkSchoolYear browses a server that has just started: 200 pupils, four at a time, and their teacher.
// Each class also has a chapter of the course as homework, on which its pupils save drafts, and a live page.
func BenchmarkSchoolYear(b *testing.B) {
	for b.Loop() {
		m, size := newMachine(b, noWarming), year{40, 25, 200, 100_000}
		pupils, teacher := size.fill(m)
		chapter := []string{"assign", "Capitolul 2"}
		for class := range size.classes {
			chapter = append(chapter, "--class", fmt.Sprint("class ", class))
		}
		for _, exercise := range lessonExercises {
			chapter = append(chapter, "--problem", course.Prefix+exercise)
		}
		m.run(chapter...)
		homework := fmt.Sprint(size.assignments + 1)
		exercise := "/problems/" + lessonExercises[0]
		s := m.serve()
		s.says("Ready")
		var mu sync.Mutex
		times := map[string][]time.Duration{}
		note := func(kind string, request func()) {
			took := timed(request)
			mu.Lock()
			defer mu.Unlock()
			times[kind], times["all"] = append(times[kind], took), append(times["all"], took)
		}
		browse := func(who credentials, kind string, paths ...string) session {
			browser := s.signIn(who)
			for _, path := range paths {
				note(kind, func() { browser.page(path) })
			}
			return browser
		}
		write := func(browser session) {
			var page string
			note("pupil", func() { page = browser.page(exercise + "?assignment=" + homework) })
			draft := url.Values{"proof": {firstMatch(`name="proof" value="(\w+)"`, page)}, "language": {"cpp"}, "writer": {"bench"}}
			for revision := range 3 {
				draft.Set("revision", fmt.Sprint(revision))
				draft.Set("source", lessonSource(lessonExercises[0], revision, "draft"))
				note("draft", func() {
					browser.ask(b.Context(), exercise+"/draft?assignment="+homework, draft, "X-Part", "revision")
				})
			}
		}
		var visitors errgroup.Group
		visitors.SetLimit(4)
		for i, pupil := range pupils[:200] {
			class, assignment := i%size.classes+1, fmt.Sprint(i%size.classes+1+i/size.classes*size.classes)
			visitors.Go(func() error {
				browser := browse(pupil, "pupil", "/", "/assignments/"+assignment, "/problems/gladiatori?assignment="+assignment, "/submissions",
					fmt.Sprint("/submissions/", i+2), "/scoreboard?assignment="+assignment, "/questions?assignment="+assignment)
				write(browser)
				if i%10 == 0 {
					browse(teacher, "teacher", "/", "/teacher/classes", fmt.Sprint("/teacher/classes/", class), "/teacher/assignments", "/teacher/pupils",
						fmt.Sprint("/teacher/pupils/", i+2), "/teacher/assignments/"+assignment, "/teacher/assignments/"+assignment+"/marks", "/submissions",
						"/teacher/course", "/teacher/assignments/"+assignment+"/live", fmt.Sprint("/teacher/assignments/", homework, "/live?class=", class))
				}
				return nil
			})
		}
		must(0, visitors.Wait())
		for kind, samples := range times {
			b.ReportMetric(percentile(samples, 95), kind+"-p95-ms")
		}
		b.ReportMetric(percentile(times["all"], 100), "slowest-ms")
		b.ReportMetric(s.peakMegabytes(), "peak-MB")
	}
}
