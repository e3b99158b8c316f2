package similar

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"arbitru/judge/bundle"
)

// These benchmarks give the figures of docs/similar.md. They read other people's programs, which are not kept here.
var (
	casesPattern  = flag.String("cases", "", "a `pattern` for folders of the Source Code Plagiarism Dataset")
	honestPattern = flag.String("honest", "", "a `pattern` for folders that each hold honest solutions to one task")
)

func matching(b *testing.B, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		b.Skipf("nothing matches %q", pattern)
	}
	return paths
}

func readFiles(b *testing.B, pattern string) (sources []Source) {
	for _, path := range matching(b, pattern) {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		sources = append(sources, Source{User: path, FileName: path, Text: bundle.Joined(data)})
	}
	return sources
}

func isHonest(s *Source) bool { return strings.Contains(s.User, "/non-plagiarized/") }

// BenchmarkCopies puts each copy of a case in a class with the original and the honest solutions, and then all at once.
func BenchmarkCopies(b *testing.B) {
	for _, folder := range matching(b, *casesPattern) {
		class := append(readFiles(b, folder+"/original/*"), readFiles(b, folder+"/non-plagiarized/*/*")...)
		accused, honestPairs := 0, 0
		var levels []string
		for level := 1; level <= 6; level++ {
			copies, found := readFiles(b, fmt.Sprintf("%s/plagiarized/L%d/*/*", folder, level)), 0
			for _, copied := range copies {
				honestPairs += len(class) * (len(class) - 1) / 2
				for _, p := range compare(append(class, copied)).AtLeast(Threshold) {
					if p.A.User != copied.User && p.B.User != copied.User {
						accused++
					} else if !isHonest(p.A) && !isHonest(p.B) {
						found++
					}
				}
			}
			levels = append(levels, fmt.Sprintf("%d/%d", found, len(copies)))
		}
		b.Logf("%s: found by level %v; honest pairs listed %d/%d", filepath.Base(folder), levels, accused, honestPairs)

		copies := readFiles(b, folder+"/plagiarized/*/*/*")
		honest, copiers := set{}, set{}
		for _, p := range compare(append(class, copies...)).AtLeast(Threshold) {
			for _, s := range []*Source{p.A, p.B} {
				if isHonest(s) {
					honest[s.User] = true
				} else if s.User != class[0].User && !isHonest(p.A) && !isHonest(p.B) {
					copiers[s.User] = true
				}
			}
		}
		b.Logf("all in one class: copies listed %d/%d, honest %d/%d", len(copiers), len(copies), len(honest), len(class)-1)
	}
}

// BenchmarkHonest draws classes from honest solutions. Of files named STUDENT-subN, only each student's last is used.
func BenchmarkHonest(b *testing.B) {
	var tasks [][]Source
	for _, folder := range matching(b, *honestPattern) {
		sources := slices.DeleteFunc(readFiles(b, folder+"/*"), func(s Source) bool {
			return s.dialect() == unknownDialect || strings.Contains(s.User, "reference")
		})
		for i := range sources {
			sources[i].User, _, _ = strings.Cut(sources[i].User, "-sub")
		}
		slices.Reverse(sources)
		tasks = append(tasks, slices.CompactFunc(sources, func(s, t Source) bool { return s.User == t.User }))
	}
	for _, size := range []int{5, 12, 30} {
		random := rand.New(rand.NewPCG(1, 2))
		var classes, troubled, listed, identical int
		for _, task := range tasks {
			for range len(task) / size {
				random.Shuffle(len(task), func(i, j int) { task[i], task[j] = task[j], task[i] })
				pairs := compare(task[:size]).AtLeast(Threshold)
				classes++
				troubled += min(1, len(pairs))
				listed += len(pairs)
				identical += len(slices.DeleteFunc(pairs, func(p Pair) bool { return !p.Identical }))
			}
		}
		b.Logf("classes of %d: %.2f%% of pairs listed (%d, of which %d identical), in %d of %d classes", size,
			100*float64(listed)/float64(classes*size*(size-1)/2), listed, identical, troubled, classes)
	}
}
