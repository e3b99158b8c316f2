package main

import (
	"database/sql"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"arbitru/problems/course"
)

// BenchmarkExplainedRush has 28 pupils submit wrong programs at once, and wait on their pages. It compares the time
// to their verdicts with explanations and without, in rounds that take turns on one server.
func BenchmarkExplainedRush(b *testing.B) {
	const pupils, rounds, exercise = 28, 3, "an-bisect"
	model := string(must(fs.ReadFile(course.Shipped().Find(exercise).Files, "solutions/model.cpp")))
	s := newMachine(b, "").serve()
	var class []session
	for i := range pupils {
		class = append(class, s.signIn(s.addUser(fmt.Sprint("elev", i), "--class", "9A")))
	}
	for _, explains := range []bool{false, true} {
		s.run("assign", fmt.Sprint(explains), "--class", "9A", "--problem", course.Prefix+exercise, fmt.Sprint("--explain=", explains))
	}
	s.says("Ready")
	sent := 0
	rush := func(assignment int) time.Duration {
		start := time.Now()
		var all sync.WaitGroup
		for _, pupil := range class {
			sent++
			source := strings.Replace(model, "400", fmt.Sprint(400+sent), 1)
			all.Go(func() { pupil.submitAndWait(fmt.Sprintf("/problems/%s?assignment=%d", exercise, assignment), source) })
		}
		all.Wait()
		return time.Since(start)
	}
	// The tests and the precompiled header are made on first use.
	rush(1)
	var explained []time.Duration
	warm := sent
	for b.Loop() {
		for range rounds {
			rush(1)
			explained = append(explained, rush(2))
		}
	}
	without, with := s.waitsForVerdicts(1, warm), s.waitsForVerdicts(2, warm)
	b.ReportMetric(percentile(without, 50), "median-without-ms")
	b.ReportMetric(percentile(with, 50)/percentile(without, 50), "median-ratio")
	b.ReportMetric(percentile(with, 95)/percentile(without, 95), "p95-ratio")
	b.ReportMetric(percentile(explained, 50)/1000, "last-explanation-s")
}

// submitAndWait returns once the page has nothing more to wait for.
func (s session) submitAndWait(problem, source string) {
	_, page := s.ask(s.Context(), problem, nil)
	s.awaitResult(s.Context(), problem, url.Values{
		"proof": {firstMatch(`name="proof" value="(\w+)"`, page)}, "language": {"cpp"}, "source": {source},
	})
}

func (s server) waitsForVerdicts(assignment, afterSubmission int) (all []time.Duration) {
	db := must(sql.Open("sqlite3", s.dir+"/db"))
	defer db.Close()
	rows := must(db.Query(`SELECT judged_at - submitted_at FROM submissions s JOIN judgements j ON j.id = s.judgement_id
		WHERE assignment_id = ? AND s.id > ? AND verdict = 'WA'`, assignment, afterSubmission))
	defer rows.Close()
	for rows.Next() {
		var milliseconds int64
		must(0, rows.Scan(&milliseconds))
		all = append(all, time.Duration(milliseconds)*time.Millisecond)
	}
	return must(all, rows.Err())
}
