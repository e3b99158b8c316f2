package importer

import (
	"fmt"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// checkAll wants each outcome's name, in order, with a part of its error, or of its scoring and warnings.
func checkAll(t *testing.T, files tree, want ...string) {
	t.Helper()
	var got []string
	o := Options{Memory: units.MiB, Extensions: usual(Options{}).Extensions}
	must(t, ImportAll(t.Context(), files.onDisk(t), t.TempDir(), o, func(each Outcome) {
		if each.Err != nil {
			got = append(got, fmt.Sprint(each.Name, ": ", each.Err))
			return
		}
		p, err := problems.Open(each.Folder)
		must(t, err)
		defer p.Close()
		got = append(got, fmt.Sprintf("%s: %v, %s + %v, %v %s",
			each.Name, p.Limits.Time, scoring(p), p.FreePoints, p.BuildFlags["cpp"], i18n.EachInEnglish(each.Report.Warnings)))
	}))
	isRight := len(got) == len(want)
	for i := 0; isRight && i < len(want); i++ {
		name, part, _ := strings.Cut(want[i], ": ")
		isRight = strings.HasPrefix(got[i], name+": ") && strings.Contains(got[i], part)
	}
	if !isRight {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func statementOf(name, more string) string {
	return fmt.Sprintf("Date de intrare: %s.in. Date de ieşire: %[1]s.out.\n%s\nTimp maxim de execuţie: 2 s", name, more)
}

func TestAContestOfPackages(t *testing.T) {
	task := pairs("input/input%d.txt", "output/output%d.txt", 0, 1).with("gen/GEN", "#ST: 30\n1\n#ST: 70\n2")
	const settings = "name: a\ntime_limit: 3\nmemory_limit: 8"
	checkAll(t, tree{"contest.yaml": "tasks: [new, old]", "old.yaml": settings}.
		and(task.with("task.yaml", settings).under("new/")).and(task.under("old/")).
		and(sums().with("init.yml", "").under("other/")),
		"new: 3s, 0 0 worst:30[0] worst:70[1] + 0, [-DEVAL]", "old: has no task.yaml", "other: DMOJ")

	polygon := pairs("tests/%d", "tests/%d.a", 1).with("problem.xml", `<problem><judging><testset name="tests">
		<time-limit>250</time-limit><input-path-pattern>tests/%d</input-path-pattern>
		<answer-path-pattern>tests/%d.a</answer-path-pattern><tests><test/></tests></testset></judging></problem>`)
	checkAll(t, tree{"a-7$linux.zip": polygon.zipped(t), "problems/c/problem.xml": "<"}.
		and(polygon.under("problems/b/")),
		"a: 250ms, 0 all:100[0]", "b: 250ms", "c: problem.xml")
}

func TestNothingLikeAProblemIsPassedOver(t *testing.T) {
	year := pairs("t/%d-arc.in", "t/%d-arc.ok", 1, 2).and(pairs("t/%d-cub.in", "t/%d-cub.ok", 1, 2)).
		with("arc.txt", statementOf("arc", ""), "cub.txt", statementOf("cub", ""))
	checkAll(t, year.with(
		"x/3secv.in", "0 1\n", "x/3secv.ok", "1\n", "x/3secv.txt", statementOf("3secv", ""),
		"work/arc.in", "left", "work/arc.out", "behind", "t/3-cubb.in", "4", "t/3-cubb.ok", "",
		"s/lac.in", "5", "s/lac.out", "", "e/Ziduri.txt", "Date de intrare, date de ieşire\nTime limit: 1 s",
		"rounds.xml", "<oji><problema><nume>pod</nume></problema></oji>"),
		`arc: "t/3-cubb.in"`, `cub: "t/3-cubb.in"`, "3secv: a single test",
		"lac: a source's trial", "pod: no tests", "ziduri: no tests")
	checkAll(t, year.with("a/b/3-arc.in", "9", "a/b/3-arc.ok", "", "work/cub.in", "0 1\n", "work/cub.ok", "1\n").
		and(pairs("lac/%d/lac%[1]d.in", "lac/%d/lac%[1]d.ok", 1, 2)).with("lac.txt", statementOf("lac", "")),
		`arc: "a/b/3-arc.in"`, "cub: [] []", "lac: 50 50")
	checkAll(t, year.with("Setup.msi", ""), "arc: [] []", "cub: [] []", "Setup.msi: msiextract")
}

func TestHowOtherYearsNameTestsAndPoints(t *testing.T) {
	for _, patterns := range [][2]string{
		{"CUB.IN%d", "CUB.OK%d"}, {"cub.i0%d", "cub.o0%d"}, {"cub.in.%d", "cub.out.%d"}, {"cub.%d.in", "cub.%d.ok"},
		{"cub/in%d.txt", "cub/ok%d.txt"}, {"t/%d/cub.in", "t/%d/cub.ok"}, {"Test %d/cub.in", "Test %d/cub.out"},
		{"cub/in/%d.in", "cub/ok/%d.ok"},
	} {
		files := pairs(patterns[0], patterns[1], 1, 2, 3, 4).with("cub.txt", statementOf("cub", ""))
		checkAll(t, files, "cub: 2s, 25 25 25 25 ")
	}
	// "case" is also what any test may be called.
	checkAll(t, pairs("t/case%d.in", "t/case%d.ok", 1, 2).and(pairs("t/cub%d.in", "t/cub%d.ok", 1, 2)).
		with("1.txt", statementOf("case", ""), "2.txt", statementOf("cub", "")), "case: 2s", "cub: 2s")
	cub := pairs("t/%d-cub.in", "t/%d-cub.ok", 1, 2).with("cub.txt", statementOf("cub", ""))
	checkAll(t, cub.with("t/punctaj_cub.txt", "1 30\n2 70"), "cub: 30 70 + 0, [] []")
	checkAll(t, cub.with("barem.txt", "primul test: 30p"), `cub: "barem.txt" may give the tests' points`)
	checkAll(t, cub.with("cub.txt", statementOf("cub", "Subtask 1 (30 de puncte)")), "cub: speaks of subtasks")
	checkAll(t, cub.and(pairs("u/%d-cub.in", "u/%d-cub.ok", 1, 2)).with("u/1-cub.ok", "DUMMY\n1"),
		"cub: same name", "cub-2: same name")
}

func TestFreePointsOfAStatement(t *testing.T) {
	const example = "\nExemplu\ncub.in cub.out\n0 1 | 1"
	for _, c := range [][3]string{
		{"Se acordă 10 puncte din oficiu.", "1 40\n2 50", "40 50 + 10, [] []"},
		{"Din oficiu se acordă zece puncte.", "1 40\n2 50", "40 50 + 10, [] []"},
		{"90 de puncte, iar 10p se acordă din oficiu", "", "45 45 + 10, [] []"},
		{"10 puncte din oficiu" + example, "1 10\n2 90", "10 90 + 0, [] []"},
		{"50 puncte din oficiu" + example, "", "50 50 + 0, [] []"},
		{"10 puncte din oficiu" + example, "", "50 50 + 0, [] [the statement says \"10 puncte din oficiu\""},
		{"10 puncte din oficiu", "1 40\n2 40", "40 40 + 0, [] [the statement says"},
		{"Nu se acordă puncte din oficiu\n1 ≤ n", "", "50 50 + 0, [] []"},
	} {
		files := pairs("%d-cub.in", "%d-cub.ok", 1, 2).with("cub.txt", statementOf("cub", c[0]))
		if c[1] != "" {
			files["teste.txt"] = c[1]
		}
		checkAll(t, files, "cub: "+c[2])
	}
}
