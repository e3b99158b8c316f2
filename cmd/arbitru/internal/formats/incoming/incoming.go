// Package incoming holds a problem while a format reads it from an archive: the files
// to read, what they were found to mean, and what was lost. It knows no format and writes nothing.
package incoming

import (
	"fmt"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// These are the most that problem.toml allows.
const (
	MaxTests    = 10_000
	MaxEntries  = 1000 // of groups or solutions
	MaxTextFile = 4 * units.MiB
)

// Hundred is what a problem is usually worth.
var Hundred = Whole(100)

// Whole returns n points.
func Whole(n int) units.Points { return units.Ratio(int64(n), 1) }

// Problem is what an archive means. It is complete before anything is written.
type Problem struct {
	*Contents
	Options Options
	Hints   Hints

	Format      message.Text
	Name, Title string
	IOName      string // "" for the standard streams
	Limits      problems.Limits
	Check       Check
	Tests       []*Test
	Groups      []*Group
	Solutions   []Solution
	Copies      []Copied
	Texts       map[string]string // programs and their headers, by their paths in the problem

	Interactive bool
	Extras

	// IOFrom and PointsFrom tell the report where those were read.
	IOFrom, PointsFrom message.Text
	Warnings           []message.Text
	Losses             []message.Text
	// Questions stay with the problem until its teacher answers them.
	Questions questions.List
}

// Fact is one line of what was understood. It is stored as JSON, so the fields keep their names.
type Fact struct {
	// Subject is a key of "understood" in import's JSON, such as "limits".
	Subject string
	// Text is a list of messages, which are shown with commas between them.
	Text message.Text
}

// Hints are what the files around the tests have shown.
type Hints struct {
	// These name files that were recognised by their content. Checker speaks the protocol oji.
	Checker, Scores string
	// OneProblem is set if the tests are all one problem's, however they are named.
	OneProblem bool
}

// Test is an input with its answer. It needs no answer if the problem has an interactor or a model.
type Test struct {
	ID            int // its number in the archive
	Input, Answer archive.File
	Stem          string // its path in the problem, without the extension
	Points        units.Points
	Example       bool
	Groups        []*Group
	Flags         []string
	// Run is a generator's path in the problem and its arguments, for a test that has no Input.
	Run, ValidatorArgs []string
}

// Group is scored by a Rule of problem.toml. Its tests point to it.
type Group struct {
	Name, Rule string
	Points     units.Points
	Needs      []*Group
}

// Check says how outputs are checked. The zero value compares them with the answers.
type Check struct {
	Protocol, Program, Interactor string
	From                          string // for the report
	Scale                         string
}

// Solution is a source with the result that it should get.
type Solution struct {
	File, Verdict string
	Score         *units.Points
}

// Ask warns of something that may make marks wrong, and keeps it as a question for the problem's teacher.
func (p *Problem) Ask(topic questions.Topic, why message.Text) {
	p.Advise(why)
	p.Questions = p.Questions.With(topic, why)
}

// Advise warns of something that needs no answer, or that verify finds by itself.
func (p *Problem) Advise(warning message.Text) {
	p.Warnings = addOnce(p.Warnings, warning)
}

// Lose records something that the archive says and the problem will not.
func (p *Problem) Lose(what message.Text) { p.Losses = addOnce(p.Losses, what) }

// addOnce keeps a list short: past its limit, one last line stands for all the rest.
func addOnce(lines []message.Text, line message.Text) []message.Text {
	const most = 200
	if len(lines) >= most {
		line = i18n.Text("import.and_more")
	}
	if !slices.Contains(lines, line) {
		return append(lines, line)
	}
	return lines
}

// AddGroup makes a group of tests, under a name that no other has.
func (p *Problem) AddGroup(g Group, tests []*Test) *Group {
	g.Name = Slug(g.Name)
	if g.Name == "" || slices.ContainsFunc(p.Groups, func(other *Group) bool { return other.Name == g.Name }) {
		g.Name = fmt.Sprintf("%s#%d", g.Name, len(p.Groups)+1)
	}
	p.Groups = append(p.Groups, &g)
	g.Add(tests)
	return &g
}

// Add puts tests in the group, each once.
func (g *Group) Add(tests []*Test) {
	for _, t := range tests {
		if !slices.Contains(t.Groups, g) {
			t.Groups = append(t.Groups, g)
		}
	}
}
