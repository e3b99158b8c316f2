package exporter

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// solutions lists the accepted ones first, with the model, and gives those their full score.
func (p *Package) solutions() (all []problems.Solution) {
	all = slices.Clone(p.problem.Solutions)
	if model := p.problem.Model; model != nil && model.File != "" &&
		!slices.ContainsFunc(all, func(s problems.Solution) bool { return s.File == model.File }) {
		all = append(all, problems.Solution{File: model.File, Verdict: "AC"})
	}
	var accepted, others []problems.Solution
	for _, s := range all {
		if extension := usualExtension(s.File); extension == ".bcpp" || extension == ".tpas" {
			p.note(i18n.Text("export.note.borland", "file", s.File))
		}
		if author.MeantToPass(p.problem, s) {
			s.Verdict, s.Score = "AC", &p.problem.MaxScore
			accepted = append(accepted, s)
		} else {
			others = append(others, s)
		}
	}
	return append(accepted, others...)
}

// singleSolutions is for the targets where a submission is one source.
func (p *Package) singleSolutions(allowed func(extension string) bool) []problems.Solution {
	return slices.DeleteFunc(p.solutions(), func(s problems.Solution) bool {
		isUnfit := !p.isFile(s.File) || p.problem.Task.Type == problems.OutputTask || !allowed(usualExtension(s.File))
		if isUnfit {
			p.note(i18n.Text("export.note.unfit_solution", "file", s.File))
		}
		return isUnfit
	})
}

func solutionStem(s problems.Solution) string {
	stem := strings.TrimSuffix(path.Base(s.File), path.Ext(s.File))
	return cmp.Or(incoming.Slug(stem), "source")
}

// scoreOf judges a solution whose score is not stated.
func (p *Package) scoreOf(ctx context.Context, s problems.Solution) (units.Points, error) {
	if s.Score != nil {
		return *s.Score, nil
	}
	got, err := author.Tools{Judge: p.judge, Problem: p.problem, Status: func(message.Text) {}}.Result(ctx, s)
	if err == nil && got.Verdict == judge.JudgeError {
		err = i18n.Fail("check.unjudged", "file", s.File, "why", got.Notes)
	}
	return got.Score, err
}

// addFolder copies a solution of several files.
func (p *Package) addFolder(to, from string) error {
	return fs.WalkDir(p.problem.FS, from, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			p.addCopy(to+strings.TrimPrefix(name, from), name)
		}
		return err
	})
}

// offered is what pupils may download.
func (p *Package) offered() []string {
	return slices.Concat(p.problem.Task.Offer, p.problem.Task.Start)
}

// graders lists the task's files. Another judge has no use for the one that includes a submission.
func (p *Package) graders() []string {
	return slices.DeleteFunc(slices.Clone(p.problem.Task.Files), func(name string) bool { return name == problems.CallFile })
}

// cGraders keeps the task's files in C and C++, which work whatever name a submission is saved under.
func (p *Package) cGraders() (files []string, err error) {
	hasSource := false
	for _, name := range p.graders() {
		if extension := usualExtension(name); isC(extension) || extension == ".h" || extension == ".hpp" {
			files, hasSource = append(files, name), hasSource || isC(extension)
		} else {
			p.lose(i18n.Text("export.other_grader", "file", name))
		}
	}
	if !hasSource && len(p.problem.Task.Files) > 0 {
		return nil, i18n.Fail("export.refusal.no_grader")
	}
	return files, nil
}
