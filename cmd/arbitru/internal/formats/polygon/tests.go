package polygon

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

type testset struct {
	Name    string  `xml:"name,attr"`
	Percent string  `xml:"treat-points-from-checker-as-percent,attr"`
	Time    string  `xml:"time-limit"`
	Memory  string  `xml:"memory-limit"`
	Count   string  `xml:"test-count"`
	Inputs  string  `xml:"input-path-pattern"`
	Answers string  `xml:"answer-path-pattern"`
	Tests   []test  `xml:"tests>test"`
	Groups  []group `xml:"groups>group"`
}

type test struct {
	Command  string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
	Sample   string `xml:"sample,attr"`
	Points   string `xml:"points,attr"`
	Group    string `xml:"group,attr"`
}

var (
	pathPattern = regexp.MustCompile(`^[^%]*%(0\d)?d[^%]*$`)
	commandWord = regexp.MustCompile(`"([^"]*)"|(\S+)`)
)

func (p *reader) readTests(set testset) error {
	inputs, answers := strings.TrimSpace(set.Inputs), strings.TrimSpace(set.Answers)
	switch count := strings.TrimSpace(set.Count); {
	case len(set.Tests) == 0:
		return i18n.Fail("import.polygon.no_tests")
	case len(set.Tests) > incoming.MaxTests:
		return i18n.Fail("import.refusal.many_tests", "tests", len(set.Tests), "most", incoming.MaxTests)
	case count != "" && count != strconv.Itoa(len(set.Tests)):
		return i18n.Fail("import.polygon.test_count", "stated", i18n.Clip(count), "count", len(set.Tests))
	case !pathPattern.MatchString(inputs) || answers != "" && !pathPattern.MatchString(answers):
		return i18n.Fail("import.polygon.test_paths",
			"inputs", i18n.Clip(inputs), "answers", i18n.Clip(answers), "like", "tests/%02d")
	}
	tellsChecker := p.checkerAsksForGroup()
	for i, listed := range set.Tests {
		t := &incoming.Test{ID: i + 1, Stem: fmt.Sprint("tests/", i+1), Example: listed.Sample == "true"}
		place := []string{"--testset", set.Name}
		if listed.Group != "" {
			place = append(place, "--group", listed.Group)
			t.ValidatorArgs = place
		}
		if tellsChecker {
			t.Flags = place
		}
		var found bool
		if t.Input, found = p.Locate(fmt.Sprintf(inputs, t.ID)); found {
			t.Answer, _ = p.Locate(fmt.Sprintf(answers, t.ID))
			p.Use(t.Input, t.Answer)
		} else if err := p.generate(t, listed); err != nil {
			return i18n.Fail("import.polygon.no_input", "file", fmt.Sprintf(inputs, t.ID), "why", err)
		}
		p.Tests = append(p.Tests, t)
	}
	return p.findAnswers()
}

// generate passes the arguments unchanged, since testlib seeds itself from them.
func (p *reader) generate(t *incoming.Test, listed test) error {
	for _, word := range commandWord.FindAllStringSubmatch(listed.Command, -1) {
		t.Run = append(t.Run, word[1]+word[2])
	}
	if len(t.Run) == 0 {
		return i18n.Fail("import.polygon.no_command", "test", t.ID)
	} else if listed.FromFile != "" {
		return i18n.Fail("import.polygon.several_tests", "command", i18n.Clip(listed.Command))
	}
	at := slices.IndexFunc(p.described.Executables, func(s source) bool {
		return incoming.StemOf(archive.File{Name: s.Path}) == strings.TrimSuffix(t.Run[0], ".exe")
	})
	if at < 0 {
		return i18n.Fail("import.polygon.no_generator", "name", i18n.Clip(t.Run[0]))
	}
	f, err := p.find(p.described.Executables[at])
	if err == nil {
		t.Run[0], err = p.TakeProgram("generator", f)
	}
	return err
}

// findAnswers has the main solution write those that the package lacks.
func (p *reader) findAnswers() error {
	at := slices.IndexFunc(p.Tests, func(t *incoming.Test) bool { return t.Answer.Name == "" })
	if at < 0 {
		return nil
	}
	if p.Interactive {
		p.Ask(questions.Tests, i18n.Text("import.no_answers"))
		return nil
	}
	main := slices.IndexFunc(p.Solutions, func(s incoming.Solution) bool {
		return strings.HasPrefix(s.File, "solutions/main/")
	})
	if main < 0 {
		return i18n.Fail("import.polygon.no_answer", "test", at+1)
	}
	p.Model = p.Solutions[main].File
	return nil
}
