// Package problemset finds the problems in an olympiad's files as they were downloaded, and joins each one's tests,
// statement, limits, checker and jury sources, which only their names tie together. It runs no source and
// writes nothing.
package problemset

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
)

// Year is all that was found in some files.
type Year struct {
	contents *incoming.Contents
	options  incoming.Options
	papers   []*paper
	rounds   []round
	// known are the names that sources, statements and rounds.xml give to problems.
	known    []string
	problems []*Problem
	// trials are lone inputs of no problem, with what a source wrote for them.
	trials []*set
}

// Problem is a set of tests, with what belongs to it.
type Problem struct {
	// Name is what the archive calls it. Two classes may each have a problem of that name.
	Name string
	// Files are those that a format reads: tests, points and checker.
	Files []archive.File
	// Hints name those of them that a format would not know by their names.
	Hints incoming.Hints

	year *Year
	// alias is its name in the statement and the sources, if the tests have another.
	alias string
	sets  []*set
	// leftovers are examples, or inputs with no answers, that carry its name.
	leftovers []*set
	// strangers are the checkers that are not its own.
	strangers []archive.File
	doubts    []doubt
}

// A doubt is a reason to ask the teacher, found before the problem is read.
type doubt struct {
	topic questions.Topic
	why   message.Text
}

// Survey reads every document and source once. It fails only if ctx ends, or there are too many.
func Survey(ctx context.Context, contents *incoming.Contents, o incoming.Options) (*Year, error) {
	y := &Year{contents: contents, options: o}
	if err := y.readPapers(ctx); err != nil {
		return nil, err
	}
	sets, lone := y.findSets(ctx)
	for _, s := range sets {
		y.name(s, sets)
	}
	y.nameTheLast(sets)
	for _, s := range sets {
		y.place(ctx, s)
	}
	y.settleNamesakes()
	y.placeLone(ctx, lone, sets)
	for _, p := range y.problems {
		p.gather()
		if o.AmongMany && p.answered() == 1 {
			p.ask(questions.Tests, i18n.Text("import.one_test"))
		}
	}
	return y, ctx.Err()
}

// Problems are in the order of their tests' folders.
func (y *Year) Problems() []*Problem { return y.problems }

// One returns the only problem, or the one that --io names. Tests that nothing tells
// apart are left to the format to read as one problem's, or to refuse.
func (y *Year) One() (*Problem, error) {
	wanted := strings.TrimSuffix(y.options.IO, ".in")
	var chosen []*Problem
	var names []string
	for _, p := range y.problems {
		if p.answersTo(fold(wanted)) {
			chosen = append(chosen, p)
		}
		if s := p.sets[0]; s.own != "" || slices.Contains(y.known, p.Name) {
			names = append(names, p.Name)
		}
	}
	switch names = slices.Compact(slices.Sorted(slices.Values(names))); {
	case len(y.problems) > 1 && len(chosen) == 1:
		return chosen[0], nil
	case len(names) > 1 && len(chosen) == 0:
		return nil, i18n.Fail("import.olympiad.several_problems", "names", incoming.ListNames(names))
	case len(y.problems) != 1:
		whole := &Problem{Name: fold(y.contents.FolderName()), year: y}
		for _, p := range y.problems {
			whole.sets = append(whole.sets, p.sets...)
			if slices.Contains(names, p.Name) {
				whole.Name = p.Name
			}
		}
		y.problems = []*Problem{whole}
		whole.gather()
	}
	p := y.problems[0]
	others := map[string]bool{}
	for _, s := range slices.Concat(p.copies(), p.leftovers) {
		for _, f := range slices.Concat(s.files, s.scores) {
			others[f.Name] = true
		}
	}
	for _, f := range p.strangers {
		others[f.Name] = true
	}
	for _, f := range p.Files {
		delete(others, f.Name)
	}
	p.Files = y.contents.Matching(func(f archive.File) bool { return !others[f.Name] })
	return p, nil
}

// Contents are the problem's Files, for a format to read.
func (p *Problem) Contents() *incoming.Contents { return p.year.contents.Part(p.Name, p.Files) }

// Folder is where its first tests lie.
func (p *Problem) Folder() string { return p.sets[0].folder }

// Holds reports whether a file of that name would lie among the problem's tests.
func (p *Problem) Holds(name string) bool {
	return slices.ContainsFunc(p.sets, func(s *set) bool { return s.folder == path.Dir(name) })
}

func (p *Problem) answersTo(name string) bool {
	return name != "" && (name == p.Name || name == p.alias)
}

func (p *Problem) copies() (copies []*set) {
	for _, s := range p.sets {
		copies = append(copies, s.copies...)
	}
	return copies
}

func (p *Problem) ask(topic questions.Topic, why message.Text) {
	p.doubts = append(p.doubts, doubt{topic, why})
}

// gather lists the tests with their points, and chooses among the checkers.
func (p *Problem) gather() {
	for _, s := range p.sets {
		p.Files = slices.Concat(p.Files, s.files, s.scores)
		p.Hints.OneProblem = p.Hints.OneProblem || s.kinds != nil
	}
	p.findScores()
	for _, f := range p.year.contents.Files {
		if (numbered.IsCompiledChecker(f) || markdownStatement.MatchString(f.Name)) && p.ownsPlace(f.Name) {
			p.Files = append(p.Files, f)
		}
	}
	var taken []*paper
	hasNamedOne := slices.ContainsFunc(p.year.papers, func(d *paper) bool {
		return d.kind == checker && p.year.kindOf(d.file) == checker && p.owns(d)
	})
	for _, d := range p.year.papers {
		if hasNamedOne && p.year.kindOf(d.file) != checker {
			continue
		}
		if d.kind == checker && p.owns(d) {
			taken = append(taken, d)
		} else if d.kind == checker {
			p.strangers = append(p.strangers, d.file)
		}
	}
	// The one beside the tests is the one that the jury ran.
	nearness := func(d *paper) int { return p.depthShared(d.file.Name) }
	slices.SortStableFunc(taken, func(a, b *paper) int { return nearness(b) - nearness(a) })
	if len(taken) > 0 && taken[0].opensAnswer {
		p.Hints.Checker = taken[0].file.Name
	}
	for i, d := range taken {
		if i == 0 || hasNamedOne && nearness(d) == nearness(taken[0]) && d.Text != taken[0].Text {
			p.Files = append(p.Files, d.file)
			continue
		}
		p.strangers = append(p.strangers, d.file)
		if d.Text != taken[0].Text && p.options().Checker == "" {
			p.ask(questions.Checker,
				i18n.Text("import.nearer_checker", "taken", taken[0].file.Name, "other", d.file.Name))
		}
	}
	for _, f := range p.strangers {
		if len(taken) == 0 && p.options().Checker == "" && p.ownsPlace(f.Name) {
			p.ask(questions.Checker, i18n.Text("import.anothers_checker", "file", f.Name))
		}
	}
	slices.SortFunc(p.Files, func(a, b archive.File) int { return strings.Compare(a.Name, b.Name) })
	p.Files = slices.CompactFunc(p.Files, func(a, b archive.File) bool { return a.Name == b.Name })
}

var scoreWord = regexp.MustCompile(`punct|barem|scor|(^|[-_])(teste|tests|points)([-_]|$)`)

// findScores takes a file such as punctaj_cub.txt, if the tests have no score file of a usual name.
func (p *Problem) findScores() {
	if len(p.sets) == 0 || slices.ContainsFunc(p.Files, numbered.IsScoreFile) {
		return
	}
	for _, d := range p.year.papers {
		if d.kind != prose || !scoreWord.MatchString(fold(incoming.StemOf(d.file))) || !p.ownsPlace(d.file.Name) {
			continue
		}
		if p.Hints.Scores == "" && incoming.ExtensionOf(d.file) == ".txt" && numbered.HasOnlyScores(d.Text) {
			p.Files, p.Hints.Scores = append(p.Files, d.file), d.file.Name
		} else {
			p.ask(questions.Points, i18n.Text("import.unread_scores",
				"file", d.file.Name))
		}
	}
}

func (p *Problem) options() incoming.Options { return p.year.options }
