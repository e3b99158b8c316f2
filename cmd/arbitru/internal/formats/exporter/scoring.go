package exporter

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A subtask earns its points times the lowest share of its tests, which is the one rule that every target has.
type subtask struct {
	points units.Points
	tests  []int // ascending positions
	// whole is set if it should earn nothing for a partly right test.
	whole bool
}

// subtasks puts every test in at least one subtask. The examples that are in no group go in the first.
func (p *Package) subtasks() []subtask {
	var examples, idle subtask
	var all []subtask
	grouped, summed := map[int]bool{}, map[string]int{}
	for _, g := range p.jointGroups() {
		for _, i := range g.Tests {
			grouped[i] = grouped[i] || g.Rule != "sum"
		}
		if g.Rule != "sum" {
			all = append(all, subtask{g.Points, g.Tests, g.Rule == "all" && !g.Points.IsZero() && p.givesParts()})
		}
	}
	for i, t := range p.tests {
		switch key := fmt.Sprintf("%q", t.Groups); {
		case grouped[i]:
		case t.Example:
			examples.tests = append(examples.tests, i)
		case t.Points.IsZero():
			idle.tests = append(idle.tests, i)
		case t.IsPaired():
			all = append(all, subtask{points: t.Points, tests: withPartners(i, t)})
		case len(p.summedWith(t)) == 0:
			all = append(all, subtask{points: t.Points, tests: []int{i}})
		case summed[key] > 0:
			all[summed[key]-1].points = all[summed[key]-1].points.Add(t.Points)
		default:
			all = append(all, subtask{points: t.Points, tests: p.summedWith(t)})
			summed[key] = len(all)
		}
	}
	return slices.DeleteFunc(slices.Concat([]subtask{examples}, all, []subtask{idle}),
		func(s subtask) bool { return len(s.tests) == 0 })
}

func withPartners(position int, t problems.Test) []int {
	positions := []int{position}
	for _, partner := range t.Partners {
		positions = append(positions, partner-1)
	}
	slices.Sort(positions)
	return positions
}

// scoresEachAlone reports whether every test earns its points by itself.
func (p *Package) scoresEachAlone() bool {
	return len(p.jointGroups()) == 0 && !slices.ContainsFunc(p.tests, problems.Test.IsPaired)
}

// jointGroups leaves out the groups that are scored test by test, which change no test's points.
func (p *Package) jointGroups() []problems.Group {
	return slices.DeleteFunc(slices.Clone(p.problem.Groups), func(g problems.Group) bool {
		return g.Rule == problems.EachRule
	})
}

// summedWith lists the tests whose failure takes a test's points away.
func (p *Package) summedWith(t problems.Test) (tests []int) {
	for _, g := range p.jointGroups() {
		if slices.Contains(t.Groups, g.Name) {
			tests = append(tests, g.Tests...)
		}
	}
	if len(tests) > 0 && p.givesParts() {
		p.lose(i18n.Text("export.rule_sum"))
	}
	slices.Sort(tests)
	return slices.Compact(tests)
}

func (p *Package) loseWholeRule(all []subtask) {
	if slices.ContainsFunc(all, func(s subtask) bool { return s.whole }) {
		p.lose(i18n.Text("export.rule_all"))
	}
}

// partMarks are what a source must have to give a partial score, in the protocols where that is the exception.
var partMarks = map[string]*regexp.Regexp{
	"testlib": regexp.MustCompile(`quitp|_pc\b|points|partially`),
	"kattis":  regexp.MustCompile(`score`),
}

// givesParts reports whether a test may be partly right.
func (p *Package) givesParts() bool {
	c := p.problem.Check
	return len(c.Lines) > 1 || slices.ContainsFunc([]*problems.Program{c.Program, c.Interactor},
		func(program *problems.Program) bool {
			if program == nil {
				return false
			}
			source, err := p.text(program.File)
			return err != nil || partMarks[c.Protocol] == nil || partMarks[c.Protocol].MatchString(source)
		})
}

func exact(points units.Points) *big.Rat {
	value, _ := new(big.Rat).SetString(points.Exact())
	return value
}

func float(points units.Points) float64 {
	value, _ := exact(points).Float64()
	return value
}

// decimalsOf is the number of decimals that write points exactly. For a fraction such as 1/3 it is more than any
// target keeps.
func decimalsOf(points units.Points) int {
	if decimals, isFinite := exact(points).FloatPrec(); isFinite {
		return decimals
	}
	return 100
}

func decimal(points units.Points, most int) string {
	return exact(points).FloatString(min(decimalsOf(points), most))
}

// precision is how many decimals, up to most, keep every score exact; beyond that it reports a loss.
func (p *Package) precision(all []subtask, most int) int {
	needed := decimalsOf(p.problem.FreePoints)
	for _, s := range all {
		needed = max(needed, decimalsOf(s.points))
		for _, share := range p.problem.Check.Lines {
			needed = max(needed, decimalsOf(s.points.Mul(share)))
		}
	}
	if needed > most {
		p.lose(i18n.Text("export.rounded", "decimals", most))
	} else if p.problem.Check.Program != nil && p.givesParts() {
		p.note(i18n.Text("export.note.rounded", "decimals", most))
		return most
	}
	return min(needed, most)
}

// rounded gives each subtask's points in decimals, so that their total stays as it is.
func rounded(all []subtask, decimals int) (written []string) {
	var sum, given units.Points
	for _, s := range all {
		sum = sum.Add(s.points)
		upTo, _ := units.ParsePoints(decimal(sum, decimals)) // points are never negative
		written, given = append(written, decimal(upTo.Sub(given), decimals)), upTo
	}
	return written
}

func joined(positions []int, format string, from int, separator string) string {
	var names []string
	for _, i := range positions {
		names = append(names, fmt.Sprintf(format, i+from))
	}
	return strings.Join(names, separator)
}

// wholeMegabytes rounds up, for the targets that count in nothing smaller.
func (p *Package) wholeMegabytes() int64 {
	memory := p.problem.Limits.Memory
	megabytes := (memory + units.MiB - 1) / units.MiB
	if memory%units.MiB != 0 {
		p.lose(i18n.Text("export.memory", "here", memory, "there", megabytes*units.MiB))
	}
	return int64(megabytes)
}

// noteSizeLimits is for the targets whose archives have no place for them.
func (p *Package) noteSizeLimits() {
	limits := p.problem.Limits
	if limits.Source > 0 {
		p.note(i18n.Text("export.note.source_limit", "size", limits.Source))
	}
	if limits.Output < 64*units.MiB {
		p.note(i18n.Text("export.note.output_limit", "size", limits.Output))
	}
}
