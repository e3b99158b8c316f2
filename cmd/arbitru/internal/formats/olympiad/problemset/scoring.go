package problemset

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

var (
	severalAnswers = regexp.MustCompile(`(?i)(nu\s+(este\s+|e\s+)?(neap\pL+\s+)?unic|mai\s+multe\s+(solu|variante|` +
		`r[aă]spunsuri|posibilit)[^.]{0,120}(oricare|una\s+dintre|doar\s+una|una\s+singur)|ori(ce|care)\s+solu|` +
		`[iî]n\s+orice\s+ordine)\pL*`)
	partialPoints = regexp.MustCompile(`(?i)\d+\s*%\s+din\s+punctaj\pL*`)
	allowedError  = regexp.MustCompile(`(?i)(eroare|precizie|difer[aăe])[^\n]{0,160}?(0[.,]0*1\b|10\s*[-–−]\s*\d)`)
	byTests       = regexp.MustCompile(`(?i)\bteste\b|[≤<]`)
	subtasks      = regexp.MustCompile(`(?i)subtask\pL*|punctaj\s+restric\pL*|test\pL*\s+(\pL+\s+){0,2}grupate`)
	freePoints    = regexp.MustCompile(`(?i)\b(\d+|zece)\s*(?:de\s+)?(?:puncte|pct|p)?\.?\s+` +
		`(?:(?:se|sunt|vor|fi|(?:acord|ofer|prim)\pL*)\s+)*din\s+oficiu|` +
		`din\s+oficiu[^.\d\n]{0,30}\b(\d+|zece)\b(?: *(?:de )?puncte)?`)
	example = regexp.MustCompile(`(?i)exempl`)
)

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// noteScoring finds what a statement promises and plain comparison does not give.
func (j *Joined) noteScoring(to *incoming.Problem, text string) {
	switch words := oneLine(subtasks.FindString(text)); {
	case words == "" || len(to.Groups) > 0 || to.Options.Groups != "" || j.scoredByCMS:
	case to.PointsFrom == numbered.Equally:
		to.Ask(questions.Points, i18n.Text("import.subtasks", "words", words))
	default:
		to.Ask(questions.Points, i18n.Text("import.ungrouped", "words", words))
	}
	if to.Check.Program != "" {
		return
	}
	j.SeveralAnswers, j.AllowedError = oneLine(severalAnswers.FindString(text)), oneLine(allowedError.FindString(text))
	for line := range strings.Lines(text) {
		if words := partialPoints.FindString(line); words != "" && !byTests.MatchString(line) {
			to.Ask(questions.Partial, i18n.Text("import.partial_points",
				"words", words))
			return
		}
	}
}

// settleFreePoints adds a statement's free points where the tests leave room for them, or nothing gives the tests'.
func (j *Joined) settleFreePoints(to *incoming.Problem, d *paper) {
	match := freePoints.FindStringSubmatch(d.Text)
	if match == nil {
		return
	}
	count, err := strconv.Atoi(cmp.Or(match[1], match[2]))
	if err != nil {
		count = 10 // it is spelled
	}
	free, words := incoming.Whole(count), oneLine(match[0])
	isEqual := to.PointsFrom == numbered.Equally && len(to.Groups) == 0
	var total, ofExamples units.Points
	for _, g := range to.Groups {
		total = total.Add(g.Points)
	}
	for _, t := range to.Tests {
		total = total.Add(t.Points)
		if isEqual && isExample(to, t, d.Text) {
			ofExamples = ofExamples.Add(t.Points)
		}
	}
	switch {
	case count == 0:
	case total.Add(free).Equal(incoming.Hundred):
		to.FreePoints = free
		j.note("free points", i18n.Text("import.fact.free", "points", free, "words", words))
	case total.Equal(incoming.Hundred) && (!isEqual || ofExamples.Equal(free)):
		j.note("free points", i18n.Text("import.fact.free_carried", "words", words))
	case isEqual && ofExamples.IsZero() && len(d.names) < 2 && count < 50:
		for _, t := range to.Tests {
			t.Points = incoming.Hundred.Sub(free).Div(incoming.Whole(len(to.Tests)))
		}
		to.FreePoints = free
		j.note("free points", i18n.Text("import.fact.free_and_shared", "points", free, "words", words))
	default:
		to.Ask(questions.Points, i18n.Text("import.free_points",
			"words", words, "total", total))
	}
}

// isExample looks for each line of a short test among a statement's examples, whose columns may be interleaved.
func isExample(to *incoming.Problem, t *incoming.Test, statement string) bool {
	const longest = units.KiB
	at := example.FindStringIndex(statement)
	if at == nil {
		return false
	}
	shown := " " + oneLine(statement[at[0]:]) + " "
	return !slices.ContainsFunc([]archive.File{t.Input, t.Answer}, func(f archive.File) bool {
		if f.Size > longest {
			return true
		}
		text, err := to.Text(f)
		return err != nil || slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
			return oneLine(line) != "" && !strings.Contains(shown, " "+oneLine(line)+" ")
		})
	})
}
