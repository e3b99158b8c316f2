package main

import (
	"database/sql"
	"net/url"
	"regexp"
	"testing"
	"time"
)

// BenchmarkPractice opens the whole course in a school of 1,000 pupils, each of whom has 100 submissions on it.
func BenchmarkPractice(b *testing.B) {
	for b.Loop() {
		m := newMachine(b, noWarming)
		pupils, teacher := year{40, 25, 200, 100_000}.fill(m)
		s := m.serve()
		s.says("Ready")
		boss, pupil := s.signIn(teacher), s.signIn(pupils[0])
		proof := regexp.MustCompile(`name="proof" value="(\w+)"`).FindStringSubmatch(boss.page("/teacher/practice"))[1]
		opening := timed(func() {
			form := url.Values{"proof": {proof}, "class": {"1"}, "action": {"all"}}
			must(boss.client.PostForm(s.url+"/teacher/practice", form)).Body.Close()
		})
		b.ReportMetric(opening.Seconds()*1000, "opening-ms")
		for _, link := range regexp.MustCompile(`<a href="(/problems/[^"]+)"`).FindAllStringSubmatch(pupil.page("/practice"), -1) {
			pupil.page(link[1])
		}
		db := must(sql.Open("sqlite3", m.dir+"/db"))
		must(db.Exec(`UPDATE submissions SET bank_id = id / 1000 + 1, assignment_id = (SELECT id FROM assignments WHERE chapter = 1)`))
		db.Close()
		var maps, classes []time.Duration
		for range 20 {
			maps = append(maps, timed(func() { pupil.page("/practice") }))
			classes = append(classes, timed(func() { boss.page("/teacher/classes/1/practice") }))
		}
		b.ReportMetric(percentile(maps, 50), "map-ms")
		b.ReportMetric(percentile(classes, 50), "class-ms")
	}
}
