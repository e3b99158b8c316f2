package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/cms"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/judge"
	"arbitru/problems"
)

func (p *Package) planCMS() error {
	problem := p.problem
	if problem.Check.Interactor != nil {
		return errInteractor
	}
	// CMS saves a submission under the task's name, by which a grader knows it.
	p.top = cmp.Or(problem.Task.Source, problem.Name)
	var examples []int
	for i, t := range p.tests {
		p.addTest(fmt.Sprintf("input/input%d.txt", i), fmt.Sprintf("output/output%d.txt", i), i)
		if t.Example {
			examples = append(examples, i)
		}
	}
	languages, err := p.addStatements(statementLayout{
		usual:    "en",
		name:     func(language string) string { return "statement/statement." + language + ".md" },
		pictures: p.picturesBeside, complete: p.withExamples,
	})
	if err != nil {
		return err
	}
	language := append(languages, "en")[0]
	if own := statement.PDFOf(problem); len(languages) == 0 && own != "" {
		p.note(i18n.Text("export.note.pdf_language", "file", own))
	}
	p.addPDF("statement/statement.pdf", language)
	p.addYAML("task.yaml", map[string]any{
		"name": p.top, "title": problem.Title, "primary_language": language,
		"time_limit": problem.Limits.Time.Seconds(), "memory_limit": p.wholeMegabytes(),
		"infile": problem.IO.Input, "outfile": problem.IO.Output,
		"output_only": problem.Task.Type == problems.OutputTask,
		"n_input":     len(p.tests), "public_testcases": joined(examples, "%d", 0, ","), "token_mode": "disabled",
		"score_type": "GroupMin", "score_type_parameters": p.cmsScoring(), "score_precision": mostDecimals,
		"score_mode": map[bool]string{false: "max", true: "max_subtask"}[problem.Task.Type == problems.OutputTask],
	})
	if !problem.FreePoints.IsZero() {
		p.lose(i18n.Text("export.free_points", "judge", "CMS", "points", problem.FreePoints))
	}
	p.noteSizeLimits()
	p.loseBuildFlags(cms.BuildFlags())
	for _, name := range p.offered() {
		p.addCopy(p.free("att/"+path.Base(name)), name)
	}
	if err := errors.Join(p.cmsChecker(), p.cmsGraders()); err != nil {
		return err
	}
	p.cmsSolutions()
	return nil
}

// cmsScoring counts each subtask's tests if they follow one another, and else names them. It writes gen/GEN too.
func (p *Package) cmsScoring() (parameters [][2]any) {
	all := p.subtasks()
	p.loseWholeRule(all)
	next, inOrder, whole := 0, true, true
	for _, s := range all {
		inOrder = inOrder && s.tests[0] == next && s.tests[len(s.tests)-1] == next+len(s.tests)-1
		next, whole = next+len(s.tests), whole && decimalsOf(s.points) == 0
	}
	opens := map[int]string{}
	for _, s := range all {
		var tests any = "(" + joined(s.tests, "%03d", 0, "|") + ")$"
		// CMS counts in the order of the names' bytes, where 1000 comes before 101.
		if inOrder && len(p.tests) <= 1000 {
			tests = len(s.tests)
		}
		parameters = append(parameters, [2]any{float(s.points), tests})
		if inOrder && whole {
			opens[s.tests[0]] = fmt.Sprintf("#ST: %s\n", s.points.Exact())
		}
	}
	var lines strings.Builder
	for i := range p.tests {
		fmt.Fprintf(&lines, "%s#COPY: input/input%d.txt\n", opens[i], i)
	}
	p.addText("gen/GEN", lines.String())
	return parameters
}

// cmsChecker always writes one, since CMS's own comparison minds line breaks. CMS runs it as a static executable.
func (p *Package) cmsChecker() error {
	checker, err := p.checker("cms")
	if err != nil {
		return err
	} else if !slices.Contains([]string{".c", ".cpp", ".pas", ".go", ".rs"}, usualExtension(checker.extension)) {
		return i18n.Fail("export.refusal.interpreted_checker", "file", p.problem.Check.Program.File)
	}
	p.addProgram("check/checker", checker)
	p.add("check/checker", func(ctx context.Context, to io.Writer) error {
		source, err := checker.source(ctx)
		if err != nil {
			return err
		}
		built, err := p.judge.Compile(ctx, judge.Source{Name: "checker" + checker.extension, Data: []byte(source)})
		if err != nil {
			return i18n.Fail("export.refusal.checker", "why", err)
		}
		defer built.Close()
		return built.WriteExecutable(to)
	}).executable = true
	return nil
}

// cmsGraders names each language's one source as CMS wants it.
func (p *Package) cmsGraders() error {
	for _, name := range p.graders() {
		extension := usualExtension(name)
		to := "sol/grader" + extension
		switch {
		case extension == ".h" || strings.HasSuffix(name, "lib.pas"):
			to = "sol/" + path.Base(name)
		case extension == ".java" && path.Base(name) != "grader.java":
			p.lose(i18n.Text("export.java_grader", "file", name))
			continue
		case p.has(to) || !slices.Contains([]string{".c", ".cpp", ".pas", ".py", ".java", ".rs", ".go"}, extension):
			return i18n.Fail("export.refusal.grader_file", "file", name)
		}
		p.addCopy(to, name)
	}
	return nil
}

var asksForEval = regexp.MustCompile(`\bEVAL\b`)

func (p *Package) cmsSolutions() {
	results := map[string]cms.Result{}
	allowed := func(extension string) bool { return len(p.problem.Task.Files) == 0 || p.has("sol/grader"+extension) }
	for i, s := range p.singleSolutions(allowed) {
		source, _ := p.text(s.File) // one that cannot be read fails when it is copied
		if asksForEval.MatchString(source) && !slices.Contains(p.problem.BuildFlags["cpp"], "-DEVAL") {
			p.lose(i18n.Text("export.eval", "file", s.File))
		}
		name := solutionStem(s) + exactExtension(s.File)
		stem := strings.TrimSuffix(name, path.Ext(name))
		if i == 0 && s.Verdict == "AC" {
			name = "solution" + path.Ext(name)
		} else if stem == "grader" || stem == "solution" || stem == "soluzione" || strings.HasPrefix(stem, "template") {
			name = "other-" + name
		}
		name = p.free("sol/" + name)
		p.addCopy(name, s.File)
		result := cms.Result{Verdict: s.Verdict}
		if s.Score != nil && s.Score.Cmp(p.problem.FreePoints) >= 0 {
			result.Score = s.Score.Sub(p.problem.FreePoints).Exact()
		}
		results[path.Base(name)] = result
	}
	if len(results) > 0 {
		p.addYAML(cms.ResultsFile, results)
	}
}
