package importer

import (
	"math/big"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/problems/units"
)

const manifestName = "problem.toml"

// manifestTables are the content of problem.toml. Whatever is left empty takes the loader's default.
type manifestTables struct {
	Format int    `toml:"format"`
	Name   string `toml:"name"`
	Title  string `toml:"title,omitempty"`
	Total  any    `toml:"total,omitempty"`
	extrasTables
	IO struct {
		Input  string `toml:"input,omitempty"`
		Output string `toml:"output,omitempty"`
	} `toml:"io,omitempty"`
	Limits struct {
		Time   string `toml:"time,omitempty"`
		Memory string `toml:"memory,omitempty"`
		Stack  string `toml:"stack,omitempty"`
		Source string `toml:"source,omitempty"`
		Output string `toml:"output,omitempty"`
	} `toml:"limits,omitempty"`
	Check     checkTable      `toml:"check,omitempty"`
	Groups    []groupTable    `toml:"groups,omitempty"`
	Tests     []testsTable    `toml:"tests"`
	Solutions []solutionTable `toml:"solutions,omitempty"`
}

type checkTable struct {
	Protocol   string `toml:"protocol"`
	Program    string `toml:"program,omitempty"`
	Interactor string `toml:"interactor,omitempty"`
	Flags      string `toml:"flags,omitempty"`
	Scale      string `toml:"scale,omitempty"`
}

type groupTable struct {
	Name   string   `toml:"name"`
	Points any      `toml:"points,omitempty"`
	Rule   string   `toml:"rule,omitempty"`
	Needs  []string `toml:"needs,omitempty"`
}

type testsTable struct {
	Files   any      `toml:"files,multiline,omitempty"` // a pattern or a list
	Run     string   `toml:"run,omitempty"`
	Points  any      `toml:"points,omitempty"`
	Example *bool    `toml:"example,omitempty"`
	Groups  []string `toml:"groups,omitempty"`
	Flags   *string  `toml:"flags,omitempty"`

	ValidatorArgs string `toml:"validator_args,omitempty"`
}

type solutionTable struct {
	File    string `toml:"file"`
	Verdict string `toml:"verdict,omitempty"`
	Score   any    `toml:"score,omitempty"`
}

func (p *conversion) manifest() manifestTables {
	m := manifestTables{Format: 1, Name: p.Name, Title: cleanTitle(p.Title)}
	if total := p.total(); !total.Equal(incoming.Hundred) {
		m.Total = pointsValue(total)
	}
	if p.IOName != "" {
		m.IO.Input, m.IO.Output = p.IOName+".in", p.IOName+".out"
	} else if p.Options.IO == "" {
		m.IO.Input, m.IO.Output = p.IO.Input, p.IO.Output
	}
	m.extrasTables = p.extrasTables()
	if p.Limits.Time > 0 {
		m.Limits.Time = timeValue(p.Limits.Time)
	}
	m.Limits.Memory, m.Limits.Stack = sizeValue(p.Limits.Memory), sizeValue(p.Limits.Stack)
	m.Limits.Source, m.Limits.Output = sizeValue(p.Limits.Source), sizeValue(p.Limits.Output)
	usualFlags := p.Tests[len(p.Tests)-1].Flags
	if c := p.Check; c.Protocol != "" {
		m.Check = checkTable{c.Protocol, c.Program, c.Interactor, joinFlags(usualFlags), c.Scale}
	}
	for _, g := range p.Groups {
		table := groupTable{Name: g.Name, Needs: groupNames(g.Needs)}
		if g.Rule != "sum" {
			table.Points = pointsValue(g.Points)
		}
		if g.Rule != "worst" {
			table.Rule = g.Rule
		}
		m.Groups = append(m.Groups, table)
	}
	inFolder := map[string]int{}
	for _, t := range p.Tests {
		inFolder[path.Dir(t.Stem)]++
	}
	for _, tests := range stretches(p.Tests, alike) {
		table := newTestsTable(tests, inFolder, usualFlags)
		if p.Validator != "" {
			table.ValidatorArgs = joinFlags(tests[0].ValidatorArgs)
		}
		m.Tests = append(m.Tests, table)
	}
	for _, s := range p.Solutions {
		table := solutionTable{File: s.File, Verdict: s.Verdict}
		if s.Score != nil {
			table.Score = pointsValue(*s.Score)
		}
		m.Solutions = append(m.Solutions, table)
	}
	return m
}

func newTestsTable(tests []*incoming.Test, inFolder map[string]int, usualFlags []string) testsTable {
	first := tests[0]
	table := testsTable{Files: first.Stem + ".in", Groups: groupNames(first.Groups)}
	folder := path.Dir(first.Stem)
	switch {
	case first.Run != nil:
		table.Files = nil
		table.Run = joinFlags(first.Run)
	case inFolder[folder] == len(tests):
		table.Files = folder + "/*.in"
	case len(tests) > 1:
		var files []string
		for _, t := range tests {
			files = append(files, t.Stem+".in")
		}
		table.Files = files
	}
	hasOwnPoints := len(first.Groups) == 0 || first.Groups[0].Rule == "sum"
	if hasOwnPoints {
		table.Points = pointsValue(first.Points)
	}
	isExampleByDefault := hasOwnPoints && first.Points.IsZero() && first.Run == nil
	if first.Example != isExampleByDefault {
		table.Example = &first.Example
	}
	if !slices.Equal(first.Flags, usualFlags) {
		table.Flags = new(joinFlags(first.Flags))
	}
	return table
}

// pointsValue is a number where a short one is exact, and else a text such as "100/3".
func pointsValue(points units.Points) any {
	exact, _ := new(big.Rat).SetString(points.Exact())
	switch decimals, isFinite := exact.FloatPrec(); {
	case exact.IsInt():
		return exact.Num().Int64()
	case isFinite && decimals <= 6:
		number, _ := exact.Float64() // the nearest, which prints as the same digits
		return number
	case isFinite && len(exact.FloatString(decimals)) < len(points.Exact()):
		return exact.FloatString(decimals)
	default:
		return points.Exact()
	}
}

func timeValue(limit time.Duration) string { return strings.ReplaceAll(units.Seconds(limit), " ", "") }

func sizeValue(size units.Bytes) string {
	if size == 0 {
		return ""
	}
	return strings.ReplaceAll(size.String(), " ", "")
}

func groupNames(groups []*incoming.Group) (names []string) {
	for _, g := range groups {
		names = append(names, g.Name)
	}
	return names
}

// cleanTitle keeps one line of visible text, within what problem.toml takes.
func cleanTitle(title string) string {
	const longest = 200
	isBlank := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Z, unicode.Bidi_Control) }
	title = strings.Join(strings.FieldsFunc(title, isBlank), " ")
	return strings.ToValidUTF8(title[:min(len(title), longest)], "")
}

// joinFlags quotes each flag that needs it, as problem.toml has no escapes inside flags.
func joinFlags(flags []string) string {
	var written []string
	for _, flag := range flags {
		if flag == "" || strings.ContainsAny(flag, " \t\n\"'") {
			flag = "'" + strings.ReplaceAll(flag, "'", `'"'"'`) + "'"
		}
		written = append(written, flag)
	}
	return strings.Join(written, " ")
}

func (p *conversion) total() units.Points {
	total := p.FreePoints
	for _, t := range p.Tests {
		total = total.Add(t.Points)
	}
	for _, g := range p.Groups {
		total = total.Add(g.Points)
	}
	return total
}

func alike(a, b *incoming.Test) bool {
	return a.Points.Equal(b.Points) && a.Example == b.Example && slices.Equal(a.Groups, b.Groups) &&
		slices.Equal(a.Flags, b.Flags) && path.Dir(a.Stem) == path.Dir(b.Stem) &&
		slices.Equal(a.ValidatorArgs, b.ValidatorArgs) && a.Run == nil && b.Run == nil
}

// stretches cuts a list wherever two neighbours differ.
func stretches[T any](list []T, same func(a, b T) bool) (parts [][]T) {
	start := 0
	for i := range list {
		if i+1 == len(list) || !same(list[i], list[i+1]) {
			parts, start = append(parts, list[start:i+1]), i+1
		}
	}
	return parts
}
