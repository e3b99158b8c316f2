package exporter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/draft"
	"arbitru/cmd/arbitru/internal/exchange/kilonova"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

var errInteractor = errors.New("an interactor cannot be run there, where only a manager talks to a submission")

const mostDecimals = 4

func (p *Package) planKilonova() error {
	if p.problem.Check.Interactor != nil {
		return errInteractor
	}
	name, onConsole := p.kilonovaFiles()
	for i := range p.tests {
		p.addTest(fmt.Sprintf("%d-%s.in", i+1, name), fmt.Sprintf("%d-%s.ok", i+1, name), i)
	}
	limits, all := p.problem.Limits, p.subtasks()
	decimals := p.precision(all, mostDecimals)
	// Kilonova refuses a key that it does not know.
	p.addText("grader.properties", p.kilonovaScoring(all, decimals)+fmt.Sprintf(
		"time=%v\nmemory=%v\nconsole_input=%t\ntest_name=%s\nproblem_name=%s\ndefault_score=%s\nscore_precision=%d\n"+
			"scoring_strategy=max_submission\n",
		limits.Time.Seconds(), float64(limits.Memory)/float64(units.MiB), onConsole, name, p.problem.Title,
		decimal(p.problem.FreePoints, decimals), decimals))
	p.noteSizeLimits()
	p.loseBuildFlags(kilonova.BuildFlags())
	if err := p.kilonovaAttachments(); err != nil {
		return err
	}
	p.kilonovaSubmissions(onConsole)
	return nil
}

func (p *Package) kilonovaFiles() (name string, onConsole bool) {
	io := p.problem.IO
	name, hasUsualName := strings.CutSuffix(io.Input, ".in")
	if hasUsualName && io.Output == name+".out" {
		return name, false
	}
	name = cmp.Or(draft.Slug(p.problem.Name), "problem")
	if io != (problems.IO{}) {
		p.lose(i18n.Text("export.kilonova_files", "name", name))
	}
	return name, io == problems.IO{}
}

// kilonovaScoring writes tests.txt, and returns the lines for groups if there are any.
func (p *Package) kilonovaScoring(all []subtask, decimals int) string {
	p.loseWholeRule(all)
	weights, own := rounded(all, decimals), slices.Repeat([]string{"0"}, len(p.tests))
	var groups []string
	for i, s := range all {
		if groups = append(groups, joined(s.tests, "%d", 1, ";")); len(p.problem.Groups) == 0 {
			own[s.tests[0]] = weights[i]
		}
	}
	var list strings.Builder
	for i, points := range own {
		fmt.Fprintln(&list, i+1, points)
	}
	if p.addText("tests.txt", list.String()); len(p.problem.Groups) == 0 {
		return ""
	}
	return fmt.Sprintf("groups=%s\nweights=%s\n", strings.Join(groups, ","), strings.Join(weights, ","))
}

func (p *Package) markAttachment(name string, flags kilonova.Properties) {
	text, _ := json.Marshal(flags) // it has only truths
	p.addText(name+".att_props", string(text))
}

// kilonovaAttachments always has a checker, since Kilonova's own comparison minds line breaks.
func (p *Package) kilonovaAttachments() error {
	const folder = "attachments/"
	checker, err := p.checker("cms")
	if err != nil {
		return err
	}
	// A bare .cpp may mean C++11 there.
	checker.extension = strings.Replace(checker.extension, ".cpp", ".cpp17", 1)
	p.addProgram(folder+"checker", checker)
	p.markAttachment(folder+"checker"+checker.extension, kilonova.Properties{Private: true, Exec: true})
	graders, err := p.cGraders()
	if err != nil {
		return err
	}
	for _, name := range graders {
		isOffered, to := slices.Contains(p.offered(), name), folder+path.Base(name)
		if stem := strings.TrimSuffix(path.Base(name), path.Ext(name)); isC(usualExtension(name)) && stem == "main" {
			to = p.free(folder + "grader" + path.Ext(name)) // that is the submission's name there
		}
		p.addCopy(to, name)
		p.markAttachment(to, kilonova.Properties{Visible: isOffered, Private: !isOffered, Exec: true})
	}
	for _, name := range p.offered() {
		if !slices.Contains(graders, name) {
			to := p.free(folder + path.Base(name))
			p.addCopy(to, name)
			p.markAttachment(to, kilonova.Properties{Visible: true})
		}
	}
	if p.problem.Task.Type == problems.OutputTask {
		p.addText(folder+".output_only", "")
		p.markAttachment(folder+".output_only", kilonova.Properties{Private: true, Exec: true})
		if len(p.tests) > 1 {
			p.lose(i18n.Text("export.one_output", "tests", len(p.tests)))
		}
	}
	languages, err := p.addStatements("ro",
		func(language string) string { return folder + "statement-" + language + ".md" }, p.withExamples)
	if len(languages) == 0 && p.isFile(ownPDF) {
		p.addCopy(folder+"statement-ro.pdf", ownPDF)
	}
	return err
}

func (p *Package) kilonovaSubmissions(onConsole bool) {
	for i, s := range p.singleSolutions(p.takesLanguage) {
		extension := usualExtension(s.File)
		source, _ := p.text(s.File) // one that cannot be read fails when it is copied
		if !onConsole && strings.Contains(source, "ONLINE_JUDGE") && len(p.problem.BuildFlags) == 0 {
			p.lose(i18n.Text("export.online_judge", "file", s.File))
		}
		if extension == ".pas" && !slices.Contains(p.problem.BuildFlags["pascal"], "-Mobjfpc") {
			p.lose(i18n.Text("export.pascal_integer", "file", s.File))
		}
		if own := strings.ToLower(path.Ext(s.File)); strings.HasPrefix(own, ".cpp") && own != ".cpp" {
			extension = own
		} else if extension == ".cpp" {
			extension = ".cpp17"
		}
		p.addCopy("", s.File).rename = func(ctx context.Context) (string, error) {
			score, err := p.scoreOf(ctx, s)
			return fmt.Sprintf("submissions/%d-%sp%s", i+1, decimal(score, mostDecimals), extension), err
		}
	}
}
