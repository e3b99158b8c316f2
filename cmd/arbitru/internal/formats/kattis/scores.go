package kattis

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

// groupConfig is test_group.yaml.
type groupConfig struct {
	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`
	caseConfig  `yaml:",inline"`
}

// caseConfig is what a test inherits from its group, and may change in a file of its own.
type caseConfig struct {
	Args          words
	ValidatorArgs words         `yaml:"output_validator_args"`
	InputArgs     validatorArgs `yaml:"input_validator_args"`
}

// draftConfig is what 2023-07-draft kept in testdata.yaml, before it had test_group.yaml.
type draftConfig struct {
	Scoring *struct {
		Score, Aggregation string
		MaxScore           string `yaml:"max_score"`
		RequirePass        words  `yaml:"require_pass"`
		OldRequirePass     words  `yaml:"require-pass"`
	}
	InputFlags validatorArgs `yaml:"input_validator_flags"`
	caseConfig `yaml:",inline"`
}

var errUnbounded = i18n.Fail("import.kattis.unbounded")

// A scorer turns the tree of folders into groups and points.
type scorer struct {
	*reader
	gates map[folderItem]*incoming.Group
}

func (p *reader) readScoring(k problemConfig, data *dataFolder) error {
	s := scorer{p, map[folderItem]*incoming.Group{}}
	hasFile := func(name string) bool {
		return slices.ContainsFunc(p.Files, func(f archive.File) bool {
			return strings.EqualFold(path.Base(f.Name), name)
		})
	}
	switch {
	case !k.is("scoring"):
		p.PointsFrom = i18n.Text("import.points.pass_fail")
		s.scorePassFail(data)
		return nil
	// Drafts of the newer format still scored by testdata.yaml.
	case k.isLegacy() || hasFile("testdata.yaml") && !hasFile("test_group.yaml") && !p.draftScoring:
		p.PointsFrom = i18n.Text("import.points.from", "file", "testdata.yaml")
		p.partialScores = k.is("score")
		if cmp.Or(k.Grading.Objective, k.Scoring.Objective) == "min" {
			return i18n.Fail("import.kattis.lowest_wins")
		}
		return s.scoreLegacy(data, incoming.Whole(1), nil)
	default:
		p.PointsFrom = i18n.Text("import.points.from", "file", "test_group.yaml")
		p.partialScores = p.Check.From != "" || p.Options.Checker != ""
		if p.draftScoring {
			p.PointsFrom = i18n.Text("import.points.from", "file", "testdata.yaml")
		}
		return s.scoreSecret(data)
	}
}

func (s scorer) scorePassFail(data *dataFolder) {
	var earlier []*incoming.Group
	for i, item := range data.items {
		g := s.gate(item)
		if i == len(data.items)-1 {
			g.Points, g.Needs = incoming.Hundred, earlier
		}
		earlier = append(earlier, g)
	}
}

// gate returns a group that fails if any test of item fails. Later groups list it among their needs.
func (s scorer) gate(item folderItem) *incoming.Group {
	switch t := item.test; {
	case s.gates[item] != nil:
	case t != nil:
		s.score(item, incoming.Group{Rule: "worst", Points: t.Points})
		t.Points = units.Points{}
	default:
		s.score(item, incoming.Group{Rule: "all"})
	}
	return s.gates[item]
}

func (s scorer) score(item folderItem, g incoming.Group) {
	if item.folder != nil {
		g.Name = cmp.Or(strings.TrimPrefix(item.folder.name(), "secret/"), "all")
	} else {
		g.Name = fmt.Sprint("test-", item.test.ID)
	}
	s.gates[item] = s.AddGroup(g, item.tests())
}

// scoreAlone gives a test points of its own, through a group if it needs others.
func (s scorer) scoreAlone(t *incoming.Test, points units.Points, needs []*incoming.Group) {
	switch {
	case points.IsZero():
	case len(needs) > 0:
		s.score(folderItem{test: t}, incoming.Group{Rule: "worst", Points: points, Needs: needs})
	default:
		t.Points = points
	}
}

func (s scorer) scoreSecret(data *dataFolder) error {
	secret := data.items[len(data.items)-1].folder
	known := map[string]*dataFolder{data.items[0].folder.name(): data.items[0].folder}
	var groups []*dataFolder
	for _, item := range secret.items {
		if item.folder != nil && item.folder.configured {
			groups, known[item.folder.name()] = append(groups, item.folder), item.folder
		}
	}
	secret.config.MaxScore = cmp.Or(secret.config.MaxScore, "100")
	secret.config.Aggregation = cmp.Or(secret.config.Aggregation, "sum")
	switch {
	case len(groups) == 0 || secret.config.Aggregation == "pass-fail":
		return s.scoreGroup(secret, nil, known)
	case len(groups) < len(secret.items):
		return i18n.Fail("import.kattis.mixed_groups", "folder", secret.path)
	case secret.config.Aggregation != "sum":
		s.Ask(questions.Points, i18n.Text("import.least_group", "folder", secret.path))
		return s.scoreGroup(secret, nil, known)
	}
	for _, folder := range groups {
		if err := s.scoreGroup(folder, secret.config.RequirePass, known); err != nil {
			return err
		}
	}
	return nil
}

func (s scorer) scoreGroup(folder *dataFolder, inherited []string, known map[string]*dataFolder) error {
	file, config := folder.path+"/test_group.yaml", folder.config
	if config.MaxScore == "" || config.MaxScore == "unbounded" {
		return i18n.Fail("import.kattis.no_max_score", "file", file, "why", errUnbounded)
	}
	points, err := units.ParsePoints(config.MaxScore)
	if err != nil {
		return i18n.Fail("import.kattis.max_score", "file", file, "why", err)
	}
	var needs []*incoming.Group
	for _, name := range slices.Concat(inherited, config.RequirePass) {
		required := known[name]
		switch {
		case required == nil && name == "sample":
		case required == nil || required.path >= folder.path:
			return i18n.Fail("import.kattis.require_pass", "file", file, "name", i18n.Clip(name))
		default:
			needs = append(needs, s.gate(folderItem{folder: required}))
		}
	}
	tests := folder.tests()
	switch config.Aggregation {
	case "", "pass-fail":
		s.score(folderItem{folder: folder}, incoming.Group{Rule: "all", Points: points, Needs: needs})
	case "min":
		s.score(folderItem{folder: folder}, incoming.Group{Rule: "worst", Points: points, Needs: needs})
	case "sum":
		for _, t := range tests {
			s.scoreAlone(t, points.Div(incoming.Whole(len(tests))), needs)
		}
	default:
		return i18n.Fail("import.kattis.aggregation", "file", file, "value", i18n.Clip(config.Aggregation))
	}
	return nil
}
