package kattis

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

// legacyConfig is testdata.yaml. A folder inherits each key that it does not write.
type legacyConfig struct {
	OnReject       string `yaml:"on_reject"`
	Grading        string
	GraderFlags    words  `yaml:"grader_flags"`
	ValidatorFlags words  `yaml:"output_validator_flags"`
	AcceptScore    string `yaml:"accept_score"`
	RejectScore    string `yaml:"reject_score"`
	Range          words
}

func (c legacyConfig) over(parent legacyConfig) legacyConfig {
	inherit := func(own, inherited words) words {
		if own == nil {
			return inherited
		}
		return own
	}
	return legacyConfig{
		cmp.Or(c.OnReject, parent.OnReject), cmp.Or(c.Grading, parent.Grading),
		inherit(c.GraderFlags, parent.GraderFlags), inherit(c.ValidatorFlags, parent.ValidatorFlags),
		cmp.Or(c.AcceptScore, parent.AcceptScore), cmp.Or(c.RejectScore, parent.RejectScore),
		inherit(c.Range, parent.Range),
	}
}

// last returns the last of the grader's flags that is one of choices, or else the first choice.
func (c legacyConfig) last(choices ...string) string {
	for _, flag := range slices.Backward(c.GraderFlags) {
		if slices.Contains(choices, flag) {
			return flag
		}
	}
	return choices[0]
}

func (c legacyConfig) mode() string       { return c.last("sum", "avg", "min", "max") }
func (c legacyConfig) stopsAtFault() bool { return c.OnReject != "continue" && c.OnReject != "grade" }

// scoreLegacy gives out the points of a folder, each multiplied by weight and earned only if needs pass.
func (s scorer) scoreLegacy(folder *dataFolder, weight units.Points, needs []*incoming.Group) error {
	config := folder.legacy
	s.noteLegacyLosses(folder)
	if config.mode() == "min" && !isIgnoringSamples(folder) {
		return s.scoreLeast(folder, weight, needs)
	}
	if mode := config.mode(); (mode == "avg" || mode == "max") && !isIgnoringSamples(folder) {
		weight = weight.Div(incoming.Whole(len(folder.items)))
	}
	for i, item := range folder.items {
		switch {
		case i == 0 && isIgnoringSamples(folder):
		case item.folder != nil:
			if err := s.scoreLegacy(item.folder, weight, needs); err != nil {
				return err
			}
		default:
			points, err := s.testMaximum(folder)
			if err != nil {
				return err
			}
			s.scoreAlone(item.test, points.Mul(weight), needs)
		}
		if config.stopsAtFault() && i+1 < len(folder.items) && !weight.IsZero() {
			needs = s.afterPassing(item, needs)
		}
	}
	return nil
}

func isIgnoringSamples(folder *dataFolder) bool {
	return folder.name() == "" && len(folder.items) == 2 && slices.Contains(folder.legacy.GraderFlags, "ignore_sample")
}

// afterPassing adds item to what later items need, since on_reject: break runs none of them after it fails.
func (s scorer) afterPassing(item folderItem, needs []*incoming.Group) []*incoming.Group {
	if folder := item.folder; folder != nil {
		if folder.legacy.last("worst_error", "first_error", "always_accept") == "always_accept" {
			return needs
		}
		if slices.Contains(folder.legacy.GraderFlags, "accept_if_any_accepted") {
			s.Ask(questions.Points, i18n.Text("import.later_groups", "folder", folder.path))
			return needs
		}
	}
	if s.partialScores {
		s.Ask(questions.Partial, i18n.Text("import.break_with_parts"))
	}
	gate := s.gate(item)
	// The gate takes over the earlier needs, so that each list stays short.
	gate.Needs = needs
	return []*incoming.Group{gate}
}

// scoreLeast makes one group of a folder that is worth the least of its parts.
func (s scorer) scoreLeast(folder *dataFolder, weight units.Points, needs []*incoming.Group) error {
	var worths []units.Points
	var visit func(*dataFolder) error
	visit = func(inner *dataFolder) error {
		if inner.legacy.mode() != "min" {
			return i18n.Fail("import.kattis.sum_in_min", "folder", folder.path, "inner", inner.path)
		}
		for _, item := range inner.items {
			if item.folder != nil {
				if err := visit(item.folder); err != nil {
					return err
				}
				continue
			}
			points, err := s.testMaximum(inner)
			if err != nil {
				return err
			}
			worths = append(worths, points)
		}
		return nil
	}
	if err := visit(folder); err != nil {
		return err
	}
	points := slices.MinFunc(worths, units.Points.Cmp).Mul(weight)
	s.score(folderItem{folder: folder}, incoming.Group{Rule: "worst", Points: points, Needs: needs})
	return nil
}

// testMaximum is the most that one of a folder's own tests can score.
func (s scorer) testMaximum(folder *dataFolder) (units.Points, error) {
	config := folder.legacy
	if !s.partialScores {
		points, err := units.ParsePoints(cmp.Or(config.AcceptScore, "1"))
		if err != nil {
			return points, i18n.Fail("import.kattis.accept_score", "folder", folder.path, "why", err)
		}
		return points, nil
	}
	// The validator gives the scores, and only the folder's range bounds them.
	if len(config.Range) != 2 || strings.Contains(config.Range[1], "inf") {
		return units.Points{}, i18n.Fail("import.kattis.no_range", "folder", folder.path, "why", errUnbounded)
	}
	most, err := units.ParsePoints(config.Range[1])
	if err != nil {
		return most, i18n.Fail("import.kattis.range", "folder", folder.path, "why", err)
	}
	if config.mode() == "sum" {
		most = most.Div(incoming.Whole(len(folder.items)))
		s.Ask(questions.Partial, i18n.Text("import.equal_range", "folder", folder.path, "most", most))
	} else if config.mode() != "min" {
		s.Ask(questions.Partial, i18n.Text("import.averaged_scores", "folder", folder.path))
	}
	return most, nil
}

func (s scorer) noteLegacyLosses(folder *dataFolder) {
	config := folder.legacy
	if config.Grading == "custom" {
		s.Ask(questions.Points, i18n.Text("import.custom_grader"))
	}
	if config.mode() == "max" {
		s.Ask(questions.Points, i18n.Text("import.best_part", "folder", folder.path))
	}
	if config.mode() == "avg" && config.stopsAtFault() {
		s.Ask(questions.Points, i18n.Text("import.average_to_failure", "folder", folder.path))
	}
	if points, err := units.ParsePoints(cmp.Or(config.RejectScore, "0")); err != nil || !points.IsZero() {
		s.Ask(questions.Points, i18n.Text("import.reject_score"))
	}
}
