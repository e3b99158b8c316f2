package cms

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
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
				return nil, fmt.Errorf("gen/GEN:%d: %w", i+1, err)
			}
		}
		if len(made.args) > 0 || made.copied != "" {
			recipes = append(recipes, made)
		}
	}
	if err == nil && len(recipes) == 0 && !p.overridesGEN() {
		return nil, errors.New("gen/GEN lists no tests; restore it, or remove it to give the tests equal points")
	}
	return recipes, err
}

func (p *reader) obey(word, value string, made *recipe, earlierTests int) error {
	switch last := len(p.subtasks) - 1; {
	case len(made.args) > 0:
		return fmt.Errorf("it has both a test and #%s; give each a line", word)
	case word == "COPY":
		made.copied = value
	case word == "ST" && last < 0 && earlierTests > 0:
		return errors.New("the tests above this first #ST are in no subtask")
	case word == "ST":
		points, err := units.ParsePoints(value)
		p.subtasks = append(p.subtasks, &subtask{name: strconv.Itoa(last + 2), points: points})
		return err
	case last < 0:
		return fmt.Errorf("#%s comes before any #ST", word)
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
		return 0, fmt.Errorf("%s: n_input must be a number of tests, up to %d", p.file, incoming.MaxTests)
	case count == 0:
		return 0, errors.New("it has neither gen/GEN nor input/input0.txt, so it holds no tests")
	case len(recipes) > 0 && count != len(recipes) && !p.overridesGEN():
		return 0, fmt.Errorf("%s has an n_input of %d, but gen/GEN lists %d tests", p.file, count, len(recipes))
	case present > count:
		p.Warn("input/ has %d tests, but the task counts only the first %d", present, count)
	}
	return count, nil
}

func (p *reader) readTests() error {
	recipes, err := p.readGEN()
	if err != nil {
		return err
	}
	if _, found := p.Find("gen/cases.gen"); found && len(recipes) == 0 {
		return errors.New("its tests are listed in gen/cases.gen, which is not read; " +
			"run task-maker once, which writes gen/GEN and the tests")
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
			return fmt.Errorf("input/input%d.txt is missing, and %w; build the task's tests first", i, err)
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
		return errors.New("gen/cases.gen is not read")
	case made.copied != "":
		if t.Input, found = p.Locate(made.copied); !found {
			return fmt.Errorf("so is %.200q, which gen/GEN copies", made.copied)
		}
		return nil
	case len(made.args) == 0 || len(generators) == 0:
		return errors.New("no generator makes it")
	}
	t.Run = append([]string{""}, made.args...)
	t.Run[0], err = p.TakeProgram("generator", append(p.sourcesAmong(generators), generators...)[0])
	return err
}

func (p *reader) readValidator() {
	files := p.named("gen/validator", "gen/valida")
	if _, found := p.Find("gen/cases.gen"); found && len(files) > 0 {
		p.Lose("the validator, whose arguments are in gen/cases.gen")
		return
	}
	for _, f := range files {
		// These read task-maker's own variables and files, which they would not find here.
		if text, _ := p.Text(f); strings.Contains(text, "TM_") || strings.Contains(text, "constraints.yaml") {
			p.Lose("the validator %q, which needs task-maker around it", f.Name)
		} else {
			p.TakeValidator(f)
		}
	}
}
