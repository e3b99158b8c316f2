package problemset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

// Since CMS runs the olympiads, a jury leaves a note of what it typed there beside the tests:
//
//	Time limit 0.6
//	Memory limit 32
//	GroupMin
//	[[4, 1], [13, 2], [83, "large-.*"]]
var (
	cmsParameters = regexp.MustCompile(`(?s)\[\s*\[\s*[\d.]+\s*,\s*["\d].*\]\s*\]`)
	cmsScoreType  = regexp.MustCompile(`(?i)\bgroup(min|mul|threshold)\b`)
	cmsWord       = regexp.MustCompile(`(?i)(^|[^a-z])cms([^a-z]|$)|score\s+(type|parameters)`)
	cmsTime       = regexp.MustCompile(`(?im)^\W*time[ _]limit[ \t:=]*(\d[\d.,]*)[ \t]*(ms)?`)
	cmsMemory     = regexp.MustCompile(`(?im)^\W*memory[ _]limit[ \t:=]*(\d[\d.,]*)[ \t]*(?:([kmg])i?b)?`)
)

// isCMSNote is false for a statement or an editorial, which may show a matrix in the same brackets.
func (d *paper) isCMSNote() bool {
	const longest = 8 * units.KiB
	isPlain := slices.Contains([]string{".txt", ".md"}, incoming.ExtensionOf(d.file))
	if !isPlain || len(d.Text) > int(longest) || d.isEditorial || sections.MatchString(d.Text) ||
		markdownStatement.MatchString(d.file.Name) || statementWord.MatchString(fold(incoming.StemOf(d.file))) {
		return false
	}
	return cmsParameters.MatchString(d.Text) || cmsScoreType.MatchString(d.Text) ||
		cmsWord.MatchString(path.Base(d.file.Name)+" "+d.Text)
}

// cmsNotes lists the problem's own: those that name their score type first, then the nearest.
func (p *Problem) cmsNotes() (notes []*paper) {
	for _, d := range p.year.papers {
		if d.kind == cmsNote && p.ownsPlace(d.file.Name) {
			notes = append(notes, d)
		}
	}
	worth := func(d *paper) []int {
		return []int{min(1, len(cmsScoreType.FindString(d.Text))), p.depthShared(d.file.Name)}
	}
	slices.SortStableFunc(notes, func(a, b *paper) int { return slices.Compare(worth(b), worth(a)) })
	return notes
}

// cmsLimits takes a bare number in CMS's own units, seconds and megabytes.
func cmsLimits(d *paper) (s stated) {
	if match := cmsTime.FindStringSubmatch(d.Text); match != nil {
		unit := cmp.Or(strings.ToLower(match[2]), "s")
		limit, _ := incoming.InUnit(unit, units.ParseTime)(match[1]) // an absurd one is as good as none
		s.time = reading[time.Duration]{limit, oneLine(match[0]), d.file.Name}
	}
	if match := cmsMemory.FindStringSubmatch(d.Text); match != nil {
		limit, _ := incoming.InUnit(cmp.Or(match[2], "M")+"B", units.ParseBytes)(match[1])
		s.memory = reading[units.Bytes]{limit, oneLine(match[0]), d.file.Name}
	}
	return s
}

// scoreAsCMS gives the tests the points and groups of the first note that has any. It reports whether it did.
func scoreAsCMS(to *incoming.Problem, notes []*paper) bool {
	notes = slices.DeleteFunc(slices.Clone(notes), func(d *paper) bool { return !cmsParameters.MatchString(d.Text) })
	if len(notes) == 0 || to.Options.Groups != "" {
		return false
	}
	note := notes[0]
	if to.PointsFrom != numbered.Equally {
		to.Ask(questions.Points, i18n.Text("import.second_scores", "file", note.file.Name))
		return false
	}
	byName := slices.Clone(to.Tests)
	slices.SortFunc(byName, func(a, b *incoming.Test) int { return strings.Compare(codename(a), codename(b)) })
	subtasks, byCount := readSubtasks(cmsParameters.FindString(note.Text), byName)
	if subtasks == nil {
		to.Ask(questions.Points, i18n.Text("import.unfit_parameters", "file", note.file.Name, "tests", len(to.Tests)))
		return false
	}
	applySubtasks(to, subtasks)
	to.PointsFrom = i18n.Text("import.points.from_file", "file", note.file.Name)
	if byCount {
		doubtOrder(to, byName, note)
	}
	doubtNotes(to, notes)
	return true
}

// codename is what CMS calls a test.
func codename(t *incoming.Test) string { return numbered.TestOf(t.Input) }

type subtask struct {
	points units.Points
	tests  []*incoming.Test
}

// readSubtasks reads [points, count] or [points, regex]. It returns nil unless that accounts for every test.
func readSubtasks(parameters string, byName []*incoming.Test) (subtasks []subtask, byCount bool) {
	var rows [][]json.RawMessage
	if json.Unmarshal([]byte(parameters), &rows) != nil || len(rows) > incoming.MaxEntries {
		return nil, false
	}
	rest, counted := byName, map[*incoming.Test]bool{}
	for _, row := range rows {
		if len(row) != 2 {
			return nil, false
		}
		points, err := units.ParsePoints(string(row[0]))
		s := subtask{points: points}
		if count, notCount := strconv.Atoi(string(row[1])); notCount != nil {
			s.tests = testsMatching(row[1], byName)
		} else if count > 0 && count <= len(rest) {
			s.tests, rest, byCount = rest[:count], rest[count:], true
		}
		if err != nil || len(s.tests) == 0 {
			return nil, false
		}
		for _, t := range s.tests {
			counted[t] = true
		}
		subtasks = append(subtasks, s)
	}
	if len(counted) < len(byName) {
		return nil, false
	}
	return subtasks, byCount
}

// testsMatching matches from a name's start, as CMS does. A pattern that cannot be read matches nothing.
func testsMatching(quoted json.RawMessage, all []*incoming.Test) []*incoming.Test {
	var written string
	if json.Unmarshal(quoted, &written) != nil {
		return nil
	}
	pattern, err := regexp.Compile("^(?i:" + written + ")")
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(t *incoming.Test) bool { return !pattern.MatchString(codename(t)) })
}

// applySubtasks makes no groups where every subtask is one test, which is how a jury gives tests their own points.
func applySubtasks(to *incoming.Problem, subtasks []subtask) {
	for _, t := range to.Tests {
		t.Points = units.Points{}
	}
	hasGroups := slices.ContainsFunc(subtasks, func(s subtask) bool { return len(s.tests) > 1 })
	for i, s := range subtasks {
		if hasGroups {
			to.AddGroup(incoming.Group{Name: fmt.Sprint("subtask-", i+1), Rule: "worst", Points: s.points}, s.tests)
		} else {
			s.tests[0].Points = s.tests[0].Points.Add(s.points)
		}
	}
}

// doubtOrder asks the teacher if CMS's order of names puts test 10 before test 2. The files may have been renamed
// after the contest, and then the subtasks would get the wrong tests.
func doubtOrder(to *incoming.Problem, byName []*incoming.Test, note *paper) {
	for i := 1; i < len(byName); i++ {
		if first, second := byName[i-1], byName[i]; first.ID > second.ID {
			to.Ask(questions.Points, i18n.Text("import.test_order",
				"file", note.file.Name, "first", codename(first), "second", codename(second)))
			return
		}
	}
}

// doubtNotes asks about what the first note leaves open, or another contradicts.
func doubtNotes(to *incoming.Problem, notes []*paper) {
	taken := notes[0]
	switch scoreType := strings.ToLower(cmsScoreType.FindString(taken.Text)); {
	case len(to.Groups) == 0:
	case scoreType == "":
		to.Ask(questions.Points, i18n.Text("import.unnamed_rule", "file", taken.file.Name))
	case scoreType == "groupmul" && to.Check.Program != "":
		to.Ask(questions.Partial, i18n.Text("import.multiplied_parts"))
	}
	bare := func(d *paper) string { return strings.Join(strings.Fields(cmsParameters.FindString(d.Text)), "") }
	for _, other := range notes[1:] {
		if bare(other) != bare(taken) {
			to.Ask(questions.Points,
				i18n.Text("import.other_points", "taken", taken.file.Name, "other", other.file.Name))
		}
	}
}
