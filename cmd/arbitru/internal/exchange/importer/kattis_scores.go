package importer

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/archive"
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
	ValidatorArgs words `yaml:"output_validator_args"`
}

var errUnbounded = errors.New("its scores have no upper bound, and here every test needs one")

// A kattisScorer turns the tree of folders into groups and points.
type kattisScorer struct {
	*plan
	gates map[kattisItem]*group
}

func (p *plan) scoreKattis(k kattisProblem, data *kattisFolder) error {
	s := kattisScorer{p, map[kattisItem]*group{}}
	hasFile := func(name string) bool {
		return slices.ContainsFunc(p.files, func(f archive.File) bool { return strings.EqualFold(path.Base(f.Name), name) })
	}
	switch {
	case !k.is("scoring"):
		p.pointsFrom = "pass-fail: all or nothing"
		s.scorePassFail(data)
		return nil
	// Drafts of the newer format still scored by testdata.yaml.
	case k.isLegacy() || hasFile("testdata.yaml") && !hasFile("test_group.yaml"):
		p.pointsFrom, p.partialScores = "from testdata.yaml", k.is("score")
		if cmp.Or(k.Grading.Objective, k.Scoring.Objective) == "min" {
			return errors.New("problem.yaml: the lowest score wins (objective: min), which cannot be judged here")
		}
		return s.scoreLegacy(data, whole(1), nil)
	default:
		p.pointsFrom, p.partialScores = "from test_group.yaml", p.check.from != "" || p.options.Checker != ""
		return s.scoreSecret(data)
	}
}

func (s kattisScorer) scorePassFail(data *kattisFolder) {
	var earlier []*group
	for i, item := range data.items {
		g := s.gate(item)
		if i == len(data.items)-1 {
			g.points, g.needs = hundred, earlier
		}
		earlier = append(earlier, g)
	}
}

// gate returns a group that fails if any test of item does, for others to need.
func (s kattisScorer) gate(item kattisItem) *group {
	switch t := item.test; {
	case s.gates[item] != nil:
	case t != nil:
		s.score(item, group{rule: "worst", points: t.points})
		t.points = units.Points{}
	default:
		s.score(item, group{rule: "all"})
	}
	return s.gates[item]
}

func (s kattisScorer) score(item kattisItem, g group) {
	if item.folder != nil {
		g.name = cmp.Or(strings.TrimPrefix(item.folder.name(), "secret/"), "all")
	} else {
		g.name = fmt.Sprint("test-", item.test.id)
	}
	s.gates[item] = s.addGroup(g, item.tests())
}

// scoreAlone gives a test points of its own, through a group if it needs others.
func (s kattisScorer) scoreAlone(t *test, points units.Points, needs []*group) {
	switch {
	case points.IsZero():
	case len(needs) > 0:
		s.score(kattisItem{test: t}, group{rule: "worst", points: points, needs: needs})
	default:
		t.points = points
	}
}

func (s kattisScorer) scoreSecret(data *kattisFolder) error {
	secret := data.items[len(data.items)-1].folder
	known := map[string]*kattisFolder{data.items[0].folder.name(): data.items[0].folder}
	var groups []*kattisFolder
	for _, item := range secret.items {
		if item.folder != nil && item.folder.configured {
			groups, known[item.folder.name()] = append(groups, item.folder), item.folder
		}
	}
	secret.config.MaxScore, secret.config.Aggregation = cmp.Or(secret.config.MaxScore, "100"), cmp.Or(secret.config.Aggregation, "sum")
	switch {
	case len(groups) == 0 || secret.config.Aggregation == "pass-fail":
		return s.scoreGroup(secret, nil, known)
	case len(groups) < len(secret.items):
		return fmt.Errorf("%q mixes groups with other tests; give each of its folders a test_group.yaml, and move its tests into them", secret.path)
	case secret.config.Aggregation != "sum":
		s.lose("%q: its score is the least of its groups'; here it is max_score times the worst test's share", secret.path)
		return s.scoreGroup(secret, nil, known)
	}
	for _, folder := range groups {
		if err := s.scoreGroup(folder, secret.config.RequirePass, known); err != nil {
			return err
		}
	}
	return nil
}

func (s kattisScorer) scoreGroup(folder *kattisFolder, inherited []string, known map[string]*kattisFolder) error {
	file, config := folder.path+"/test_group.yaml", folder.config
	if config.MaxScore == "" || config.MaxScore == "unbounded" {
		return fmt.Errorf("%q: %w; write max_score", file, errUnbounded)
	}
	points, err := units.ParsePoints(config.MaxScore)
	if err != nil {
		return fmt.Errorf("%q: max_score %w", file, err)
	}
	var needs []*group
	for _, name := range slices.Concat(inherited, config.RequirePass) {
		required := known[name]
		switch {
		case required == nil && name == "sample":
		case required == nil || required.path >= folder.path:
			return fmt.Errorf("%q: require_pass names %.70q, which is not an earlier group", file, name)
		default:
			needs = append(needs, s.gate(kattisItem{folder: required}))
		}
	}
	switch tests := folder.tests(); config.Aggregation {
	case "", "pass-fail":
		s.score(kattisItem{folder: folder}, group{rule: "all", points: points, needs: needs})
	case "min":
		s.score(kattisItem{folder: folder}, group{rule: "worst", points: points, needs: needs})
	case "sum":
		for _, t := range tests {
			s.scoreAlone(t, points.Div(whole(len(tests))), needs)
		}
	default:
		return fmt.Errorf("%q: score_aggregation %.40q is not pass-fail, sum or min", file, config.Aggregation)
	}
	return nil
}

// settleOwnPoints moves into a group the points of each test that a gate has since taken in, or that is an example.
func (p *plan) settleOwnPoints() {
	for _, t := range p.tests {
		if !t.points.IsZero() && (len(t.groups) > 0 || t.example) {
			gates := t.groups
			t.groups = nil
			p.addGroup(group{name: fmt.Sprint("test-", t.id), rule: "worst", points: t.points}, []*test{t})
			t.groups, t.points = append(t.groups, gates...), units.Points{}
		}
	}
}
