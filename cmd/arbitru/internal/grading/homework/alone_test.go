package homework

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/judge"
	"arbitru/problems"
)

const (
	usesUtil = "=#include \"util.h\"\nint main() { f(); }"
	usesTree = "=#include \"tree.h\"\nint main() { f(); }"
)

// ownFolders are the ways in which a pupil arranges their work.
var ownFolders = [][]string{
	{"sum.c"},
	{"main.cpp"},
	{"sum.c", "max.py", "notes.txt"},
	{"sum/main.cpp" + usesUtil, "sum/util.h=void f();", "sum/util.cpp=void f() {}"},
	{"main.cpp" + usesTree, "tree.h=void f();", "tree.cpp=void f() {}"},
	{"calcul/main.cpp" + usesTree, "calcul/tree.h=void f();", "calcul/tree.cpp=void f() {}"},
	{"abc/sum.c"},
	{"abc/main.c", "abc/abc.cbp", "abc/bin/Debug/abc.exe"},
	{"v1/sum.c", "varianta 2/sum.c"},
	{"sum.c", "sum (1).c", "scratch.c", "junk.c"},
	{"p1.cpp"},
	{"sum.cpp", "p2.cpp"},
	{"whatever.py"},
	{"tema.docx"},
	{"Tema 1/main.py", "Tema 2/main.py"},
}

// A placing puts a pupil's folder into a download.
type placing func(random *rand.Rand, name string, id int) string

func under(folders ...string) placing {
	return func(random *rand.Rand, name string, _ int) string {
		return folders[random.IntN(len(folders))] + name + "/"
	}
}

var placings = []placing{
	under(""), under("tema/"), under("9B/"), under("Tema 3/"), under("info-submissions/"), under("2026/tema/"),
	under("5A/", "5B/", "Grupa 1/"), under("", "clasa 6 B/"), under("Submitted files/"),
	func(random *rand.Rand, name string, id int) string {
		// A teacher may add a folder by hand to what Moodle gave.
		if random.IntN(4) == 0 {
			return name + "/"
		}
		return fmt.Sprintf("%s_%d_assignsubmission_file/", name, id)
	},
}

// readings describes, by their own name, what was made of each pupil's files.
func readings(t *testing.T, o Options, files []string) map[string]string {
	download, err := archive.Read(t.Context(), "download.zip", []byte(zipOf(t, files...)), Limits())
	check(t, err)
	defer download.Close()
	d, err := Read(t.Context(), download, o)
	check(t, err)
	all := map[string]string{}
	for _, pupil := range d.Pupils {
		reading := "id " + pupil.ID
		for problem, attempts := range pupil.Attempts {
			for _, attempt := range attempts {
				reading += fmt.Sprintf("; %d: %s and %d more", problem, attempt.Path, len(attempt.members))
			}
			for _, refusal := range pupil.Refusals(problem) {
				reading += fmt.Sprintf("; %d: %s is %s", problem, refusal.Path, refusal.Fault)
			}
		}
		all[pupil.OwnName()] += reading
	}
	return all
}

func TestOtherPupilsNeverChangeHowAFolderIsRead(t *testing.T) {
	slow(t)
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	check(t, err)
	defer local.Close()
	everyone := []string{"Ana Pop", "Dan", "Ionescu Maria", "Kwame Mensah", "jdoe", "elev 7", "Ștefan Țurcan", "xy12"}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		o := Options{Identify: local.Identify, Problems: []*problems.Problem{{Name: "sum"}, {Name: "max"}}}
		o.Problems = o.Problems[:1+random.IntN(2)]
		place := placings[random.IntN(len(placings))]

		var class []string
		want := map[string]string{}
		for _, id := range random.Perm(len(everyone))[:2+random.IntN(4)] {
			name, folder := everyone[id], place(random, everyone[id], id)
			var own []string
			for _, file := range ownFolders[random.IntN(len(ownFolders))] {
				own = append(own, folder+file)
			}
			alone := readings(t, o, own)
			if len(alone) != 1 || alone[name] == "" {
				t.Fatalf("seed %d: %q alone gives %q", seed, own, alone)
			}
			want[name], class = alone[name], slices.Concat(class, own)
		}
		if diff := cmp.Diff(want, readings(t, o, class)); diff != "" {
			t.Fatalf("seed %d:\n%s\n%s", seed, strings.Join(class, "\n"), diff)
		}
	}
}
