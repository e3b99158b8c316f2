// Package kattis reads Kattis problem packages, legacy and current, and turns their
// folders' rules into groups. It knows no other format and writes nothing.
package kattis

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems"
	"arbitru/problems/units"
)

var (
	dataPath      = regexp.MustCompile(`^(?i)(|.*?/)data/(?:secret|sample)/`)
	statementPath = regexp.MustCompile(`^(?:problem_)?statement/problem(?:\.([a-z]{2,3}(?:-[a-z]{2})?))?\.md$`)
)

type reader struct {
	*incoming.Problem
	partialScores bool // the validator may give them
	draftScoring  bool // some testdata.yaml has the key scoring
	validatorName string
}

// Detect looks for data/secret or data/sample.
func Detect(c *incoming.Contents) bool { return len(roots(c)) > 0 }

// roots returns the folders that hold a package's data.
func roots(c *incoming.Contents) []string {
	found := map[string]bool{}
	for _, f := range c.Files {
		if match := dataPath.FindStringSubmatch(f.Name); match != nil {
			found[match[1]] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// words is a YAML value written either as a list or as one text with spaces.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(node.Value)...)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// problemConfig is problem.yaml, in any version.
type problemConfig struct {
	Version        string `yaml:"problem_format_version"`
	Name           any
	Type           words
	Validation     words
	ValidatorFlags words `yaml:"validator_flags"`
	Limits         struct {
		Time                 string `yaml:"time_limit"`
		Memory, Output, Code string
		Factor               string `yaml:"time_multiplier"`
		Step                 string `yaml:"time_resolution"`
		Factors              struct {
			Accepted string `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
	}
	Grading, Scoring struct {
		Objective    string
		legacyConfig `yaml:",inline"`
	}
	Constants map[string]any
	Languages words
}

func (k problemConfig) isLegacy() bool {
	return k.Version == "" || strings.HasPrefix(k.Version, "legacy")
}
func (k problemConfig) is(kind string) bool {
	return slices.Contains(k.Type, kind) || slices.Contains(k.Validation, kind)
}

// Read fills in the problem from an archive that Detect accepted.
func Read(problem *incoming.Problem) error {
	p := &reader{Problem: problem}
	if err := p.EnterOnly(roots(p.Contents)); err != nil {
		return err
	}
	var k problemConfig
	if _, err := p.ReadYAML("problem.yaml", &k); err != nil {
		return err
	}
	switch {
	case !k.isLegacy() && !strings.HasPrefix(k.Version, "2023-07") && !strings.HasPrefix(k.Version, "2025-09"):
		return i18n.Fail("import.kattis.version", "version", i18n.Clip(k.Version))
	case k.is("multi-pass"):
		return i18n.Fail("import.kattis.multi_pass")
	case p.Options.Groups != "":
		return i18n.Fail("import.kattis.own_groups")
	}
	p.Format = i18n.Verbatim("Kattis " + cmp.Or(k.Version, "legacy"))
	p.IOFrom = i18n.Text("import.io.format")
	p.Name = p.FolderName()
	p.Title, p.Interactive, p.Check.Protocol = titleOf(k.Name), k.is("interactive"), "kattis"
	if k.is("submit-answer") {
		p.Task.Type = problems.OutputTask
	}
	if err := p.readLimits(k); err != nil {
		return err
	}
	if err := p.readValidator(k); err != nil {
		return err
	}
	p.readInputValidators()
	data, err := p.readData(k)
	if err != nil {
		return err
	}
	if err := p.readScoring(k, data); err != nil {
		return err
	}
	p.SettleOwnPoints()
	p.CopyStatements(statementPath)
	p.Offer(p.Under("attachments")...)
	p.noteLosses(k)
	return p.readSubmissions()
}

func titleOf(name any) string {
	switch name := name.(type) {
	case nil:
		return ""
	case map[string]any:
		for _, language := range append([]string{"en"}, slices.Sorted(maps.Keys(name))...) {
			if title := titleOf(name[language]); title != "" {
				return title
			}
		}
		return ""
	default:
		return fmt.Sprint(name)
	}
}

func (p *reader) readLimits(k problemConfig) error {
	s := &incoming.Settings{File: "problem.yaml", Values: map[string]string{
		"time_limit": k.Limits.Time, "memory": cmp.Or(k.Limits.Memory, "2048"),
		"output": k.Limits.Output, "code": k.Limits.Code,
	}}
	// Tools for the legacy format, which has no key for it, keep the time limit in this file.
	if f, found := p.Find(".timelimit"); found && k.Limits.Time == "" {
		text, err := p.Text(f)
		s.Values["time_limit"], s.Err = strings.TrimSpace(text), err
	}
	p.Limits.Time = incoming.Setting(s, "time_limit", incoming.InUnit("s", units.ParseTime))
	p.Limits.Memory = incoming.Setting(s, "memory", incoming.InUnit("MB", units.ParseBytes))
	p.Limits.Output = incoming.Setting(s, "output", incoming.InUnit("MB", units.ParseBytes))
	p.Limits.Source = incoming.Setting(s, "code", incoming.InUnit("KB", units.ParseBytes))
	p.TimeRule = k.timeRule(s)
	return s.Err
}

func (p *reader) readValidator(k problemConfig) error {
	files := slices.Concat(p.Under("output_validator"), p.Under("output_validators"))
	isWanted := k.is("custom") || p.Interactive || !k.isLegacy() && len(files) > 0
	switch {
	case p.Options.Checker == incoming.NoChecker && p.Interactive:
		return i18n.Fail("import.kattis.needs_interactor")
	case p.Options.Checker != "" || !isWanted:
		return nil
	}
	sources := slices.DeleteFunc(slices.Clone(files), func(f archive.File) bool { return !p.IsSource(f) })
	switch {
	case len(files) == 0:
		return i18n.Fail("import.kattis.no_checker")
	case len(sources) != 1:
		return i18n.Fail("import.kattis.odd_checker", "files", incoming.ListFiles(files))
	}
	if err := p.refuseScripts(files); err != nil {
		return i18n.Fail("import.kattis.scripted_checker", "why", err)
	}
	return p.TakeChecker(sources[0], "kattis")
}

func (p *reader) noteLosses(k problemConfig) {
	if files := p.Under("include"); len(files) > 0 {
		p.Use(files...)
		p.Ask(questions.Build, i18n.Text("import.include"))
	}
	if files := p.Under("static_validator"); len(files) > 0 {
		p.Use(files...)
		p.Ask(questions.Points, i18n.Text("import.static_validator"))
	}
	if len(k.Constants) > 0 {
		p.Ask(questions.Statement, i18n.Text("import.constants"))
	}
	if len(k.Languages) > 0 && !slices.Contains(k.Languages, "all") {
		p.Lose(i18n.Text("import.kattis.languages"))
	}
}
