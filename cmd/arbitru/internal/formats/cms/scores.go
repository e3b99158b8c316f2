package cms

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

func (p *reader) readScoring() (err error) {
	kind := strings.TrimPrefix(strings.ToLower(p.ScoreType), "group")
	if !slices.Contains([]string{"", "sum", "min", "mul"}, kind) {
		return i18n.Fail("import.cms.score_type", "file", p.file, "type", i18n.Clip(p.ScoreType))
	}
	if len(p.subtasks) > incoming.MaxEntries || len(p.ScoreParameters.Content) > incoming.MaxEntries {
		return i18n.Fail("import.cms.many_subtasks", "most", incoming.MaxEntries)
	}
	p.PointsFrom = i18n.Text("import.points.from", "file", "gen/GEN")
	switch {
	case p.overridesGEN():
		p.PointsFrom = i18n.Text("import.points.from", "file", p.file)
		err = p.readParameters(kind)
		if err != nil {
			return i18n.Fail("import.cms.in_parameters", "file", p.file, "why", err)
		}
	case len(p.subtasks) == 0:
		total, err := exactly(cmp.Or(p.Total, "100"))
		if err != nil {
			return i18n.Fail("import.cms.total_value", "file", p.file, "why", err)
		}
		p.PointsFrom = i18n.Text("import.points.equal")
		kind = "sum"
		p.subtasks = []*subtask{{points: total, tests: p.Tests}}
	case len(p.subtasks) == 1 && kind == "" && p.file == original:
		kind = "sum"
	case len(p.subtasks) == 1 && kind == "":
		p.Ask(questions.Points, i18n.Text("import.one_subtask"))
	}
	if !p.ScoreParameters.IsZero() && !p.overridesGEN() {
		p.Ask(questions.Points, i18n.Text("import.ignored_parameters"))
	}
	if err := p.score(kind); err != nil {
		return err
	}
	p.noteScoring(kind)
	return nil
}

func (p *reader) noteScoring(kind string) {
	hasChecker := p.Check.From != "" || p.Options.Checker != ""
	if kind == "mul" && hasChecker {
		p.Ask(questions.Partial, i18n.Text("import.multiplied_parts"))
	}
	if p.ScoreMode == "max_subtask" && len(p.Groups) > 1 && !p.OutputOnly {
		p.Advise(i18n.Text("import.cms.max_subtask"))
	}
	isFraction := func(t *incoming.Test) bool { return strings.Contains(t.Points.Exact(), "/") }
	if hasChecker || slices.ContainsFunc(p.Tests, isFraction) {
		p.Lose(i18n.Text("import.cms.precision", "decimals", i18n.Clip(cmp.Or(p.Precision, "0"))))
	}
}

// exactly reads a float as the simple fraction that it stands for, so that three of 33.333333333333336 make 100.
func exactly(text string) (units.Points, error) {
	const largestDenominator, largestPoints = 10_000, 1e6
	value, err := strconv.ParseFloat(text, 64)
	for d := 1.0; err == nil && value >= 0 && value <= largestPoints && d <= largestDenominator; d++ {
		if n := math.Round(value * d); n/d == value {
			return units.Ratio(int64(n), int64(d)), nil
		}
	}
	return units.ParsePoints(text)
}

func (p *reader) readParameters(kind string) error {
	if kind == "sum" {
		each, err := exactly(p.ScoreParameters.Value)
		p.subtasks = []*subtask{{points: each.Mul(incoming.Whole(len(p.Tests))), tests: p.Tests}}
		return err
	}
	var rows [][]yaml.Node
	isShort := func(row []yaml.Node) bool { return len(row) < 2 }
	if err := p.ScoreParameters.Decode(&rows); err != nil || len(rows) == 0 || slices.ContainsFunc(rows, isShort) {
		return i18n.Fail("import.cms.bad_parameters")
	}
	listed, rest := p.subtasks, p.Tests
	p.subtasks = nil
	for i, row := range rows {
		points, err := exactly(row[0].Value)
		if err != nil {
			return err
		}
		s := &subtask{name: strconv.Itoa(i + 1), points: points}
		if len(listed) == len(rows) {
			s.name = listed[i].name
		}
		count, _ := strconv.Atoi(row[1].Value)
		switch {
		case row[1].Tag != "!!int":
			if s.tests, err = p.testsMatching(row[1]); err != nil {
				return err
			}
		case count < 0 || count > len(rest):
			return i18n.Fail("import.cms.few_tests", "subtask", i+1, "count", count, "left", len(rest))
		default:
			s.tests, rest = rest[:count], rest[count:]
		}
		p.subtasks = append(p.subtasks, s)
	}
	return nil
}

// testsMatching takes a list of names, or a pattern that is matched from a name's start.
func (p *reader) testsMatching(wanted yaml.Node) (tests []*incoming.Test, err error) {
	written := wanted.Value
	for _, name := range wanted.Content {
		written = strings.TrimPrefix(written+"|"+regexp.QuoteMeta(name.Value)+"$", "|")
	}
	pattern, err := regexp.Compile("^(?:" + written + ")")
	if err != nil || written == "" {
		return nil, i18n.Fail("import.cms.bad_pattern", "pattern", i18n.Clip(written))
	}
	for _, t := range p.Tests {
		if pattern.MatchString(path.Base(t.Stem)) {
			tests = append(tests, t)
		}
	}
	return tests, nil
}

func (p *reader) score(kind string) error {
	counted := map[*incoming.Test]bool{}
	for _, s := range p.subtasks {
		if err := p.takeNeeded(s); err != nil {
			return err
		} else if len(s.tests) == 0 {
			return i18n.Fail("import.cms.empty_subtask", "name", i18n.Clip(s.name))
		}
	}
	for _, s := range p.subtasks {
		for _, t := range s.tests {
			counted[t] = true
			if kind == "sum" {
				t.Points = t.Points.Add(s.points.Div(incoming.Whole(len(s.tests))))
			}
		}
		if kind != "sum" {
			p.AddGroup(incoming.Group{Name: s.name, Rule: "worst", Points: s.points}, s.tests)
		}
	}
	outside := slices.DeleteFunc(slices.Clone(p.Tests), func(t *incoming.Test) bool { return counted[t] })
	if len(outside) > 0 {
		p.Advise(i18n.Text("import.cms.ungrouped", "tests", incoming.ListTests(outside)))
	}
	p.markExamples()
	return nil
}

// takeNeeded adds to s the tests of every subtask that it depends on. Subtasks may depend on each other in a circle,
// which a group's needs cannot say.
func (p *reader) takeNeeded(s *subtask) error {
	seen := map[*subtask]bool{s: true}
	for pending := slices.Clone(s.needs); len(pending) > 0; pending = pending[1:] {
		needed := p.subtasksNamed(pending[0])
		if len(needed) == 0 {
			return i18n.Fail("import.cms.no_such_subtask", "name", i18n.Clip(pending[0]))
		}
		for _, other := range needed {
			if !seen[other] {
				seen[other], pending = true, append(pending, other.needs...)
				s.tests = append(s.tests, other.tests...)
			}
		}
	}
	slices.SortFunc(s.tests, func(a, b *incoming.Test) int { return a.ID - b.ID })
	s.tests = slices.Compact(s.tests)
	return nil
}

func (p *reader) subtasksNamed(pattern string) (found []*subtask) {
	for _, s := range p.subtasks {
		if matches, _ := path.Match(pattern, s.name); matches { // a pattern that cannot be read matches nothing
			found = append(found, s)
		}
	}
	return found
}

// markExamples makes examples of the public tests of the first subtask, if that is worth nothing. In CMS a public test
// shows only its result, so being public is not enough.
func (p *reader) markExamples() {
	first, public := p.subtasks[0], strings.Split(strings.ReplaceAll(cmp.Or(p.Public, p.OldPublic), " ", ""), ",")
	for _, t := range first.tests {
		isPublic := p.file == original || public[0] == "all" || slices.Contains(public, strconv.Itoa(t.ID))
		t.Example = isPublic && first.points.IsZero() && t.Points.IsZero()
	}
}
