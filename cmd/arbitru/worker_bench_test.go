package main

import (
	"strings"
	"testing"
	"time"
)

// BenchmarkWorkers compares two one-slot workers with two local slots, in turns, once all have judged a class.
func BenchmarkWorkers(b *testing.B) {
	s := &classroom{B: b, problem: "gladiatori"}
	alone, server, address := newMachine(b, ""), newMachine(b, ""), freeAddress()
	for _, name := range []string{"one", "two"} {
		server.invite(name, address, "").join()
	}
	timed := func(m *machine, class string, args ...string) float64 {
		start := time.Now()
		if table := m.run(append([]string{"grade", class, "--problem", s.problem}, args...)...); strings.Count(table, " 100\n") < classSize {
			b.Fatal(table)
		}
		return time.Since(start).Seconds()
	}
	round := func() (local, remote float64) {
		class := s.newClass(3 * classSize)
		return timed(alone, class, "--jobs", "2"), timed(server, class, "--jobs", "0", "--worker-listen", address)
	}
	round()
	var local, remote float64
	for b.Loop() {
		l, r := round()
		local, remote = local+l, remote+r
	}
	b.ReportMetric(local/remote, "of-local")
}

// BenchmarkTakeover reports how long a killed worker's job takes to start on another.
func BenchmarkTakeover(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		f := &farm{machine: newMachine(b, onlyC), address: freeAddress()}
		f.pupil = f.addUser("ana")
		f.startServer()
		first := f.worker("first")
		f.submit(3000)
		first.hasFetched()
		second := f.worker("second")
		first.kill()
		start := time.Now()
		second.hasFetched()
		longest = max(longest, time.Since(start))
	}
	b.ReportMetric(longest.Seconds(), "takeover-s")
}
