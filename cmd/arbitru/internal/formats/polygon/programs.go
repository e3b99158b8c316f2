package polygon

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems"
)

type source struct {
	Path string `xml:"path,attr"`
	Type string `xml:"type,attr"`
}

// A resource that lists the asset "solution" is compiled into each submission.
type resource struct {
	source
	Assets []asset `xml:"assets>asset"`
}

type asset struct {
	Name string `xml:"name,attr"`
}

var (
	newerCpp  = regexp.MustCompile(`^cpp\..*\+\+(2[03])`)
	python2   = regexp.MustCompile(`^python\.(2|pypy2)`)
	givesPart = regexp.MustCompile(`\b(quitp|_pc)\s*\(|\b_points\b`)
	// What Polygon adds to build and typeset a package, and the copies and executables that it makes.
	scaffolding = regexp.MustCompile(`^(?i)(scripts/|statements/|statement-sections/|files/tests/|(doall|wipe)\.\w+$|` +
		`tags$|check\.\w+$|files/(olymp\.sty|\w+\.(tex|ftl))$)|\.(exe|jar|desc)$`)
)

func isScaffolding(f archive.File) bool { return scaffolding.MatchString(f.Name) }

// find gives a source the extension of the C++ standard that Polygon compiles it under.
func (p *reader) find(s source) (archive.File, error) {
	f, found := p.Locate(s.Path)
	if !found {
		return f, i18n.Fail("import.polygon.absent_file", "file", i18n.Clip(s.Path))
	}
	p.Use(f)
	if python2.MatchString(s.Type) {
		return f, i18n.Fail("import.lost.python2", "file", f.Name)
	}
	if match := newerCpp.FindStringSubmatch(s.Type); match != nil && incoming.ExtensionOf(f) == ".cpp" {
		f.Name += match[1]
	}
	return f, nil
}

func (p *reader) readPrograms(set testset) error {
	if err := p.readCheck(set); err != nil {
		return err
	}
	for _, s := range p.described.Validators {
		if f, err := p.find(s); err != nil {
			p.Lose(i18n.Text("import.polygon.validator", "why", err))
		} else {
			p.TakeValidator(f)
		}
	}
	for _, s := range p.described.Attachments {
		if f, found := p.Locate(s.Path); found {
			p.Offer(f)
		}
	}
	p.readSolutions()
	return p.readGraders()
}

func (p *reader) readCheck(set testset) (err error) {
	checker, interactor := p.described.Checker, p.described.Interactor
	if p.Options.Checker != "" && interactor != nil {
		return i18n.Fail("import.polygon.own_checker")
	} else if p.Options.Checker != "" {
		return nil
	}
	take := func(role string, s *source) string {
		if s == nil || err != nil {
			return ""
		}
		var f archive.File
		var to string
		if f, err = p.find(*s); err == nil {
			to, err = p.TakeProgram(role, f)
		}
		p.Check.Protocol, p.Check.From = "testlib", s.Path
		p.partialScores = p.partialScores || givesPart.MatchString(p.Texts[to])
		return to
	}
	p.Check.Program = take("checker", checker)
	p.Check.Interactor = take("interactor", interactor)
	if interactor != nil {
		// Those are the interactor's own files; a submission talks through the standard streams.
		p.Interactive, p.IO = true, problems.IO{}
	}
	if p.partialScores {
		p.Check.Scale = "points"
		if p.described.Judging.Percent == "true" || set.Percent == "true" {
			p.Check.Scale = "percent"
		}
		p.Ask(questions.Partial, i18n.Text("import.partial_scale", "scale", p.Check.Scale))
	}
	return err
}

var asksForGroup = regexp.MustCompile(
	`\bchecker\s*\.\s*(group|testset)\b|\bget(Group|Testset)\s*\(|["']--(group|testset)["']`)

// checkerAsksForGroup says whether to pass --testset and --group, which an old testlib.h would refuse.
func (p *reader) checkerAsksForGroup() bool {
	for name, text := range p.Texts {
		isOwn := path.Dir(name) == path.Dir(p.Check.Program) && path.Base(name) != "testlib.h"
		if isOwn && asksForGroup.MatchString(text) {
			return true
		}
	}
	return false
}

func (p *reader) readGraders() error {
	var files []archive.File
	for _, r := range p.described.Resources {
		if slices.Contains(r.Assets, asset{"solution"}) {
			f, err := p.find(source{Path: r.Path})
			if err != nil {
				return err
			}
			files = append(files, f)
		}
	}
	if slices.ContainsFunc(files, p.IsSource) {
		p.TakeGraders(files, "solution")
	} else if len(files) > 0 {
		p.Ask(questions.Build, i18n.Text("import.resources", "files", incoming.ListFiles(files)))
	}
	return nil
}

var verdicts = map[string]string{
	"main": "AC", "accepted": "AC", "rejected": incoming.AnyFailure,
	"wrong-answer": "WA|PA", "presentation-error": "WA", "runtime-error": "RE",
	"time-limit-exceeded": "TLE", "memory-limit-exceeded": "MLE", "time-limit-exceeded-or-accepted": "TLE|AC",
	"time-limit-exceeded-or-memory-limit-exceeded": "TLE|MLE",
}

func (p *reader) readSolutions() {
	for _, s := range p.described.Solutions {
		switch f, err := p.find(s.Source); {
		case err != nil:
			p.Lose(i18n.Text("import.polygon.solution", "why", err))
		case verdicts[s.Tag] == "":
			p.Lose(i18n.Text("import.polygon.unknown_tag", "file", s.Source.Path, "tag", i18n.Clip(s.Tag)))
		default:
			p.AddSolution(f, strings.ToLower(s.Tag), incoming.Solution{Verdict: verdicts[s.Tag]})
		}
	}
}
