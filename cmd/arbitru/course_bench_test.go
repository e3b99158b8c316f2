package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"arbitru/problems/course"
)

// buildBoth makes the binary as it is, and one that embeds no exercise.
func buildBoth(m *machine) (with, without string) {
	source := must(filepath.Abs("../../problems/course/course.go"))
	before, after, found := bytes.Cut(must(os.ReadFile(source)), []byte("//go:embed"))
	if !found {
		m.Fatalf("%s embeds nothing", source)
	}
	replaced := map[string]string{source: m.write("course.go", string(before)+"//"+string(after))}
	overlay := m.write("overlay.json", string(must(json.Marshal(map[string]any{"Replace": replaced}))))
	with, without = filepath.Join(m.dir, "with"), filepath.Join(m.dir, "without")
	for _, args := range [][]string{{"build", "-o", with}, {"build", "-overlay", overlay, "-o", without}} {
		if log, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			m.Fatalf("%v: %s", err, log)
		}
	}
	return with, without
}

// BenchmarkCourseStart times a command that does not use the course, in binaries with and without it by turns,
// and the command that reads all of it.
func BenchmarkCourseStart(b *testing.B) {
	m := newMachine(b, "")
	with, without := buildBoth(m)
	timed := func(binary, name string) time.Duration {
		command := exec.Command(binary, name)
		command.Env = m.env
		start := time.Now()
		must(0, command.Run())
		return time.Since(start)
	}
	timed(with, "results") // the first run makes the database
	var withCourse, withoutCourse, listing []time.Duration
	for b.Loop() {
		withCourse = append(withCourse, timed(with, "results"))
		withoutCourse = append(withoutCourse, timed(without, "results"))
		listing = append(listing, timed(with, "course"))
	}
	b.ReportMetric(percentile(withCourse, 50), "with-ms")
	b.ReportMetric(percentile(withoutCourse, 50), "without-ms")
	b.ReportMetric(percentile(listing, 50), "listing-ms")
	b.ReportMetric(float64(must(os.Stat(with)).Size()-must(os.Stat(without)).Size())/1024, "added-KB")
}

// hardestFirst has the last exercise of each chapter, then the last but one of each, and so on.
func hardestFirst() (all []*course.Exercise) {
	for back := 1; len(all) < len(course.Shipped().Exercises); back++ {
		for _, chapter := range course.Shipped().Chapters {
			if at := len(chapter.Exercises) - back; at >= 0 {
				all = append(all, chapter.Exercises[at])
			}
		}
	}
	return all
}

// BenchmarkCourseFirstVerdict gives each exercise a new server, with a new database and an empty cache. Once that says
// it is ready, a pupil sends a right solution in C++, whose wait includes making the tests.
func BenchmarkCourseFirstVerdict(b *testing.B) {
	exercises := hardestFirst()
	var waits []time.Duration
	var longest time.Duration
	var slowest string
	for b.Loop() {
		e := exercises[len(waits)%len(exercises)]
		s := newMachine(b, "").serve()
		ana := s.addUser("ana", "--class", "9A")
		s.run("assign", "Tema", "--class", "9A", "--problem", course.Prefix+e.Name)
		s.says("Ready")
		// The model itself would be compiled only once, for the tests and for the pupil.
		source := string(must(fs.ReadFile(e.Files, "solutions/model.cpp"))) + "int pupilsOwn;\n"
		start := time.Now()
		if got := s.verdict(ana, s.submit(ana, e.Name, "a.cpp", source)); got.Verdict != "AC" {
			b.Fatalf("%s: %+v", e.Name, got)
		}
		wait := time.Since(start)
		waits = append(waits, wait)
		if wait > longest {
			longest, slowest = wait, e.Name
		}
		s.kill()
		// A cache with the compiled headers is large.
		must(0, os.RemoveAll(s.dir))
	}
	b.Logf("the slowest is %s", slowest)
	b.ReportMetric(percentile(waits, 50), "median-ms")
	b.ReportMetric(percentile(waits, 100), "slowest-ms")
}
