package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"arbitru/problems/units"
)

// A manifest is problem.toml as a person would lay it out.
type manifest struct{ strings.Builder }

func (m *manifest) table(header string)   { fmt.Fprintf(m, "\n%s\n", header) }
func (m *manifest) set(key, value string) { fmt.Fprintf(m, "%s = %s\n", key, value) }

// text leaves out a key whose text is empty.
func (m *manifest) text(key, text string) {
	if text != "" {
		m.set(key, quote(text))
	}
}

func (m *manifest) size(key string, size units.Bytes) {
	if size > 0 {
		m.text(key, strings.ReplaceAll(size.String(), " ", ""))
	}
}

func (m *manifest) points(key string, points units.Points) {
	if rounded(points, 6).Equal(points) {
		m.set(key, strings.TrimSuffix(strings.TrimRight(inDecimals(points, 6), "0"), "."))
	} else {
		m.text(key, points.Exact())
	}
}

func (m *manifest) list(key string, texts []string) {
	const width = 100
	var lines []string
	for _, text := range texts {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(text) < width {
			lines[last] += ", " + quote(text)
		} else {
			lines = append(lines, quote(text))
		}
	}
	if len(lines) == 1 {
		m.set(key, "["+lines[0]+"]")
	} else if len(lines) > 1 {
		m.set(key, "[\n  "+strings.Join(lines, ",\n  ")+",\n]")
	}
}

func (m *manifest) groups(key string, groups []*group) {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	m.list(key, names)
}

// quote writes a TOML string, which has fewer escapes than Go's.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&quoted, `\U%08X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// cleanTitle keeps one line of visible text, within what problem.toml takes.
func cleanTitle(title string) string {
	const longest = 200
	title = strings.Join(strings.FieldsFunc(title, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Z, unicode.Bidi_Control) }), " ")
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

func (p *plan) total() (total units.Points) {
	for _, t := range p.tests {
		total = total.Add(t.points)
	}
	for _, g := range p.groups {
		total = total.Add(g.points)
	}
	return total
}

func (p *plan) manifest() string {
	m := &manifest{}
	m.set("format", "1")
	m.text("name", p.name)
	m.text("title", cleanTitle(p.title))
	if total := p.total(); !total.Equal(hundred) {
		m.points("total", total)
	}
	if p.ioName != "" {
		m.table("[io]")
		m.text("input", p.ioName+".in")
		m.text("output", p.ioName+".out")
	}
	m.table("[limits]")
	m.text("time", strings.ReplaceAll(units.Seconds(p.limits.Time), " ", ""))
	m.size("memory", p.limits.Memory)
	m.size("source", p.limits.Source)
	m.size("output", p.limits.Output)
	usualFlags := p.tests[len(p.tests)-1].flags
	if p.check.protocol != "" {
		m.table("[check]")
		m.text("protocol", p.check.protocol)
		m.text("program", p.check.program)
		m.text("interactor", p.check.interactor)
		m.text("flags", joinFlags(usualFlags))
	}
	for _, g := range p.groups {
		m.group(g)
	}
	inFolder := map[string]int{}
	for _, t := range p.tests {
		inFolder[path.Dir(t.stem)]++
	}
	for _, block := range runs(p.tests, alike) {
		m.block(block, inFolder, usualFlags)
	}
	for _, s := range p.solutions {
		m.table("[[solutions]]")
		m.text("file", s.file)
		if m.text("verdict", s.verdict); s.score != nil {
			m.points("score", *s.score)
		}
	}
	return m.String()
}

func (m *manifest) group(g *group) {
	m.table("[[groups]]")
	m.text("name", g.name)
	if g.rule != "sum" {
		m.points("points", g.points)
	}
	if g.rule != "worst" {
		m.text("rule", g.rule)
	}
	m.groups("needs", g.needs)
}

func alike(a, b *test) bool {
	return a.points.Equal(b.points) && a.example == b.example && slices.Equal(a.groups, b.groups) &&
		slices.Equal(a.flags, b.flags) && path.Dir(a.stem) == path.Dir(b.stem)
}

// runs cuts a list wherever two neighbours differ.
func runs[T any](list []T, same func(a, b T) bool) (parts [][]T) {
	start := 0
	for i := range list {
		if i+1 == len(list) || !same(list[i], list[i+1]) {
			parts, start = append(parts, list[start:i+1]), i+1
		}
	}
	return parts
}

func (m *manifest) block(tests []*test, inFolder map[string]int, usualFlags []string) {
	m.table("[[tests]]")
	first := tests[0]
	if folder := path.Dir(first.stem); inFolder[folder] == len(tests) {
		m.text("files", folder+"/*.in")
	} else {
		var files []string
		for _, t := range tests {
			files = append(files, t.stem+".in")
		}
		m.list("files", files)
	}
	hasOwnPoints := len(first.groups) == 0 || first.groups[0].rule == "sum"
	if hasOwnPoints {
		m.points("points", first.points)
	}
	if isExampleByDefault := hasOwnPoints && first.points.IsZero(); first.example != isExampleByDefault {
		m.set("example", fmt.Sprint(first.example))
	}
	m.groups("groups", first.groups)
	if !slices.Equal(first.flags, usualFlags) {
		m.set("flags", quote(joinFlags(first.flags)))
	}
}
