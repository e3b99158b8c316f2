// Package olympiad reads a plain folder of tests, as the Romanian olympiads, infoarena
// and arbitru gen write it. It knows no other format and writes nothing.
package olympiad

import (
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

// Detect reports whether there is any input, so every other format must be tried first.
func Detect(c *incoming.Contents) bool { return slices.ContainsFunc(c.Files, numbered.IsInput) }

// Read tells infoarena's tests from an olympiad's by their names.
func Read(p *incoming.Problem) error {
	tests := numbered.Reader{Problem: p}
	name, err := tests.ReadTests(false)
	if err != nil {
		return err
	}
	p.Format = i18n.Text("import.format.numbered")
	isInfoarena := name == "grader_test"
	if err := tests.ReadPoints(numbered.NoRounding, !isInfoarena); err != nil {
		return err
	}
	if err := tests.ApplyGroupsOption(); err != nil {
		return err
	}
	if !isInfoarena {
		return tests.FindChecker(olympiadProtocol)
	}
	p.Format = i18n.Verbatim("infoarena")
	err = tests.FindChecker(infoarenaProtocol)
	if p.Options.Groups == "" {
		p.Ask(questions.Points, i18n.Text("import.infoarena_groups"))
	}
	return err
}

func olympiadProtocol(checker string) string {
	if strings.Contains(checker, "verif") {
		return "oji"
	}
	return ""
}

func infoarenaProtocol(checker string) string {
	return map[string]string{"eval": "infoarena", "grader_eval": "infoarena"}[checker]
}
