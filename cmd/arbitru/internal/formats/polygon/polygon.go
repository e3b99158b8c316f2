// Package polygon reads Polygon's standard and full packages, by their problem.xml.
// It knows no other format, writes nothing and runs none of a package's scripts.
package polygon

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

const descriptor = "problem.xml"

// A description is problem.xml.
type description struct {
	XMLName xml.Name `xml:"problem"`
	Name    string   `xml:"short-name,attr"`
	Titles  []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Statements []statement `xml:"statements>statement"`
	Judging    struct {
		Input    string    `xml:"input-file,attr"`
		Output   string    `xml:"output-file,attr"`
		Runs     string    `xml:"run-count,attr"`
		Percent  string    `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets []testset `xml:"testset"`
	} `xml:"judging"`
	Resources   []resource `xml:"files>resources>file"`
	Attachments []source   `xml:"files>attachments>file"`
	Executables []source   `xml:"files>executables>executable>source"`
	Checker     *source    `xml:"assets>checker>source"`
	Interactor  *source    `xml:"assets>interactor>source"`
	Validators  []source   `xml:"assets>validators>validator>source"`
	Solutions   []struct {
		Tag    string `xml:"tag,attr"`
		Source source `xml:"source"`
	} `xml:"assets>solutions>solution"`
}

type reader struct {
	*incoming.Problem
	described     description
	partialScores bool // the checker or the interactor may give them
}

// Detect looks for problem.xml.
func Detect(c *incoming.Contents) bool { return len(c.FoldersWith(descriptor)) > 0 }

// Read fills in the problem from an archive that Detect accepted.
func Read(problem *incoming.Problem) error {
	p := &reader{Problem: problem}
	if err := p.EnterOnly(p.FoldersWith(descriptor)); err != nil {
		return err
	}
	if err := p.readDescription(); err != nil {
		return err
	}
	judging := p.described.Judging
	at := slices.IndexFunc(judging.Testsets, func(s testset) bool { return s.Name == "tests" })
	switch {
	case at < 0:
		return i18n.Fail("import.polygon.no_testset")
	case cmp.Or(judging.Runs, "1") != "1":
		return i18n.Fail("import.polygon.run_twice")
	case p.Options.Groups != "":
		return i18n.Fail("import.polygon.own_groups")
	}
	for _, other := range slices.Delete(slices.Clone(judging.Testsets), at, at+1) {
		p.Lose(i18n.Text("import.polygon.other_testset", "name", i18n.Clip(other.Name)))
	}
	p.Format = i18n.Verbatim("Polygon")
	p.Name = p.described.Name
	p.IOFrom = i18n.Verbatim(descriptor)
	p.IO = problems.IO{Input: unlessStream(judging.Input), Output: unlessStream(judging.Output)}
	for _, read := range []func(testset) error{p.readLimits, p.readPrograms, p.readTests, p.readScoring} {
		if err := read(judging.Testsets[at]); err != nil {
			return err
		}
	}
	p.readStatements()
	p.Use(p.Matching(isScaffolding)...)
	return nil
}

func (p *reader) readDescription() error {
	f, _ := p.Find(descriptor)
	text, err := p.Text(f)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	// It is text already, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if err := decoder.Decode(&p.described); errors.Is(err, io.EOF) {
		return i18n.Fail("import.polygon.no_xml")
	} else if err != nil {
		return i18n.Fail("import.polygon.bad_xml", "why", err)
	}
	return nil
}

func unlessStream(name string) string {
	if name == "stdin" || name == "stdout" {
		return ""
	}
	return name
}

func (p *reader) readLimits(set testset) error {
	s := &incoming.Settings{File: descriptor, Values: map[string]string{
		"time-limit": strings.TrimSpace(set.Time), "memory-limit": strings.TrimSpace(set.Memory),
	}}
	p.Limits.Time = incoming.Setting(s, "time-limit", incoming.InUnit("ms", units.ParseTime))
	p.Limits.Memory = incoming.Setting(s, "memory-limit", incoming.InUnit("B", units.ParseBytes))
	return s.Err
}
