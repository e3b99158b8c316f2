package exporter

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/problems"
	"arbitru/problems/units"
)

var notInShortNames = regexp.MustCompile(`[^a-z0-9]`)

// planKattis writes 2023-07-draft as Kattis's own tools read it, which score by testdata.yaml.
func (p *Package) planKattis() error {
	problem := p.problem
	if problem.Task.Type == problems.OutputTask {
		return i18n.Fail("export.refusal.outputs")
	}
	p.top = cmp.Or(notInShortNames.ReplaceAllString(strings.ToLower(problem.Name), ""), "problem")
	if io := problem.IO; io != (problems.IO{}) {
		p.lose(i18n.Text("export.streams", "files",
			strings.Join(strings.Fields(io.Input+" "+io.Output), ", ")))
	}
	if !problem.FreePoints.IsZero() {
		p.lose(i18n.Text("export.free_points", "judge", "Kattis", "points", problem.FreePoints))
	}
	p.loseBuildFlags(nil)
	languages, err := p.addStatements(statementLayout{
		usual:    "en",
		name:     func(language string) string { return "statement/problem." + language + ".md" },
		pictures: p.picturesBeside, complete: withoutTitle,
	})
	if err != nil {
		return err
	}
	if len(languages) == 0 {
		languages = []string{"en"}
		p.addText("statement/problem.en.md", "The statement is not in this file.\n")
		if own := statement.PDFOf(p.problem); own != "" {
			p.addCopy("attachments/"+statement.PDF, own)
			p.note(i18n.Text("export.note.only_pdf"))
		}
	}
	flags, err := p.kattisValidators()
	if err != nil {
		return err
	}
	p.addYAML("problem.yaml", p.kattisConfig(languages))
	p.kattisData(flags)
	for _, name := range p.offered() {
		p.addCopy(p.free("attachments/"+path.Base(name)), name)
	}
	return errors.Join(p.kattisGraders(), p.kattisSubmissions())
}

func (p *Package) kattisConfig(languages []string) map[string]any {
	problem, names := p.problem, map[string]string{}
	for _, language := range languages {
		names[language] = problem.Title
	}
	limits := map[string]any{
		"time_limit": problem.Limits.Time.Seconds(), "memory": p.wholeMegabytes(),
		"output": int64((problem.Limits.Output + units.MiB - 1) / units.MiB),
	}
	if problem.Limits.Source > 0 {
		limits["code"] = int64((problem.Limits.Source + units.KiB - 1) / units.KiB)
	}
	kind, id := []string{"scoring"}, sha256.Sum256([]byte(problem.Name+problem.Digest))
	if problem.Check.Interactor != nil {
		kind = append(kind, "interactive")
	}
	return map[string]any{
		"problem_format_version": "2023-07-draft", "type": kind, "name": names, "limits": limits,
		"uuid": fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16]),
	}
}

// A flagger gives the output validator's flags for a subtask with so many points.
type flagger func(s subtask, points string) []string

func (p *Package) kattisValidators() (flagger, error) {
	c := p.problem.Check
	if err := p.kattisInputValidator(); err != nil {
		return nil, err
	}
	if c.Program == nil && c.Interactor == nil && c.Protocol == "" && len(c.Lines) == 0 && c.Tolerance == 0 {
		return func(subtask, string) []string { return []string{"case_sensitive"} }, nil
	}
	if c.Program != nil && c.Interactor != nil {
		return nil, i18n.Fail("export.refusal.checked_interactor")
	}
	if c.Protocol != "kattis" || c.Program != nil || c.Interactor != nil {
		checker, err := p.checker("kattis")
		if c.Interactor != nil {
			checker, err = p.converted(c.Interactor, c.Protocol, "kattis")
		}
		if err != nil {
			return nil, err
		}
		p.addKattisProgram("output_validator/validate", checker)
	}
	if c.Protocol == "kattis" {
		return p.ownFlags, nil
	}
	return func(s subtask, points string) []string {
		if s.whole {
			return []string{points, "whole"}
		}
		return []string{points}
	}, nil
}

func (p *Package) addKattisProgram(stem string, source program) {
	p.loseStandard(stem + source.extension)
	source.extension = usualExtension(source.extension)
	p.addProgram(stem, source)
}

// loseStandard is for a source in a C++ newer than C++17, for which the format has no extension.
func (p *Package) loseStandard(name string) {
	if extension := exactExtension(name); isNewerCpp(extension) {
		p.lose(i18n.Text("export.standard", "file", name, "year", strings.TrimPrefix(extension, ".cpp")))
	}
}

// ownFlags is for a problem that is checked in Kattis's way already.
func (p *Package) ownFlags(s subtask, _ string) []string {
	flags := p.tests[s.tests[0]].Flags
	for _, i := range s.tests {
		if !slices.Equal(p.tests[i].Flags, flags) || slices.ContainsFunc(flags, hasSpace) {
			p.lose(i18n.Text("export.first_flags"))
		}
		if p.givesParts() && !s.points.IsZero() && (s.whole || !p.problem.OutOf(p.tests[i]).Equal(s.points)) {
			p.lose(i18n.Text("export.not_scaled"))
		}
	}
	return flags
}

func hasSpace(word string) bool { return strings.ContainsAny(word, " \t") }

func (p *Package) kattisInputValidator() error {
	if own := p.problem.Validator; own != nil && isC(usualExtension(own.File)) {
		source, err := p.converted(own, validator, "kattis")
		p.addKattisProgram("input_validators/validate", source)
		return err
	}
	p.addProgram("input_validators/known_inputs", p.knownInputs())
	p.note(i18n.Text("export.note.narrow_validator"))
	return nil
}

// kattisData gives each subtask a folder, with its own copies of tests that are in several.
func (p *Package) kattisData(flags flagger) {
	all := p.subtasks()
	const decimals = 9
	weights := rounded(all, decimals)
	if slices.ContainsFunc(all, func(s subtask) bool { return decimalsOf(s.points) > decimals }) {
		p.lose(i18n.Text("export.rounded", "decimals", decimals))
	}
	total := "0 " + decimal(p.problem.MaxScore.Sub(p.problem.FreePoints), decimals)
	p.addYAML("data/testdata.yaml", map[string]string{
		"on_reject": "continue", "grader_flags": "ignore_sample", "range": total,
	})
	p.addYAML("data/secret/testdata.yaml", map[string]string{
		"on_reject": "continue", "grader_flags": "first_error accept_if_any_accepted", "range": total,
	})
	addFolder := func(folder string, s subtask, points string) {
		p.addYAML(folder+"/testdata.yaml", map[string]string{
			"on_reject": "continue", "grader_flags": "first_error min", "accept_score": points, "range": "0 " + points,
			"output_validator_flags": strings.Join(flags(s, points), " "),
		})
		for _, i := range s.tests {
			stem := fmt.Sprintf("%s/%0*d", folder, len(fmt.Sprint(len(p.tests))), i+1)
			p.addTest(stem+".in", stem+".ans", i)
		}
	}
	var samples subtask
	for i, t := range p.tests {
		if t.Example {
			samples.tests = append(samples.tests, i)
		}
	}
	if len(samples.tests) > 0 {
		addFolder("data/sample", samples, "0")
	}
	for i, s := range all {
		if !s.points.IsZero() || !slices.Equal(s.tests, samples.tests) || len(all) == 1 {
			addFolder(fmt.Sprintf("data/secret/group%0*d", len(fmt.Sprint(len(all))), i+1), s, weights[i])
		}
	}
}

func (p *Package) kattisGraders() error {
	graders, err := p.cGraders()
	for _, name := range graders {
		for _, language := range []string{"c", "cpp"} {
			if extension := usualExtension(name); !isC(extension) || extension == "."+language {
				p.addCopy(path.Join("include", language, path.Base(name)), name)
			}
		}
	}
	if len(graders) > 0 {
		p.lose(i18n.Text("export.include"))
	}
	return err
}

var kattisFolders = map[string]string{
	"AC": "accepted", "WA": "wrong_answer", "TLE": "time_limit_exceeded",
	"RE": "run_time_error", "MLE": "run_time_error", "RE|MLE": "run_time_error",
}

// addSubmission returns the name of the file or folder that it adds.
func (p *Package) addSubmission(stem string, s problems.Solution) (string, error) {
	folder := fmt.Sprint(stem, "-", s.Line)
	if !p.isFile(s.File) {
		return folder, p.addFolder(folder, s.File)
	}
	if own := p.javaName(s); own != "" {
		p.addCopy(path.Join(folder, own), s.File)
		return folder, nil
	}
	p.loseStandard(s.File)
	name := p.free(stem + usualExtension(s.File))
	p.addCopy(name, s.File)
	return name, nil
}

func (p *Package) kattisSubmissions() error {
	expected := map[string]map[string]float64{}
	for _, s := range p.solutions() {
		folder := cmp.Or(kattisFolders[s.Verdict], "rejected")
		earns := s.Score != nil && s.Score.Cmp(p.problem.FreePoints) > 0
		if s.Verdict != "AC" && (earns || s.Verdict == "PA") {
			folder = "partially_accepted"
		} else if s.Verdict != "AC" && (strings.Contains(s.Verdict, "AC") || s.Verdict == "CE") {
			p.note(i18n.Text("export.note.no_folder", "file", s.File, "verdict", s.Verdict))
			continue
		}
		name, err := p.addSubmission(path.Join("submissions", folder, solutionStem(s)), s)
		if err != nil {
			return err
		}
		if earns && decimalsOf(*s.Score) <= mostDecimals {
			score := float(s.Score.Sub(p.problem.FreePoints))
			expected[strings.TrimPrefix(name, "submissions/")] = map[string]float64{"score": score}
		}
	}
	if len(expected) > 0 {
		p.addYAML("submissions/submissions.yaml", expected)
	}
	return nil
}
