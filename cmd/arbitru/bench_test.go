package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"arbitru/problems/course"
)

// openings are how twelve pupils begin; a quarter include everything.
var openings = []string{
	"bits/stdc++.h", "iostream fstream", "fstream iostream", "iostream fstream algorithm",
	"bits/stdc++.h", "iostream fstream", "iostream fstream cmath", "fstream iostream vector",
	"bits/stdc++.h", "iostream fstream", "cstdio iostream fstream", "fstream iostream",
}

var solutions = map[string]string{
	"gondola": `ifstream in("gondola.in"); ofstream out("gondola.out");
		int main() {
			int n, last = 0, before = 0, most = 0, change = 0; long long sum = 0; in >> n;
			for (int i = 0, h; i < n; i++, last = h) {
				in >> h; h += i % 3 + 1; sum += h;
				int d = abs(h - last);
				if (i > 0) most = max(most, d);
				if (i > 1) change = max(change, abs(d - before));
				before = d;
			}
			out << sum << '\n' << most << '\n' << change << '\n';
		}`,
	"gladiatori": `int main() {
			int n, least = 1e9; long long sum = 0; cin >> n;
			for (int i = 0, a; i < n; i++) { cin >> a; sum += a; least = min(least, a); }
			cout << sum - 1LL * n * least << '\n';
		}`,
	beginnersExercise: `int main() {
			int n, s = 0; cin >> n;
			while (n > 0) { s = s + n % 10; n = n / 10; }
			cout << s << endl;
			return 0;
		}`,
}

// beginnersExercise has about 20 tiny tests.
const beginnersExercise = "suma-cifrelor"

var beginnersOpenings = []string{"iostream", "bits/stdc++.h", "iostream", "iostream"}

func distinctSource(problem string, pupil int) string {
	opening := openings[pupil%len(openings)]
	if problem == beginnersExercise {
		opening = beginnersOpenings[pupil%len(beginnersOpenings)]
	}
	includes := "#include <" + strings.ReplaceAll(opening, " ", ">\n#include <") + ">\n"
	return fmt.Sprintf("%susing namespace std;\nint pupil%d = %[2]d;\n%s\n", includes, pupil, solutions[problem])
}

// A classroom has one cache and one database, and sets a problem to class after class.
type classroom struct {
	*testing.B
	dir, problem, languages string
	pupils                  int
}

func (s *classroom) check(err error) {
	if err != nil {
		s.Fatal(err)
	}
}

// named gives the problem as a command takes it.
func (s *classroom) named() string {
	if s.problem == beginnersExercise {
		return course.Prefix + s.problem
	}
	return s.problem
}

// newClass writes sources that differ from each other and from every earlier one.
func (s *classroom) newClass(size int) string {
	class := s.TempDir()
	for range size {
		s.pupils++
		text := distinctSource(s.problem, s.pupils)
		s.check(os.WriteFile(filepath.Join(class, fmt.Sprintf("elev%d_%s.cpp", s.pupils, s.problem)), []byte(text), 0o666))
	}
	return class
}

func (s *classroom) arbitru(args ...string) *exec.Cmd {
	command := exec.Command("arbitru", args...)
	command.Env = append(os.Environ(), "ARBITRU_CACHE="+s.dir+"/cache", "ARBITRU_DB="+s.dir+"/db")
	if s.languages != "" {
		command.Env = append(command.Env, "ARBITRU_LANGUAGES="+s.languages)
	}
	return command
}

var highWater = regexp.MustCompile(`VmHWM:\s+(\d+)`)

// grade returns the time taken, and the judge's own peak memory in MB.
func (s *classroom) grade(class string) (seconds, megabytes float64) {
	var table strings.Builder
	command := s.arbitru("grade", class, "--problem", s.named(), "--out", s.dir+"/marks.xlsx", "--out", s.dir+"/report.html")
	command.Stdout = &table
	start := time.Now()
	s.check(command.Start())
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			seconds = time.Since(start).Seconds()
			sources, _ := os.ReadDir(class)
			s.check(err)
			if strings.Count(table.String(), " 100\n") != len(sources) {
				s.Fatalf("not everyone has full marks:\n%s", &table)
			}
			return seconds, megabytes
		case <-time.After(10 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			if match := highWater.FindSubmatch(status); match != nil {
				kib, _ := strconv.ParseFloat(string(match[1]), 64)
				megabytes = kib / 1024
			}
		}
	}
}

// script is what a teacher would write instead, run on all cores. Its tests are ready beforehand.
func (s *classroom) script(class string) (seconds float64) {
	tests := s.TempDir()
	s.check(s.arbitru("gen", s.named(), "--out", tests).Run())
	run := `./a.out <"$test" >"$2.out"`
	if s.problem == "gondola" {
		run = `ln -sf "$test" "$2.in" && ./a.out`
	}
	sources, _ := filepath.Glob(class + "/*.cpp")
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	start := time.Now()
	for _, source := range sources {
		command := exec.Command("sh", "-ec", `g++ -O2 -static "$0"; for test in "$1"/*.in; do `+run+`; diff -q "$2.out" "${test%.in}.ok"; done`, source, tests, s.problem)
		command.Dir = s.TempDir()
		group.Go(command.Run)
	}
	s.check(group.Wait())
	return time.Since(start).Seconds()
}

const classSize = 36

// BenchmarkGrade reports how many times faster than the script a class is graded: on the first run ever, on the second,
// which still precompiles, on the third, and then with lld. The two take turns, as the machine's speed drifts.
func BenchmarkGrade(b *testing.B) {
	for _, problem := range []string{beginnersExercise, "gladiatori", "gondola"} {
		size := classSize
		if problem == beginnersExercise {
			size = 28
		}
		b.Run(problem, func(b *testing.B) {
			for b.Loop() {
				s := &classroom{B: b, dir: b.TempDir(), problem: problem}
				var script float64
				for _, run := range []string{"first", "second", "later"} {
					class := s.newClass(size)
					graded, _ := s.grade(class)
					script = s.script(class)
					b.ReportMetric(script/graded, run+"-speedup")
				}
				b.ReportMetric(script, "script-s")
				if _, err := exec.LookPath("ld.lld"); err == nil {
					s.languages = s.dir + "/languages.toml"
					s.check(os.WriteFile(s.languages, []byte("[c]\nlinker = 'lld'"), 0o666))
					s.grade(s.newClass(2 * size)) // another definition of the language precompiles anew
					graded, _ := s.grade(s.newClass(size))
					b.ReportMetric(script/graded, "lld-speedup")
				}
			}
		})
	}
}

// BenchmarkLargeClass compares a class with one ten times its size, both after the cache has seen others.
func BenchmarkLargeClass(b *testing.B) {
	for b.Loop() {
		s := &classroom{B: b, dir: b.TempDir(), problem: "gladiatori"}
		s.grade(s.newClass(4 * classSize))
		small, _ := s.grade(s.newClass(classSize))
		large, megabytes := s.grade(s.newClass(10 * classSize))
		b.ReportMetric(large/small, "time-ratio")
		b.ReportMetric(megabytes, "judge-MB")
	}
}

// BenchmarkSkipTests grades a class on a pass-fail problem of 20 tests, with and without --skip-tests. A third of the
// sources are right, a third are wrong from the fifth test on, and a third too slow for the ten large tests.
func BenchmarkSkipTests(b *testing.B) {
	const manifest = `name = "pairs"
		limits = {time = "1s", memory = "64MB"}
		groups = [{name = "all", rule = "all", points = 100}]
		tests = [{files = "*.in", groups = ["all"]}]`
	s := &classroom{B: b, dir: b.TempDir()}
	write := func(path, text string) { s.check(os.WriteFile(path, []byte(text), 0o666)) }
	problem := b.TempDir()
	write(problem+"/problem.toml", manifest)
	for test := 1; test <= 20; test++ {
		n := 20_000 * test
		if test <= 10 {
			n = test
		}
		write(fmt.Sprint(problem, "/", test, ".in"), fmt.Sprintln(n))
		write(fmt.Sprint(problem, "/", test, ".ok"), fmt.Sprintln(n*(n-1)/2))
	}
	ways := []string{
		"pairs = n * (n - 1) / 2;", "pairs = n < 5 ? n * (n - 1) / 2 : 0;",
		"for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) pairs = pairs + 1;",
	}
	grade := func(flags ...string) float64 {
		class := b.TempDir()
		for i := range classSize {
			s.pupils++
			write(fmt.Sprintf("%s/elev%d_pairs.cpp", class, s.pupils), fmt.Sprintf(`#include <iostream>
				int pupil%d; int main() { long long n; volatile long long pairs = 0; std::cin >> n; %s std::cout << pairs; }`,
				s.pupils, ways[i%len(ways)]))
		}
		start := time.Now()
		printed, err := s.arbitru(append([]string{"grade", class, "--problem", problem, "--json"}, flags...)...).Output()
		s.check(err)
		for _, outcome := range []string{`"AC","score":100`, `"WA","score":0`, `"TLE","score":0`} {
			if strings.Count(string(printed), `"language":"cpp","verdict":`+outcome) != classSize/len(ways) {
				b.Fatalf("not a third are %s:\n%s", outcome, printed)
			}
		}
		return time.Since(start).Seconds()
	}
	grade("--skip-tests") // to fill the cache
	for b.Loop() {
		full, short := grade(), grade("--skip-tests")
		b.ReportMetric(full, "full-s")
		b.ReportMetric(full/short, "speedup")
	}
}

// BenchmarkStress counts the small inputs tried in a second, with a model that is sandboxed too.
func BenchmarkStress(b *testing.B) {
	s := &classroom{B: b, dir: b.TempDir()}
	problem := s.dir + "/sums"
	s.check(s.arbitru("new", problem).Run())
	s.check(exec.Command("sed", "-i", `s/1\.\.10^5/1..100/`, problem+"/problem.toml").Run())
	for b.Loop() {
		printed, err := s.arbitru("stress", problem, problem+"/solutions/model.cpp", "--for", "5s").Output()
		s.check(err)
		var tried float64
		_, err = fmt.Sscanf(string(printed), "No failing input among %f", &tried)
		s.check(err)
		b.ReportMetric(tried/5, "inputs/s")
	}
}
