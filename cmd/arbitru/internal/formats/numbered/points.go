package numbered

import (
	"fmt"
	"maps"
	"math/big"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// NoRounding stands for a number of decimals where scores are exact.
const NoRounding = -1

// Equally is where the points come from when no file gives any.
var Equally = i18n.Text("import.points.equal")

var scoreFileName = regexp.MustCompile(`^(?i)(teste|tests|punctaje?|scores?)(\.txt){1,2}$`)

// IsScoreFile reports whether f is named as a file of the tests' points.
func IsScoreFile(f archive.File) bool { return scoreFileName.MatchString(path.Base(f.Name)) }

// A scoreFile is the lines "ID POINTS" of a file such as teste.txt.
type scoreFile struct {
	name   string
	points map[int]units.Points
	prose  message.Text // its first other line, with its place
}

// scoreLine takes the separators of spreadsheets too. A comma is a decimal one only after the first.
var scoreLine = regexp.MustCompile(`^(?i)(?:test(?:ul)? ?)?(\d{1,9})(?:\.? +| *[,;:=|] *)` +
	`(\d{0,7}[.,]?\d{1,12}|\d{1,7}/[1-9]\d{0,6}) *(?:p|pct|pts|puncte?|points?)?[ ,;.]*$`)

var scoreNoise = regexp.MustCompile(`[\s\pZ\p{Cf}"]+`)

func bareLine(written string) string {
	line, _, _ := strings.Cut(written, "#")
	return strings.Trim(scoreNoise.ReplaceAllString(line, " "), " ,;")
}

// HasOnlyScores reports whether a text is a score file's, with no other line.
func HasOnlyScores(text string) bool {
	return strings.TrimSpace(text) != "" && !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
		return bareLine(line) != "" && !scoreLine.MatchString(bareLine(line))
	})
}

func (p Reader) parseScores(f archive.File) (scoreFile, error) {
	text, err := p.Text(f)
	if err != nil {
		return scoreFile{}, err
	}
	scores := scoreFile{name: f.Name, points: map[int]units.Points{}}
	for i, written := range strings.Split(text, "\n") {
		line := bareLine(written)
		match := scoreLine.FindStringSubmatch(line)
		if match == nil {
			if line != "" && scores.prose == "" {
				scores.prose = i18n.Text("import.line_of",
					"number", i+1, "file", f.Name, "words", fmt.Sprintf("%.60s", written))
			}
			continue
		}
		id, _ := strconv.Atoi(match[1])                // the pattern admits only digits
		points, _ := units.ParsePoints("0" + match[2]) // and only points
		if earlier, twice := scores.points[id]; twice && !earlier.Equal(points) {
			return scoreFile{}, i18n.Fail("import.numbered.points_twice", "line", i+1, "file", f.Name, "test", id)
		}
		scores.points[id] = points
	}
	return scores, nil
}

// findScores prefers the score files beside the tests, which must then agree.
func (p Reader) findScores() (found scoreFile, err error) {
	files := p.Matching(func(f archive.File) bool {
		return IsScoreFile(f) && !incoming.InFolder(f, "attachments") || f.Name == p.Hints.Scores
	})
	isElsewhere := func(f archive.File) bool { return path.Dir(f.Name) != path.Dir(p.Tests[0].Input.Name) }
	if beside := slices.DeleteFunc(slices.Clone(files), isElsewhere); len(beside) > 0 {
		files = beside
	}
	for _, f := range files {
		scores, err := p.parseScores(f)
		switch {
		case err != nil:
			return found, err
		case len(found.points) == 0:
			found = scores
		case len(scores.points) > 0 && !maps.EqualFunc(found.points, scores.points, units.Points.Equal):
			return found, i18n.Fail("import.numbered.different_points", "file", found.name, "second", f.Name)
		}
	}
	return found, nil
}

// ReadPoints gives each test the points of the score file, or else its share of what is left of 100.
// With mend, a complete score file also has its rounding undone and its examples marked.
func (p Reader) ReadPoints(decimals int, mend bool) error {
	scores, err := p.findScores()
	if err != nil {
		return err
	}
	var unlisted []*incoming.Test
	left, unmatched := incoming.Hundred, maps.Clone(scores.points)
	for _, t := range p.Tests {
		points, listed := scores.points[t.ID]
		delete(unmatched, t.ID)
		if !listed {
			unlisted = append(unlisted, t)
		}
		t.Points = rounded(points, decimals)
		left = left.Sub(t.Points)
	}
	strangers := slices.Sorted(maps.Keys(unmatched))
	p.PointsFrom = i18n.Text("import.points.from_file", "file", scores.name)
	switch {
	case len(scores.points) == 0:
		p.PointsFrom = Equally
		if scores.prose != "" {
			p.Ask(questions.Points, i18n.Text("import.only_prose", "line", scores.prose))
		} else if scores.name != "" {
			p.Ask(questions.Points, i18n.Text("import.empty_scores", "file", scores.name))
		}
	case len(unlisted) == 0:
		p.noteCompleteScores(scores, strangers)
		if mend {
			p.undoRounding(left)
			p.markExamples(scores.name)
		}
		return nil
	case scores.prose != "":
		return i18n.Fail("import.numbered.bad_points_line", "line", scores.prose, "test", unlisted[0].ID)
	case len(strangers) > 0:
		return i18n.Fail("import.numbered.misnumbered",
			"file", scores.name, "absent", strangers[0], "test", unlisted[0].ID)
	case left.Cmp(units.Points{}) <= 0:
		p.Ask(questions.Points,
			i18n.Text("import.no_points_left", "file", scores.name, "tests", incoming.ListTests(unlisted)))
		return nil
	default:
		p.Ask(questions.Points,
			i18n.Text("import.unlisted", "file", scores.name, "tests", incoming.ListTests(unlisted), "left", left))
	}
	share(left, unlisted, decimals)
	return nil
}

func (p Reader) noteCompleteScores(scores scoreFile, strangers []int) {
	if scores.prose != "" {
		p.Ask(questions.Points, i18n.Text("import.ignored_prose", "line", scores.prose))
	}
	if len(strangers) > 0 {
		p.Ask(questions.Tests, i18n.Text("import.absent_tests", "file", scores.name,
			"numbers", fmt.Sprintf("%.60s", strings.Trim(fmt.Sprint(strangers), "[]"))))
	}
}

// share divides points as Kilonova does: rounded up, with the excess taken from the first tests.
func share(points units.Points, tests []*incoming.Test, decimals int) {
	each := points.Div(incoming.Whole(len(tests)))
	if near := rounded(each, decimals); near.Cmp(each) >= 0 {
		each = near
	} else {
		each = near.Add(lastPlace(decimals))
	}
	excess := each.Mul(incoming.Whole(len(tests))).Sub(points)
	for _, t := range tests {
		taken := slices.MinFunc([]units.Points{excess, incoming.Whole(1), each}, units.Points.Cmp)
		t.Points, excess = each.Sub(taken), excess.Sub(taken)
	}
}

func lastPlace(decimals int) units.Points {
	place := incoming.Whole(1)
	for range decimals {
		place = place.Div(incoming.Whole(10))
	}
	return place
}

func rounded(points units.Points, decimals int) units.Points {
	if decimals != NoRounding {
		exact, _ := new(big.Rat).SetString(points.Exact())
		points, _ = units.ParsePoints(exact.FloatString(decimals)) // points are not negative
	}
	return points
}

// undoRounding restores the 100/11 that a score file had to write as 9.09.
func (p Reader) undoRounding(missing units.Points) {
	var inexact []*incoming.Test
	for _, t := range p.Tests {
		if quarters := t.Points.Mul(incoming.Whole(4)); !rounded(quarters, 0).Equal(quarters) {
			inexact = append(inexact, t)
		}
	}
	if len(inexact) == 0 || missing.IsZero() {
		return
	}
	each := missing.Div(incoming.Whole(len(inexact)))
	if each.Cmp(units.Ratio(1, 200)) > 0 || each.Cmp(units.Ratio(-1, 200)) < 0 {
		return
	}
	for _, t := range inexact {
		t.Points = t.Points.Add(each)
	}
	p.PointsFrom = i18n.Text("import.points.unrounded", "source", p.PointsFrom)
}

// markExamples knows the tests.txt of arbitru gen, where examples come first and
// alone are worth 0. Other tests worth 0 stay secret.
func (p Reader) markExamples(scoreFileName string) {
	first := slices.IndexFunc(p.Tests, func(t *incoming.Test) bool { return !t.Points.IsZero() })
	isWorthless := func(t *incoming.Test) bool { return t.Points.IsZero() }
	if first < 0 || !strings.EqualFold(path.Base(scoreFileName), "tests.txt") ||
		slices.ContainsFunc(p.Tests[first:], isWorthless) {
		return
	}
	for _, t := range p.Tests[:first] {
		t.Example = true
	}
}
