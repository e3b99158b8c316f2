package cms

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A subtask is opened by an ST line of gen/GEN, or is one of score_type_parameters.
type subtask struct {
	name   string
	points units.Points
	tests  []*incoming.Test
	needs  []string // patterns of names
}

// A recipe is a line of gen/GEN that makes a test.
type recipe struct {
	args    []string
	copied  string
	subtask int // from 1, or 0 if there are none
}

var (
	inputName = regexp.MustCompile(`^(?i)input/input(0|[1-9]\d*)\.txt$`)
	directive = regexp.MustCompile(`^\s*(ST|STNAME|STDEP|COPY):(.*)$`)
)

func (p *reader) readGEN() (recipes []recipe, err error) {
	f, found := p.Find("gen/GEN")
	if !found {
		return nil, nil
	}
	text, err := p.Text(f)
	for i, line := range strings.Split(text, "\n") {
		command, comment, _ := strings.Cut(line, "#")
		comment, _, _ = strings.Cut(comment, "#")
		made := recipe{args: strings.Fields(command), subtask: len(p.subtasks)}
		if match := directive.FindStringSubmatch(comment); match != nil {
			if err := p.obey(match[1], strings.TrimSpace(match[2]), &made, len(recipes)); err != nil {
				return nil, i18n.Fail("import.cms.in_gen", "line", i+1, "why", err)
			}
		}
		if len(made.args) > 0 || made.copied != "" {
			recipes = append(recipes, made)
		}
	}
	if err == nil && len(recipes) == 0 && !p.overridesGEN() {
		return nil, i18n.Fail("import.cms.empty_gen")
	}
	return recipes, err
}

func (p *reader) obey(word, value string, made *recipe, earlierTests int) error {
	switch last := len(p.subtasks) - 1; {
	case len(made.args) > 0:
		return i18n.Fail("import.cms.test_and_command", "command", word)
	case word == "COPY":
		made.copied = value
	case word == "ST" && last < 0 && earlierTests > 0:
		return i18n.Fail("import.cms.before_subtasks")
	case word == "ST":
		points, err := units.ParsePoints(value)
		p.subtasks = append(p.subtasks, &subtask{name: strconv.Itoa(last + 2), points: points})
		return err
	case last < 0:
		return i18n.Fail("import.cms.early_command", "command", word)
	case word == "STNAME":
		p.subtasks[last].name = value
	default:
		p.subtasks[last].needs = append(p.subtasks[last].needs, strings.Fields(value)...)
	}
	return nil
}

func (p *reader) overridesGEN() bool {
	return p.ScoreType != "" && !p.ScoreParameters.IsZero() && p.Count != ""
}

func (p *reader) countTests(recipes []recipe, present int) (int, error) {
	count, err := strconv.Atoi(cmp.Or(p.Count, strconv.Itoa(cmp.Or(len(recipes), present))))
	switch {
	case err != nil || count < 0 || count > incoming.MaxTests:
		return 0, i18n.Fail("import.cms.bad_n_input", "file", p.file, "most", incoming.MaxTests)
	case count == 0:
		return 0, i18n.Fail("import.cms.no_tests")
	case len(recipes) > 0 && count != len(recipes) && !p.overridesGEN():
		return 0, i18n.Fail("import.cms.other_n_input", "file", p.file, "stated", count, "count", len(recipes))
	case present > count:
		p.Advise(i18n.Text("import.cms.uncounted", "count", present, "used", count))
	}
	return count, nil
}

func (p *reader) readTests() error {
	recipes, err := p.readGEN()
	if err != nil {
		return err
	}
	if _, found := p.Find("gen/cases.gen"); found && len(recipes) == 0 {
		return i18n.Fail("import.cms.cases_gen")
	}
	present := p.Matching(func(f archive.File) bool { return inputName.MatchString(f.Name) })
	count, err := p.countTests(recipes, len(present))
	if err != nil {
		return err
	}
	for i := range count {
		var made recipe
		if len(recipes) == count {
			made = recipes[i]
		}
		t := &incoming.Test{ID: i, Stem: fmt.Sprintf("tests/%03d", i)}
		t.ValidatorArgs = []string{problems.InputMark, strconv.Itoa(max(made.subtask, 1))}
		if err := p.findInput(t, made); err != nil {
			return i18n.Fail("import.cms.no_input", "test", i, "why", err)
		}
		p.Tests = append(p.Tests, t)
		if made.subtask > 0 {
			p.subtasks[made.subtask-1].tests = append(p.subtasks[made.subtask-1].tests, t)
		}
	}
	p.readValidator()
	return nil
}

func (p *reader) findInput(t *incoming.Test, made recipe) (err error) {
	var found bool
	defer func() { p.Use(t.Input, t.Answer) }()
	if t.Input, found = p.Find(fmt.Sprintf("input/input%d.txt", t.ID)); found {
		t.Answer, _ = p.Find(fmt.Sprintf("output/output%d.txt", t.ID))
		return nil
	}
	generators := p.named("gen/generator", "gen/generatore")
	_, hasCases := p.Find("gen/cases.gen")
	switch {
	case hasCases:
		return i18n.Fail("import.cms.cases_unread")
	case made.copied != "":
		if t.Input, found = p.Locate(made.copied); !found {
			return i18n.Fail("import.cms.no_original", "file", i18n.Clip(made.copied))
		}
		return nil
	case len(made.args) == 0 || len(generators) == 0:
		return i18n.Fail("import.cms.no_generator")
	}
	t.Run = append([]string{""}, made.args...)
	t.Run[0], err = p.TakeProgram("generator", append(p.sourcesAmong(generators), generators...)[0])
	return err
}

func (p *reader) readValidator() {
	files := p.named("gen/validator", "gen/valida")
	if _, found := p.Find("gen/cases.gen"); found && len(files) > 0 {
		p.Lose(i18n.Text("import.cms.validator_arguments"))
		return
	}
	for _, f := range files {
		// These read task-maker's own variables and files, which they would not find here.
		if text, _ := p.Text(f); strings.Contains(text, "TM_") || strings.Contains(text, "constraints.yaml") {
			p.Lose(i18n.Text("import.cms.validator", "file", f.Name))
		} else {
			p.TakeValidator(f)
		}
	}
}
