package terminal

import (
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/subtasks"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Score writes "76/100", or a dash where the verdict has no score.
func Score(verdict judge.Verdict, score, most units.Points) string {
	if !verdict.Scored() {
		return "-"
	}
	return fmt.Sprintf("%v/%v", score, most)
}

// Judgement prints a submission's tests, its score and the advice. p is its problem, or nil.
func (t *Terminal) Judgement(r store.Result, p *problems.Problem) {
	j := r.Judgement
	facts := []string{r.Language}
	wasRun := r.Language != bundle.OutputLanguage
	if j.Verdict != judge.Pending && wasRun {
		facts = append(facts, units.Seconds(r.Limits.Time), r.Limits.Memory.String())
	}
	t.Line(Heading, "Submission %d: %s by %s on %s (%s)",
		r.ID, oneLine(r.FileName), oneLine(r.User), r.Problem, strings.Join(facts, ", "))
	if j.CompileLog != "" {
		t.Printf("The compiler said:\n")
		t.Block(j.CompileLog)
	}
	var rows [][]Cell
	for at, section := range subtasks.SectionsOf(p, j) {
		rows = append(rows, sectionRows(section, at == 0)...)
		for _, i := range section.Tests {
			rows = append(rows, testRow(j.Tests[i], wasRun))
		}
	}
	heading := []string{"test", "verdict", "points"}
	if wasRun {
		heading = append(heading, "time", "memory")
	}
	if len(rows) > 0 {
		t.Table(heading, rows)
	}
	tone := Verdict(j.Verdict).Tone
	switch j.Verdict {
	case judge.Pending:
		t.Line(tone, "PENDING: the judge stopped before it had a verdict")
	case judge.JudgeError:
		t.Line(tone, "JE: no score; the judge failed, not the program")
	default:
		if free := j.FreePoints(); free.Cmp(units.Points{}) > 0 {
			t.Printf("Free points, which every submission gets: %v\n", free)
		}
		t.Line(tone, "%s: score %s", j.Verdict, Score(j.Verdict, j.Score, j.MaxScore))
	}
	t.Block(j.Notes.Lines())
	if r.Overridden() {
		t.Block("the limits are not the problem's own, so this counts in no gradebook")
	}
}

// sectionRows are the lines above the tests of a section.
func sectionRows(section subtasks.Section, isFirst bool) (rows [][]Cell) {
	add := func(tone Tone, text string) { rows = append(rows, []Cell{{Text: text, Tone: tone, Spans: true}}) }
	if s := section.Subtask; s != nil {
		name := i18n.Capital(i18n.English(s.Name))
		if s.Bounds != "" {
			name += " (" + i18n.English(s.Bounds) + ")"
		}
		add(Heading, name+": "+Score(section.Verdict(), section.Earned, s.Points))
	} else if !isFirst {
		add(Heading, i18n.English(i18n.Text("subtask.others")))
	}
	for why := range section.Why.Each() {
		add(Plain, "  "+i18n.Sentence(i18n.English(why)))
	}
	return rows
}

func testRow(test judge.TestResult, wasRun bool) []Cell {
	row := []Cell{Number(test.Name), Verdict(test.Verdict), Number(Score(test.Verdict, test.Score, test.MaxScore))}
	if test.Verdict == judge.Skipped {
		row = append(row, Number("-"), Number("-"))
	} else if wasRun {
		row = append(row, Number(report.Milliseconds(test.CPU)), Number(report.Kilobytes(test.Memory)))
	}
	return append(row, Text(test.Reason.Clauses()))
}
