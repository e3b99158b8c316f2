package kilonova

import (
	"encoding/json"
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

const outputOnly = ".output_only"

// BuildFlags are those that Kilonova adds to the usual ones. Under -Mobjfpc, Pascal's integer has 32 bits.
func BuildFlags() map[string][]string {
	return map[string][]string{
		"c": {"-DKNOVA", "-DONLINE_JUDGE"}, "cpp": {"-DKNOVA", "-DONLINE_JUDGE"},
		"pascal": {"-Mobjfpc", "-dKNOVA", "-dONLINE_JUDGE"},
	}
}

// Properties are an attachment's, kept in a file of its name with .att_props added.
type Properties struct {
	Visible bool `json:"visible"`
	Private bool `json:"private"`
	Exec    bool `json:"exec"`
}

func (p *reader) propertiesOf(f archive.File) (flags Properties, err error) {
	beside, found := p.Find(f.Name + ".att_props")
	if !found {
		return flags, nil
	}
	text, err := p.Text(beside)
	if err == nil {
		if err = json.Unmarshal([]byte(text), &flags); err != nil {
			err = i18n.Fail("import.in_file", "file", beside.Name, "why", err)
		}
	}
	return flags, err
}

var pdfStatement = regexp.MustCompile(`^(?i)attachments/statement-[a-z]+\.pdf$`)

// readAttachments finds what Kilonova compiles into each submission, and what it offers to contestants.
func (p *reader) readAttachments() error {
	var graders []archive.File
	for _, f := range p.Under("attachments") {
		flags, err := p.propertiesOf(f)
		name := path.Base(f.Name)
		switch isUsed := flags.Exec && name[0] != '_'; {
		case err != nil:
			return err
		case name == outputOnly:
			p.takeOutputs(f)
			continue
		case p.IsChecker(f):
			continue
		case pdfStatement.MatchString(f.Name) && !flags.Private:
			p.Copy(f, "statement.pdf")
		case isUsed && (p.IsSource(f) || incoming.IsHeader(f)):
			if name != "testlib.h" {
				graders = append(graders, f)
			}
		case isUsed:
			p.Use(f)
			p.Ask(questions.Build, i18n.Text("import.unknown_attachment", "file", f.Name))
		}
		if flags.Visible && !flags.Private {
			p.Offer(f)
		}
	}
	if len(graders) > 0 && p.Task.Type != problems.OutputTask {
		return p.takeGraders(graders)
	}
	return nil
}

func (p *reader) takeOutputs(mark archive.File) {
	p.Use(mark)
	p.Task.Type = problems.OutputTask
	if len(p.Tests) > 1 {
		p.Advise(i18n.Text("import.kilonova.one_output", "tests", len(p.Tests)))
	}
}

// takeGraders allows the languages that Kilonova does: a header alone admits C++, and one that ends in .h also C.
func (p *reader) takeGraders(files []archive.File) error {
	p.TakeGraders(files, "main")
	if slices.ContainsFunc(files, p.IsSource) {
		return p.shareCGraders(files)
	}
	extensions := []string{".cpp"}
	if slices.ContainsFunc(files, func(f archive.File) bool { return incoming.ExtensionOf(f) == ".h" }) {
		extensions = append(extensions, ".c")
	}
	for _, extension := range extensions {
		p.Task.Files = append(p.Task.Files, "grader/allowed"+extension)
		p.AddText("grader/allowed"+extension, "// This file only allows its language; the headers do the work.\n")
	}
	return nil
}

var cppSource = regexp.MustCompile(`(?i)\.(cpp\d*|cc|cxx|c\+\+)$`)

// shareCGraders lets the graders in C serve submissions in C++ too, as Kilonova compiles them as C++ for those. Where
// a grader in C++ has the same name as one in C, each serves its own language.
func (p *reader) shareCGraders(files []archive.File) error {
	inCpp := map[string]bool{}
	for _, f := range files {
		if cppSource.MatchString(f.Name) {
			inCpp[incoming.StemOf(f)] = true
		}
	}
	names := slices.Clone(p.Task.Files)
	for i, f := range files {
		if incoming.ExtensionOf(f) != ".c" || inCpp[incoming.StemOf(f)] {
			continue
		}
		text, err := p.Text(f)
		if err != nil {
			return err
		}
		asCpp := strings.TrimSuffix(names[i], path.Ext(names[i])) + ".cpp"
		p.AddText(asCpp, text)
		if len(inCpp) > 0 {
			p.Task.Files[i] = asCpp
		} else {
			p.Task.Files = append(p.Task.Files, asCpp)
		}
	}
	return nil
}

var includesTestlib = regexp.MustCompile(`(?m)^\s*#\s*include\s*["<]testlib\.h[">]`)

// allowForTestlib settles the protocol of a checker that uses testlib.h. Kilonova's own copy of that header speaks cms
// if KNOVA is defined. Any other copy speaks testlib.
func (p *reader) allowForTestlib() {
	source := p.Texts[p.Check.Program]
	switch {
	case p.Check.Protocol != "cms" || !includesTestlib.MatchString(source) ||
		!strings.Contains(source, "registerTestlib"):
	case strings.Contains(p.Texts["checker/testlib.h"], "KNOVA"):
		p.AddText(p.Check.Program, "#define KNOVA\n"+source)
	default:
		p.Check.Protocol = "testlib"
		if strings.Contains(source, "_pc") {
			p.Ask(questions.Partial, i18n.Text("import.halved_parts"))
		}
	}
}

// readStrategy comes after the points, which acm-icpc replaces.
func (p *reader) readStrategy(s *incoming.Settings) {
	switch strategy := s.Take("scoring_strategy"); strategy {
	case "", "max_submission":
	case "sum_subtasks":
		p.Advise(i18n.Text("import.kilonova.sum_subtasks"))
	case "acm-icpc":
		if p.FreePoints.Cmp(incoming.Hundred) > 0 {
			s.Fail("default_score", i18n.Fail("import.kilonova.many_free_points", "points", p.FreePoints))
		}
		p.Groups = nil
		p.PointsFrom = i18n.Text("import.points.acm")
		for _, t := range p.Tests {
			t.Groups, t.Points = nil, incoming.Whole(0)
		}
		p.AddGroup(incoming.Group{Name: "all", Rule: "all", Points: incoming.Hundred.Sub(p.FreePoints)}, p.Tests)
	default:
		s.Fail("scoring_strategy", i18n.Fail("import.kilonova.strategy", "strategy", i18n.Clip(strategy)))
	}
}
