package importer

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/cmd/arbitru/internal/web/statement"
	"arbitru/problems"
	"arbitru/problems/units"
)

// What problem.toml takes.
const (
	manifestName = "problem.toml"
	maxTests     = 10_000
	maxEntries   = 1000 // of groups or solutions
	maxHeaders   = 100
	maxTextFile  = 4 * units.MiB
)

var hundred = whole(100)

func whole(n int) units.Points { return units.Ratio(int64(n), 1) }

// A plan is the problem that an archive means. It is complete before anything is written.
type plan struct {
	*source
	options Options

	format      string
	verbatim    bool // the archive has its own problem.toml
	name, title string
	ioName      string // "" for the standard streams
	limits      problems.Limits
	check       check
	tests       []*test
	groups      []*group
	solutions   []solution
	copies      []copied
	texts       map[string]string // the checker and its headers, by their paths in the problem

	interactive   bool
	partialScores bool // a Kattis validator may give them

	ioFrom, pointsFrom string // for the report
	warnings, losses   []string
}

type test struct {
	id            int // its number in the archive
	input, answer archive.File
	stem          string // its path in the problem, without the extension
	points        units.Points
	example       bool
	groups        []*group
	flags         []string
}

type group struct {
	name, rule string
	points     units.Points
	needs      []*group
}

type check struct {
	protocol, program, interactor string
	from                          string // for the report
}

type solution struct {
	file, verdict string
	score         *units.Points
}

// A copied is a file that goes into the problem unchanged.
type copied struct {
	file archive.File
	to   string
}

func (p *plan) warn(format string, args ...any) { p.warnings = addOnce(p.warnings, format, args...) }

// lose records something that the archive says and the problem will not.
func (p *plan) lose(format string, args ...any) { p.losses = addOnce(p.losses, format, args...) }

func addOnce(lines []string, format string, args ...any) []string {
	const most = 200
	line := fmt.Sprintf(format, args...)
	if len(lines) >= most {
		line = "and more"
	}
	if !slices.Contains(lines, line) {
		return append(lines, line)
	}
	return lines
}

// copy returns the path that the file gets, which is to unless that is taken.
func (p *plan) copy(f archive.File, to string) string {
	p.use(f)
	extension := path.Ext(to)
	for n, stem := 2, strings.TrimSuffix(to, extension); !p.verbatim && slices.ContainsFunc(p.copies, func(c copied) bool { return c.to == to }); n++ {
		to = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	p.copies = append(p.copies, copied{f, to})
	return to
}

// addGroup makes a group of tests, under a name that no other has.
func (p *plan) addGroup(g group, tests []*test) *group {
	if g.name = slug(g.name); g.name == "" || slices.ContainsFunc(p.groups, func(other *group) bool { return other.name == g.name }) {
		g.name = fmt.Sprintf("%s#%d", g.name, len(p.groups)+1)
	}
	p.groups = append(p.groups, &g)
	g.add(tests)
	return &g
}

func (g *group) add(tests []*test) {
	for _, t := range tests {
		if !slices.Contains(t.groups, g) {
			t.groups = append(t.groups, g)
		}
	}
}

// addSolution leaves out what verify could not judge.
func (p *plan) addSolution(f archive.File, folder string, expected solution) {
	if p.use(f); !p.isSource(f) {
		p.lose("%q: its language is not supported", f.Name)
		return
	}
	switch text, err := p.text(f); {
	case err != nil:
		p.lose("%v", err)
	case python2.MatchString(text):
		p.lose("%q: Python 2 is not supported", f.Name)
	case len(p.solutions) == maxEntries:
		p.lose("the solutions after the first %d", maxEntries)
	default:
		expected.file = p.copy(f, path.Join("solutions", slug(folder), fileName(f)))
		p.solutions = append(p.solutions, expected)
	}
}

func (p *plan) isSource(f archive.File) bool {
	return slices.Contains(p.options.Extensions, extensionOf(f))
}

// copyStatements takes the Markdown files that match pattern, whose group is the language.
func (p *plan) copyStatements(pattern *regexp.Regexp) {
	for _, f := range p.files {
		if match := pattern.FindStringSubmatch(strings.ToLower(f.Name)); match != nil && f.Size <= maxTextFile {
			p.copy(f, strings.Replace("statement."+match[1]+".md", "..", ".", 1))
			p.copyPictures(f)
		}
	}
}

// copyPictures brings along the files that a statement refers to. One that cannot be read refers to none.
func (p *plan) copyPictures(of archive.File) {
	markdown, _ := p.text(of)
	page, _ := statement.Render(markdown, "")
	for _, name := range page.Files {
		at := slices.IndexFunc(p.files, func(f archive.File) bool { return f.Name == path.Join(path.Dir(of.Name), name) })
		if at >= 0 && !slices.ContainsFunc(p.copies, func(c copied) bool { return c.to == name }) {
			p.copy(p.files[at], name)
		}
	}
}

var (
	python2    = regexp.MustCompile(`^#!.*python2`)
	safeName   = regexp.MustCompile(`^[\pL\d][\pL\d_.-]*$`)
	accents    = regexp.MustCompile(`\pM`)
	notInSlugs = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// isSafeName counts apart from the pattern, which a counted repeat would make slow to compile at every start.
func isSafeName(name string) bool {
	return safeName.MatchString(name) && utf8.RuneCountInString(name) <= 50
}

// slug keeps of a text what is safe in any file name, pattern or shell.
func slug(text string) string {
	const longest = 56
	bare := notInSlugs.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(text), ""), "-")
	return strings.Trim(bare[:min(len(bare), longest)], "-_")
}

// fileName is for a source, whose extension is a known one.
func fileName(f archive.File) string {
	if name := slug(stemOf(f)); name != "" {
		return name + extensionOf(f)
	}
	return "source" + extensionOf(f)
}
