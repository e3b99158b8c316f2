package importer

import (
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems"
	"arbitru/problems/units"
)

// checkAsked wants the archive's one problem to have a scoring, and open questions on some topics.
func checkAsked(t *testing.T, files tree, o Options, wantScoring, wantTopics string) *problems.Problem {
	t.Helper()
	p, _ := mustImport(t, files, o)
	asked, err := questions.Read(p.FS)
	must(t, err)
	if got := scoring(p); got != wantScoring {
		t.Errorf("the scoring is %s, want %s", got, wantScoring)
	}
	if got := strings.Join(asked.Open().Topics(), " "); got != wantTopics {
		t.Errorf("it asks about %q, want %q", got, wantTopics)
	}
	return p
}

func TestWhatNothingSettlesIsAsked(t *testing.T) {
	bare := pairs("%d-cub.in", "%d-cub.ok", 1, 2)
	stated := func(words string) tree { return bare.with("cub.txt", statementOf("cub", words)) }
	scored := stated("").with("teste.txt", "1 30\n2 70")
	for name, c := range map[string]struct {
		files           tree
		options         Options
		scoring, topics string
	}{
		"tests alone":       {bare, Options{}, "50 50", ""},
		"unknown words":     {stated("Jumătate pentru prima linie."), Options{}, "50 50", "answers partial points"},
		"a score file":      {scored, Options{}, "30 70", "answers partial"},
		"a checker":         {scored.with("verif.cpp", ""), Options{}, "30 70", ""},
		"a lost checker":    {scored.with("verif.exe", ""), Options{}, "30 70", "checker answers partial"},
		"flags":             {stated(""), Options{Checker: "none", Groups: "1-2"}, "50 50 sum:0[0 1]", ""},
		"points, no groups": {scored.and(stated("Testele sunt grupate.")), Options{}, "30 70", "answers partial points"},
		"too few points":    {bare.with("teste.txt", "1 30\n2 60"), Options{}, "30 60", "points"},
	} {
		t.Run(name, func(t *testing.T) { checkAsked(t, c.files, usual(c.options), c.scoring, c.topics) })
	}
}

func TestQuestionsTravelAndChangeNoDigest(t *testing.T) {
	asking := checkAsked(t, sums().with("verif.exe", ""), usual(Options{}), "100/3 100/3 100/3", "checker")
	files := filesOf(t, asking.FS)
	checkAsked(t, files, Options{}, "100/3 100/3 100/3", "checker")
	answered := files.replaced("confirmed = false", "confirmed = true")
	if p := checkAsked(t, answered, Options{}, "100/3 100/3 100/3", ""); p.Digest != asking.Digest {
		t.Error("an answer changed the digest")
	}
	checkRefusals(t, Options{}, map[string]tree{
		`"cheker" is not a topic`: files.replaced("topic = 'checker'", "topic = 'cheker'"),
		"line 7":                  files.replaced("confirmed = false", "confirmed = yes"),
	})
}

func TestTestsThatWereInCMS(t *testing.T) {
	named := pairs("cub-%s.in", "cub-%s.out", "subtask1-0", "subtask1-1", "subtask2-0", "subtask2-1")
	noted := func(text string) tree { return named.with("_CMS settings.txt", text) }
	const byNames = "0 0 0 0 worst:50[0 1] worst:50[2 3]"
	for name, c := range map[string]struct {
		files           tree
		scoring, topics string
	}{
		"names alone": {named, byNames, "points"},
		"own points":  {noted("GroupMin\n[[10, 1], [20, 1], [30, 1], [40, 1]]"), "10 20 30 40", ""},
		"counts":      {noted("GroupMin\n[[10, 1], [90, 3]]"), "0 0 0 0 worst:10[0] worst:90[1 2 3]", ""},
		"patterns": {noted(`GroupMin [[40, "cub-subtask1"], [60, ".*"]]`),
			"0 0 0 0 worst:40[0 1] worst:60[0 1 2 3]", ""},
		"no score type": {named.with("README.md", "[[10, 1], [90, 3]]"),
			"0 0 0 0 worst:10[0] worst:90[1 2 3]", "points"},
		"too few counts": {noted("GroupMin\n[[10, 1], [90, 2]]"), byNames, "points"},
		"thresholds":     {noted("GroupThreshold\n[[100, 4, 0.5]]"), byNames, "points"},
		"role first":     {pairs("input.cub%d", "output.cub%d", 1, 2), "50 50", ""},
		"10 before 2": {pairs("input.cub%d", "output.cub%d", 2, 10).with("cms.txt", "[[30, 1], [70, 1]]"),
			"70 30", "points"},
		"some unmarked": {pairs("cub%s.in", "cub%s.out", "00-subtask1", "01-subtask1", "02", "03", "04"),
			"0 0 20 20 20 worst:40[0 1]", "points"},
		"two numbers": {pairs("t_%s.in", "t_%s.ok", "1_1", "1_2", "2_1", "2_2"), "25 25 25 25", "tests"},
		"kinds": {pairs("cub/%s.in", "cub/%s.ok", "small-1", "small-2", "large-1", "large-2").
			with("cub.txt", statementOf("cub", "")), "25 25 25 25", "files answers partial points tests"},
	} {
		t.Run(name, func(t *testing.T) { checkAsked(t, c.files, usual(Options{}), c.scoring, c.topics) })
	}

	p, _ := mustImport(t, noted("Time limit 0.6\nMemory limit 32\n"), Options{})
	if p.Limits.Time != 600*time.Millisecond || p.Limits.Memory != 32*units.MiB {
		t.Errorf("the limits are %+v", p.Limits)
	}
	checkAll(t, named.with("cms.txt", "Time limit 1500 ms"), "given: 1.5s, "+byNames)
}

func TestTheRomanianStatementIsKeptBesideATranslationWithItsHeadings(t *testing.T) {
	const headings = "Fişier de intrare cub.in, fişier de ieşire cub.out\nTime limit: 1 s\n"
	p, _ := mustImport(t, pairs("%d-cub.in", "%d-cub.ok", 1, 2).with(
		"cub_LMA.txt", headings+"Az első sorban egy szám van, amely az összeg. Minden szám egy sorban.",
		"cub_LRO.txt", headings+"Pe prima linie este un număr."), usual(Options{}))
	if kept := filesOf(t, p.FS)["statement.md"]; !strings.Contains(kept, "Pe prima linie") {
		t.Errorf("the statement is %q", kept)
	}
}
